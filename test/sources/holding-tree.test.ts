import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { bundleOf, ChangedFileError, contentsOf } from "../../src/bundle/bundle.ts";
import { pack } from "../../src/publish/pack/pack.ts";
import { textFileOf } from "../../src/skill/text-file.ts";
import { diskTree } from "../../src/sources/disk-tree.ts";
import { holdingTree } from "../../src/sources/holding-tree.ts";
import { FileTooLargeError } from "../../src/sources/tree.ts";
import { skill } from "../publish/support.ts";
import { scratch } from "../support.ts";

test("a held file keeps its bytes and its parse, and a later limit still applies", () => {
  const cwd = scratch({ a: "first", b: "other" });
  const [a, b] = [join(cwd, "a"), join(cwd, "b")];
  const tree = holdingTree(diskTree(), 5);
  const file = textFileOf(a, tree.read(a, undefined, true));
  expect(String(tree.read(b, undefined, true))).toBe("other");
  for (const path of [a, b]) writeFileSync(path, "edited");
  expect([a, b].map((path) => String(tree.read(path)))).toEqual(["first", "edited"]);
  expect(textFileOf(a, tree.read(a))).toBe(file);
  expect(() => tree.read(a, 4)).toThrow(FileTooLargeError);
});

test("a file that did not fit, and changes after it was listed, does not ship", () => {
  const cwd = scratch({ "SKILL.md": skill("alpha"), "notes.txt": "first" });
  const tree = holdingTree(diskTree(), 0);
  const bundle = bundleOf(tree, () => undefined, cwd);
  writeFileSync(join(cwd, "notes.txt"), "later");
  expect(() => contentsOf(tree, bundle)).toThrow(ChangedFileError);
});

test("pack ships the bytes that it checked, although the file is edited right after it was read", async () => {
  const cwd = scratch({ "alpha/SKILL.md": skill("alpha"), "alpha/notes.txt": "checked text" });
  const disk = diskTree();
  const read = (file, ...rest) => {
    const bytes = disk.read(file, ...rest);
    if (file.endsWith("notes.txt")) writeFileSync(file, "unseen text!");
    return bytes;
  };
  const { skills } = await pack({ cwd, out: "site", tree: { ...disk, read } });
  expect(String(gunzipSync(readFileSync(join(cwd, "site", skills[0].archive))))).toContain("checked text");
});
