import { sharedFile } from "../../../skill/shared-files.ts";
import { ENTRY_FILE } from "../../../skill/skill-file.ts";
import type { Folder } from "../../../sources/folders.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { childOf, isWithin, nameOf, parentOf, relativePath } from "../../../support/paths.ts";
import { manifestAt } from "../../model/manifest-file.ts";
import { skillFoldersAt } from "../../model/package-skills.ts";
import { type LeftOutSkill, type Loss, nothingLost, type PackageFault, partLost } from "../../model/packages.ts";
import { HOOKS_FILE } from "../../model/plugin-hooks.ts";
import { filesIn } from "../../model/plugin-loading.ts";
import { MANIFEST, MARKER, MARKETPLACE } from "./keys.ts";
import type { Loading } from "./loading.ts";
import { markdownIn } from "./prompts.ts";
import { SERVERS_FILE } from "./servers.ts";
import { picksSkills } from "./skills.ts";

// What a folder holds that none of its plugins loads.

/** Where Claude Code looks, and where the file is often put instead. */
const MISPLACED: Record<string, string[]> = {
  [HOOKS_FILE]: [
    "hooks.json",
    `${MARKER}/hooks.json`,
    `${MARKER}/${HOOKS_FILE}`,
    "Hooks/hooks.json",
    "hooks/hook.json",
    "hooks/hooks.yaml",
    "hooks/hooks.yml",
  ],
  [SERVERS_FILE]: ["mcp.json", `${MARKER}/mcp.json`, `${MARKER}/${SERVERS_FILE}`],
};

/** Another host's manifest may well explain a file that Claude Code does not read. */
export function isSharedWithOthers(folder: Folder): boolean {
  return [...(folder.entries?.keys() ?? [])].some(
    (name) => name !== MARKER && /^(\.\w+-plugin|\.plugin|plugin\.json|gemini-extension\.json)$/.test(name),
  );
}

type Stray = Pick<PackageFault, "message" | "help"> & { file: string; loss?: Loss };

const NOT_LOADED = "the file is not loaded";

export function strayParts(folder: Folder, plugins: readonly Loading[]): PackageFault[] {
  if (offersMarkerFolder(folder)) return [];
  const reached = new Set(
    plugins.flatMap(({ parts, files }) => [...parts.map(({ file }) => file), ...files.map(({ path }) => path)]),
  );
  const strays = [
    ...misplacedSettings(folder, plugins, reached),
    ...["commands", "agents"].flatMap((key) => [
      ...misplacedPrompts(folder, key, reached),
      ...unlistedPrompts(folder, key, plugins, reached),
    ]),
    ...singularFolders(folder, plugins),
  ];
  const dependsOn = [childOf(folder.path, MANIFEST)];
  return strays
    .filter(({ file }) => !reached.has(file))
    .map(({ loss = partLost(NOT_LOADED), ...stray }) => ({ cause: "unreached-part", ...loss, ...stray, dependsOn }));
}

/** A marketplace may name the folder of its own manifest as a plugin's top. */
function offersMarkerFolder(folder: Folder): boolean {
  const entries = manifestAt(folder, childOf(folder.path, MARKETPLACE))?.data.plugins;
  return Array.isArray(entries) && entries.some((entry) => `${entry?.source}/`.startsWith(`./${MARKER}/`));
}

const hasPart = (plugins: readonly Loading[], kind: string): boolean =>
  plugins.some(({ parts }) => parts.some((part) => part.kind === kind));

function* misplacedSettings(folder: Folder, plugins: readonly Loading[], reached: Set<string>): Generator<Stray> {
  for (const [proper, places] of Object.entries(MISPLACED)) {
    const kind = proper === HOOKS_FILE ? "hook" : "server";
    if (reached.has(childOf(folder.path, proper)) || hasPart(plugins, kind)) continue;
    for (const file of places.map((place) => childOf(folder.path, place))) {
      if (lookUp(folder, file) !== "file" || manifestAt(folder, file)?.data.version !== undefined) continue;
      if (parentOf(file) === folder.path && isSharedWithOthers(folder)) continue;
      const help = file.endsWith(".json")
        ? `Move the file to ${proper} in the plugin, or name it in plugin.json.`
        : `Rewrite the file as JSON, in ${proper}.`;
      yield { file, message: `No ${kind}s are read from this file`, help };
    }
  }
}

function* misplacedPrompts(folder: Folder, key: string, reached: Set<string>): Generator<Stray> {
  const places = folder.child(MARKER).has(key) ? [folder.child(MARKER).child(key)] : [];
  for (const name of folder.entries?.keys() ?? [])
    if (name !== key && name.toLowerCase() === key) places.push(folder.child(name));
  for (const place of places)
    for (const { path: file } of markdownIn(place, false)) {
      const message = `No ${key} are read from ${relativePath(folder.path, place.path)}/`;
      const proper = `${key}/${relativePath(place.path, file)}`;
      yield reached.has(childOf(folder.path, proper))
        ? { file, message, help: `Remove this file. Only ${proper} is read.`, loss: nothingLost() }
        : { file, message, help: `Move the file to ${key}/ at the top of the plugin.` };
    }
}

function* unlistedPrompts(
  folder: Folder,
  key: string,
  plugins: readonly Loading[],
  reached: Set<string>,
): Generator<Stray> {
  if (plugins[0]?.own?.data[key] === undefined || !folder.has(key)) return;
  // An empty list turns them off on purpose, and a list with a fault of its own has been reported.
  const isSound = plugins.every(({ parts }) => parts.some(({ kind }) => `${kind}s` === key));
  if (!isSound || !reached.values().some((path) => isWithin(childOf(folder.path, key), path))) return;
  for (const { path: file, above } of markdownIn(folder.child(key), false))
    if (above.length === 0 && !/^(_|readme\.)/i.test(nameOf(file)))
      yield {
        file,
        message: `plugin.json lists the ${key} one by one, and leaves this file out`,
        help: `Add the file to ${key}, or remove that key to load the whole folder.`,
        loss: nothingLost(NOT_LOADED),
      };
}

/** `command/` for `commands/`, in a plugin with no such part. OpenCode reads these names, so it is only a warning. */
function* singularFolders(folder: Folder, plugins: readonly Loading[]): Generator<Stray> {
  for (const kind of ["skill", "command", "agent"]) {
    if (!folder.has(kind) || folder.has(`${kind}s`) || hasPart(plugins, kind)) continue;
    if (isSharedWithOthers(folder) || folder.has("opencode.json") || folder.has("opencode.jsonc")) return;
    const files =
      kind === "skill"
        ? skillFoldersAt(folder.child(kind)).map((skill) => skill.entry(ENTRY_FILE).path)
        : filesIn(folder.child(kind), /\.md$/, false);
    const file = files.find((path) => {
      const text = sharedFile(folder, path);
      return typeof text !== "string" && text.field("description");
    });
    if (!file) continue;
    const message = `No ${kind}s are read from ${kind}/`;
    yield { file, message, help: `Rename the folder to ${kind}s.`, loss: nothingLost(NOT_LOADED) };
  }
}

/** For a skill that no plugin loads. One outside `skills/` may be a template or another host's, and is let be. */
export function straySkill(folder: Folder, plugins: readonly Loading[], directory: string): LeftOutSkill | undefined {
  const relative = relativePath(folder.path, directory);
  const manifest = childOf(folder.path, MANIFEST);
  const help = `Add ./${relative} to the manifest's skills.`;
  const [top = ""] = relative.split("/");
  if (top === MARKER)
    return { manifest, message: `No skills are read from ${MARKER}/`, help: "Move it to skills/ at the plugin's top." };
  if (top.toLowerCase() !== "skills") return undefined;
  if (top !== "skills")
    return { manifest, message: `No skills are read from ${top}/`, help: "Rename the folder to skills." };
  // An entry that picks some skills leaves the others out on purpose.
  if (plugins.some(picksSkills)) return undefined;
  if (folder.child("skills").has(ENTRY_FILE))
    return {
      manifest,
      message: `skills/${ENTRY_FILE} makes that whole folder one skill, which hides this one`,
      help: `Move skills/${ENTRY_FILE} into a folder of its own.`,
    };
  return {
    manifest,
    message: "The skill is not directly under skills/, and plugin.json does not list the skill",
    help,
  };
}
