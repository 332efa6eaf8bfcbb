// Credentials that are known by the heading of their column, in CSV, TSV or a Markdown table.
import { type Searchable, search } from "../search.ts";
import { promiseOf } from "./names.ts";
import { endingAt, type Secret, SOME_KEY, SOME_PASSWORD } from "./secret.ts";
import { isCode, looksLikeKey, looksLikePassword } from "./values.ts";

const LONGEST_HEADER = 1000;
/** In a JSON string, a table's line breaks and quotes are escaped. */
const BREAK = String.raw`\r\n?|\n|(?:\\r)?\\n`;
const headingsIn = search(
  "sswo SSWO sswd ecret ECRET oken OKEN key Key KEY".split(" "),
  new RegExp(
    String.raw`(?i:sswo?r?d|ecret|oken|key)(?=(?:\\?"|[*\x60]{0,2}) {0,60}(?:[,;\t|]|${BREAK}))(?<!\w (?:[\w-]{1,20} ){3}[\w-]{1,30})(?<=(?:^|[\r\n]|\\n|": ")(?<before>[\w ,;\t|"*\x60()./#\x80-\uFFFF\\-]{1,${LONGEST_HEADER}}?))`,
    "y",
  ),
);
const LABEL = /^[\w ()./#\x80-\uFFFF-]{0,40}$/;
/** A column that is only called "token" may hold words, design tokens or coins, unless these stand beside it. */
const OWNER = /user|login|e-?mail|account|service|host|env/i;

const cellPattern = (separator: string): RegExp =>
  new RegExp(
    String.raw`( {0,200}[\xEF\xBB\xBF\xFE\xFF\uFEFF]{0,3})(?:(\\?")((?:[^"]|""){0,4000}?)\2 {0,200}|((?:(?!${BREAK})[^${separator}"]){0,4000}))(?:([${separator}])|${BREAK}|(?="?,?\s*$)|(?="))`,
    "y",
  );
const CELLS = new Map([..."|\t,;"].map((separator) => [separator, cellPattern(separator)]));

interface Row {
  cells: { value: string; end: number }[];
  end: number;
}

function rowAt(raw: string, start: number, pattern: RegExp, mostCells: number): Row {
  const row: Row = { cells: [], end: start };
  while (row.cells.length <= mostCells) {
    pattern.lastIndex = row.end;
    const [whole, lead = "", quote = "", quoted, bare = "", separator] = pattern.exec(raw) ?? [];
    if (whole === undefined) break;
    const [, marks = "", value = ""] = /^(\*\*|`|)(.*)\1$/s.exec(quoted ?? bare.trimEnd()) ?? [];
    row.cells.push({ value, end: row.end + lead.length + quote.length + marks.length + value.length });
    row.end += whole.length;
    if (!separator) break;
  }
  return row;
}

const MARKDOWN_ROW = /[ \t]*\|(?!.{0,1000}?(?:[\r\n]|\\n)[\s|:]*-)/y;

/** Only the row above the dashes has a Markdown table's headings. */
function isMarkdownBodyRow(raw: string, start: number): boolean {
  MARKDOWN_ROW.lastIndex = start;
  return MARKDOWN_ROW.test(raw);
}

/** In a list of words, one row may well start with "password". */
const followsRow = (raw: string, start: number): boolean =>
  /(^|\n)([^\s,#][^\n,]*,[^\n]*\n){3}$/.test(raw.slice(Math.max(0, start - 600), start));

/** What each column holds, if it holds credentials. */
function kindsOf({ cells }: Row): (string | undefined)[] {
  const hasOwner = cells.some(({ value }) => OWNER.test(value));
  return cells.map(({ value }) => {
    const promised = /^token$/i.test(value) && !hasOwner ? undefined : promiseOf(value);
    return promised === "password" ? SOME_PASSWORD : promised === "key" ? SOME_KEY : undefined;
  });
}

export function* columnValuesIn(file: Searchable): Generator<Secret> {
  const { raw } = file;
  let readTo = 0;
  for (const { 0: tail, index, groups: { before = "" } = {} } of headingsIn(file)) {
    if (index < readTo) continue;
    const start = index + tail.length - before.length;
    const separator = /[|\t,;]/.exec(raw.slice(start, index + 80).replace(/^\s+|[\r\n].*/gs, ""))?.[0];
    const pattern = CELLS.get(separator ?? "");
    if (!pattern) continue;
    if (separator === "|" && isMarkdownBodyRow(raw, start)) continue;
    if (separator === "," && followsRow(raw, start)) continue;
    const header = rowAt(raw, start, pattern, LONGEST_HEADER);
    readTo = header.end;
    // A line that ends in a comma is part of a list in code.
    if (!header.cells.every(({ value }) => LABEL.test(value)) || (separator !== "|" && !header.cells.at(-1)?.value))
      continue;
    const kinds = kindsOf(header);
    while (kinds.some(Boolean)) {
      const { cells, end } = rowAt(raw, readTo, pattern, kinds.length);
      const isBlank = separator !== "|" && cells.length === 1 && cells[0]?.value === "";
      if (end === readTo || cells.length > kinds.length || (cells.length < 2 && !isBlank)) break;
      readTo = end;
      for (const [column, { value, end }] of cells.entries()) {
        const kind = kinds[column];
        if (kind && !isCode(value) && (looksLikeKey(value) || (kind === SOME_PASSWORD && looksLikePassword(value))))
          yield endingAt(end, value, kind);
      }
    }
  }
}
