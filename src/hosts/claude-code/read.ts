import { isDeepStrictEqual } from "node:util";
import type { SkillFile } from "../../skill/skill-file.ts";
import { isMap } from "../../support/collections.ts";
import { figure } from "../../support/words.ts";
import { type Block, withoutBom } from "../model/blocks.ts";
import { EXTENSION_FIELDS, SPEC_FIELDS } from "../model/common-fields.ts";
import {
  DASHES_CUT,
  fileTooLarge,
  misreadDescription,
  shownAs,
  whyAbsent,
  whyNoBlock,
  whyUnparsed,
} from "../model/diagnosis.ts";
import type { Fields } from "../model/field.ts";
import { textsIn, tooLong, wrongType } from "../model/fields.ts";
import type { Place } from "../model/layout.ts";
import { folderOf } from "../model/names.ts";
import {
  degrades,
  type Fault,
  hidden,
  listed,
  misreads,
  type Problem,
  type Reading,
  refused,
  skipped,
  skips,
} from "../model/reading.ts";
import { parseBlock } from "./frontmatter.ts";
import { cleanListing, folderNameFlaw, isUsableAlias } from "./listing-text.ts";

const FILE_LIMIT = 1_000_000;
const LISTING_LIMIT = 1536;

export const fields: Fields = {
  ...SPEC_FIELDS,
  ...EXTENSION_FIELDS,
  when_to_use: { type: "text", about: "More on when to use the skill. Listed after the description." },
  arguments: { type: "text-or-list", about: "Names for the positional arguments, for use as $name." },
  "disallowed-tools": { type: "text-or-list", about: "Tools taken away while the skill is active." },
  model: { type: "text", about: "The model to use while the skill is active, or inherit." },
  effort: { type: "text", values: ["low", "medium", "high", "xhigh", "max"], about: "The effort level to use." },
  context: { type: "text", values: ["fork"], about: "fork runs the skill in a subagent." },
  agent: { type: "text", about: "The kind of subagent to use with context: fork." },
  background: { type: "boolean", about: "Whether a forked skill runs in the background." },
  hooks: { type: "map", about: "Hooks that apply while the skill is active, by event." },
  shell: { type: "text", values: ["bash", "powershell"], about: "The shell for commands that run at load time." },
};

/** The block ends at the next `---` anywhere, even in mid-line. */
function blockOf(text: string): Block | undefined {
  const start = /^---\s*\n/.exec(text)?.[0].length;
  const closing = start === undefined ? -1 : text.indexOf("---", start);
  if (closing < 0) return undefined;
  return { text: text.slice(start, closing), end: text.length - text.slice(closing + 3).trimStart().length };
}

/** The text that Claude Code delivers, before any substitution. */
export function claudeCodeBody(file: SkillFile): string {
  const text = withoutBom(file.text);
  return text.slice(blockOf(text)?.end);
}

/** The frontmatter as Claude Code reads it. Empty where its parser gives up. */
export function claudeCodeKeys(file: SkillFile): Record<string, unknown> {
  const block = blockOf(withoutBom(file.head));
  return (block && parseBlock(file, block.text).data) ?? {};
}

export function textOf(value: unknown): string {
  return typeof value === "object" || value === undefined ? "" : String(value).trim();
}

export const isSwitchedOn = (value: unknown): boolean => /^(true|yes|on|1)$/i.test(textOf(value));

/** Untrimmed, and a list or a map as JavaScript prints it. */
const printed = (value: unknown): string =>
  Array.isArray(value) ? value.map(printed).join() : isMap(value) ? "[object Object]" : String(value ?? "");

/** Whether `paths` names anything less than every file. */
function restrictsPaths(paths: unknown): boolean {
  const globs = textsIn([paths].flat(Number.POSITIVE_INFINITY)).flatMap((text) => text.split(/[,{}]/));
  return globs.some((glob) => !/^(\*\*)?(\/\*\*)?$/.test(glob.trim()));
}

function firstBodyLine(file: SkillFile): string {
  const line = (/\S[^\n]*/.exec(claudeCodeBody(file))?.[0] ?? "Skill").trim();
  const text = /^#+\s+(.+)$/.exec(line)?.[1] ?? line;
  return text.length > 100 ? `${text.slice(0, 97)}...` : text;
}

export function read(file: SkillFile, place: Place): Reading {
  if (file.raw.length > FILE_LIMIT) return skipped(fileTooLarge(file, FILE_LIMIT));
  const { inPlugin } = place;
  const block = blockOf(withoutBom(file.head));
  const { data, refusal } = block ? parseBlock(file, block.text) : {};
  const cut = block && file.frontmatter?.yaml.text.includes("---") ? DASHES_CUT : undefined;
  const stated = textOf(data?.description);
  const description = stated || firstBodyLine(file);

  const problems: Problem[] = [];
  if (!data) {
    const fault = cut ?? (block ? whyUnparsed(file, refusal) : whyNoBlock(file));
    if (fault.cause === "no-frontmatter") problems.push(degrades(fault, shownAs(description)));
    else problems.push(misreads(fault, `${shownAs(description)}, with every key ignored,`));
  } else if (stated) problems.push(...misreadDescription(file, stated, cut ?? (refusal && whyUnparsed(file, refusal))));
  else if (data.description && typeof data.description === "object") {
    problems.push(
      misreads(wrongType(["description"], data.description, SPEC_FIELDS.description), shownAs(description)),
    );
  }
  if (data && cut && problems.length === 0) problems.push(lostKeys(file, data, cut));

  const name = inPlugin?.part.name ?? folderOf(place);
  const flaw = inPlugin ? undefined : folderNameFlaw(name);
  if (flaw) {
    const fault: Fault = { cause: "out-of-reach", detail: `the folder's name ${flaw}` };
    return refused([skips(fault, "left out of the catalog")]);
  }
  const written = printed(data?.name);
  const prefix = inPlugin && !written.startsWith(`${inPlugin.plugin.name}:`) ? `${inPlugin.plugin.name}:` : "";
  const alias = prefix + written !== name && isUsableAlias(written) ? prefix + written : undefined;
  if (isSwitchedOn(data?.["disable-model-invocation"])) {
    return hidden("disable-model-invocation hides it from the model", problems, { name, alias });
  }
  const whenToUse = printed(data?.when_to_use);
  if (!stated && problems.length === 0) {
    const fault = whyAbsent(file, "description");
    if (fault.cause !== "missing-field") problems.push(misreads(fault, shownAs(description)));
    else if (!whenToUse) problems.push(degrades(fault, shownAs(description)));
  }
  if (inPlugin && !stated && !whenToUse) {
    const unlisted = problems.map((problem) => misreads(problem, "left out of the catalog"));
    return hidden("a plugin's skill needs a description to be listed", unlisted, { name, alias });
  }
  if (!inPlugin && restrictsPaths(data?.paths)) {
    return hidden("paths hides it until a matching file is read", problems, { name, alias });
  }
  const line = whenToUse ? `${cleanListing(description)} - ${cleanListing(whenToUse)}` : cleanListing(description);
  const shown = cutListing(line, LISTING_LIMIT);
  const reading = listed(name, shown, problems);
  if (alias) reading.alias = alias;
  if (shown === line) return reading;
  const fault = tooLong("description", escapeAngles(line).length, LISTING_LIMIT);
  problems.push(misreads(fault, `cut at ${figure(LISTING_LIMIT)}`));
  return { ...reading, uncut: line };
}

function lostKeys(file: SkillFile, data: Record<string, unknown>, cut: Fault): Problem {
  const lost = Object.entries(file.frontmatter?.data ?? {})
    .filter(([key, value]) => key in fields && !isDeepStrictEqual(value, data[key]))
    .map(([key]) => key)
    .filter((key) => !/^(license|compatibility|metadata)$/.test(key));
  return lost.length > 0
    ? misreads(cut, `read without ${lost.join(", ")}`)
    : degrades(cut, "read as the start of the body");
}

export const escapeAngles = (text: string): string => text.replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** The limit applies to the escaped text. Half of an emoji is sent as U+FFFD. */
export function cutListing(line: string, limit: number): string {
  const escaped = line.length > limit / 4 ? escapeAngles(line) : line;
  if (escaped.length <= limit) return line;
  return `${escaped
    .slice(0, limit - 1)
    .toWellFormed()
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")}…`;
}
