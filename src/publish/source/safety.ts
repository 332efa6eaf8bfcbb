import { ALL_HOSTS } from "../../hosts/registry.ts";
import type { Finding, LintResult } from "../../lint/finding.ts";
import { type LintOptions, lint } from "../../lint/lint.ts";
import { searchForSecret, unopened } from "../../lint/packed-secrets.ts";
import { RULES } from "../../lint/rules/index.ts";
import { LARGEST_SCANNED } from "../../lint/rules/safety/secret.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import { archiveKind } from "../../sources/archive-entry.ts";
import type { Tree } from "../../sources/tree.ts";
import { unique } from "../../support/collections.ts";
import { errorText } from "../../support/errors.ts";
import { nameOf, relativePath } from "../../support/paths.ts";

const SAFETY_RULES = RULES.filter(({ safety }) => safety);
const UNREAD_RULE = "unreadable-file";
// A file that could not be read was not scanned either, and the user should know.
const REPORTED = new Set([...SAFETY_RULES.map(({ id }) => id), UNREAD_RULE]);

/** Someone else's files are judged for every host that would run something in them, and have no say in it. */
export const UNTRUSTED: LintOptions = {
  hosts: unique([
    ...SAFETY_RULES.flatMap((rule) => rule.hosts ?? []),
    ...ALL_HOSTS.flatMap(({ id, plugin }) => (plugin ? id : [])),
  ]),
  untrusted: true,
  safetyOnly: true,
  baseline: false,
};

export const isUnread = ({ rule }: Finding): boolean => rule === UNREAD_RULE;

export function unreadFinding(file: string, message: string, severity: Finding["severity"] = "warning"): Finding {
  return wholeFileFinding(UNREAD_RULE, severity, file, message, "Read it yourself before you install it.");
}

function wholeFileFinding(
  rule: string,
  severity: Finding["severity"],
  file: string,
  message: string,
  help: string,
): Finding {
  return { rule, severity, file, line: 1, column: 1, endLine: 1, endColumn: 1, message, help, hosts: [] };
}

/**
 * Runs the safety rules on what lies at `paths`, in one call. Of `files`, those that the rules pass over, such as
 * images, archives and very large ones, are searched for credentials too.
 */
export function checkSafety(tree: Tree, cwd: string, files: readonly string[], paths = [cwd]): LintResult {
  const searched = new Set<string>();
  const read: Tree["read"] = (path, ...how) => {
    const content = tree.read(path, ...how);
    const isPassedOver =
      archiveKind(content) || unopened(content) || (nameOf(path) === ENTRY_FILE && content.includes(0));
    if (!isPassedOver) searched.add(path);
    return content;
  };
  const result = lint({ ...UNTRUSTED, tree: { ...tree, read }, cwd, paths });
  const findings = result.findings.filter(({ rule }) => REPORTED.has(rule));
  for (const path of files) if (!searched.has(path)) findings.push(...searchFile(tree, path, relativePath(cwd, path)));
  return { ...result, findings };
}

function searchFile(tree: Tree, path: string, file: string): Finding[] {
  let found: ReturnType<typeof searchForSecret>;
  try {
    found = searchForSecret(path, tree.read(path, LARGEST_SCANNED, true));
  } catch (error) {
    found = { unsearched: errorText(error) };
  }
  if (!found) return [];
  if ("unsearched" in found)
    return [unreadFinding(file, `This file could not be searched for credentials: ${found.unsearched}.`)];
  const message = `${found.place} looks like a real credential (${found.kind}).`;
  return [wholeFileFinding("secret", "error", file, message, "Tell the source's owner, so that they can revoke it.")];
}
