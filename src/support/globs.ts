import { globLibrary, linearPatternLibrary } from "./libraries.ts";

/** With more, a path that nearly matches can keep JavaScript's pattern engine backtracking for minutes. */
const MOST_STARS_TRIED_DIRECTLY = 4;
// In picomatch's output: "not . or ..", and "not the end".
const LOOKAHEADS = /\(\?!(?:\(\?:\^\|\\\/\))?\\\.\{1,2\}\(\?:\\\/\|\$\)\)|\(\?=\.\)/g;

/** Tests relative paths against a glob. */
export function globMatcher(glob: string): (path: string) => boolean {
  const pattern = globLibrary().makeRe(glob, { dot: true });
  const stars = glob.match(/\*+/g)?.length ?? 0;
  const mayMatch = stars > MOST_STARS_TRIED_DIRECTLY ? linearScreen(pattern) : undefined;
  return (path) => path === glob || (mayMatch?.(path) !== false && pattern.test(path));
}

/** RE2 never backtracks, but has no lookahead. Without those, it takes all that the pattern does and little else. */
function linearScreen({ source }: RegExp): ((path: string) => boolean) | undefined {
  const { RE2JS } = linearPatternLibrary();
  // The pattern counts UTF-16 units, and RE2 whole characters.
  const inUnits = (text: string): string => text.replace(/[\uD800-\uDFFF]/g, "\uFFFD");
  try {
    const screen = RE2JS.compile(inUnits(source.replace(LOOKAHEADS, "")), RE2JS.DOTALL);
    return (path) => screen.test(inUnits(path));
  } catch {
    // A negated group, `!(…)`, is a lookahead too.
    return undefined;
  }
}
