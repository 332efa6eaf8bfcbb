import { FRONTMATTER_LIMIT } from "./envelope.ts";
import type { Range } from "./text-file.ts";

export interface EscapedLine extends Range {
  unescaped: string;
}

const OPENING = /^(?:\xEF\xBB\xBF|\uFEFF)?---/;
const LINE = /^(?:\\\r?\n|.){1,20000}/gm;
const ESCAPE = /\\(?:(?:x|u00|U000000)([0-9a-fA-F]{2})|\r?\n[ \t]*)/g;

/** The lines of a text's frontmatter that spell characters by number or go on past a backslash, as YAML reads them. */
export function escapedLines(text: string): EscapedLine[] {
  if (!OPENING.test(text)) return [];
  const frontmatter = text.slice(0, Math.min(text.indexOf("\n---") + 1, FRONTMATTER_LIMIT));
  if (!frontmatter.includes("\\")) return [];
  return [...frontmatter.matchAll(LINE)].flatMap(({ 0: line, index: start }) => {
    const unescaped = line.replace(ESCAPE, (_, code) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : ""));
    return unescaped === line ? [] : { start, end: start + line.length, unescaped };
  });
}
