import { claudeCodeKeys } from "../../../hosts/claude-code/read.ts";
import { toolGrants } from "../../../hosts/claude-code/tools.ts";
import { textsIn } from "../../../hosts/model/fields.ts";
import type { Part } from "../../../hosts/model/packages.ts";
import type { Project } from "../../../project/discover.ts";
import { type Home, projectAround } from "../../../project/homes.ts";
import { partsOf, viewsOf } from "../../../project/package-files.ts";
import { isInScope } from "../../../project/packages.ts";
import type { SkillFile } from "../../../skill/skill-file.ts";
import type { Range, TextFile } from "../../../skill/text-file.ts";
import type { KeyPath } from "../../../skill/yaml-locate.ts";
import { isMap, memoizeWeakly, unique } from "../../../support/collections.ts";
import { parentOf, relativePath } from "../../../support/paths.ts";
import { loadTimeCommands } from "../load-time.ts";

export type RunKind = "hook" | "load-time-command" | "mcp-server" | "tool-grant";

/** Something that a host runs or grants without being asked. */
export interface Runnable {
  kind: RunKind;
  /** A hook's event, or a server's name. */
  name?: string;
  /** A command line or an address. For a grant, the tool. */
  command: string;
  /** The file that declares it. */
  path: string;
  /** The folders in which its scripts may lie. */
  folders: readonly string[];
  /** It may parse the file again, so ask only to show it. */
  locate(): { file: TextFile | string; at?: Range };
}

const DEEPEST = 8;
const SERVER_KEYS = ["mcpServers", "mcp-servers"];

/** A skill's folder, and the plugin or the project around it. */
export function foldersAround(directory: string, home: Home): string[] {
  if (home.kind === "package") return unique([directory, home.directory]);
  return home.kind === "root" ? [directory, projectAround(home)] : [directory];
}

/** The hooks and servers in a frontmatter, whatever their event or shape, since a later host may take more of them. */
export function frontmatterRuns(file: SkillFile, folders: readonly string[]): Runnable[] {
  // A backslash may spell a key in escapes.
  if (!/hooks|mcp|\\/.test(file.head)) return [];
  const keys = { ...file.frontmatter?.data, ...claudeCodeKeys(file) };
  const runs: Runnable[] = [];
  const seen = new Set<object>();
  function visit(kind: RunKind, value: unknown, path: KeyPath): void {
    if (typeof value !== "object" || value === null || path.length > DEEPEST || seen.has(value)) return;
    seen.add(value);
    const key = isMap(value) && ["command", "url", "prompt", "tool"].find((key) => typeof value[key] === "string");
    if (!key || !isMap(value)) {
      for (const [step, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
        visit(kind, inner, [...path, step]);
      return;
    }
    runs.push({
      kind,
      name: path.slice(1).find((step) => typeof step === "string"),
      command:
        key === "prompt" || key === "tool" ? `(${key}) ${value[key]}` : [value[key], ...textsIn(value.args)].join(" "),
      path: file.path,
      folders,
      locate: () => ({ file, at: file.frontmatter?.locate([...path, key])?.value }),
    });
  }
  visit("hook", keys.hooks, ["hooks"]);
  for (const key of SERVER_KEYS) visit("mcp-server", keys[key], [key]);
  return runs;
}

function loadTimeRuns(file: SkillFile, folders: readonly string[]): Runnable[] {
  return loadTimeCommands(file).map((at) => ({
    kind: "load-time-command",
    command: at.command,
    path: file.path,
    folders,
    locate: () => ({ file, at }),
  }));
}

/** All that a skill's or a command's own file runs or grants. */
export function runsOfPrompt(file: SkillFile, folders: readonly string[]): Runnable[] {
  const grants = toolGrants(claudeCodeKeys(file)["allowed-tools"] ?? file.frontmatter?.data["allowed-tools"]).map(
    (command): Runnable => ({
      kind: "tool-grant",
      command,
      path: file.path,
      folders: [],
      locate: () => ({ file, at: file.frontmatter?.locate(["allowed-tools"])?.key }),
    }),
  );
  return [...grants, ...frontmatterRuns(file, folders), ...loadTimeRuns(file, folders)];
}

/**
 * What the project's packages run beside their skills, as the hosts' models load them. Several hosts may give the same
 * one. `ofCommand` says how much to take from a command's file.
 */
export function runsOfPackages(project: Project, ofCommand = runsOfPrompt): Runnable[] {
  return project.packages.flatMap((home) => {
    const folders = [home.directory];
    const runsOf = (part: Part): Runnable[] => {
      const { kind, name, file, text, runs, tools, locate = () => ({ file }) } = part;
      if (text) return (kind === "command" ? ofCommand : frontmatterRuns)(text, folders);
      if (kind === "hook") return [{ kind, name, command: runs ?? "(no command line)", path: file, folders, locate }];
      if (kind !== "server" || !runs) return [];
      return [{ kind: "mcp-server", name: tools?.server ?? name, command: runs, path: file, folders, locate }];
    };
    return viewsOf(project.folders, home, unique([...home.hosts, ...(project.hosts ?? [])]))
      .flatMap(({ loaded }) => partsOf(loaded).flatMap(runsOf))
      .filter(({ path }) => isInScope(project, path));
  });
}

/** The hooks and servers of the project's packages. */
export const hooksAndServersOf = memoizeWeakly((project: Project) => runsOfPackages(project, frontmatterRuns));

/** The hooks and servers whose command line names a file of their package. */
export function runsStarting(project: Project, path: string): Runnable[] {
  const { directory } = project.homeOf(parentOf(path));
  return hooksAndServersOf(project).filter(
    ({ command, folders }) => folders.includes(directory) && command.includes(relativePath(directory, path)),
  );
}
