import { dialectDifferences } from "../hosts/nimblebrain/read.ts";
import { ENTRY_FILE, skillFileOf } from "../skill/skill-file.ts";
import { isLfsPointer, LFS_POINTER } from "../sources/absent-content.ts";
import type { ArchiveFile } from "../sources/archive.ts";
import { oncePerHeldFile } from "../sources/holding-tree.ts";
import type { Tree } from "../sources/tree.ts";
import { sum } from "../support/collections.ts";
import { errorText, InputError } from "../support/errors.ts";
import { childOf } from "../support/paths.ts";
import { figure } from "../support/words.ts";
import { absenceNotice, submoduleNotices } from "./absent-files.ts";
import { digestOf, type Fingerprint } from "./digest.ts";
import { type Exclusion, type FileList, listFiles, NOTEWORTHY } from "./file-list.ts";
import { type ListedFrontmatter, listedFrontmatter, readsAlike } from "./listed-frontmatter.ts";
import type { Notice } from "./notice.ts";

export const FILE_LIMIT = 50 * 1024 * 1024;

/** What every MCP host must accept of one skill. */
const MCP_LIMITS = { files: 512, bytes: 16 * 1024 * 1024 };

export interface BundleFile extends Fingerprint {
  /** Relative to the skill's folder. */
  path: string;
}

/** One skill's folder, as it ships. It keeps digests, and no content. */
export interface Bundle extends Omit<FileList, "files"> {
  directory: string;
  /** Undefined if the skill cannot be listed. `notices` then says why. */
  frontmatter: ListedFrontmatter | undefined;
  files: BundleFile[];
  /** An error keeps the skill from being published. */
  notices: Notice[];
}

/** Looks at each file as it is hashed, so that what was checked is what ships. */
export type Screen = (file: string, bytes: Buffer) => Notice | undefined;

const fileDigest = oncePerHeldFile((_, bytes) => digestOf(bytes));

export function bundleOf(tree: Tree, exclusion: Exclusion, directory: string, screen?: Screen): Bundle {
  const { files: paths, leftOut, unusable } = listFiles(tree, exclusion, directory);
  const entry = childOf(directory, ENTRY_FILE);
  const bundle: Bundle = { directory, frontmatter: undefined, files: [], leftOut, unusable, notices: [] };
  const refuse = (file: string, why: string): Bundle => ({
    ...bundle,
    frontmatter: undefined,
    notices: [{ severity: "error", file, message: `The skill cannot be published: ${why}` }],
  });
  if (!paths.includes(ENTRY_FILE)) {
    const fault = unusable.find(({ path }) => path === entry)?.reason;
    const excluded = leftOut.find(({ path }) => path === entry)?.reason;
    if (!fault && !excluded) return refuse(directory, `its file must be named exactly ${ENTRY_FILE}`);
    return refuse(entry, `it ${fault ?? `is ${excluded}`}`);
  }

  for (const path of paths) {
    let bytes: Buffer;
    try {
      bytes = tree.read(childOf(directory, path), FILE_LIMIT);
    } catch (error) {
      return refuse(childOf(directory, path), `this file cannot be read: ${errorText(error)}`);
    }
    const place = childOf(directory, path);
    bundle.files.push({ path, digest: fileDigest(place, bytes), size: bytes.length });
    const isPointer = isLfsPointer(bytes);
    const objection = isPointer ? absenceNotice(place, LFS_POINTER) : screen?.(place, bytes);
    if (objection) bundle.notices.push(objection);
    if (path !== ENTRY_FILE || isPointer) continue;
    const file = skillFileOf(entry, bytes);
    const frontmatter = listedFrontmatter(file);
    if (typeof frontmatter === "string") return refuse(entry, frontmatter);
    // A copy, since the parser's strings are slices that would keep the whole file in memory.
    bundle.frontmatter = JSON.parse(JSON.stringify(frontmatter));
    for (const { detail } of file.frontmatter && !readsAlike(file.frontmatter.yaml) ? dialectDifferences(file) : []) {
      const message = `${detail}, so NimbleBrain will refuse the skill. Put the value in quotes`;
      bundle.notices.push({ severity: "warning", file: entry, message });
    }
  }
  bundle.notices.push(...submoduleNotices(tree, directory, leftOut));
  for (const { path, reason } of leftOut)
    if (NOTEWORTHY.has(reason))
      bundle.notices.push({
        severity: "warning",
        file: path,
        message: `This file is left out, because it is ${reason}`,
      });
  const excess = excessOverMcpLimits(bundle.files);
  if (excess) bundle.notices.push({ severity: "warning", file: entry, message: excess });
  return bundle;
}

export function excessOverMcpLimits(files: readonly { size: number }[]): string | undefined {
  const bytes = sum(files, ({ size }) => size);
  if (files.length <= MCP_LIMITS.files && bytes <= MCP_LIMITS.bytes) return undefined;
  return `The skill has ${figure(files.length)} files and ${figure(bytes)} bytes, but an MCP host may refuse more than ${MCP_LIMITS.files} files or 16 MiB`;
}

export class ChangedFileError extends InputError {
  readonly path: string;

  constructor(path: string) {
    super(`${path} changed while it was being read.`, "Try again.");
    this.path = path;
  }
}

/** The very bytes that were listed, so that nothing else can ship under a listed name. */
export function contentOf(tree: Tree, { directory }: Bundle, file: BundleFile): Buffer {
  const path = childOf(directory, file.path);
  try {
    const bytes = tree.read(path, file.size);
    if (fileDigest(path, bytes) === file.digest) return bytes;
  } catch {
    // It has grown or gone, which is a change too.
  }
  throw new ChangedFileError(path);
}

export function contentsOf(tree: Tree, bundle: Bundle): ArchiveFile[] {
  return bundle.files.map((file) => {
    const content = contentOf(tree, bundle, file);
    // Windows has no execute bit, and there an interpreter line stands for one.
    const executable =
      tree.stat(childOf(bundle.directory, file.path))?.executable ?? content.toString("latin1", 0, 2) === "#!";
    return { path: file.path, content, executable };
  });
}
