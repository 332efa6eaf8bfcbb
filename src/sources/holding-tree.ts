import { FileTooLargeError, TEXT_FILE_LIMIT, type Tree } from "./tree.ts";

const MOST_BYTES_HELD = 64 * 1024 * 1024;

/** Each belongs to one path, and never changes. */
const heldBytes = new WeakSet<Buffer>();

/** For a run that goes over the same files several times. It reads each file once, until `room` bytes are used up. */
export function holdingTree(base: Tree, room = MOST_BYTES_HELD): Tree {
  const files = new Map<string, Buffer>();
  return {
    ...base,
    read(file, limit = TEXT_FILE_LIMIT) {
      const held = files.get(file);
      if (held && held.length > limit) throw new FileTooLargeError(limit);
      if (held) return held;
      const bytes = Buffer.from(base.read(file, limit, true));
      if (bytes.length > room) return bytes;
      room -= bytes.length;
      files.set(file, bytes);
      heldBytes.add(bytes);
      return bytes;
    },
  };
}

/** Remembers a result for the bytes that a holding tree keeps, and works it out each time for any others. */
export function oncePerHeldFile<Value>(
  compute: (path: string, bytes: Buffer) => Value,
): (path: string, bytes: Buffer) => Value {
  const known = new WeakMap<Buffer, Value>();
  return (path, bytes) =>
    heldBytes.has(bytes) ? known.getOrInsertComputed(bytes, () => compute(path, bytes)) : compute(path, bytes);
}
