import { manifestAt } from "../../hosts/model/manifest-file.ts";
import { search } from "../../skill/search.ts";
import type { Range, TextFile } from "../../skill/text-file.ts";
import type { Folder } from "../../sources/folders.ts";
import { childOf, isWithin } from "../../support/paths.ts";

const REQUIRE = search(["require("], /(?<=^(?:const|let|var) [^\n=]{1,200}= ?)require(?=\()/my);

/**
 * A top-level `require` in a `.js` file that Node.js loads as an ES module, where there is no such function. Only a
 * `package.json` within `top` counts.
 */
export function requireInModule(file: TextFile, folder: Folder, top: string): Range | undefined {
  const [call] = file.path.endsWith(".js") ? file.search(REQUIRE) : [];
  if (!call || /createRequire|\brequire ?=|^#!.*\b(bun|tsx|deno)\b/.test(file.raw)) return undefined;
  const owner = folder.ancestors.find((above) => isWithin(top, above.path) && above.has("package.json"));
  const isModule = owner && manifestAt(owner, childOf(owner.path, "package.json"))?.data.type === "module";
  return isModule ? { start: call.index, end: call.index + call[0].length } : undefined;
}
