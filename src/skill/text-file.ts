import { oncePerHeldFile } from "../sources/holding-tree.ts";
import { lastAtOrBefore } from "../support/collections.ts";
import type { Search } from "./search.ts";

// The units below are never set. They have the compiler refuse bytes where text is wanted, and text for bytes.

/** One character a byte. `fromRaw` makes text of it. */
export type ByteString = string & { readonly unit?: "bytes" };
export type DecodedText = string & { readonly unit?: "characters" };
export type ByteMatch = { 0: ByteString; [group: number]: ByteString } & RegExpExecArray;

/** Byte offsets into a file; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
  unit?: "bytes";
}

/** Indexes into a decoded text; `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
  unit?: "characters";
}

export type Edit<Span = Range> = Span & { text: string };

/** Both start at 1, and the column counts UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

/** A file's bytes, decoded only as far as someone asks. */
export class TextFile {
  readonly path: string;
  /** ASCII patterns can scan this without the cost of decoding, and an index is an offset. */
  readonly raw: { slice(start?: number, end?: number): ByteString } & ByteString;
  #bytes: Buffer | undefined;
  #text: string | undefined;
  #lineStarts: number[] | undefined;
  #lastLine: Range | undefined;

  /** Keeps no hold on `bytes`, so they may be borrowed. */
  constructor(path: string, bytes: Buffer) {
    this.path = path;
    this.raw = bytes.toString("latin1");
  }

  get bytes(): Buffer {
    this.#bytes ??= Buffer.from(this.raw, "latin1");
    return this.#bytes;
  }

  get text(): DecodedText {
    this.#text ??= fromRaw(this.raw);
    return this.#text;
  }

  get hasBom(): boolean {
    return this.raw.startsWith("\xEF\xBB\xBF");
  }

  /** By git's test: a zero byte near the start. */
  get isBinary(): boolean {
    return this.raw.slice(0, 8000).includes("\0");
  }

  decode(start: number, end?: number): DecodedText {
    return fromRaw(this.raw.slice(start, end));
  }

  /** The line that holds `offset`, without its line break. */
  lineAt(offset: number): Range {
    // Many matches on one long line would otherwise each search all of it.
    if (this.#lastLine && offset >= this.#lastLine.start && offset < this.#lastLine.end) return this.#lastLine;
    const start = offset === 0 ? 0 : this.raw.lastIndexOf("\n", offset - 1) + 1;
    const next = this.raw.indexOf("\n", offset);
    const end = next < 0 ? this.raw.length : next;
    this.#lastLine = { start, end: end > start && this.raw[end - 1] === "\r" ? end - 1 : end };
    return this.#lastLine;
  }

  position(offset: number): Position {
    this.#lineStarts ??= [0];
    const starts = this.#lineStarts;
    for (let last = starts.at(-1) as number; last <= offset; starts.push(last)) {
      last = this.raw.indexOf("\n", last) + 1 || Number.POSITIVE_INFINITY;
    }
    const index = lastAtOrBefore(starts, offset, (start) => start);
    const before = this.decode(starts[index] as number, offset);
    return { line: index + 1, column: before.length + (index === 0 && before.startsWith("\uFEFF") ? 0 : 1) };
  }

  /** Every match of a global pattern in `raw`, from an offset on. */
  scan(pattern: RegExp, from = 0): RegExpExecArray[] {
    const matches: RegExpExecArray[] = [];
    pattern.lastIndex = from;
    for (let match = pattern.exec(this.raw); match; match = pattern.exec(this.raw)) matches.push(match);
    return matches;
  }

  search(search: Search, from = 0): ByteMatch[] {
    return search(this, from);
  }
}

export const textFileOf = oncePerHeldFile((path, bytes) => new TextFile(path, bytes));

export function rangeOf(match: RegExpExecArray): Range {
  return { start: match.index, end: match.index + match[0].length };
}

/** By the byte order mark at the start of `TextFile.raw`. */
export const isUtf16 = (raw: string): boolean => /^(\xFF\xFE|\xFE\xFF)/.test(raw);

/** Decodes a piece of `TextFile.raw`. */
export function fromRaw(raw: ByteString): DecodedText {
  return /[\x80-\xFF]/.test(raw) ? Buffer.from(raw, "latin1").toString() : (raw as string);
}

/** A text as it would stand in `TextFile.raw`. */
export const toRaw = (text: DecodedText): ByteString => Buffer.from(text).toString("latin1");

/** The edits must not overlap. */
export function applyEdits(bytes: Buffer, edits: readonly Edit[]): Buffer {
  const parts: Buffer[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    parts.push(bytes.subarray(done, edit.start), Buffer.from(edit.text));
    done = edit.end;
  }
  return Buffer.concat([...parts, bytes.subarray(done)]);
}
