import { DataFile } from "../settings/data-file.ts";
import type { Folders, PerFolder } from "../sources/folders.ts";
import { InputError } from "../support/errors.ts";
import { childOf, shownPath } from "../support/paths.ts";

/**
 * Gives a function that throws if an ignore file in or above a folder cannot be read as its author meant. git passes
 * over such a file, and so would we, and ship what it was to keep back.
 */
export function ignoreFileCheck(folders: Folders, names: readonly string[]): PerFolder<object> {
  const check: PerFolder<object> = folders.each((folder) => {
    for (const name of names) {
      const path = childOf(folder.path, name);
      if (!folder.has(name) || folders.tree.stat(path)?.kind !== "file") continue;
      const { text } = new DataFile(folders.tree, path);
      if (!text.includes("\n") && /\r[^\r]/.test(text))
        throw new InputError(
          `The lines of ${shownPath(path)} end in a bare carriage return.`,
          "Save it with LF or CRLF.",
        );
    }
    return folder.parentInProject ? check(folder.parentInProject) : folder;
  });
  return check;
}
