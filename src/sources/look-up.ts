import { isWithin, nameOf, parentOf } from "../support/paths.ts";
import type { Folder } from "./folders.ts";
import type { EntryKind, Tree } from "./tree.ts";

/**
 * What lies at `path`, going by directory listings, so that letter case counts on every system. Folders from `trusted`
 * upward are taken as spelled right.
 */
export function lookUp(trusted: Folder, path: string): EntryKind | undefined {
  if (!isWithin(trusted.path, path)) return trusted.parent && lookUp(trusted.parent, path);
  if (path.length === trusted.path.length) return "directory";
  let folder = trusted;
  let start = trusted.path.length + Number(path[trusted.path.length] === "/");
  for (let end = path.indexOf("/", start); end >= 0; end = path.indexOf("/", start)) {
    const name = path.slice(start, end);
    if (!folder.has(name)) return undefined;
    folder = folder.child(name);
    start = end + 1;
  }
  const kind = folder.entries?.get(path.slice(start));
  return kind === "link" ? folder.tree.stat(path)?.kind : kind;
}

export const isLink = (tree: Tree, path: string): boolean => tree.list(parentOf(path))?.get(nameOf(path)) === "link";
