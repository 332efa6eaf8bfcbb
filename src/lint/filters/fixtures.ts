import type { Project } from "../../project/discover.ts";
import { isHostOwned } from "../../project/homes.ts";
import { pluginPartOf } from "../../project/places.ts";
import type { Route } from "../../project/skill.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import type { Folder } from "../../sources/folders.ts";
import { memoize } from "../../support/collections.ts";
import { absolutePath, isWithin, parentOf, relativePath } from "../../support/paths.ts";
import { isNeverInstalled } from "../analysis/starters.ts";
import type { Subject } from "../engine/subject.ts";
import type { Finding } from "../finding.ts";
import { ruleById } from "../rules/index.ts";

const TEST_DATA = /\/(_*fixtures_*|test-?data|test[-_]fixtures|sandbox|(references|assets)\/templates)$/;
const RETIRED = /^[._]?(archived?|deprecated)$/;
// A skill, a plugin or a category of skills may have one of these names too.
const AUXILIARY =
  /^\.?(worktrees|_*tests?_*|e2e|evals?|bench(marks?)?|migrations|snapshots|backups?|docs|vendor|third[-_]party)$/;
/** A category and the skill. */
const SHALLOW = 2;
const MOST_TOGETHER = 2;
const FEW = 0.2;

/**
 * A repository's test data, templates, archives and copies for reading are broken or outdated on purpose, and nobody
 * installs them. Their findings count when the run names them, when something does install them, or when they are
 * about safety.
 */
export function withoutFixtures(
  findings: Finding[],
  project: Project,
  skills: readonly Subject[],
  { isShipping = false, untrusted = false },
): { kept: Finding[]; fixtures: string[] } {
  if (isShipping || untrusted) return { kept: findings, fixtures: [] };
  const { cwd, folders, scopes } = project;
  const strays = findings.length > 0 ? strayFolders(skills, scopes) : new Set<Folder>();
  const setAsideAround: (folder: Folder) => Folder | undefined = memoize((folder: Folder) => {
    if (scopes.some((scope) => isWithin(folder.path, scope))) return undefined;
    const parent = folder.parentInProject;
    return (
      (parent && setAsideAround(parent)) ?? (isSetAside(folder, project) || strays.has(folder) ? folder : undefined)
    );
  });
  const isInUse = (skill: Subject, route: Route): boolean => {
    const around = setAsideAround(route.folder);
    if (!around) return true;
    return !isWithin(around.path, route.home.directory) && skill.targetModels.some((host) => pluginPartOf(host, route));
  };
  let byFile: Map<string, Subject> | undefined;
  const fixtures = new Set<string>();
  const kept = findings.filter((finding) => {
    const folder = setAsideAround(folders.at(parentOf(absolutePath(finding.file, cwd))));
    if (!folder || ruleById(finding.rule).safety) return true;
    byFile ??= new Map(skills.map((skill) => [relativePath(cwd, skill.skill.path), skill]));
    const skill = byFile.get(finding.skill ?? "");
    if (skill?.routes.some((route) => isInUse(skill, route))) return true;
    fixtures.add(relativePath(cwd, folder.path));
    return false;
  });
  return { kept, fixtures: [...fixtures].sort() };
}

function isSetAside(folder: Folder, { homeOf, skills }: Project): boolean {
  const { name, path } = folder;
  const isOutsideSkills = (): boolean => !folder.ancestors.some((above) => above.has(ENTRY_FILE));
  if (TEST_DATA.test(path)) return isOutsideSkills();
  if (name !== "_template" && !RETIRED.test(name) && !AUXILIARY.test(name)) return false;
  const home = homeOf(folder);
  // With no skill anywhere else, these are the repository's real ones.
  if (home.directory === path || isHostOwned(home) || skills.every((skill) => isWithin(path, skill.path))) return false;
  if (name === "_template") return home.kind === "loose";
  const isCategory = folder.ancestors.some((above) => /^(skills|plugins)$/.test(above.name) && above.parentInProject);
  return (RETIRED.test(name) || !isCategory) && isOutsideSkills();
}

/** The few skills that lie deep in a repository, outside any folder of skills, while most of its skills are in one. */
function strayFolders(skills: readonly Subject[], scopes: readonly string[]): Set<Folder> {
  const isPlaced = ({ folder, home }: Route): boolean => {
    const scope = scopes.find((top) => isWithin(top, folder.path));
    const steps =
      scope === undefined || /\/skills(\/|$)/.test(scope) ? [] : relativePath(scope, folder.path).split("/");
    return isHostOwned(home) || steps.length <= SHALLOW || steps.some((name) => /skills$/i.test(name));
  };
  const strays = skills.filter(
    (skill) => !skill.routes.some(isPlaced) && (skill.home.kind === "loose" || isNeverInstalled(skill)),
  );
  if (strays.length > skills.length * FEW) return new Set();
  // Many in one place are a category.
  const byParent = Map.groupBy(
    strays.map(({ folder }) => folder),
    ({ parent }) => parent,
  );
  return new Set(byParent.values().flatMap((together) => (together.length <= MOST_TOGETHER ? together : [])));
}
