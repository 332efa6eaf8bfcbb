import { HOSTS } from "../../hosts/registry.ts";
import type { Finding, LintResult, LintSummary, Severity } from "../../lint/finding.ts";
import { PORTABLE } from "../../project/targets.ts";
import { count, figure, listOf, someOf } from "../../support/words.ts";
import { type Display, inert, PLAIN, padEnd, type Style, widthOf } from "../text/plain.ts";

const COLOURS: Record<Severity, Style> = { error: "red", warning: "yellow", advice: "cyan" };
const RANK: Record<Severity, number> = { error: 0, warning: 1, advice: 2 };
const LONG_REPORT = 40;
/** So many findings of one rule would bury the others. */
const LONG_GROUP = 10;
const SHOWN_PER_RULE = 3;

export const worstFirst = (a: Finding, b: Finding): number => RANK[a.severity] - RANK[b.severity];

/** A long report is grouped by rule and shows the first few of each, unless `all` is set. */
export function findingsAsText({ findings, summary }: LintResult, display: Display = PLAIN, all = false): string {
  const groups = [...Map.groupBy(findings, ({ severity, rule }) => `${severity} ${rule}`).values()].sort(
    (a, b) => worstFirst(a[0] as Finding, b[0] as Finding) || b.length - a.length,
  );
  const isLong = findings.length > LONG_REPORT || groups.some(({ length }) => length > LONG_GROUP);
  const blocks =
    isLong && !all
      ? groups.flatMap((group) => abridged(group, display))
      : findings.map((finding) => framed(finding, display));
  if (isLong) blocks.push(overview(groups, display));
  return `${[...blocks, summaryAsText(summary, display)].join("\n\n")}\n`;
}

function heading({ file, line, column, severity, message, rule }: Finding, { paint }: Display): string {
  return `${paint("bold", `${inert(file)}:${line}:${column}:`)} ${paint(COLOURS[severity], `${severity}:`)} ${inert(message)} ${paint("dim", `[${rule}]`)}`;
}

function framed(finding: Finding, display: Display): string {
  const { paint } = display;
  const gutter = " ".repeat(String(finding.line).length + 2);
  const help = `${gutter} ${paint("cyan", "help:")} ${inert(finding.help)}${(finding.fix ?? finding.sideFix) ? paint("dim", " (--fix does this)") : ""}`;
  if (finding.excerpt === undefined) return `${heading(finding, display)}\n${help}`;
  const { before, marked, after } = visiblePart(finding, finding.excerpt, display.width - gutter.length - 3);
  const underline =
    " ".repeat(widthOf(before)) + paint(COLOURS[finding.severity], "^".repeat(Math.max(1, widthOf(marked))));
  return [
    heading(finding, display),
    `${paint("dim", `  ${finding.line} |`)} ${before}${marked}${after}`.trimEnd(),
    `${paint("dim", `${gutter} |`)} ${underline}`,
    help,
  ].join("\n");
}

/** As much of a line as fits, around the marked part. */
function visiblePart(
  finding: Finding,
  excerpt: string,
  room: number,
): { before: string; marked: string; after: string } {
  const end = finding.endLine === finding.line ? finding.endColumn - 1 : excerpt.length;
  const show = (text: string): string => inert(text.replaceAll("\t", "  "));
  let before = show(excerpt.slice(0, finding.column - 1));
  let marked = show(excerpt.slice(finding.column - 1, end));
  let after = show(excerpt.slice(end));
  const lead = Math.max(Math.floor(room / 2), room - marked.length - after.length);
  if (before.length > lead) before = `…${before.slice(1 - lead)}`;
  if (before.length + marked.length > room) [marked, after] = [marked.slice(0, room - before.length - 1), "…"];
  const left = Math.max(1, room - before.length - marked.length);
  if (after.length > left) after = `${after.slice(0, left - 1)}…`;
  return { before, marked, after };
}

function abridged(group: Finding[], display: Display): string[] {
  const shown = group.slice(0, group.length > SHOWN_PER_RULE + 1 ? SHOWN_PER_RULE : undefined);
  const blocks = shown.map((finding) => framed(finding, display));
  const rest = group.length - shown.length;
  if (rest > 0)
    blocks.push(display.paint("dim", `… and ${figure(rest)} more of ${group[0]?.rule}. Pass --all to see them.`));
  return blocks;
}

function overview(groups: Finding[][], { paint }: Display): string {
  const widest = Math.max(...groups.map((group) => group[0]?.rule.length ?? 0));
  const rows = groups.map((group) => {
    const { severity, rule } = group[0] as Finding;
    const files = count(new Set(group.map(({ file }) => file)).size, "file");
    return `${figure(group.length).padStart(6)}  ${paint(COLOURS[severity], severity.padEnd(7))}  ${padEnd(rule, widest)}  ${paint("dim", `in ${files}`)}`;
  });
  return rows.join("\n");
}

export function relaxedAsText({ relaxed = [] }: LintSummary): string[] {
  return relaxed.map(({ rule, level, settings, files }) => {
    const change =
      level === "off" ? `switches off the safety rule ${rule}` : `lowers the safety rule ${rule} to ${level}`;
    return inert(`${settings} ${change}${files ? ` for ${someOf(files)}` : ""}.`);
  });
}

function otherHostsAsText({ otherHostsWithErrors: hosts }: LintSummary): string[] {
  if (!hosts) return [];
  const names = listOf(hosts.map((id) => HOSTS[id].name));
  return [`${names} can install these plugins too, and would have errors. See them with --host ${hosts.join()}.`];
}

function unportedAsText({ unported }: LintSummary): string[] {
  if (!unported) return [];
  const { skills, hosts } = unported;
  const names = listOf(
    hosts.map((id) => HOSTS[id].name),
    "or",
  );
  return [
    `Not reported: features in ${count(skills, "skill")} that do not work in ${names}. See them with --host ${hosts.join()}.`,
  ];
}

function checkedAsText({ skills, packages }: LintSummary): string {
  const others = Object.entries(packages ?? {}).flatMap(([plural, amount]) =>
    amount > 0 ? count(amount, plural.slice(0, -1).replace("server", "MCP server")) : [],
  );
  return listOf(skills > 0 || others.length === 0 ? [...others, count(skills, "skill")] : others);
}

export function summaryAsText(summary: LintSummary, { paint }: Display = PLAIN): string {
  const { errors, warnings, advice, fixable, targets, unchecked, baseline } = summary;
  const stale = baseline?.stale.map(({ file, rule }) => `${rule} in ${file}`) ?? [];
  const counts = [
    count(errors, "error"),
    count(warnings, "warning"),
    ...(advice > 0 ? [count(advice, "piece of advice", "pieces of advice")] : []),
  ];
  const verdict = errors + warnings + advice > 0 ? counts.join(", ") : "no findings";
  return [
    ...targets.map(({ hosts, why, skills }) =>
      paint(
        "dim",
        `Checked ${count(skills, "skill")} against ${hosts.join(", ")} (${why === PORTABLE.why ? "" : "because of "}${why}).`,
      ),
    ),
    ...unchecked.map(({ server, skills }) =>
      inert(
        `Not checked: the tool patterns of ${someOf(skills)}, because there is no tool list for ${server}. Pass a tool list with --tools.`,
      ),
    ),
    ...relaxedAsText(summary).map((line) => paint("yellow", line)),
    ...(summary.fixtures
      ? [
          inert(
            `Not reported: findings in ${someOf(summary.fixtures)}, where nothing seems meant to be installed. To see them, lint that folder by name.`,
          ),
        ]
      : []),
    ...(summary.uncheckedParts ?? []).map(({ kind, files }) => inert(`Not checked: ${kind}, in ${someOf(files)}.`)),
    ...unportedAsText(summary),
    ...otherHostsAsText(summary),
    ...(baseline ? [paint("dim", `The baseline accepts ${count(baseline.accepted, "finding")}.`)] : []),
    ...(stale.length > 0
      ? [
          inert(
            `The baseline lists findings that no longer occur: ${someOf(stale, 10)}. Run with --write-baseline to remove them.`,
          ),
        ]
      : []),
    ...(baseline?.secretsByLength
      ? [
          `The baseline identifies ${count(baseline.secretsByLength, "secret")} only by length, so it would accept a different secret of the same length. Run with --write-baseline to fix that.`,
        ]
      : []),
    paint(["bold", errors > 0 ? "red" : warnings > 0 ? "yellow" : "green"], `${checkedAsText(summary)}: ${verdict}.`) +
      (fixable > 0 ? ` ${figure(fixable)} can be fixed with --fix.` : ""),
  ].join("\n");
}
