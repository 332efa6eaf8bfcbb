import type { Folder, Folders, PerFolder } from "../sources/folders.ts";
import { childOf } from "../support/paths.ts";
import { SETTINGS_FILE, Settings, type Vocabulary } from "./settings.ts";

const FILE_NAMES = [SETTINGS_FILE, "skillwright.yml"];

/** Gives the settings for a folder: those of the nearest settings file at or above it, within its repository. */
export function settingsFinder(folders: Folders, vocabulary?: Vocabulary): PerFolder<Settings> {
  const none = new Settings();
  const find: PerFolder<Settings> = folders.each((folder) => {
    const name = FILE_NAMES.find((candidate) => folder.has(candidate));
    if (name) return Settings.read(folders.tree, childOf(folder.path, name), vocabulary, isInsideSkill(folder));
    const parent = folder.parentInProject;
    return parent ? find(parent) : none;
  });
  return find;
}

/** The top of a repository belongs to its owner, even where the whole repository is one skill. */
function isInsideSkill({ ancestors }: Folder): boolean {
  return ancestors.some((folder) => folder.has("SKILL.md") && !folder.has(".git"));
}
