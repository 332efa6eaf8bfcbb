import fc from "fast-check";
import { expect, test } from "vitest";
import { search, searchWithWords } from "../../src/skill/search.ts";

const WORDS = ["abc", "acb", "bca", "cab-"];
const PATTERN = /(?:abc|acb|bca|cab-|_)\w{0,3}/y;
const places = (matches) => matches.map(({ index, 0: text }) => `${index} ${text}`);
const byWords = searchWithWords(["_"], WORDS, PATTERN);
const byAnchors = search(["_", ...WORDS], PATTERN);

test("words are found wherever anchors would be", () => {
  // U+0161 has the low byte of "a".
  const texts = fc.string({ unit: fc.constantFrom(..."abc-_ \u0161\xE2"), maxLength: 60, size: "max" });
  fc.assert(
    fc.property(texts, fc.nat(4), (text, from) => {
      expect(places(byWords(text, from))).toEqual(places(byAnchors(text, from)));
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([-4, -3, -2, -1, 0, 1])("a word is found %i characters from the end of a chunk", (shift) => {
  const index = 64 * 1024 + shift;
  expect(places(byWords(`${" ".repeat(index)}abc`))).toEqual([`${index} abc`]);
});
