import { isWithin, nameOf, parentOf, relativePath } from "../support/paths.ts";
import type { Folder } from "./folders.ts";
import type { EntryKind, Tree } from "./tree.ts";

/**
 * What lies at `path`, going by directory listings, so that letter case counts on every system. Folders from `trusted`
 * upward are taken as spelled right.
 */
export function lookUp(trusted: Folder, path: string): EntryKind | undefined {
  if (!isWithin(trusted.path, path)) return trusted.parent && lookUp(trusted.parent, path);
  if (path.length === trusted.path.length) return "directory";
  const names = relativePath(trusted.path, path).split("/");
  const last = names.pop() as string;
  let folder = trusted;
  for (const name of names) {
    if (!folder.has(name)) return undefined;
    folder = folder.child(name);
  }
  const kind = folder.entries?.get(last);
  return kind === "link" ? folder.tree.stat(path)?.kind : kind;
}

export const isLink = (tree: Tree, path: string): boolean => tree.list(parentOf(path))?.get(nameOf(path)) === "link";
