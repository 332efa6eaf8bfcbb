import { posix, relative, resolve, sep } from "node:path";

// Inside the program a path is absolute and uses "/", on every system.

const slashed = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

export function absolutePath(path: string, from = "."): string {
  return slashed(resolve(from, path));
}

export function relativePath(from: string, path: string): string {
  return path.startsWith(`${from}/`) ? path.slice(from.length + 1) : slashed(relative(from, path)) || ".";
}

/** A path as messages and reports give it: relative to the working directory. */
export function shownPath(path: string): string {
  return relativePath(absolutePath("."), path);
}

/** The root is its own parent. */
export function parentOf(path: string): string {
  const cut = path.lastIndexOf("/");
  return path.slice(0, cut === path.indexOf("/") ? cut + 1 : cut);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function childOf(directory: string, name: string): string {
  return directory.endsWith("/") ? directory + name : `${directory}/${name}`;
}

export function joinPath(directory: string, path: string): string {
  const plain = /^(?:\.\/)?(\w[\w-]*(?:[./]\w[\w-]*)*)$/.exec(path)?.[1];
  if (plain) return childOf(directory, plain);
  return posix.join(directory, path).replace(/(?<=.)\/$/, "");
}

/** Whether `path` is `directory` or lies below it. */
export function isWithin(directory: string, path: string): boolean {
  return (
    path.startsWith(directory) &&
    (path.length === directory.length || path[directory.length] === "/" || directory.endsWith("/"))
  );
}
