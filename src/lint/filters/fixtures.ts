import { partsByFile } from "../../hosts/model/packages.ts";
import { HOSTS } from "../../hosts/registry.ts";
import type { Project } from "../../project/discover.ts";
import { isHostOwned, ROOT_PARENTS } from "../../project/homes.ts";
import { targetViews } from "../../project/packages.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import type { Folder } from "../../sources/folders.ts";
import { memoize } from "../../support/collections.ts";
import { absolutePath, isWithin, parentOf, relativePath } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import type { Finding } from "../finding.ts";
import { ruleById } from "../rules/index.ts";

const TEST_DATA = /\/(_*fixtures_*|test-?data|test[-_]fixtures|sandbox|(references|assets)\/templates)$/;
const RETIRED = /^([._]|skills[-_])?(archived?|deprecated)$/;
// A skill, a plugin or a category of skills may have one of these names too.
const AUXILIARY = /^\.?(worktrees|_*tests?_*|e2e|evals?|bench(marks?)?|snapshots|backups?|docs)$/;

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
  const setAsideAround: (folder: Folder) => Folder | undefined = memoize((folder: Folder) => {
    if (scopes.some((scope) => isWithin(folder.path, scope))) return undefined;
    const parent = folder.parentInProject;
    return (parent && setAsideAround(parent)) ?? (isSetAside(folder, project) ? folder : undefined);
  });
  let byFile: Map<string, Subject> | undefined;
  const fixtures = new Set<string>();
  const kept = findings.filter((finding) => {
    const path = absolutePath(finding.file, cwd);
    const folder = setAsideAround(folders.at(parentOf(path)));
    if (!folder || ruleById(finding.rule).safety) return true;
    byFile ??= new Map(skills.map((skill) => [relativePath(cwd, skill.skill.path), skill]));
    const skill = byFile.get(finding.skill ?? "");
    const isInstalled = (file: string): boolean => isInstalledFromOutside(file, folder, project);
    if (isInstalled(path) || skill?.routes.some((route) => !setAsideAround(route.folder) || isInstalled(route.path)))
      return true;
    fixtures.add(relativePath(cwd, folder.path));
    return false;
  });
  return { kept, fixtures: [...fixtures].sort() };
}

function isSetAside(folder: Folder, { homeOf, skills }: Project): boolean {
  const { name, path, ancestors } = folder;
  const isOutsideSkills = (): boolean => !ancestors.some((above) => above.has(ENTRY_FILE));
  if (TEST_DATA.test(path)) return isOutsideSkills();
  const isStarter = name === "_template";
  const isNamedAside = isStarter || ((RETIRED.test(name) || AUXILIARY.test(name)) && isOutsideSkills());
  if (!isNamedAside) return false;
  const home = homeOf(folder);
  const others = skills.filter((skill) => !isWithin(path, skill.path));
  if (home.directory === path || isHostOwned(home) || others.length === 0) return false;
  if (isStarter) return home.kind === "loose";
  if (RETIRED.test(name)) return true;
  // A package in a monorepo has its own agents.
  const isProject = ROOT_PARENTS.keys().some((marker) => marker !== "skills" && folder.has(marker));
  // Where no skill is in a folder called skills, the folders at the top are categories.
  const isCategory =
    ancestors.some((above) => /^(skills|plugins)$/.test(above.name) && above.parentInProject) ||
    !others.some(({ folder: { parent } }) =>
      parent?.ancestors.some((above) => above.name === "skills" && above.parentInProject),
    );
  return !isProject && !isCategory;
}

/** A plugin or a marketplace outside the folder loads the file, or offers the plugin that has it. */
function isInstalledFromOutside(path: string, around: Folder, project: Project): boolean {
  return targetViews(project).some(({ host, home, loaded }) => {
    if (isWithin(around.path, home.directory) || !isWithin(home.directory, path)) return false;
    const offered = HOSTS[host].plugin?.offers?.(project.folders.at(home.directory)) ?? [];
    return (
      partsByFile(loaded).has(path) || offered.some((plugin) => isWithin(around.path, plugin) && isWithin(plugin, path))
    );
  });
}
