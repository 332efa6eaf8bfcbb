import { fenceAt } from "../../skill/markdown.ts";
import { search } from "../../skill/search.ts";
import { SkillFile } from "../../skill/skill-file.ts";
import { fromRaw, type TextFile } from "../../skill/text-file.ts";
import { relativePath } from "../../support/paths.ts";
import { isMarkdown } from "../analysis/file-roles.ts";
import { type FindingPlace, placeOf } from "../engine/from-report.ts";
import type { Finding } from "../finding.ts";

/** A `skillwright-ignore RULE: reason` comment. */
export interface Suppression {
  /** As a finding names it. */
  file: string;
  place: FindingPlace;
  rule: string;
  /** The first and last line that it covers. */
  lines: [number, number];
  /** Why it does not count. */
  flaw?: string;
}

const DIRECTIVE = search(["skillwright-ignore"], /(?<=(?:<!--|#|\/\/)[ \t]*)skillwright-ignore\b(.*)/y);
const MOST_PER_FILE = 200;
const NEXT_CONTENT = /^(?![ \t]*(?:\r?$|(?:<!--|#|\/\/)[ \t]*skillwright-ignore)).+/gm;

export function suppressionsIn(file: TextFile, cwd: string): Suppression[] {
  return file
    .search(DIRECTIVE)
    .slice(0, MOST_PER_FILE)
    .flatMap(({ 1: rest = "", index }) => {
      const line = file.lineAt(index);
      const lead = file.raw.slice(line.start, index).trimEnd();
      const inFrontmatter = file instanceof SkillFile && index < file.envelope.bodyStart;
      const isProse = isMarkdown(file) && !inFrontmatter;
      // In Markdown, anything but an HTML comment outside code is only talk about suppressions.
      if (isProse && (!lead.endsWith("<!--") || lead.includes("`") || fenceAt(file, index))) return [];
      const [, rule = "", reason = ""] =
        /^\s*([\w-]*\w)?\s*(?:(?::|--|-)(.*))?/.exec(fromRaw(rest).replace(/-->.*/, "")) ?? [];

      const isWrapped = isProse && !rest.includes("-->");
      NEXT_CONTENT.lastIndex = isWrapped ? file.lineAt(Math.max(index, file.raw.indexOf("-->", index))).end : line.end;
      const next = NEXT_CONTENT.exec(file.raw)?.index ?? line.start;
      const last = (isProse ? fenceAt(file, next)?.end : undefined) ?? (inFrontmatter ? endOfValue(file, next) : next);
      return {
        file: relativePath(cwd, file.path),
        place: placeOf(file, line),
        rule,
        lines: [file.position(next).line, file.position(last).line],
        flaw:
          isProse && becomesDescription(file, line.start)
            ? "is the body's first line, which some hosts list in place of the missing description"
            : flawOf(lead, inFrontmatter, rule, reason),
      };
    });
}

function endOfValue({ frontmatter }: SkillFile, lineStart: number): number {
  if (!frontmatter) return lineStart;
  const [first, ...later] = frontmatter.statements.filter(({ value }) => frontmatter.inFile(value).end >= lineStart);
  if (!first) return lineStart;
  const next = later.findIndex(
    ({ indent, name }) => indent < first.indent || (indent === first.indent && (name !== "" || first.name === "")),
  );
  return frontmatter.inFile((later[(next < 0 ? later.length : next) - 1] ?? first).value).end;
}

function becomesDescription(file: TextFile, lineStart: number): boolean {
  return (
    file instanceof SkillFile &&
    !file.field("description") &&
    !file.raw.slice(file.envelope.bodyStart, lineStart).trim()
  );
}

function flawOf(lead: string, inFrontmatter: boolean, rule: string, reason: string): string | undefined {
  if (!/^\s*(<!--|#|\/\/)$/.test(lead)) return "does not have a line to itself";
  // bravebot takes an indented line for more of the value above it.
  if (inFrontmatter && lead !== "#") return "is not a # comment at the start of its line, as it must be in frontmatter";
  if (!rule) return "names no rule";
  return /[\p{L}\p{N}]/u.test(reason) ? undefined : "does not name one rule and then give a reason";
}

/** A finding about a whole file is covered from anywhere in it. */
export function covers({ rule, lines }: Suppression, finding: Pick<Finding, "rule" | "line" | "column">): boolean {
  const isWholeFile = finding.line === 1 && finding.column === 1;
  return finding.rule === rule && (isWholeFile || (finding.line >= lines[0] && finding.line <= lines[1]));
}
