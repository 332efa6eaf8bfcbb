import type { SkillFile } from "../../skill/skill-file.ts";
import type { Edit, Range, TextFile } from "../../skill/text-file.ts";
import type { KeyPath } from "../../skill/yaml-locate.ts";
import type { Folder } from "../../sources/folders.ts";
import { memoizeWeakly } from "../../support/collections.ts";
import type { FileFault, ManifestFile } from "./manifest-file.ts";

/** How a host loads plugins, extensions or capabilities, and the marketplaces that offer them. */
export interface PackageFormat {
  /** The files or folders, by their name at a package's top, that make this host one of its targets. */
  markers: readonly string[];
  /** For a marker that others use too, such as `plugin.json`: whether it is this host's here. */
  confirms?(folder: Folder, marker: string): boolean;
  /** What shows a folder with no host's marker to be a package all the same. It is asked of every folder. */
  resembles?(folder: Folder): string | undefined;
  /** It installs other hosts' plugins as they are, so their authors have users there. */
  installsOthers?: boolean;
  /** The folders that a marketplace here offers. They need no marker. */
  offers?(folder: Folder): readonly string[];
  /** Undefined if the host has no reading of this folder. It may read more layouts than its markers name. */
  load(folder: Folder): LoadedPackage | undefined;
}

/** What one host makes of one folder. */
export interface LoadedPackage {
  /** Present if the folder is a marketplace. The plugins in its other folders are packages of their own. */
  marketplace?: { name: string | undefined; file: string; loads: boolean };
  /** Several, where a marketplace offers one folder under several names. */
  plugins: Plugin[];
  faults: PackageFault[];
  /** The manifests, settings and scripts that were read. A command's or an agent's text is with its part. */
  files: TextFile[];
  unchecked: UncheckedPart[];
  /** Why the host does not reach the skill in a folder where its author would expect that. */
  leftOut?(directory: string): LeftOutSkill | undefined;
}

export interface Plugin {
  /** The prefix of its parts' names, if the host gives them one. */
  name: string;
  /** The name by which a marketplace offers it. */
  entry?: string;
  installs: boolean;
  /** If false, none of its parts does, whatever they say. */
  loads: boolean;
  /** It loads only once its user switches it on. */
  isOffByDefault?: boolean;
  /** Its parts go by `name:part`. */
  isNamespace?: boolean;
  /** The stated version, if the host keeps the installed copy under it, and where that stands. */
  cachedAs?: { version: string; manifest: ManifestFile; path: KeyPath };
  /** The entries that the host installs with it. */
  dependencies?: string[];
  parts: Part[];
}

/** The first version that these declarations state, for `cachedAs`. */
export function statedVersion(
  ...declarations: ({ manifest: ManifestFile; base: KeyPath; data: Record<string, unknown> } | undefined)[]
): Plugin["cachedAs"] {
  const found = declarations.find((one) => typeof one?.data.version === "string" && one.data.version !== "");
  return found && { version: String(found.data.version), manifest: found.manifest, path: [...found.base, "version"] };
}

export type PartKind = "skill" | "command" | "agent" | "workflow" | "hook" | "server";

export interface Part {
  kind: PartKind;
  /** As the host calls it, prefix included. A hook goes by its event. */
  name: string;
  /** Absolute. */
  file: string;
  /** For a skill these two say only that the host reaches it. `partsAsRead` adds what it makes of the file. */
  loads: boolean;
  /** The model is told of it. */
  listed: boolean;
  /** Why it does not load or is not listed. */
  reason?: string;
  /** A command's or an agent's file. */
  text?: SkillFile;
  /** The command line of a hook or a server, or its address. */
  runs?: string;
  /** Where that stands in `file`. It parses the file again, so ask only to show it. */
  locate?(): { file: TextFile | string; at?: Range };
  /** For a server: the name that its author gave it, and what the names of its tools start with. */
  tools?: { server: string; prefix: string };
}

/** Each belongs to one lint rule. */
export type PackageCause =
  | "manifest"
  | "unknown-key"
  | "sparse-manifest"
  | "reserved-name"
  | "entry-conflict"
  | "unlisted-plugin"
  | "dependency"
  | "unreached-part"
  | "duplicate-part"
  | "part"
  | "hooks"
  | "server"
  | "path"
  | "unported-command"
  | "agent-skill";

export interface Loss {
  /** Anything but "nothing" makes the fault an error. */
  loses: "marketplace" | "plugin" | "part" | "nothing";
  /** What the host does, as a clause to go after "In <host>,". */
  effect?: string;
}

export const MARKETPLACE_REFUSED: Loss = { loses: "marketplace", effect: "the whole marketplace is rejected" };
export const INSTALL_REFUSED: Loss = { loses: "plugin", effect: "the whole plugin is rejected" };
export const NOTHING_LOADS: Loss = { loses: "plugin", effect: "the plugin installs, but nothing in it loads" };
export const partLost = (effect: string): Loss => ({ loses: "part", effect });
export const nothingLost = (effect?: string): Loss => ({ loses: "nothing", effect });

/** Hosts that give one cause at one place share a finding. */
export interface PackageFault extends FileFault, Loss {
  cause: PackageCause;
  /** Edits to `file` that keep its meaning. */
  fix?: Edit[];
  /** Other paths whose change can cause it. */
  dependsOn?: readonly string[];
  /** For a misspelled key, the right one. */
  meant?: string;
}

export interface UncheckedPart {
  /** A plural, such as "output styles". */
  kind: string;
  file: string;
}

export interface LeftOutSkill {
  manifest: string;
  message: string;
  help: string;
  /** The manifest turns skills off on purpose. */
  isMeant?: boolean;
}

const loaders = memoizeWeakly((format: PackageFormat) => memoizeWeakly((folder: Folder) => format.load(folder)));

/** Loads a folder once a run, since each run has its own `Folder` objects. */
export function packageAt(host: PackageLoader, folder: Folder): LoadedPackage | undefined {
  return host.plugin && loaders(host.plugin)(folder);
}

/** As much of a host as loading a package needs. */
export interface PackageLoader {
  plugin?: PackageFormat;
}

export interface PluginPart {
  plugin: Plugin;
  part: Part;
}

/** By the path of its file. Of several plugins that share a file, the first. */
export const partsByFile: (loaded: LoadedPackage) => ReadonlyMap<string, PluginPart> = memoizeWeakly(
  ({ plugins }) =>
    new Map(plugins.flatMap((plugin) => plugin.parts.map((part) => [part.file, { plugin, part }] as const)).reverse()),
);
