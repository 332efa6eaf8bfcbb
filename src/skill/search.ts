/**
 * A sticky pattern, tried only where one of its anchors stands. Looking for a rare character is ten times faster than
 * running a pattern over all of a text, and a lookbehind can reach what comes before it.
 */
export interface Search {
  anchors: readonly string[];
  pattern: RegExp;
}

export const search = (anchors: readonly string[], pattern: RegExp): Search => ({ anchors, pattern });

/** The matches from an offset on, in order. */
export function matchesOf({ anchors, pattern }: Search, text: string, from = 0): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (const anchor of anchors) {
    for (let index = text.indexOf(anchor, from); index >= 0; ) {
      pattern.lastIndex = index;
      const match = pattern.exec(text);
      if (match) matches.push(match);
      index = text.indexOf(anchor, index + (match?.[0].length || 1));
    }
  }
  return anchors.length > 1 && matches.length > 1 ? matches.sort((a, b) => a.index - b.index) : matches;
}
