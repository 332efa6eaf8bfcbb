import { type ManifestEntry, manifestText } from "../bundle/manifest.ts";
import { readManifest, staleEntries } from "../bundle/manifest-file.ts";
import { inert, jsonDocument } from "../report/plain-text.ts";
import { differenceAsText, linesOf, verdict } from "../report/publishing-text.ts";
import { diskTree } from "../sources/disk-tree.ts";
import { readText } from "../sources/tree.ts";
import { isMap } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { absolutePath } from "../support/paths.ts";
import { count } from "../support/words.ts";
import { writeFile } from "../support/write-file.ts";
import { refuseMarkdown } from "./output-file.ts";
import { displayOf, print } from "./terminal.ts";

export function store(out: string, skills: ManifestEntry[], format: string | undefined): void {
  refuseMarkdown(out);
  if (holdsOtherJson(out))
    throw new InputError(`${out} is no manifest, and is left alone.`, "Name another file, or remove this one.");
  const text = manifestText(skills);
  writeFile(out, text);
  print(format === "json" ? text : `Wrote ${count(skills.length, "skill")} to ${inert(out)}.\n`);
}

/** A manifest that no longer parses, as after a merge, may be written anew. */
function holdsOtherJson(file: string): boolean {
  const tree = diskTree();
  try {
    const value: unknown = tree.stat(file)?.kind === "file" && JSON.parse(readText(tree, file));
    return isMap(value) && Object.keys(value).length > 0 && !Array.isArray(value.skills);
  } catch {
    return false;
  }
}

/** Reports how the stored manifest differs, and returns whether it is current. */
export function checkStored(out: string, skills: ManifestEntry[], format: string | undefined): boolean {
  const tree = diskTree();
  const path = absolutePath(out);
  const differences = tree.stat(path)
    ? staleEntries(readManifest(tree, path), skills)
    : [{ file: out, status: "missing" as const }];
  const ok = differences.length === 0;
  const display = displayOf();
  const outcome = verdict(
    ok,
    `${inert(out)} is ${ok ? "current" : "stale. Run this without --check to write it"}.`,
    display,
  );
  const lines = [...differences.map((difference) => differenceAsText(difference, display)), outcome];
  print(format === "json" ? jsonDocument({ ok, differences }) : linesOf(lines));
  return ok;
}
