import * as v from "valibot";
import { DataFile } from "../../settings/data-file.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import type { Folder, Folders, PerFolder } from "../../sources/folders.ts";
import type { Tree } from "../../sources/tree.ts";
import { InputError } from "../../support/errors.ts";
import { childOf, nameOf, parentOf } from "../../support/paths.ts";
import { holdsSkillFolders } from "../model/scan.ts";
import type { HomeOf } from "../model/signs.ts";
import { CONNECTOR_LISTS, readSkillDirs, WORKSPACE_FILE } from "./workspace.ts";

const HOME_NAMES = new Set(["skills", "connector-skills", "overlays"]);

/** A search meets files of these names that belong to other programs. One that does not parse is no sign of a host. */
function asSign<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function isWorkDirectory(tree: Tree, directory: string): boolean {
  const entries = tree.list(directory);
  if (nameOf(directory) === ".nimblebrain" || entries?.has("nimblebrain.json")) return true;
  const holds = (folder: string, prefix: RegExp): boolean =>
    entries?.has(folder) === true &&
    [...(tree.list(childOf(directory, folder))?.keys() ?? [])].some((name) => prefix.test(name));
  return holds("workspaces", /^ws_/i) || holds("users", /^usr_/i);
}

/** Gives the function that says whether a folder is a tier, an overlay store or an overlay repository. */
export function nimblebrainHomes(folders: Folders): (folder: Folder) => HomeOf | undefined {
  const { tree } = folders;
  const extraTiers: PerFolder<Map<string, string>> = folders.each((folder) => {
    const { parentInProject: parent, path: directory } = folder;
    const inherited = parent ? extraTiers(parent) : new Map<string, string>();
    const own = folder.has("nimblebrain.json") && asSign(() => readSkillDirs(tree, directory));
    return own ? new Map([...inherited, ...own.map((path) => [path, directory] as const)]) : inherited;
  });

  /** The work directory that `owner` is, or is a workspace or a user of. */
  function workDirectoryOf(owner: string): string | undefined {
    if (!folders.at(owner).child("skills").parentInProject) return undefined;
    const above = parentOf(parentOf(owner));
    if (/^(workspaces|users)$/.test(nameOf(parentOf(owner))) && isWorkDirectory(tree, above)) return above;
    if (isWorkDirectory(tree, owner)) return owner;
    const workspace =
      tree.list(owner)?.has(WORKSPACE_FILE) &&
      asSign(() => new DataFile(tree, childOf(owner, WORKSPACE_FILE)).json(v.looseObject({})));
    return workspace && CONNECTOR_LISTS.some((key) => key in workspace) ? owner : undefined;
  }

  function namedHome(folder: Folder): HomeOf | undefined {
    const { name, path: directory } = folder;
    const owner = parentOf(directory);
    const workDirectory = name === "overlays" ? undefined : workDirectoryOf(owner);
    if (name === "skills") return workDirectory ? tier(directory, workDirectory) : undefined;
    if (name === "connector-skills" && (workDirectory || tree.stat(childOf(owner, "connector-skills.lock.json"))))
      return {
        ...tier(directory, workDirectory ?? owner),
        kind: "store",
        sign: `${name}, which stores overlays in NimbleBrain's format`,
      };
    // A skill may well be called "overlays", or keep files in a folder of that name.
    if (folder.has(ENTRY_FILE)) return undefined;
    if (isLaidOverSkills(folder)) return undefined;
    return { kind: "overlays", directory, sign: `a folder called ${name}`, hosts: ["nimblebrain-overlay"] };
  }

  return (folder) => {
    const named = HOME_NAMES.has(folder.name) ? namedHome(folder) : undefined;
    const workDirectory = !named && folder.parentInProject && extraTiers(folder.parentInProject).get(folder.path);
    return workDirectory ? { ...tier(folder.path, workDirectory), topLevelOnly: true } : named;
  };
}

/** A source has a folder for each connector. Other tools' overlays repeat a project's layout, with its skills folder. */
function isLaidOverSkills(overlays: Folder): boolean {
  if (holdsSkillFolders(overlays.tree, overlays.path)) return false;
  return overlays.has("skills") || overlays.entries?.keys().some((name) => overlays.child(name).has("skills")) === true;
}

function tier(directory: string, workDirectory: string): HomeOf {
  return { kind: "tier", directory, sign: "a NimbleBrain work directory", hosts: ["nimblebrain"], workDirectory };
}
