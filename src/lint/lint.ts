import { discover, noSkillsFound, type Project, type ProjectOptions } from "../project/discover.ts";
import { targetsOf } from "../project/targets.ts";
import type { Settings } from "../settings/settings.ts";
import { readToolLists, type ToolLists } from "../settings/tool-lists.ts";
import { memoize } from "../support/collections.ts";
import { isWithin, relativePath } from "../support/paths.ts";
import { Checker, type SkillOutcome } from "./engine/checker.ts";
import { inReportOrder } from "./engine/from-report.ts";
import type { LintMemory } from "./engine/memory.ts";
import { OtherHosts } from "./engine/other-hosts.ts";
import { packageSummary } from "./engine/package-summary.ts";
import { partSubjects } from "./engine/parts.ts";
import type { Report } from "./engine/rule.ts";
import { baselinesOf, relaxedBy, settingsInForce } from "./engine/settings-in-force.ts";
import type { Run, Subject } from "./engine/subject.ts";
import { subjectsOf, type Unreadable } from "./engine/subjects.ts";
import { summaryOf } from "./engine/summary.ts";
import { applySuppressions } from "./filters/apply-suppressions.ts";
import { withoutAccepted } from "./filters/baseline.ts";
import { type ChangedFiles, ChangeScope } from "./filters/changes.ts";
import { withoutFixtures } from "./filters/fixtures.ts";
import type { Suppression } from "./filters/suppressions.ts";
import type { Finding, LintResult } from "./finding.ts";
import { checkChange } from "./review/check-change.ts";
import unreadableFile, { unreadable } from "./rules/files/unreadable-file.ts";
import { RULE_IDS } from "./rules/index.ts";

export interface LintOptions extends ProjectOptions {
  /** Tool lists: each a FILE or SERVER=FILE, or else the lists themselves. */
  tools?: readonly string[] | ToolLists;
  /** The MCP server that the overlays or published skills belong to. */
  server?: string;
  /** Switches on the writing advice. */
  advice?: boolean;
  /** Reports only on what these changes bear on. Rules that span skills still see them all. */
  changes?: ChangedFiles;
  /** Runs only the rules that find something dangerous. */
  safetyOnly?: boolean;
  /** False disregards every `skillwright-ignore` comment. */
  suppressions?: boolean;
  /** A baseline to use in place of the one that the settings name, or false for none. */
  baseline?: string | false;
  /** Finding no skill is no failure. */
  allowEmpty?: boolean;
  /** The skills are about to be published without their plugin, and no baseline accepts a secret. */
  isShipping?: boolean;
}

/** Finds the skills at some paths, and reports what will go wrong with them on their targets. */
export function lint(options: LintOptions = {}): LintResult {
  return withoutAccepted(lintWith(options), options.baseline, options);
}

/** As `lint` with no baseline, taking from `memory` what an earlier run worked out and still holds. */
export function lintWith(options: LintOptions, memory?: LintMemory): LintResult {
  const project = discover(options, RULE_IDS);
  // Skills ship without the plugin around them.
  if (options.isShipping) project.packages = [];
  const { cwd } = project;
  const inScope = new Set(project.skills.filter(({ selected }) => selected));
  const changes =
    options.changes && new ChangeScope(project, options.changes, Array.isArray(options.tools) ? options.tools : []);
  if (changes) for (const skill of inScope) skill.selected = changes.bearsOn(skill);

  const checker = new Checker(project, options);
  const subjects: Subject[] = [];
  const unread: Unreadable[] = [];
  const run = runOf(project, options);
  const unseen = subjectsOf(run, (failure) => unread.push(failure), memory?.fileAt);
  const check = (skills: Iterable<Subject>): Map<Subject, SkillOutcome> =>
    memory?.outcomesOf([...skills], checker) ?? checker.checkEach(skills);
  const isWanted = ({ file, dependsOn = [] }: Report, skill?: Subject): boolean => {
    if (skill?.skill.selected || !changes) return skill?.skill.selected ?? true;
    if (skill && !inScope.has(skill.skill)) return false;
    return [...dependsOn, ...(file ? [typeof file === "string" ? file : file.path] : [])].some((path) =>
      changes.touches(path),
    );
  };

  const bearsOn = (path: string): boolean => changes?.touches(path) ?? true;
  const others = project.hosts || options.safetyOnly ? undefined : new OtherHosts(project, bearsOn);
  const chosen = selectedOf(unseen, subjects);
  const selected = check(others?.watching(chosen) ?? chosen);
  const outcomes = [checker.checkParts(partSubjects(run, bearsOn)), ...selected.values()];
  let findings = [...outcomes.flatMap((outcome) => outcome.findings), ...checker.checkTogether(subjects, isWanted)];
  for (const { skill, reason } of unread) {
    checker.add(findings, unreadableFile, {
      ...unreadable(skill.path, reason),
      hosts: targetsOf(project, skill, undefined).hosts,
    });
  }
  const { obeysComments } = checker;
  const suppress = (found: Finding[], suppressions: Suppression[]): Finding[] =>
    obeysComments
      ? applySuppressions(found, suppressions, { checker, cwd, hostsAreNamed: project.hosts !== undefined })
      : found;
  findings = suppress(
    findings,
    outcomes.flatMap((outcome) => outcome.suppressions),
  );

  // An unchanged skill may point at a file that has changed or gone.
  const skills = [...[...selected.keys()].map(({ skill }) => skill), ...unread.map(({ skill }) => skill)];
  const unchanged = changes?.reachesPast(skills)
    ? subjects.filter(({ skill }) => !skill.selected && inScope.has(skill))
    : [];
  for (const outcome of check(unchanged).values()) {
    findings.push(
      ...suppress(outcome.findings, outcome.suppressions).filter(({ dependsOn }) =>
        dependsOn?.some((path) => changes?.touches(path)),
      ),
    );
  }
  const { changed = [], deleted = [], before } = options.changes ?? {};
  if (before && !options.safetyOnly) {
    const own = subjects.filter(({ skill }) => inScope.has(skill));
    const change = { project, skills: subjects, inScope: own, changed, deleted, before };
    findings = findings.concat(checkChange(change, checker, findings, obeysComments));
  }
  const isEmpty = inScope.size + project.packages.length + findings.length === 0;
  if (isEmpty && !changes && !options.allowEmpty) throw noSkillsFound(project);

  const { kept, fixtures } = withoutFixtures(findings, project, subjects, options);
  findings = inReportOrder(kept);
  const settings = settingsInForce(project);
  const relaxed = relaxedBy(settings, cwd);
  const otherHostsWithErrors = others?.failing();
  return {
    findings,
    summary: {
      ...summaryOf(findings, skills.length, selected),
      ...packageSummary(project, bearsOn),
      ...(otherHostsWithErrors?.length && { otherHostsWithErrors }),
      ...(fixtures.length > 0 && { fixtures }),
      ...(relaxed.length > 0 && { relaxed }),
    },
    baselines: baselinesOf(settings, project),
    skills: skills.map(({ path }) => relativePath(cwd, path)),
    covers(path) {
      const owners = subjects.filter(({ skill }) => isWithin(skill.directory ?? skill.path, path));
      const [innermost] = owners.sort((a, b) => b.directory.length - a.directory.length);
      return (
        innermost?.skill.selected ??
        (project.scopes.some((scope) => isWithin(scope, path)) && (changes?.touches(path) ?? true))
      );
    },
  };
}

/** Passes on the selected skills, and adds each one that goes by to `seen`. */
function* selectedOf(subjects: Iterable<Subject>, seen: Subject[]): Generator<Subject> {
  for (const subject of subjects) {
    seen.push(subject);
    if (subject.skill.selected) yield subject;
  }
}

function runOf(project: Project, { tools = [], server, isShipping }: LintOptions): Run {
  const given = "get" in tools ? tools : readToolLists(project.tree, tools, project.cwd);
  const toolsUnder = memoize(
    (settings: Settings): ToolLists =>
      new Map([...readToolLists(project.tree, settings.values.tools ?? [], settings.directory), ...given]),
  );
  // A tool list that the settings name must be readable even if no skill turns out to need it.
  for (const scope of project.scopes) toolsUnder(project.settingsOf(scope));
  return { project, server, toolsUnder, isShipping };
}
