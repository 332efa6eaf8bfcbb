import { hash } from "node:crypto";
import type { Project } from "../../../project/discover.ts";
import { ownFolder, type Route } from "../../../project/skill.ts";
import { readSkill } from "../../../skill/read-skill.ts";
import { maskSecrets, withoutSecretsOf } from "../../../skill/secrets.ts";
import { compareText } from "../../../support/collections.ts";
import { relativePath } from "../../../support/paths.ts";
import { reachFinder } from "./reach.ts";
import { foldersAround, type RunKind, type Runnable, runsOfPackages, runsOfPrompt } from "./runs.ts";

/** Something that runs or is granted without being asked for, as reports give it. */
export interface ListedRun {
  kind: RunKind;
  /** A hook's event, or a server's name. */
  name?: string;
  file: string;
  line: number;
  /** With any secret starred out. */
  command: string;
  /** The bundled scripts that it runs, and those that they run or import. */
  scripts: { file: string; digest?: string; unread?: string }[];
}

/** All that a project's selected skills and its packages run or grant, in the order of their places. */
export function listRuns(project: Project): ListedRun[] {
  const { tree, folders, cwd } = project;
  const ofSkills = project.skills.flatMap((skill) => {
    const { home } = skill.routes[0] as Route;
    const folder = ownFolder(folders, skill);
    if (!skill.selected) return [];
    const file = readSkill(tree, skill.path);
    return typeof file === "string" ? [] : runsOfPrompt(file, foldersAround(folder.path, home));
  });
  const reachOf = reachFinder(folders);
  const listed = (run: Runnable): ListedRun => {
    const { file, at } = run.locate();
    const isRead = typeof file !== "string";
    return {
      kind: run.kind,
      ...(run.name !== undefined && { name: maskSecrets(run.name) }),
      file: relativePath(cwd, run.path),
      line: isRead && at ? file.position(at.start).line : 1,
      command: maskSecrets(isRead ? withoutSecretsOf(file, run.command) : run.command),
      scripts: (run.kind === "tool-grant" ? [] : reachOf(run).scripts).map(({ path, file, unread }) => ({
        file: relativePath(cwd, path),
        ...(file && { digest: `sha256:${hash("sha256", file.bytes)}` }),
        ...(unread && { unread }),
      })),
    };
  };
  const all = [...ofSkills, ...runsOfPackages(project)].map(listed);
  // Several hosts may read one declaration.
  const once = new Map(all.map((run) => [JSON.stringify([run.kind, run.name, run.file, run.line, run.command]), run]));
  return [...once.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
}

export interface RunChange extends Omit<ListedRun, "scripts"> {
  change: "added" | "removed" | "changed";
  /** For "changed": the command is the same, and these of its scripts are not. */
  scripts?: string[];
}

/** `renamed` gives the path that a file from `before` has now. */
export function runChanges(
  before: readonly ListedRun[],
  after: readonly ListedRun[],
  renamed = (file: string): string => file,
): RunChange[] {
  const keyOf = ({ kind, name, command }: ListedRun, file: string): string =>
    JSON.stringify([kind, name, command, file]);
  const left = Map.groupBy(before, (run) => keyOf(run, renamed(run.file)));
  const changes = after.flatMap((run): RunChange[] => {
    const { scripts, ...rest } = run;
    const old = left.get(keyOf(run, run.file))?.shift();
    if (!old) return [{ change: "added", ...rest }];
    const digests = new Map(old.scripts.map(({ file, digest }) => [renamed(file), digest]));
    const changed = scripts.filter(({ file, digest }) => digests.get(file) !== digest).map(({ file }) => file);
    return changed.length > 0 ? [{ change: "changed", ...rest, scripts: changed }] : [];
  });
  const removed = [...left.values()].flat().map(({ scripts, ...rest }): RunChange => ({ change: "removed", ...rest }));
  return [...removed, ...changes];
}
