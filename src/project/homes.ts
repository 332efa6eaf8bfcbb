import type { HomeOf } from "../hosts/model/signs.ts";
import type { HostId } from "../hosts/registry.ts";
import { ALL_HOSTS, hostsWith, inHostOrder } from "../hosts/registry.ts";
import type { Folder, Folders, PerFolder } from "../sources/folders.ts";
import type { Tree } from "../sources/tree.ts";
import { memoizeWeakly, unique } from "../support/collections.ts";
import { nameOf, parentOf } from "../support/paths.ts";

export type Home = HomeOf<HostId>;

export const LOOSE: Home = { kind: "loose", directory: "", sign: "", hosts: [] };

/** Each root's name, with the hosts that it stands for. */
export const ROOT_HOSTS: ReadonlyMap<string, readonly HostId[]> = new Map(
  [...ALL_HOSTS.flatMap(({ impliedBy = [] }) => impliedBy), ...ALL_HOSTS.flatMap(({ ownRoots }) => ownRoots)].map(
    (root) => [root, hostsWith(({ ownRoots, impliedBy }) => ownRoots.includes(root) || impliedBy?.includes(root))],
  ),
);

const FORMATS = ALL_HOSTS.flatMap(({ id, plugin }) => (plugin ? { id, ...plugin } : []));

export const PACKAGE_MARKERS: ReadonlySet<string> = new Set(FORMATS.flatMap(({ markers }) => markers));

/** The folders that lead to a host's root or a tier. They are entered even when git ignores them. */
export const ROOT_PARENTS: ReadonlySet<string> = new Set([
  ...ALL_HOSTS.flatMap(({ signs }) => signs?.homeParents ?? []),
  ...ROOT_HOSTS.keys().flatMap((root) => root.split("/").slice(0, -1)),
]);

const MARKER_NAMES = [...PACKAGE_MARKERS];
const ROOT_NAMES = new Set(ROOT_HOSTS.keys().map(nameOf));

export function isHostOwned({ kind }: Home): boolean {
  return kind === "root" || kind === "tier" || kind === "store";
}

/** The project that has a root such as `.claude/skills`. */
export const projectAround = (root: Home): string => parentOf(parentOf(root.directory));

/** Whether a folder is one in which some host keeps its state, skills among it. */
export function isHostsWorkFolder(tree: Tree, directory: string): boolean {
  return ALL_HOSTS.some(({ signs }) => signs?.isWorkFolder(tree, directory));
}

function asRoot({ name, path: directory }: Folder): Home | undefined {
  if (!ROOT_NAMES.has(name)) return undefined;
  for (const [sign, hosts] of ROOT_HOSTS)
    if (directory.endsWith(`/${sign}`)) return { kind: "root", directory, sign, hosts };
  return undefined;
}

interface PackageSign {
  host: HostId;
  sign: string;
}

function markersOf(folder: Folder): PackageSign[] {
  if (!MARKER_NAMES.some((marker) => folder.has(marker))) return [];
  return FORMATS.flatMap(({ id, markers, confirms }) =>
    markers
      .filter((marker) => folder.has(marker) && (confirms?.(folder, marker) ?? true))
      .map((sign) => ({ host: id, sign })),
  );
}

/** Whether a folder such as `.acme-plugin` marks it as a plugin of a host that is not known. */
export const isOtherHostsPlugin: (folder: Folder) => boolean = memoizeWeakly(
  ({ entries }) =>
    entries?.keys().some((name) => /^\.[a-z]+-plugin$/.test(name) && !PACKAGE_MARKERS.has(name)) === true,
);

function resemblanceOf(folder: Folder): PackageSign[] {
  for (const { id, resembles } of FORMATS) {
    const sign = resembles?.(folder);
    if (sign) return isOtherHostsPlugin(folder) ? [] : [{ host: id, sign }];
  }
  return [];
}

function asPackage({ path: directory }: Folder, signs: PackageSign[]): Home | undefined {
  if (signs.length === 0) return undefined;
  const hosts = inHostOrder(signs.map(({ host }) => host));
  return { kind: "package", directory, sign: unique(signs.map(({ sign }) => sign)).join(", "), hosts };
}

/** Gives the nearest home at or above a folder. */
export function homeFinder(folders: Folders): PerFolder<Home> {
  const finders = ALL_HOSTS.flatMap(({ signs }) => signs?.homeFinder(folders) ?? []);

  /** By folder, the hosts whose marketplaces offer it. A folder's home is worked out after its parent's. */
  const offered = new Map<string, HostId[]>();

  function packageHome(folder: Folder, outer: Home): Home | undefined {
    const signs = markersOf(folder);
    const marked = signs.map(({ host }) => host);
    for (const host of outer.kind === "package" ? (offered.get(folder.path) ?? []) : [])
      if (!marked.includes(host)) signs.push({ host, sign: "a marketplace's entry" });
    for (const { id, offers } of marked.length > 0 ? FORMATS : [])
      if (marked.includes(id)) for (const path of offers?.(folder) ?? []) offered.getOrInsert(path, []).push(id);
    return asPackage(folder, signs.length === 0 && outer.kind === "loose" ? resemblanceOf(folder) : signs);
  }

  const homeOf: PerFolder<Home> = folders.each((folder) => {
    const parent = folder.parentInProject;
    const outer = parent ? homeOf(parent) : LOOSE;
    let home = asRoot(folder);
    for (const find of finders) home ??= find(folder) as Home | undefined;
    // A folder that is only named in some host's settings may be a plugin first of all.
    return home && !home.topLevelOnly ? home : (packageHome(folder, outer) ?? home ?? outer);
  });
  return homeOf;
}
