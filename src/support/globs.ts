import { globLibrary, linearPatternLibrary } from "./libraries.ts";

// On a path that nearly matches, each further star multiplies the work of JavaScript's pattern engine.

// In picomatch's output: a star, then text of a fixed length, before another star.
const STAR_AND_TEXT = /\[\^\/\]\*\?((?:[^\\()[\]{}|*+?^$./]|\\[^/\w]|\[\^\/\](?!\*))+)(?=\[\^\/\]\*\?)/g;
// Also there: "not . or ..", and "not the end".
const LOOKAHEADS = /\(\?!(?:\(\?:\^\|\\\/\))?\\\.\{\d,\d\}\(\?:\\\/\|\$\)\)|\(\?=\.\)/g;
const MOST_STARS_UNSCREENED = 4;

/** Tests relative paths against a glob. */
export function globMatcher(glob: string): (path: string) => boolean {
  const { source } = globLibrary().makeRe(glob, { dot: true });
  // Between two stars, the text's first occurrence will always do.
  const pattern = new RegExp(source.replace(STAR_AND_TEXT, "(?:(?!$1)[^/])*$1"));
  const stars = glob.match(/\*+/g)?.length ?? 0;
  const mayMatch = stars > MOST_STARS_UNSCREENED ? linearScreen(source) : undefined;
  return (path) => path === glob || (mayMatch?.(path) !== false && pattern.test(path));
}

/** RE2 never backtracks, but has no lookahead. Without those, it takes all that the pattern does and little else. */
function linearScreen(source: string): ((path: string) => boolean) | undefined {
  const { RE2JS } = linearPatternLibrary();
  // The pattern counts UTF-16 units and RE2 whole characters, so each half of a pair is made a character.
  const inUnits = (text: string): string =>
    text.replace(/[\uD800-\uDFFF]/g, (half) => String.fromCodePoint(0x100000 + half.charCodeAt(0)));
  // RE2 allows no backslash before a character beyond ASCII.
  const plain = source.replace(LOOKAHEADS, "").replace(/\\([^\0-~])/g, "$1");
  try {
    const screen = RE2JS.compile(inUnits(plain), RE2JS.DOTALL);
    return (path) => screen.test(inUnits(path));
  } catch {
    // A negated group, `!(…)`, is a lookahead too.
    return undefined;
  }
}
