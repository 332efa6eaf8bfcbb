import { quote } from "../../skill/secrets.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import type { KeyPath } from "../../skill/yaml-locate.ts";
import type { Folder } from "../../sources/folders.ts";
import { lookUp } from "../../sources/look-up.ts";
import { isMap, memoizeWeakly, unique } from "../../support/collections.ts";
import { childOf, joinPath, parentOf, relativePath } from "../../support/paths.ts";
import { type Complaint, listedPathFault } from "./manifest-checks.ts";
import { type ManifestFile, manifestAt, pathOf } from "./manifest-file.ts";
import { type ManifestFault, PackageFindings } from "./package-findings.ts";
import { folderBelow } from "./package-skills.ts";
import {
  INSTALL_REFUSED,
  type LoadedPackage,
  type Loss,
  MARKETPLACE_REFUSED,
  nothingLost,
  type PackageFault,
  type PackageFormat,
} from "./packages.ts";
import type { Declared, Listed, PluginLoading } from "./plugin-loading.ts";

export interface Offer extends Declared {
  name: string | undefined;
  /** The plugin's folder, if that lies in the marketplace's. */
  directory?: string;
  installs: boolean;
}

/** Where one host's marketplaces differ from another's. */
export interface MarketplaceDialect {
  /** The first that exists is read. */
  files: readonly string[];
  /** What makes a folder a plugin that some entry should offer. */
  ownManifests: readonly string[];
  refusesBom?: boolean;
  /** What a repeated name loses, where that is more than its own entry. */
  secondEntry?: Loss;
  /** Reports what is wrong in the marketplace's own keys. */
  check(found: PackageFindings, manifest: ManifestFile): void;
  /** Reports what is wrong in an entry, and returns its source if that is a path in the marketplace. */
  readEntry(found: PackageFindings, entry: Offer): Listed<string> | undefined;
  /** Undefined if the host has no reading of a folder that no entry offers. */
  loadPlugin(folder: Folder, entry: Offer | undefined): PluginLoading | undefined;
}

export interface Marketplace<Entry extends Offer = Offer> {
  manifest: ManifestFile;
  found: PackageFindings;
  entries: Entry[];
}

const SECOND_ENTRY: Loss = { loses: "plugin", effect: "only the first entry is installed" };

export const NO_PLUGINS_LIST: ManifestFault = {
  path: ["plugins"],
  message: "The marketplace has no plugins list",
  help: 'Write "plugins": [{ "name": "kit", "source": "./kit" }].',
};

export const notAnEntry = (path: KeyPath): ManifestFault => ({
  path,
  message: "This entry is not an object",
  help: 'Write { "name": "kit", "source": "./kit" }.',
});

export const notAFolder = (source: string): Complaint => ({
  message: `The source ${quote(source)} is not a folder`,
  help: "Name the plugin's folder.",
});

/** The first of these files that a folder has. */
export const firstFile = (folder: Folder, names: readonly string[]): string | undefined =>
  names.map((name) => childOf(folder.path, name)).find((path) => lookUp(folder, path) === "file");

/** How a host loads folders that are marketplaces, plugins or both. */
export function withMarketplaces(dialect: MarketplaceDialect): Pick<PackageFormat, "offers" | "load"> {
  const marketplaceAt = memoizeWeakly((folder: Folder) => readMarketplace(dialect, folder));

  const pluginsAt = memoizeWeakly((folder: Folder): { loadings: PluginLoading[]; offeredBy?: string } => {
    const entries = entriesOffering(folder, marketplaceAt);
    const loadings = (entries.length > 0 ? entries : [undefined]).flatMap((entry) => {
      const loading = dialect.loadPlugin(folder, entry);
      if (loading) loading.plugin.entry = entry?.name;
      return loading ?? [];
    });
    return { loadings, offeredBy: entries[0]?.manifest.path };
  });

  function load(folder: Folder): LoadedPackage | undefined {
    const marketplace = marketplaceAt(folder);
    const { loadings, offeredBy } = pluginsAt(folder);
    if (!marketplace && loadings.length === 0) return undefined;
    const own = packageOf(loadings);
    // What is wrong with an entry shows only once its plugin is loaded, and is the marketplace's to report.
    own.faults = own.faults.filter((fault) => pathOf(fault) !== offeredBy);
    if (!marketplace) return own;
    return asMarketplace(marketplace, own, (offered) => pluginsAt(offered).loadings.flatMap(({ faults }) => faults));
  }

  return { load, offers: (folder) => offeredFolders(marketplaceAt(folder)) };
}

export const offeredFolders = (marketplace: Marketplace | undefined): string[] =>
  marketplace?.entries.flatMap(({ directory }) => directory ?? []) ?? [];

/** A marketplace, together with what its `own` folder holds as a plugin. `faultsOf` loads a folder that it offers. */
export function asMarketplace(
  marketplace: Marketplace,
  own: LoadedPackage,
  faultsOf: (offered: Folder) => PackageFault[],
): LoadedPackage {
  const { manifest, found } = marketplace;
  const ofEntries = unique(offeredFolders(marketplace))
    .flatMap((directory) => faultsOf(folderBelow(found.folder, directory)))
    .filter((fault) => pathOf(fault) === manifest.path);
  const { name } = manifest.data;
  return {
    ...own,
    marketplace: {
      name: typeof name === "string" ? name : undefined,
      file: manifest.path,
      loads: !found.has("marketplace"),
    },
    faults: [...found.faults, ...ofEntries, ...own.faults],
    files: [...found.files, ...own.files],
    unchecked: [...found.unchecked, ...own.unchecked],
  };
}

const entriesByDirectory = memoizeWeakly(({ entries }: Marketplace) =>
  Map.groupBy(entries, ({ directory }) => directory),
);

/** The entries that offer a folder, in the nearest marketplace that has any. */
export function entriesOffering<Entry extends Offer>(
  folder: Folder,
  marketplaceAt: (folder: Folder) => Marketplace<Entry> | undefined,
): Entry[] {
  for (let above: Folder | undefined = folder; above; above = above.parentInProject) {
    const marketplace = marketplaceAt(above);
    const entries = marketplace && entriesByDirectory(marketplace).get(folder.path);
    if (entries) return entries as Entry[];
  }
  return [];
}

/** One folder, from each name under which it is offered. */
export function packageOf(loadings: PluginLoading[]): LoadedPackage {
  const reached = new Set(loadings.flatMap(({ parts }) => parts.map(({ file }) => file)));
  return {
    plugins: loadings.map(({ plugin }) => plugin),
    faults: loadings.flatMap(({ faults }) => faults),
    files: [...new Map(loadings.flatMap(({ files }) => files).map((file) => [file.path, file])).values()],
    unchecked: loadings.flatMap(({ unchecked }) => unchecked),
    leftOut: (directory) =>
      reached.has(childOf(directory, ENTRY_FILE))
        ? undefined
        : loadings.map((loading) => loading.whyLeftOut(directory)).find(Boolean),
  };
}

function readMarketplace(dialect: MarketplaceDialect, folder: Folder): Marketplace | undefined {
  const path = firstFile(folder, dialect.files);
  // Seen from inside `.claude-plugin`, its parent's marketplace looks like one at the top.
  const isParents = (file: string): boolean =>
    path?.endsWith(`/${file}`) === true && path !== childOf(folder.path, file);
  if (path === childOf(folder.path, "marketplace.json") && dialect.files.some(isParents)) return undefined;
  const found = new PackageFindings(folder);
  const manifest = path && found.read(path, "manifest", MARKETPLACE_REFUSED, dialect);
  if (!manifest) return undefined;
  const { plugins } = manifest.data;
  if (!manifest.broken) dialect.check(found, manifest);
  if (!manifest.broken && !Array.isArray(plugins))
    found.add(manifest, "manifest", MARKETPLACE_REFUSED, NO_PLUGINS_LIST);

  const entries: Offer[] = [];
  for (const [index, data] of Array.isArray(plugins) ? plugins.entries() : []) {
    const base = ["plugins", index];
    if (isMap(data)) {
      const name = typeof data.name === "string" ? data.name : undefined;
      entries.push(readOffer(dialect, found, { manifest, base, data, name, installs: true }, entries));
    } else found.add(manifest, "manifest", MARKETPLACE_REFUSED, notAnEntry(base));
  }
  if (found.has("marketplace")) for (const entry of entries) entry.installs = false;
  if (!found.has("marketplace") && !found.has("plugin"))
    checkUnlisted({ manifest, found, entries }, dialect.ownManifests);
  return { manifest, found, entries };
}

function readOffer(dialect: MarketplaceDialect, found: PackageFindings, entry: Offer, earlier: Offer[]): Offer {
  const { folder, faults } = found;
  const { manifest, name } = entry;
  const before = faults.length;
  const source = dialect.readEntry(found, entry);
  if (source) {
    const directory = joinPath(folder.path, source.value);
    const missing = listedPathFault(source.value, folder);
    if (!missing && lookUp(folder, directory) === "directory") entry.directory = directory;
    else if (faults.length === before)
      found.add(manifest, "manifest", INSTALL_REFUSED, { ...(missing ?? notAFolder(source.value)), path: source.path });
  } else if (faults.length === before)
    found.unchecked.push({ kind: "plugins from other repositories", file: manifest.path });
  if (faults.slice(before).some(({ loses }) => loses === "plugin")) entry.installs = false;

  const first = name && entry.installs && earlier.find((other) => other.name === name && other.installs);
  if (first) addSecondEntry(found, entry, first, dialect.secondEntry ?? nothingLost(), dialect.secondEntry);
  return entry;
}

/** Reports an entry whose name an earlier one has. The loss depends on whether their sources are the same. */
export function addSecondEntry(
  found: PackageFindings,
  entry: Offer,
  first: Offer,
  ifSame: Loss,
  otherwise = SECOND_ENTRY,
): void {
  const isSame = JSON.stringify(first.data.source) === JSON.stringify(entry.data.source);
  found.add(entry.manifest, "entry-conflict", isSame ? ifSame : otherwise, {
    path: [...entry.base, "name"],
    message: `An earlier entry is also called ${quote(String(entry.name))}`,
    help: "Remove or rename one of the two.",
  });
  entry.installs = false;
}

/** A plugin beside those that the marketplace offers was most likely forgotten. */
export function checkUnlisted(marketplace: Marketplace, ownManifests: readonly string[]): void {
  const { manifest, found, entries } = marketplace;
  const { folder } = found;
  const offered = new Set(offeredFolders(marketplace));
  const names = new Set(entries.map(({ name }) => name));
  const shelves = unique([...offered].filter((path) => path !== folder.path).map(parentOf));
  for (const shelf of shelves.map((path) => folderBelow(folder, path)))
    for (const [name, kind] of shelf.entries ?? []) {
      const plugin = shelf.child(name);
      const isOffered = offered.has(plugin.path) || names.has(name);
      const file = kind === "directory" && !name.startsWith(".") && !isOffered && firstFile(plugin, ownManifests);
      if (!file || /^\W*(deprecated|retired|archived)\b/i.test(String(manifestAt(plugin, file)?.data.description)))
        continue;
      found.faults.push({
        cause: "unlisted-plugin",
        ...nothingLost(),
        file,
        message: "The marketplace has no entry for this plugin, so nobody can install it from there",
        help: `Add an entry with "source": "./${relativePath(folder.path, plugin.path)}" to ${relativePath(folder.path, manifest.path)}.`,
        dependsOn: [manifest.path],
      });
    }
}
