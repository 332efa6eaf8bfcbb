import type { Ignore } from "ignore";
import { ignoreLibrary } from "../support/libraries.ts";
import { childOf, parentOf, relativePath } from "../support/paths.ts";
import type { Folder, Folders, PerFolder } from "./folders.ts";
import { readText, type Tree } from "./tree.ts";

/** A caller that has the folder which holds `path` at hand may pass it. */
export type IgnoreTest = (path: string, isDirectory: boolean, folder?: Folder) => boolean;

interface RuleSet {
  directory: string;
  rules: Ignore;
}

/**
 * Whether ignore files, read as git reads them, leave out a directory's entry. A caller that goes into an ignored folder
 * all the same is free of the rules above it.
 */
export function ignoreTest(folders: Folders, fileName = ".gitignore"): IgnoreTest {
  const ruleSetsOf: PerFolder<RuleSet[]> = folders.each((folder) => {
    const { parentInProject: parent, path: directory } = folder;
    const inherited = !parent || isIgnored(directory, true, parent) ? [] : ruleSetsOf(parent);
    const patterns = folder.has(fileName) ? readOrNothing(folder.tree, childOf(directory, fileName)) : "";
    if (!patterns.trim()) return inherited;
    return [
      { directory, rules: ignoreLibrary()({ ignorecase: false, allowRelativePaths: true }).add(patterns) },
      ...inherited,
    ];
  });

  function isIgnored(path: string, isDirectory: boolean, folder?: Folder): boolean {
    for (const { directory, rules } of ruleSetsOf(folder ?? parentOf(path))) {
      const { ignored, unignored } = rules.test(relativePath(directory, path) + (isDirectory ? "/" : ""));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
  return isIgnored;
}

function readOrNothing(tree: Tree, file: string): string {
  try {
    return readText(tree, file);
  } catch {
    return "";
  }
}
