import { mkdirSync, rmdirSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** Makes a folder and any above it. Gives a function that takes away those of them that are still empty. */
export function makeFolder(path: string): () => void {
  const innermost = resolve(path);
  const outermost = mkdirSync(innermost, { recursive: true });
  return () => {
    if (outermost === undefined) return;
    try {
      for (let folder = innermost; folder.length >= outermost.length; folder = dirname(folder)) rmdirSync(folder);
    } catch {
      // It holds something by now.
    }
  };
}
