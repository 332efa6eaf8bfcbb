// The text around a place in a Markdown file, which tells an instruction from a sample.
import { bodyStartOf, type Fence, fenceAt } from "../../skill/markdown.ts";
import { fromRaw, type Range, type TextFile, toRaw } from "../../skill/text-file.ts";

export interface Sentence {
  before: string;
  after: string;
}

const REACH = 300;
const sentences = new WeakMap<Range, Sentence>();
// A line break ends a sentence unless the next line only wraps it.
const SENTENCE_END =
  /[.!?]\**\s|\xE3\x80\x82|\n(?=[ \t]*(?:[-*+>|#]\s|\d+[.)]\s|#|```|\r?\n))|\n(?<=(?:\n[ \t]*\r?|^#.*\r?|```\w*\r?)\n)/m;
const BLOCK_START = /\n(?=\r?\n|[-|] )/;
const CODE_AND_PATHS = /`[^`\n]*`|(?<![\w.$~{}-])[\w.$~{}-]*\/[\w./-]*/g;
const withoutCode = (text: string): string => text.replace(CODE_AND_PATHS, "~");

/** What its line has before an offset, up to `reach` bytes of it. */
export const lineBefore = (file: TextFile, offset: number, reach = REACH): string =>
  file.raw.slice(Math.max(file.lineAt(offset).start, offset - reach), offset);

/** What the line on which a range starts has after it, up to `reach` bytes of it. */
export const lineAfter = (file: TextFile, { start, end }: Range, reach = REACH): string =>
  file.raw.slice(end, Math.min(file.lineAt(start).end, end + reach));

/** The words of the sentence on each side of a range, with `~` for each path and piece of code. */
export const sentenceAround = (file: TextFile, range: Range): Sentence =>
  sentences.getOrInsertComputed(range, () => readSentence(file, range));

function readSentence(file: TextFile, { start, end }: Range): Sentence {
  const span = codeSpanAt(file, start) ?? { start, end };
  // Only the paragraph is worth a closer look.
  const lead =
    file.raw
      .slice(Math.max(bodyStartOf(file), span.start - REACH), span.start)
      .split(BLOCK_START)
      .at(-1) ?? "";
  const [rest = ""] = file.raw.slice(span.end, span.end + REACH).split(BLOCK_START, 1);
  const [after = ""] = withoutCode(rest).split(SENTENCE_END, 1);
  const before =
    withoutCode(lead.replace(/\b(e\.g|i\.e)\./gi, "$1"))
      .split(SENTENCE_END)
      .at(-1) ?? "";
  return { before, after };
}

const STRAY_MARK = /(?<=[^\s:] *\r?\n)```\r?\n\r?\n#{2,6} /y;

/** The mark sits on the text above it and a new section follows, so it was meant to close a fence, not to open one. */
export function opensByMistake(file: TextFile, { start }: Fence): boolean {
  STRAY_MARK.lastIndex = start;
  return STRAY_MARK.test(file.raw);
}

/** The code block that holds an offset, as the author meant it. */
export function blockAt(file: TextFile, offset: number): Fence | undefined {
  const fence = fenceAt(file, offset);
  return fence && !opensByMistake(file, fence) ? fence : undefined;
}

/** The piece of inline code that holds an offset, with its backticks. */
export function codeSpanAt(file: TextFile, offset: number): Range | undefined {
  const before = lineBefore(file, offset, 2000);
  if (before.split("`").length % 2 === 1) return undefined;
  const length = lineAfter(file, { start: offset, end: offset }, 2000).indexOf("`");
  return length < 0 ? undefined : { start: offset - before.length + before.lastIndexOf("`"), end: offset + length + 1 };
}

/** The title of the section that holds an offset, if it starts nearby. */
export function headingAbove(file: TextFile, offset: number): string {
  const from = Math.max(bodyStartOf(file), offset - 4000);
  const headings = [...file.raw.slice(from, file.lineAt(offset).end).matchAll(/^#{1,6} +(.*)/gm)];
  return headings.findLast(({ index }) => !fenceAt(file, from + index))?.[1] ?? "";
}

/** The line that leads into the code block, list or table at an offset. */
export function leadInto(file: TextFile, offset: number): string {
  const start = fenceAt(file, offset)?.start ?? file.lineAt(offset).start;
  const lines = file.raw.slice(Math.max(bodyStartOf(file), start - 1500), start).split("\n");
  const isInFence = fenceAt(file, offset) !== undefined;
  return withoutCode(lines.findLast((line) => line.trim() && (isInFence || !/^\s*([-*+|]|\d+\.) /.test(line))) ?? "");
}

/** What follows these words is given as a sample. */
export const AS_SAMPLE =
  /\b(e\.g|for (example|instance)|such as|like\b|say\b|examples?\W{0,3}:|(bad|good|wrong|correct)\W{0,3}:)|\xE2\x9D\x8C|(\xE4\xBE\x8B|\xE6\xAF\x94|\xEF\xBC[\x88\x8C])\xE5\xA6\x82/i;
const CHINESE_NEGATION = ["不要", "不得", "不能", "禁止", "勿"].map(toRaw).join("|");
export const NEGATION = new RegExp(
  String.raw`\b(not|never|no|don't|cannot|can't|avoid|without|instead of|rather than)\b|${CHINESE_NEGATION}`,
  "i",
);

export const SHELL_LANGUAGES = /^(sh|bash|zsh|shell|console|terminal)$/;

/** Whether the sentence around a range has words in another script than Latin. */
export function isInOtherScript(file: TextFile, range: Range): boolean {
  const { before, after } = sentenceAround(file, range);
  return /[\p{L}--\p{Script=Latin}]{2}/v.test(fromRaw(before + after));
}

const IN_QUOTED_SENTENCE = /^[^"]*("[^"]*"[^"]*)*(?<![\w=])"[A-Z][a-z]* [^"]*$|\xC2\xAB((?!\xC2\xBB).)*$/;

/** Whether a range is in a sentence that its line quotes, or in inline code that shows other inline code. */
export function isQuoted(file: TextFile, range: Range): boolean {
  const { start } = range;
  if (start < bodyStartOf(file) || fenceAt(file, start)) return false;
  const before = lineBefore(file, start);
  const isInside = /`` `[^`]*$/.test(before) || IN_QUOTED_SENTENCE.test(before.replace(/`[^`]*(`|$)/g, ""));
  return isInside && /"|\xC2\xBB|``/.test(lineAfter(file, range));
}
