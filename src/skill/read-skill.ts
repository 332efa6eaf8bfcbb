import type { Tree } from "../sources/tree.ts";
import { errorText } from "../support/errors.ts";
import { nameOf, parentOf } from "../support/paths.ts";
import { type SkillFile, skillFileOf } from "./skill-file.ts";

/** The skill's file, or why it cannot be read. A caller that has its folder's entries at hand may pass them. */
export function readSkill(tree: Tree, path: string, entries = tree.list(parentOf(path))): SkillFile | string {
  try {
    const isSpecial = entries?.get(nameOf(path)) === "other";
    return isSpecial ? "it is not a regular file" : skillFileOf(path, tree.read(path, undefined, true));
  } catch (error) {
    return errorText(error);
  }
}
