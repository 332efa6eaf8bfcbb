import { childOf, parentOf } from "../support/paths.ts";
import { Folders } from "./folders.ts";
import type { Tree } from "./tree.ts";

export function repositoryTop(tree: Tree, path: string): string | undefined {
  if (tree.stat(childOf(path, ".git"))) return path;
  return parentOf(path) === path ? undefined : repositoryTop(tree, parentOf(path));
}

/** `directory` and the folders above it in its project, nearest first. */
export function ancestorsInProject(tree: Tree, directory: string): string[] {
  return new Folders(tree).at(directory).ancestors.map(({ path }) => path);
}
