import { readFileSync } from "node:fs";
import { digestOf } from "../../bundle/digest.ts";
import { diskTree } from "../../sources/disk-tree.ts";

const LARGEST_COMPARED = 32 * 1024 * 1024;

/** Gives a function that names the earlier log which a file is an exact copy of. Only logs that share an id are read. */
export function copyFinder(): (id: string, file: string) => string | undefined {
  const tree = diskTree();
  /** The first file of each id, until a second one has it compared. */
  const waiting = new Map<string, string | undefined>();
  const byContent = new Map<string, string>();

  function originalOf(id: string, file: string): string | undefined {
    // A pipe has no size, and must not be read twice.
    const size = tree.stat(file)?.size;
    if (!size || size > LARGEST_COMPARED) return undefined;
    const content = `${id} ${digestOf(readFileSync(file))}`;
    const original = byContent.get(content);
    if (!original) byContent.set(content, file);
    return original;
  }

  return (id, file) => {
    const isFirst = !waiting.has(id);
    const first = waiting.get(id);
    waiting.set(id, isFirst ? file : undefined);
    if (first) originalOf(id, first);
    return isFirst ? undefined : originalOf(id, file);
  };
}
