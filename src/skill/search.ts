import { sieveFor } from "./sieve.ts";

/** The matches of a pattern in a text, from an offset on, in order. */
export type Search = (text: string, from?: number) => RegExpExecArray[];

const byPlace = (a: RegExpExecArray, b: RegExpExecArray): number => a.index - b.index;

/**
 * Tries a sticky pattern only where one of its anchors stands. Looking for a rare character is ten times faster than
 * running a pattern over all of a text, and a lookbehind can reach what comes before it.
 */
export function search(anchors: readonly string[], pattern: RegExp): Search {
  return (text, from = 0) => {
    const matches: RegExpExecArray[] = [];
    for (const anchor of anchors) {
      for (let index = text.indexOf(anchor, from); index >= 0; ) {
        pattern.lastIndex = index;
        const match = pattern.exec(text);
        if (match) matches.push(match);
        index = text.indexOf(anchor, index + (match?.[0].length || 1));
      }
    }
    return anchors.length > 1 && matches.length > 1 ? matches.sort(byPlace) : matches;
  };
}

/** As `search`, with words for further anchors. They may be many, and start with common letters. */
export function searchWithWords(anchors: readonly string[], words: readonly string[], pattern: RegExp): Search {
  const atAnchors = search(anchors, pattern);
  const sieve = sieveFor(words);
  const anyWord = new RegExp(words.map((word) => word.replace(/\W/g, "\\$&")).join("|"), "y");
  return (text, from = 0) => {
    const matches = atAnchors(text, from);
    // As at an anchor, a long match is not searched again for the word that it starts with.
    const ends: Record<string, number> = {};
    for (const index of sieve(text)) {
      anyWord.lastIndex = index;
      const word = anyWord.exec(text)?.[0];
      if (!word || index < (ends[word] ?? from)) continue;
      pattern.lastIndex = index;
      const match = pattern.exec(text);
      if (!match) continue;
      matches.push(match);
      ends[word] = index + match[0].length;
    }
    return matches.length > 1 ? matches.sort(byPlace) : matches;
  };
}
