import type { Project } from "../../project/discover.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import { absolutePath, isWithin, relativePath } from "../../support/paths.ts";
import type { Finding } from "../finding.ts";
import { ruleById } from "../rules/index.ts";

const TEST_DATA = /\/(?:_*fixtures_*|test-?data|test[-_]fixtures|sandbox|(?:references|assets)\/templates)(?=\/)/g;
// A skill, a plugin or a category of skills may have one of these names too.
const SET_ASIDE =
  /(?<!\/(?:skills|plugins))\/(?:_*tests?_*|e2e|evals?|migrations|snapshots|backups?|archived?)(?=\/)|\/[._]archived?(?=\/)/g;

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

function testDataAround(path: string, { scopes, folders, homeOf }: Project): string | undefined {
  const foldersBy = (pattern: RegExp): string[] =>
    [...path.matchAll(pattern)].map(({ 0: name, index }) => path.slice(0, index + name.length));
  const isInstalled = (folder: string): boolean =>
    homeOf(folder).directory === folder ||
    folders.at(folder).ancestors.some((above) => above.name === "skills" && !/\/[._]archived?$/.test(folder));
  return [...foldersBy(TEST_DATA), ...foldersBy(SET_ASIDE).filter((folder) => !isInstalled(folder))].find(
    (folder) =>
      !scopes.some((scope) => isWithin(folder, scope)) &&
      !folders.at(folder).ancestors.some((above) => above.has(ENTRY_FILE)),
  );
}
