import { quote } from "../../../skill/secrets.ts";
import type { Folder } from "../../../sources/folders.ts";
import { isMap } from "../../../support/collections.ts";
import { suggest } from "../../../support/nearest.ts";
import { childOf } from "../../../support/paths.ts";
import type { Fields } from "../../model/field.ts";
import { fieldFaults, key, listedPathFault, withoutNulls } from "../../model/manifest-checks.ts";
import { type ManifestFile, manifestAt } from "../../model/manifest-file.ts";
import type { MarketplaceDialect, Offer } from "../../model/marketplace.ts";
import type { ManifestFault, PackageFindings } from "../../model/package-findings.ts";
import { INSTALL_REFUSED, MARKETPLACE_REFUSED } from "../../model/packages.ts";
import type { Listed } from "../../model/plugin-loading.ts";
import { OWN_MANIFEST, pluginNameFaults } from "./manifest.ts";
import { repeatedKeys } from "./repeated-keys.ts";

export const OWN_MARKETPLACES = [".agents/plugins/marketplace.json", ".agents/plugins/api_marketplace.json"];
const CURSORS = ".cursor-plugin/marketplace.json";

const RESERVED =
  /^(openai-(curated(-remote)?|api-curated|bundled(-alpha)?|primary-runtime)|created-by-me-remote|workspace-(directory|shared-with-me))$/;

const KEYS: Fields = {
  name: key("text", '"my-plugins"', { required: true }),
  interface: key("map", '{ "displayName": "My plugins" }', { fields: { displayName: key("text", '"My plugins"') } }),
};
const ENTRY_KEYS: Fields = {
  name: key("text", '"kit"'),
  category: key("text", '"Productivity"'),
  policy: key("map", '{ "installation": "AVAILABLE" }', {
    fields: {
      installation: key("text", '"AVAILABLE"', { values: ["AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"] }),
      authentication: key("text", '"ON_INSTALL"', { values: ["ON_INSTALL", "ON_USE"] }),
      products: key("list", '["CODEX"]'),
    },
  }),
};
const required = (sample: string) => key("text", `"${sample}"`, { required: true });
const SOURCE_KEYS: Record<string, Fields> = {
  local: { path: required("./kit") },
  url: { url: required("https://example.com/kit.git") },
  "git-subdir": { url: required("https://example.com/kit.git"), path: required("plugins/kit") },
  npm: { package: required("kit") },
};

export const MARKETPLACE: Omit<MarketplaceDialect, "loadPlugin" | "ownManifests"> = {
  files: [...OWN_MARKETPLACES, ".claude-plugin/marketplace.json", CURSORS],
  refusesBom: true,
  check,
  readEntry,
};

function check(found: PackageFindings, manifest: ManifestFile): void {
  const { name } = manifest.data;
  const faults = [
    ...fieldFaults(withoutNulls(manifest.data), KEYS),
    ...repeatedKeys(manifest, ["name", "plugins"]),
    ...repeatedKeys(manifest, ["name", "source", "policy", "category"], 3).filter(({ path }) => path[0] === "plugins"),
  ];
  const subject = (): string => `The marketplace's name ${quote(String(name))}`;
  if (typeof name === "string" && /[^\w-]/.test(name))
    faults.push({
      path: ["name"],
      message: `${subject()} has characters that a plugin id does not allow`,
      help: "Use ASCII letters, digits, hyphens and underscores.",
    });
  found.add(manifest, "manifest", MARKETPLACE_REFUSED, ...faults);
  if (typeof name === "string" && RESERVED.test(name) && !isVendors(found.folder))
    found.add(manifest, "reserved-name", MARKETPLACE_REFUSED, {
      path: ["name"],
      message: `${subject()} is reserved`,
      help: "Name it after yourself or your project.",
    });
}

/** OpenAI's own marketplace has its name by right. Only the plugins in it tell. */
function isVendors(folder: Folder): boolean {
  const shelf = folder.child("plugins");
  return [...(shelf.entries?.keys() ?? [])].some((name) => {
    const repository = manifestAt(folder, childOf(shelf.child(name).path, OWN_MANIFEST))?.data.repository;
    return String(repository).startsWith("https://github.com/openai/");
  });
}

function readEntry(found: PackageFindings, entry: Offer): Listed<string> | undefined {
  const { manifest, base, data, name } = entry;
  const { policy, source } = data;
  const keys: Record<string, unknown> = {
    ...withoutNulls(data, ["policy"]),
    ...(isMap(policy) && { policy: withoutNulls(policy, ["installation", "authentication"]) }),
  };
  const absent = ["name", "source"].filter((each) => (each === "name" ? keys : data)[each] === undefined);
  found.add(
    manifest,
    "manifest",
    MARKETPLACE_REFUSED,
    ...fieldFaults(keys, ENTRY_KEYS, base),
    ...absent.map((each) => ({
      path: [...base, each],
      isAtKey: each === "name",
      message: `This entry has no ${each}`,
      help: 'Write { "name": "kit", "source": "./kit" }.',
    })),
  );
  if (name !== undefined)
    found.add(manifest, "manifest", INSTALL_REFUSED, ...pluginNameFaults(name, [...base, "name"]));
  if (isMap(policy)) {
    const isForOthers = Array.isArray(policy.products) && !policy.products.some((product) => /^codex$/i.test(product));
    if (policy.installation === "NOT_AVAILABLE" || isForOthers) entry.installs = false;
  }
  if (source === undefined) return undefined;

  const path = [...base, "source"];
  const refuse = (...faults: ManifestFault[]): undefined =>
    void found.add(manifest, "manifest", INSTALL_REFUSED, ...faults);
  if (typeof source === "string") return localSource(found, manifest, { value: source, path });
  if (!isMap(source))
    return refuse({
      path,
      message: "This entry has no source",
      help: 'Give it a path that starts with "./", or a repository.',
    });
  if (source.source === undefined)
    return refuse({
      path,
      message: "The source does not say what kind it is",
      help: 'For a folder, add "source": "local" beside its path.',
    });
  const kind = String(source.source);
  if (!Object.hasOwn(SOURCE_KEYS, kind)) {
    const help =
      kind === "github"
        ? 'Write { "source": "url", "url": "https://github.com/…" }.'
        : suggest(kind, Object.keys(SOURCE_KEYS));
    return refuse({ path: [...path, "source"], message: `A source of the kind ${quote(kind)} is not supported`, help });
  }
  refuse(...fieldFaults(source, SOURCE_KEYS[kind] ?? {}, path));
  const isLocal = kind === "local" && typeof source.path === "string" && source.path;
  return isLocal ? localSource(found, manifest, { value: isLocal, path: [...path, "path"] }) : undefined;
}

function localSource(
  found: PackageFindings,
  manifest: ManifestFile,
  source: Listed<string>,
): Listed<string> | undefined {
  const { value, path } = source;
  const takesBare = manifest.path.endsWith(CURSORS) && value !== "";
  if ((takesBare || /^\.(\/(?!\.?\/)|$)/.test(value)) && !value.split("/").includes("..")) return source;
  const { metadata } = manifest.data;
  const meant = [value, isMap(metadata) && `${metadata.pluginRoot}/${value}`].find(
    (candidate) => value && candidate && !candidate.includes("..") && !listedPathFault(candidate, found.folder),
  );
  const replacement = meant ? `./${meant.replace(/^(\.?\/)+/, "")}` : undefined;
  found.add(manifest, "manifest", INSTALL_REFUSED, {
    path,
    message: `The source ${quote(value)} must start with ./ and stay inside the marketplace`,
    help: replacement ? `Write ${quote(replacement)}.` : 'For a repository, write { "source": "url", "url": "…" }.',
    replacement,
  });
  return meant ? { value: meant, path } : undefined;
}
