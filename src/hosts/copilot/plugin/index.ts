import { quote } from "../../../skill/secrets.ts";
import type { Folder } from "../../../sources/folders.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { isMap } from "../../../support/collections.ts";
import { childOf, isWithin, joinPath } from "../../../support/paths.ts";
import {
  checkStandardManifest,
  isAgentPlugin,
  namesStandard,
  ROOT_MANIFEST,
  rootManifestOf,
  standardServers,
} from "../../model/agent-plugin.ts";
import type { ManifestFile } from "../../model/manifest-file.ts";
import { firstFile, type Offer, withMarketplaces } from "../../model/marketplace.ts";
import { strangeKeys } from "../../model/package-findings.ts";
import { NOTHING_LOADS, nothingLost, type PackageFormat, partLost } from "../../model/packages.ts";
import { isShared, PluginLoading, wholeFile } from "../../model/plugin-loading.ts";
import { addServer } from "../../model/plugin-servers.ts";
import { loadHooks, loadHooksFile } from "./hooks.ts";
import { MARKETPLACE } from "./marketplace.ts";
import { addAgents, addCommands, addSkills, loadPrompts } from "./prompts.ts";
import { COMMANDS, loadServers } from "./servers.ts";

const OWN_MANIFESTS = [".plugin/plugin.json", ROOT_MANIFEST, ".github/plugin/plugin.json"];
const MANIFESTS = [...OWN_MANIFESTS, ".claude-plugin/plugin.json"];
const PART_KEYS = ["skills", "commands", "agents", "hooks", "mcpServers", "lspServers"];
const STANDARD_VERSIONS = ["1.0.0", "1.1.0"];
/** Where an Agent Plugin keeps the parts that the standard lacks. */
const OWN_FOLDER = "com.github.copilot";

export const plugin: PackageFormat = {
  markers: [".plugin", ".github", ROOT_MANIFEST],
  confirms(folder, marker) {
    if (marker === ROOT_MANIFEST) return isAgentPlugin(folder) || hasPlainManifest(folder);
    const place = marker === ".github" ? ".github/plugin" : marker;
    return firstFile(folder, [`${place}/plugin.json`, `${place}/marketplace.json`]) !== undefined;
  },
  installsOthers: true,
  ...withMarketplaces({ ...MARKETPLACE, ownManifests: OWN_MANIFESTS, loadPlugin }),
};

/** Many programs have a `plugin.json`. With no schema, it counts only beside a plugin's parts and no other host's manifest. */
function hasPlainManifest(folder: Folder): boolean {
  // Antigravity's plugins have such a manifest too.
  const isAntigravitys = [folder.name, folder.parentInProject?.name ?? ""].some((name) =>
    /^\.?(antigravity|agy)(-plugin)?$/.test(name),
  );
  const manifest = !isShared(folder) && !isAntigravitys && rootManifestOf(folder);
  if (!manifest || manifest.data.$schema !== undefined) return false;
  return ["skills", "agents", "mcpServers"].some((name) => name in manifest.data || folder.has(name));
}

function loadPlugin(folder: Folder, entry: Offer | undefined): PluginLoading | undefined {
  if (!entry && !firstFile(folder, MANIFESTS)) return undefined;
  const plugin = new PluginLoading(folder);
  const root = rootManifestOf(folder);
  const isStandard = root !== undefined && namesStandard(root);
  const manifest = readManifest(plugin, isStandard ? [ROOT_MANIFEST] : MANIFESTS);
  plugin.declared = manifest && wholeFile(manifest);
  const written = manifest?.data.name;
  const name = entry?.name ?? (typeof written === "string" ? written : folder.name);
  if (manifest && isStandard) loadStandard(plugin, manifest, name);
  else {
    const slips = strangeKeys(manifest?.data, PART_KEYS).filter(({ meant }) => meant);
    if (manifest) plugin.add(manifest, "unknown-key", nothingLost(), ...slips);
    if (manifest?.data.lspServers !== undefined)
      plugin.unchecked.push({ kind: "language servers", file: manifest.path });
    loadPrompts(plugin, name);
    loadHooks(plugin);
    loadServers(plugin, entry);
  }
  if (entry) checkEntryParts(plugin, entry);
  const installs = entry?.installs ?? true;
  plugin.named(name, installs).plugin.installs = installs;
  return plugin;
}

/** The first that parses. */
function readManifest(plugin: PluginLoading, names: readonly string[]): ManifestFile | undefined {
  for (const name of names) {
    const path = childOf(plugin.folder.path, name);
    const manifest = plugin.read(path, "manifest", partLost("the manifest is ignored"), { refusesBom: true });
    if (manifest && !manifest.broken) return manifest;
  }
  return undefined;
}

function loadStandard(plugin: PluginLoading, manifest: ManifestFile, name: string): void {
  const { folder } = plugin;
  checkStandardManifest(plugin, manifest, STANDARD_VERSIONS, NOTHING_LOADS);
  const own = folder.child(OWN_FOLDER);
  addSkills(plugin, childOf(folder.path, "skills"));
  addCommands(plugin, childOf(own.path, "commands"));
  addAgents(plugin, childOf(own.path, "agents"), name);
  loadHooksFile(plugin, childOf(own.path, "hooks/hooks.json"));
  for (const server of standardServers(plugin, STANDARD_VERSIONS)) addServer(plugin, server, COMMANDS, server.name);
}

/** An entry only says where the plugin is. What it lists is lost unless the plugin's own files lead there too. */
function checkEntryParts(plugin: PluginLoading, { manifest, base, data }: Offer): void {
  const { folder, parts } = plugin;
  if (isMap(data.hooks) && Object.keys(data.hooks).length > 0)
    plugin.add(manifest, "entry-conflict", partLost("these hooks never run"), {
      path: [...base, "hooks"],
      isAtKey: true,
      message: "The hooks key of a marketplace entry is not read",
      help: "Move them to hooks/hooks.json.",
    });
  for (const key of ["skills", "commands", "agents"]) {
    const unreached = [data[key] ?? []].flat().find((value) => {
      const path = typeof value === "string" ? joinPath(folder.path, value).replace(/\/$/, "") : undefined;
      return path && lookUp(folder, path) && !parts.some(({ file }) => isWithin(path, file));
    });
    if (unreached === undefined) continue;
    plugin.add(manifest, "entry-conflict", partLost(`${quote(String(unreached))} is not loaded`), {
      path: [...base, key],
      isAtKey: true,
      message: `The ${key} key of a marketplace entry is not read`,
      help: `List them in the plugin's own plugin.json, or move them to ${key}/.`,
    });
  }
}
