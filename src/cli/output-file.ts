import { statSync } from "node:fs";
import { basename } from "node:path";
import { ENTRY_FILE } from "../skill/skill-file.ts";
import { InputError } from "../support/errors.ts";

/** Refuses to write data over Markdown, as `--out skills/*.md` would. Text may replace any but a skill's entry file. */
export function refuseMarkdown(file: string, isText = false): void {
  const isAtRisk = isText ? basename(file) === ENTRY_FILE : /\.md$/i.test(file);
  if (isAtRisk && statSync(file, { throwIfNoEntry: false })?.size)
    throw new InputError(`${file} is a Markdown file, and is left alone.`, "Name another file to write to.");
}
