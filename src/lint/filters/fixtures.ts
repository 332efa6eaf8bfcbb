import type { Project } from "../../project/discover.ts";
import { isHostOwned } from "../../project/homes.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import type { Folder } from "../../sources/folders.ts";
import { absolutePath, isWithin, parentOf, relativePath } from "../../support/paths.ts";
import type { Finding } from "../finding.ts";
import { ruleById } from "../rules/index.ts";

const TEST_DATA = /\/(?:_*fixtures_*|test-?data|test[-_]fixtures|sandbox|(?:references|assets)\/templates)(?=\/)/g;
// A skill, a plugin or a category of skills may have one of these names too.
const TOOLING = /^(_*tests?_*|e2e|evals?|bench(marks?)?|migrations|snapshots|backups?)$/;
const RETIRED = /^[._]?(archived?|deprecated)$/;

/**
 * A repository's test data, templates and archives are broken or outdated on purpose, and nobody installs them. Their findings count when
 * the run names them, when they ship inside a skill, or when they are about safety.
 */
export function withoutFixtures(
  findings: Finding[],
  project: Project,
  { isShipping = false, untrusted = false },
): { kept: Finding[]; fixtures: string[] } {
  const fixtures = new Set<string>();
  const kept = findings.filter(({ file, rule }) => {
    const folder = isShipping || untrusted ? undefined : testDataAround(absolutePath(file, project.cwd), project);
    if (folder === undefined || ruleById(rule).safety) return true;
    fixtures.add(relativePath(project.cwd, folder));
    return false;
  });
  return { kept, fixtures: [...fixtures].sort() };
}

function testDataAround(path: string, project: Project): string | undefined {
  const { scopes, folders } = project;
  const named = [...path.matchAll(TEST_DATA)].map(({ 0: name, index }) =>
    folders.at(path.slice(0, index + name.length)),
  );
  const setAside = folders.at(parentOf(path)).ancestors.filter((folder) => isSetAside(folder, project));
  return [...named.filter(isOutsideSkills), ...setAside].find(
    (folder) => !scopes.some((scope) => isWithin(folder.path, scope)),
  )?.path;
}

const isOutsideSkills = ({ ancestors }: Folder): boolean => !ancestors.some((above) => above.has(ENTRY_FILE));

function isSetAside(folder: Folder, { homeOf }: Project): boolean {
  const { name, path, ancestors } = folder;
  const home = homeOf(folder);
  if (home.directory === path || isHostOwned(home)) return false;
  if (name === "_template") return home.kind === "loose";
  const isCategory = ancestors.some(
    (above) => above !== folder && /^(skills|plugins)$/.test(above.name) && above.parentInProject,
  );
  return (RETIRED.test(name) || (TOOLING.test(name) && !isCategory)) && isOutsideSkills(folder);
}
