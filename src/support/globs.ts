import { globLibrary } from "./libraries.ts";

// In picomatch's output: a star, then text of a fixed length, before another star.
const STAR_AND_TEXT = /\[\^\/\]\*\?((?:[^\\()[\]{}|*+?^$./]|\\[^/\w]|\[\^\/\](?!\*))+)(?=\[\^\/\]\*\?)/g;

/** Tests relative paths against a glob. */
export function globMatcher(glob: string): (path: string) => boolean {
  const { source } = globLibrary().makeRe(glob, { dot: true });
  // Between two stars, the text's first occurrence will always do. Trying the later ones too takes exponential time.
  const pattern = new RegExp(source.replace(STAR_AND_TEXT, "(?:(?!$1)[^/])*$1"));
  return (path) => path === glob || pattern.test(path);
}
