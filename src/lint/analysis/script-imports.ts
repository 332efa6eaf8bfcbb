import { search } from "../../skill/search.ts";
import { type Range, rangeOf, type TextFile } from "../../skill/text-file.ts";
import { lookUp } from "../../sources/look-up.ts";
import { lastAtOrBefore, memoizeWeakly } from "../../support/collections.ts";
import { isWithin, joinPath, parentOf } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import { shippedFolder } from "./links.ts";

/** Code that a bundled script loads by a path from its own place. */
export interface ScriptImport extends Range {
  written: string;
  target: string;
}

const MODULE = search(
  ["../"],
  /(?<=^(?!\s*(?:\/\/|\*|import type))[^\n]{0,200}(?:\bfrom|\bimport\(?|\brequire\() *["'])\.\.\/[^"'\n]+/my,
);
const SOURCED = search(
  ["../"],
  /(?<=^[ \t]*(?:source|\.) +"?(?:\$\(dirname [^)\n]+\)|\$\{?\w*(?:DIR|HERE)\}?)"?\/)\.\.\/[\w./-]+/my,
);
const SEARCH_PATH = search(["sys.path."], /sys\.path\.(?:insert\(\d+, *|append\()(.+)\)/y);
const MODULE_ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".json"];

/** What a script loads from outside the folder that is installed with it. */
export function importsFromOutside(file: TextFile, skill: Subject): ScriptImport[] {
  const find = /\.py$/.test(file.path)
    ? searchPaths
    : /\.([cm]?[jt]s|(ba|z)?sh)$/.test(file.path)
      ? relativeImports
      : undefined;
  return (find?.(file) ?? []).filter(({ target }) => {
    if (isWithin(shippedFolder(skill), target)) return false;
    skill.reachesOut = true;
    return isModuleAt(skill, target);
  });
}

export function isModuleAt({ folder }: Subject, target: string): boolean {
  const spellings = [...MODULE_ENDINGS.map((ending) => target + ending), target.replace(/js$/, "ts")];
  return spellings.some((path) => lookUp(folder, path));
}

function relativeImports(file: TextFile): ScriptImport[] {
  return file.search(file.path.endsWith("sh") ? SOURCED : MODULE).map((match) => {
    const written = file.decode(match.index, rangeOf(match).end);
    return { ...rangeOf(match), written, target: joinPath(parentOf(file.path), written) };
  });
}

/** Folders that Python code adds to its search path, by steps from `__file__` on that line or in one variable. */
function searchPaths(file: TextFile): ScriptImport[] {
  return file.search(SEARCH_PATH).flatMap((match) => {
    const expression = (match[1] ?? "").replace(/(?<![\w."'])[A-Za-z_]\w*(?![\w("'])/g, (name) =>
      name === "__file__" ? name : (new RegExp(`^${name} *= *(.*__file__.*)`, "m").exec(file.raw)?.[1] ?? name),
    );
    if (!expression.includes("__file__")) return [];
    const ups = [...expression.matchAll(/\.parents\[(\d)\]|\.parent\b|dirname\(/g)].map(([, index]) =>
      "../".repeat(Number(index ?? 0) + 1),
    );
    const steps = [...expression.matchAll(/["']([\w./-]+)["']/g)].map(([, step]) => step);
    const written = (ups.join("") + steps.join("/")).slice("../".length);
    return { ...rangeOf(match), written, target: joinPath(parentOf(file.path), written) };
  });
}

const tripleQuotesOf = memoizeWeakly((file: TextFile) => file.scan(/"""|'''/g));

/** A Python script that writes other scripts has their text in triple quotes. */
export function isInLongString(file: TextFile, offset: number): boolean {
  const marks = tripleQuotesOf(file);
  return lastAtOrBefore(marks, offset, ({ index }) => index) % 2 === 0;
}
