import { quote } from "../../skill/secrets.ts";
import { sharedFile } from "../../skill/shared-files.ts";
import type { KeyPath } from "../../skill/yaml-locate.ts";
import type { Folder } from "../../sources/folders.ts";
import { lookUp } from "../../sources/look-up.ts";
import { nearest } from "../../support/nearest.ts";
import { isWithin, joinPath, nameOf, parentOf } from "../../support/paths.ts";
import { textsIn } from "./fields.ts";
import type { Complaint } from "./manifest-checks.ts";
import type { PackageFindings } from "./package-findings.ts";
import { type Loss, nothingLost, partLost } from "./packages.ts";
import type { Declared, PluginLoading } from "./plugin-loading.ts";

// The files that a hook's or a server's command line relies on.

export const SHELL_WORD = /(?:"[^"]*"|'[^']*'|[^\s;&|()<>"'])+|[;&|(\n]+/g;
const HERE_DOCUMENT = /<<-?\s*["']?(\w+)["']?[^]*?(?:^\s*\1\b|$(?![^]))/gm;
const INTERPRETER = /^((ba|z|da)?sh|node|bun|deno|tsx|python[\d.]*|ruby|perl|php|pwsh|source|\.)$/;
const LAUNCHER = /^(npx|bunx)$/;
const SCRIPT = /\.([cm]?[jt]s|py|(ba|z)?sh|rb|pl|php|ps1)$/;
const BATCH_FILE = /\.(cmd|bat)$/i;
const BUILT_LATER = /(^|\/)(node_modules|\.?venv)\//;
const BUILD_FOLDER = /\/(dist|build|out)\//;
const FROM_VARIABLE = /^\$(?:\{(\w*PLUGIN_ROOT|extensionPath)\}|(\w*PLUGIN_ROOT))([/\\].*)$/s;
/** A shell takes the default only where the host has not set the variable. */
const DEFAULT_OF_ROOT = /(?<=\$\{\w*PLUGIN_ROOT):?-(?:[^{}]|\{[^{}]*\})*(?=\})/;
const ROOT_VARIABLE = /\$\{?((?:CLAUDE_|CODEX_|COPILOT_|CURSOR_)?PLUGIN_ROOT|extensionPath)\b(:?-)?/g;

/** How a command line reaches its plugin's files on one host. */
export interface CommandDialect {
  /** The variables that stand for the plugin's folder, the usual one first. */
  variables: readonly string[];
  /** The folder in which it starts, from the plugin's. Absent for the user's project, and `$` where it is unknown. */
  cwd?: string;
  /** What to write where there is no variable. */
  advice?: string;
  /** It takes a release's archive before the repository, and that may hold what a build adds. */
  installsFromReleases?: boolean;
}

interface Word {
  text: string;
  /** Where it stands, and all that stands there. */
  path: KeyPath;
  source: string;
  role: "program" | "script" | "other";
}

export interface Flaw extends Complaint {
  loss: Loss;
}

export const withSlashes = (path: string): string => path.replace(/\$\{(\/|pathSeparator)\}/g, "/");

export const failureOf = (kind: "hook" | "server"): string =>
  kind === "hook" ? "the hook fails" : "the server fails to start";

/** A command that looks for its file first, or goes elsewhere, knows more than can be seen here. */
export const isGuarded = (command: string): boolean => /(^|[\s;(])(\[\[?|test|cd|pushd) /.test(command);

/** The command and each of its arguments, with where it stands. */
export const commandValues = (config: Record<string, unknown>, base: KeyPath, key = "command"): [string, KeyPath][] => [
  [String(config[key]), [...base, key]],
  ...textsIn(config.args).map((text, index): [string, KeyPath] => [text, [...base, "args", index]]),
];

/** Reports what is wrong, and returns why the command cannot work, if it cannot. */
export function checkCommandFiles(
  plugin: PluginLoading,
  { manifest, base, data }: Declared,
  kind: "hook" | "server",
  dialect: CommandDialect,
  key = "command",
): string | undefined {
  const isShell = kind === "hook";
  const values = commandValues(isShell ? { [key]: data[key] } : data, base, key);
  for (const [text, path] of values) {
    const used = [...text.matchAll(ROOT_VARIABLE)];
    if (!used[0] || used.some(([, name = "", fallback]) => fallback || dialect.variables.includes(name))) continue;
    const message = `The variable ${used[0][1]} is not set when this command runs`;
    const help = dialect.advice ?? `The plugin's folder is \${${dialect.variables[0]}}.`;
    const isOwn = manifest === plugin.declared?.manifest;
    plugin.add(manifest, "path", isOwn ? partLost(failureOf(kind)) : plugin.foreignLoss(failureOf(kind)), {
      path,
      message,
      help,
    });
    return message;
  }
  const fails = partLost(failureOf(kind));
  let failure: string | undefined;
  for (const word of wordsOf(values, isShell)) {
    const flaw = word.role === "other" ? undefined : fileFlaw(plugin, word, isShell, fails, dialect);
    if (!flaw || (isShell && isGuarded(word.source))) continue;
    const { loss, ...fault } = flaw;
    plugin.add(manifest, "path", loss, { ...fault, path: word.path });
    if (loss === fails) failure ??= fault.message;
  }
  return failure;
}

export function wordsOf(values: [string, KeyPath][], isShell: boolean): Word[] {
  const words: Word[] = [];
  let next: Word["role"] = "program";
  for (const [source, path] of values) {
    for (const written of isShell ? (source.replace(HERE_DOCUMENT, "").match(SHELL_WORD) ?? []) : [source]) {
      const text = isShell ? written.replace(/["']/g, "").replace(DEFAULT_OF_ROOT, "") : written;
      if (isShell && /^[;&|(\n]/.test(written)) next = "program";
      else if (next === "program" && /^\w+=/.test(text)) continue;
      else {
        const isScript: boolean = next === "script" && (SCRIPT.test(text) || FROM_VARIABLE.test(text));
        const isLaunched = LAUNCHER.test(words.findLast((word) => !word.text.startsWith("-"))?.text ?? "");
        words.push({ text, path, source, role: next === "program" ? next : isScript ? "script" : "other" });
        const awaitsScript: boolean =
          next === "program" || isLaunched
            ? INTERPRETER.test(nameOf(text))
            : next === "script" && /^(-[^ce]*|run)$/.test(text) && !/^--(cwd|dir)/.test(text);
        next = awaitsScript ? "script" : "other";
      }
    }
  }
  return words;
}

export function fileFlaw(
  plugin: PackageFindings,
  { text, source, role }: Word,
  isShell: boolean,
  fails: Loss,
  { variables, cwd, advice, installsFromReleases }: CommandDialect,
): Flaw | undefined {
  const { folder } = plugin;
  const [, braced, bare, rest] = FROM_VARIABLE.exec(withSlashes(text)) ?? [];
  const isPath = !text.startsWith("/") && (role !== "program" || text.includes("/"));
  const fromRoot = variables.includes(braced ?? bare ?? "") ? rest : undefined;
  const inPlugin =
    fromRoot ?? (isPath && cwd !== undefined ? withSlashes(`/${cwd}/${text}`).replace(/\/(\.?\/)+/g, "/") : undefined);
  const relative = inPlugin ?? text;
  if (/[$*?{`~\\]/.test(relative) || BUILT_LATER.test(relative)) return undefined;
  const path = joinPath(folder.path, relative);
  const kind = isWithin(folder.path, path) ? lookUp(folder, path) : undefined;
  const dependsOn = [path];
  if (inPlugin === undefined) {
    if (kind !== "file" || !isPath) return undefined;
    const meant = `\${${variables[0]}}/${text.replace(/^\.\//, "")}`;
    return {
      loss: fails,
      message: `${quote(text)} is relative to the user's project, not to the plugin`,
      help: advice ?? `Write "${meant}".`,
      replacement: advice || isShell || source !== text ? undefined : meant,
      dependsOn,
    };
  }
  if (!isWithin(folder.path, path))
    return {
      loss: nothingLost(),
      message: `${quote(text)} is outside the plugin, and an install from git copies only the plugin's folder`,
      help: "Move the file into the plugin.",
    };
  if (!kind && installsFromReleases && (BUILD_FOLDER.test(inPlugin) || !SCRIPT.test(path))) {
    plugin.unchecked.push({ kind: "programs that a release has to add", file: path });
    return undefined;
  }
  if (!kind) {
    const near = nearest(nameOf(path), folder.tree.list(parentOf(path))?.keys() ?? []);
    return {
      loss: fails,
      message: `The plugin has no file ${quote(inPlugin.slice(1))}`,
      help: near ? `Did you mean ${near}?` : "Add the file, or correct the path.",
      dependsOn,
    };
  }
  if (kind !== "file") return undefined;
  if (SCRIPT.test(path) || BATCH_FILE.test(path) || startsLikeScript(folder, path)) plugin.addScript(path);
  // Only Windows runs such a program, and it has no execute bit.
  if (/\.exe$/i.test(path)) return undefined;
  if (role !== "program" || folder.tree.stat(path)?.executable !== false) return undefined;
  return {
    loss: fails,
    message: `${quote(inPlugin.slice(1))} is not executable`,
    help: "Run chmod +x on the file and commit the change, or start the command with its interpreter.",
    dependsOn,
  };
}

/** A file with no telling ending may as well be a compiled program. */
function startsLikeScript(folder: Folder, path: string): boolean {
  const file = sharedFile(folder, path);
  return typeof file !== "string" && file.raw.startsWith("#!");
}
