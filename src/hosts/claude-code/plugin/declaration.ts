import { quote } from "../../../skill/secrets.ts";
import type { KeyPath } from "../../../skill/yaml-locate.ts";
import { isMap } from "../../../support/collections.ts";
import { listOf } from "../../../support/words.ts";
import { fieldFaults } from "../../model/manifest-checks.ts";
import { type ManifestFault, type PackageFindings, strangeKeys } from "../../model/package-findings.ts";
import { INSTALL_REFUSED, nothingLost } from "../../model/packages.ts";
import type { Declared, Listed } from "../../model/plugin-loading.ts";
import { readHooks } from "../hooks.ts";
import { DISPLAY_KEYS, ENTRY_KEYS, LOOSE_KEYS, OPTION_KEYS, PLUGIN_KEYS } from "./keys.ts";
import { ID_HELP, ID_PART, isReservedPluginName } from "./names.ts";
import { serverFault } from "./server-shape.ts";

export const isEntry = ({ base }: Declared): boolean => base.length > 0;

export const FAILS_VALIDATION = nothingLost("the plugin loads but fails validation");

/** The keys that name parts: how their paths must end, and whether an object may stand in place of one. */
const PART_KEYS: Record<string, { ending?: RegExp; inline?: boolean }> = {
  skills: {},
  commands: {},
  agents: { ending: /\.md$/ },
  workflows: {},
  outputStyles: {},
  themes: {},
  hooks: { ending: /\.json$/, inline: true },
  mcpServers: { ending: /\.(json|mcpb|dxt)$/, inline: true },
  lspServers: { ending: /\.json$/, inline: true },
  monitors: { ending: /\.json$/, inline: true },
};
const KNOWN_KEYS = [
  ...Object.keys({ ...PLUGIN_KEYS, ...DISPLAY_KEYS, ...PART_KEYS }),
  "dependencies",
  "channels",
  ...LOOSE_KEYS,
];
const ENTRY_ONLY_KEYS = [...Object.keys(ENTRY_KEYS), "source", "id", "relevance", "headers", "headersHelper"];

/** What a key holds, as a list. Unlike `listedUnder`, it keeps a null, which Claude Code refuses. */
export function itemsOf({ data, base }: Declared, key: string): Listed[] {
  const value = data[key];
  if (Array.isArray(value)) return value.map((item, index) => ({ value: item, path: [...base, key, index] }));
  return value === undefined ? [] : [{ value, path: [...base, key] }];
}

/** Whether a path that a key lists has the form that Claude Code demands. */
export function isWellFormed(key: string, path: string): boolean {
  return (path.startsWith("./") || (key === "skills" && path === ".")) && (PART_KEYS[key]?.ending?.test(path) ?? true);
}

/** Checks the keys, as Claude Code does before it installs. Returns whether they pass. */
export function checkDeclaration(found: PackageFindings, declaration: Declared, allowsReservedName: boolean): boolean {
  const { manifest, base, data } = declaration;
  const before = found.faults.length;
  const fields = isEntry(declaration) ? { ...PLUGIN_KEYS, ...ENTRY_KEYS } : PLUGIN_KEYS;
  found.add(manifest, "manifest", INSTALL_REFUSED, ...fieldFaults(data, fields, base), ...shapeFaults(declaration));
  const display = fieldFaults(data, DISPLAY_KEYS, base);
  if (typeof data.homepage === "string" && !URL.canParse(data.homepage))
    display.push({
      path: [...base, "homepage"],
      message: "The homepage is not a complete URL",
      help: "Start it with https://.",
    });
  found.add(manifest, "manifest", isEntry(declaration) ? INSTALL_REFUSED : FAILS_VALIDATION, ...display);
  checkName(found, declaration, allowsReservedName);
  checkInlineParts(found, declaration);

  const known = isEntry(declaration) ? [...KNOWN_KEYS, ...ENTRY_ONLY_KEYS] : KNOWN_KEYS;
  for (const fault of strangeKeys(data, known, base)) {
    const { meant } = fault;
    // The key that was meant is then reported as missing.
    if ((meant === "name" || meant === "source") && !(meant in data)) continue;
    const isEntryKey = ENTRY_ONLY_KEYS.includes(String(fault.path.at(-1)));
    const help = isEntryKey ? "It belongs in the plugin's entry in marketplace.json." : fault.help;
    found.add(manifest, "unknown-key", nothingLost(), { ...fault, help });
  }
  return found.faults.slice(before).every(({ loses }) => loses !== "plugin");
}

function checkName(found: PackageFindings, declaration: Declared, allowsReservedName: boolean): void {
  const { name } = declaration.data;
  if (typeof name !== "string" || !name) return;
  const { manifest } = declaration;
  const at = { path: [...declaration.base, "name"] };
  const subject = (): string => `The plugin's name ${quote(name)}`;
  if (name.includes(" "))
    found.add(manifest, "manifest", INSTALL_REFUSED, {
      ...at,
      message: `${subject()} contains a space`,
      help: "Join its words with hyphens.",
    });
  else if (!ID_PART.test(name)) {
    const loss = isEntry(declaration) ? INSTALL_REFUSED : nothingLost("a marketplace entry with this name is rejected");
    found.add(manifest, "manifest", loss, {
      ...at,
      message: `${subject()} has characters that a plugin id does not allow`,
      help: ID_HELP,
    });
  } else if (!allowsReservedName && isReservedPluginName(name)) {
    const help = "Name it for what it does, without claude or anthropic in front.";
    found.add(manifest, "reserved-name", FAILS_VALIDATION, {
      ...at,
      message: `${subject()} is reserved for Anthropic`,
      help,
    });
  } else if (!isEntry(declaration) && !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name)) {
    const help = "Use lower-case letters, digits and hyphens, which claude.ai requires.";
    found.add(manifest, "manifest", nothingLost(), { ...at, message: `${subject()} is not in kebab case`, help });
  }
}

function* shapeFaults(declaration: Declared): Generator<ManifestFault> {
  const { data, base } = declaration;
  for (const [key, { inline }] of Object.entries(PART_KEYS)) {
    if (key === "commands" && isMap(data.commands)) {
      yield* commandMapFaults(data.commands, [...base, key]);
      continue;
    }
    for (const { value, path } of itemsOf(declaration, key)) {
      if (typeof value === "string") {
        const isAddress = key === "mcpServers" && /^https?:\/\/.*\.(mcpb|dxt)$/.test(value);
        if (!isAddress && !isWellFormed(key, value)) yield { path, ...pathFault(key, value) };
      } else if (!(inline && isMap(value)))
        yield {
          path,
          message: `This value in ${key} is not a path${inline ? " or an object" : ""}`,
          help: 'Write each path as text that starts with "./".',
        };
    }
  }
  for (const key of ["dependencies", "channels"]) {
    if (data[key] !== undefined && !Array.isArray(data[key]))
      yield {
        path: [...base, key],
        message: `The key ${key} is not a list`,
        help: "Put its items in square brackets.",
      };
  }
  for (const { value, path } of Array.isArray(data.dependencies) ? itemsOf(declaration, "dependencies") : []) {
    const name = isMap(value) ? value.name : value;
    if (typeof name !== "string" || !ID_PART.test(name.split("@")[0] as string))
      yield { path, message: "This dependency is not a plugin's name", help: 'Write "name" or "name@marketplace".' };
  }
  for (const [name, option] of isMap(data.userConfig) ? Object.entries(data.userConfig) : [])
    yield* fieldFaults(isMap(option) ? option : {}, OPTION_KEYS, [...base, "userConfig", name]);
}

function pathFault(key: string, path: string): Omit<ManifestFault, "path"> {
  if (!path.startsWith("./")) {
    const meant = `./${path.replace(/^\.(\\|$)|^\$\{CLAUDE_PLUGIN_ROOT\}\//, "").replaceAll("\\", "/")}`;
    const replacement = path && !/^\.\/(\.\.|[/~$]|\w+:)/.test(meant) ? meant : undefined;
    const help = replacement ? `Write ${quote(replacement)}.` : "Name a file or folder within the plugin.";
    return { message: `${quote(path)} does not start with ./, as a plugin's paths must`, help, replacement };
  }
  return key === "agents"
    ? {
        message: `${quote(path)} is not a Markdown file, and agents cannot name a folder`,
        help: "List each agent's file, or remove the key to load all of agents/.",
      }
    : { message: `${quote(path)} is not a JSON file`, help: `Name the file that holds the ${key}.` };
}

function* commandMapFaults(commands: Record<string, unknown>, base: KeyPath): Generator<ManifestFault> {
  for (const [name, command] of Object.entries(commands)) {
    const { source, content } = isMap(command) ? command : {};
    if ((typeof source === "string") === (typeof content === "string"))
      yield {
        path: [...base, name],
        message: "This command needs either a source or a content",
        help: 'Write { "source": "./commands/name.md" }.',
      };
    else if (typeof source === "string" && !isWellFormed("commands", source))
      yield { path: [...base, name, "source"], ...pathFault("commands", source) };
  }
}

/** What would only lose one server or one hook in a file of its own fails the whole manifest here. */
function checkInlineParts(found: PackageFindings, declaration: Declared): void {
  const { manifest } = declaration;
  const inline = (key: string): [Record<string, unknown>, KeyPath][] =>
    itemsOf(declaration, key).flatMap(({ value, path }) => (isMap(value) ? [[value, path]] : []));
  // An entry forgives no fault in its hooks, and a list of them is not read at all.
  const isStrict = isEntry(declaration);
  for (const [events, path] of isStrict && !isMap(declaration.data.hooks) ? [] : inline("hooks"))
    found.add(
      manifest,
      "hooks",
      INSTALL_REFUSED,
      ...readHooks(events, path).faults.filter(({ breaksGuard }) => isStrict || breaksGuard),
    );
  for (const [servers, path] of inline("mcpServers")) {
    for (const [name, server] of Object.entries(servers))
      found.add(manifest, "server", INSTALL_REFUSED, ...serverFault(server, [...path, name]));
  }
  for (const [servers, path] of inline("lspServers")) {
    for (const [name, server] of Object.entries(servers)) {
      const missing = ["command", "extensionToLanguage"].filter((key) => !(isMap(server) && key in server));
      if (missing.length === 0) continue;
      const message = `This language server has no ${listOf(missing, "or")}`;
      found.add(manifest, "manifest", INSTALL_REFUSED, {
        path: [...path, name],
        isAtKey: true,
        message,
        help: "Give it both a command and extensionToLanguage.",
      });
    }
  }
}
