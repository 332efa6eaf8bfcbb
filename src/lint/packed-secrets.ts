import { gunzipSync } from "node:zlib";
import { quote } from "../skill/secrets.ts";
import { ENTRY_FILE, skillFileOf } from "../skill/skill-file.ts";
import { TextFile, textFileOf } from "../skill/text-file.ts";
import { archiveKind } from "../sources/archive-entry.ts";
import { zipEntries } from "../sources/zip-entries.ts";
import { errorText } from "../support/errors.ts";
import { nameOf } from "../support/paths.ts";
import { figure } from "../support/words.ts";
import { firstSecretOf } from "./rules/safety/secret.ts";

/** Of all that one file inflates to, archives within it included. */
const MOST_BYTES = 100 * 1024 * 1024;
const MOST_LEVELS = 4;

export type SecretSearch = { place: string; kind: string } | { unsearched: string } | undefined;

/** The kinds of compression that are not opened, and how each begins, in hexadecimal. */
const UNOPENED = Object.entries({
  xz: /^fd377a585a00/,
  "7z": /^377abcaf271c/,
  bzip2: /^425a683[1-9]314159/,
  Zstandard: /^28b52ffd/,
  RAR: /^526172211a07/,
});

export function unopened(bytes: Buffer): SecretSearch {
  const head = bytes.toString("hex", 0, 7);
  const [name] = UNOPENED.find(([, start]) => start.test(head)) ?? [];
  return name === undefined ? undefined : { unsearched: `skillwright does not open ${name} compression` };
}

/** The first credential in a file of any kind, or in what it holds if it is a zip or is gzipped. */
export function searchForSecret(file: string, bytes: Buffer): SecretSearch {
  if (!archiveKind(bytes)) {
    // These are the objects that lint reads too, so that a held file is searched once.
    const found = firstSecretOf(nameOf(file) === ENTRY_FILE ? skillFileOf(file, bytes) : textFileOf(file, bytes));
    return found ? { place: `Line ${found.line}`, kind: found.kind } : unopened(bytes);
  }
  try {
    let unsearched: SecretSearch;
    for (const [path, content] of unpacked("", bytes, { left: MOST_BYTES }, 0)) {
      const found = firstSecretOf(new TextFile("", content));
      if (found)
        return { place: `Text in ${path ? `its file ${quote(path)}` : "what it unpacks to"}`, kind: found.kind };
      unsearched ??= unopened(content);
    }
    return unsearched;
  } catch (error) {
    return { unsearched: errorText(error) };
  }
}

/** A tar needs no unpacking, since it holds its files' bytes as they are. */
function* unpacked(path: string, bytes: Buffer, room: { left: number }, level: number): Generator<[string, Buffer]> {
  const kind = archiveKind(bytes);
  if (!kind) return yield [path, bytes];
  if (level === MOST_LEVELS) throw new Error(`it nests more than ${MOST_LEVELS} archives`);
  const spend = (size: number): void => {
    room.left -= size;
    if (room.left < 0) throw new Error(`it inflates to over ${figure(MOST_BYTES)} bytes`);
  };
  if (kind === "tar.gz") {
    const content = gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
    spend(content.length);
    return yield* unpacked(path, content, room, level + 1);
  }
  for (const entry of zipEntries(bytes)) {
    spend(entry.size);
    if (entry.kind === "file") yield* unpacked(entry.path, entry.read(), room, level + 1);
  }
}
