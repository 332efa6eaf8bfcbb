import { type Envelope, findEnvelope } from "./envelope.ts";

export interface Unescaped {
  text: string;
  /** Where each of its characters stands in the file, and then where it ends. */
  offsets: number[];
}

// Only spares most other files the search for a frontmatter.
const MAY_OPEN = /^(?:\xEF\xBB\xBF|\s){0,4096}[-+\xE2]/;
const PIECE = /\\(?:x|u00|U000000)(?<code>[0-9a-fA-F]{2})|\\(?<itself>[\\/"])|(?<join>\\\r?\n[ \t]*)|[^]/g;

/**
 * The frontmatter of a file's `raw` text, if it has a backslash, with the escapes undone that can spell ASCII in YAML's
 * double quotes. They are undone outside such quotes too.
 */
export function unescapedFrontmatter({ raw, envelope }: { raw: string; envelope?: Envelope }): Unescaped | undefined {
  const yaml = MAY_OPEN.test(raw) ? (envelope ?? findEnvelope(raw)).yaml : undefined;
  const source = yaml ? raw.slice(yaml.start, yaml.end) : "";
  if (!yaml || !source.includes("\\")) return undefined;
  let text = "";
  const offsets: number[] = [];
  for (const { 0: piece, index, groups: { code, itself, join } = {} } of source.matchAll(PIECE)) {
    if (join) continue;
    text += code ? String.fromCharCode(Number.parseInt(code, 16)) : (itself ?? piece);
    offsets.push(yaml.start + index);
  }
  return { text, offsets: [...offsets, yaml.end] };
}
