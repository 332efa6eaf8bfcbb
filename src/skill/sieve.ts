const CHUNK = 64 * 1024;
const chunk = Buffer.from(new ArrayBuffer(CHUNK));
const pairs = new Uint16Array(chunk.buffer);
const quads = new Int32Array(chunk.buffer);

const STARTS_WORD = 1;
const FOLLOWS_START = 2;

/**
 * Gives a function that lists, in order and in one pass, the places where one of some ASCII words may start: every true
 * one, and a few others. Wherever a word of three characters or more stands, one of its first two pairs of characters
 * lies at an even offset, so only those offsets are looked at.
 */
export function sieveFor(words: readonly string[]): (text: string) => number[] {
  const roles = new Uint8Array(2 ** 16);
  const mark = (pair: string, role: number): void => {
    chunk.write(pair, "latin1");
    const code = pairs[0] as number;
    roles[code] = (roles[code] as number) | role;
  };
  for (const word of words) {
    mark(word.slice(0, 2), STARTS_WORD);
    mark(word.slice(1, 3), FOLLOWS_START);
  }
  return (text) => {
    const places: number[] = [];
    for (let offset = 0; offset < text.length; offset += CHUNK) {
      const length = chunk.write(text.slice(offset, offset + CHUNK), "latin1");
      siftChunk(roles, length, offset, places);
    }
    return places;
  };
}

function siftChunk(roles: Uint8Array, length: number, offset: number, places: number[]): void {
  for (let quad = 0; quad * 4 < length; quad++) {
    const twoPairs = quads[quad] as number;
    if (((roles[twoPairs & 0xffff] as number) | (roles[twoPairs >>> 16] as number)) === 0) continue;
    for (let at = quad * 4; at < quad * 4 + 4 && at < length; at += 2) {
      const role = roles[pairs[at >> 1] as number] as number;
      if (role & FOLLOWS_START && offset + at > 0) places.push(offset + at - 1);
      if (role & STARTS_WORD) places.push(offset + at);
    }
  }
}
