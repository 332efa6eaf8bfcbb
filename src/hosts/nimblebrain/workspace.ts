import * as v from "valibot";
import { DataFile } from "../../settings/data-file.ts";
import type { Tree } from "../../sources/tree.ts";
import { absolutePath, childOf } from "../../support/paths.ts";

export const WORKSPACE_FILE = "workspace.json";
/** Its list of connectors goes by either key. */
export const CONNECTOR_LISTS = ["bundles", "connectors"];

const ConfigFile = v.object({ skillDirs: v.optional(v.array(v.string())) });

export interface ConnectorEntry<Lock> {
  server: string;
  /** The runtime gives no overlay to a bundle that runs from a package or a folder. */
  isLocal: boolean;
  skillsLock: Lock | undefined;
}

/** The connectors in a `workspace.json`. `lockSchema` says how much of a `skillsLock` the caller relies on. */
export function readConnectorEntries<Lock>(
  tree: Tree,
  path: string,
  lockSchema: v.GenericSchema<unknown, Lock>,
): ConnectorEntry<Lock>[] {
  const entry = v.looseObject({ serverName: v.optional(v.string()), skillsLock: v.nullish(v.array(lockSchema)) });
  const list = v.nullish(v.array(entry), []);
  const { bundles, connectors } = new DataFile(tree, path).json(v.object({ bundles: list, connectors: list }));
  return [...bundles, ...connectors].flatMap(({ serverName, url, name, path, skillsLock }) =>
    serverName ? { server: serverName, isLocal: !url && Boolean(name ?? path), skillsLock: skillsLock?.[0] } : [],
  );
}

export interface Connectors {
  /** In the order of installation. */
  servers: readonly string[];
  /** Those with a `skillsLock`, which is what suppresses their published skills. */
  locked: readonly string[];
}

/** What a workspace's `workspace.json` says is installed. Undefined if it has none. */
export function readConnectors(tree: Tree, workspaceFolder: string): Connectors | undefined {
  const path = childOf(workspaceFolder, WORKSPACE_FILE);
  if (!tree.stat(path)) return undefined;
  const entries = readConnectorEntries(tree, path, v.unknown());
  return {
    servers: entries.map(({ server }) => server),
    locked: entries.flatMap(({ server, skillsLock }) => (skillsLock === undefined ? [] : server)),
  };
}

/** The folders that `nimblebrain.json` adds. */
export function readSkillDirs(tree: Tree, workDirectory: string): string[] {
  const path = childOf(workDirectory, "nimblebrain.json");
  const { skillDirs = [] } = tree.stat(path) ? new DataFile(tree, path).json(ConfigFile) : {};
  return skillDirs.map((folder) => absolutePath(folder, workDirectory));
}

/** The ids of a work directory's workspaces or users. */
export function idsIn(tree: Tree, workDirectory: string, folder: "workspaces" | "users"): string[] {
  const entries = [...(tree.list(childOf(workDirectory, folder)) ?? [])];
  return entries.filter(([name, kind]) => kind !== "file" && !name.startsWith(".")).map(([name]) => name);
}
