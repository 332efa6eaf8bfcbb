import { type Range, TextFile } from "../../../skill/text-file.ts";
import type { Folders } from "../../../sources/folders.ts";
import type { Tree } from "../../../sources/tree.ts";
import { memoize, memoizeWeakly, unique } from "../../../support/collections.ts";
import { errorText } from "../../../support/errors.ts";
import { isWithin, joinPath, parentOf } from "../../../support/paths.ts";
import { type Trace, traceOf } from "./command-trace.ts";
import type { Runnable } from "./runs.ts";

/** What a command line leads to within its skill or plugin. */
export interface Reach {
  /** The line itself runs a download. */
  runsDownload: boolean;
  /** The scripts that it runs, and those that they run or import. */
  scripts: Script[];
}

export interface Script {
  path: string;
  file?: TextFile;
  /** Why its commands could not be read. */
  unread?: string;
  /** The lines that run a download. */
  downloadsRun: Range[];
}

const ENDINGS = ["", ".py", ".js", ".cjs", ".mjs", ".ts", "/index.js", "/__init__.py"];
const MOST_STEPS = 16;
const OTHER_LANGUAGE = /\.([cm]?[jt]s|py|rb|pl|php)$/i;

type Finder = (run: Pick<Runnable, "command" | "folders">) => Reach;

/** Gives a function that follows a command line into its scripts. Within one run, each script is read once. */
export const reachFinder: (files: Folders) => Finder = memoizeWeakly(({ tree }: Folders): Finder => {
  const scriptAt = memoize((path: string) => readScript(tree, path));
  const isFile = memoize((path: string) => tree.stat(path)?.kind === "file");
  return ({ command, folders }) => {
    const scripts = new Map<string, Script>();
    const own = traceOf(command);
    const queue: [Trace, readonly string[]][] = [[own, folders]];
    const isOwnFile = (path: string): boolean => folders.some((folder) => isWithin(folder, path)) && isFile(path);
    for (const [{ scripts: written, imports }, bases] of queue) {
      const found = [
        ...unique(written).map((path) => tailsOf(path).flatMap((tail) => bases.map((base) => joinPath(base, tail)))),
        ...unique(imports).map((path) => ENDINGS.map((ending) => joinPath(bases[0] ?? "/", path + ending))),
      ].flatMap((candidates) => candidates.find(isOwnFile) ?? []);
      for (const path of found) {
        if (scripts.has(path)) continue;
        const { script, trace } = scriptAt(path);
        scripts.set(path, script);
        if (trace) queue.push([trace, [parentOf(path), ...folders]]);
      }
    }
    return { runsDownload: own.downloadsRun.length > 0, scripts: [...scripts.values()] };
  };
});

/** A path starts from a variable or from where it will be installed, so each tail of it may be the part in the source. */
function tailsOf(path: string): string[] {
  const steps = path.split(/[/\\]/).slice(-MOST_STEPS);
  const first = steps.findLastIndex((step) => /^$|[$%~]/.test(step)) + 1;
  return steps.slice(first).map((_, index) => steps.slice(first + index).join("/"));
}

function readScript(tree: Tree, path: string): { script: Script; trace?: Trace } {
  let file: TextFile;
  try {
    file = new TextFile(path, tree.read(path));
  } catch (error) {
    return { script: { path, unread: errorText(error), downloadsRun: [] } };
  }
  const interpreter = /^#!.*/.exec(file.raw)?.[0];
  if (file.isBinary && !interpreter)
    return { script: { path, file, unread: "it is not UTF-8 text", downloadsRun: [] } };
  const isShell = interpreter ? /sh\b/.test(interpreter) : !OTHER_LANGUAGE.test(path);
  const trace = traceOf(file.hasBom ? `   ${file.raw.slice(3)}` : file.raw, isShell);
  const downloadsRun = [...new Set(trace.downloadsRun)].map((start) => ({ start, end: file.lineAt(start).end }));
  return { script: { path, file, downloadsRun }, trace };
}
