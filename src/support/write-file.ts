import {
  accessSync,
  appendFileSync,
  constants,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { makeFolder } from "./make-folder.ts";
import { writeFailure } from "./write-failure.ts";

/** Writes a file whole or not at all, and makes its folder. An existing file keeps its mode and owner. */
export function writeFile(path: string, content: string | Buffer): void {
  writing(path, (existing) => {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if (existing && !existing.isFile()) return writeFileSync(path, content);
    if (existing) checkReplaceable(path);
    // The library's own write takes a partial one, as on a full disk, for a whole one.
    writeFileAtomic.sync(path, "", { tmpfileCreated: (temporary) => writeFileSync(temporary, content) });
  });
}

/** Adds all of a text to a file or none of it, and makes its folder. */
export function appendFile(path: string, text: string): void {
  writing(path, (existing) => {
    try {
      appendFileSync(path, text);
    } catch (error) {
      if (!existing) rmSync(path, { force: true });
      else if (existing.isFile()) truncateSync(path, existing.size);
      throw error;
    }
  });
}

/** A rename would replace a read-only file too, and fails in a read-only folder whatever the file allows. */
export function checkReplaceable(path: string): void {
  let hint: string | undefined;
  try {
    accessSync(path, constants.W_OK);
    hint = "The new file is made beside the old one, so its folder must be writable too.";
    accessSync(dirname(realpathSync(path)), constants.W_OK);
  } catch (error) {
    throw writeFailure(path, error, hint);
  }
}

function writing(path: string, write: (existing: Stats | undefined) => void): void {
  let removeIfEmpty: (() => void) | undefined;
  try {
    removeIfEmpty = makeFolder(dirname(path));
    write(statSync(path, { throwIfNoEntry: false }));
  } catch (error) {
    removeIfEmpty?.();
    throw writeFailure(path, error);
  }
}
