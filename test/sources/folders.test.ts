import { expect, test } from "vitest";
import { Folders } from "../../src/sources/folders.ts";
import { lookUp } from "../../src/sources/look-up.ts";
import { memoryTree } from "../../src/sources/memory-tree.ts";
import { joinPath } from "../../src/support/paths.ts";

const folders = new Folders(
  memoryTree([
    ["/srv/repo/.git/HEAD", ""],
    ["/srv/repo/a/Notes.md", ""],
    ["/srv/repo/a/link", { link: "../b" }],
    ["/srv/repo/b/guide.md", ""],
  ]),
);

test("a folder is one object, however it is reached", () => {
  expect(folders.at("/srv/repo").child("a")).toBe(folders.at("/srv/repo/a"));
});

test.each([
  ["/srv/repo/a", ["/srv/repo/a", "/srv/repo"]],
  ["/srv/other", ["/srv/other", "/srv", "/"]],
  ["C:/work/a", ["C:/work/a", "C:/work", "C:/"]],
  ["//server/share/a", ["//server/share/a", "//server/share/"]],
])("the ancestors of %s end at a repository's top or the root", (path, expected) => {
  expect(folders.at(path).ancestors.map((folder) => folder.path)).toEqual(expected);
});

test.each([
  ["/a/b", "../c/./d.md", "/a/c/d.md"],
  ["/a/b", "../../../c/", "/c"],
  ["C:/a/b", "../../", "C:/"],
  ["//server/share/a", "../b c.md", "//server/share/b c.md"],
])("%s and %s join as %s", (directory, path, joined) => {
  expect(joinPath(directory, path)).toBe(joined);
});

test.each([
  ["/srv/repo/a/Notes.md", "file"],
  ["/srv/repo/a/notes.md", undefined],
  ["/srv/repo/a/Notes.md/more", undefined],
  ["/srv/repo/a/link", "directory"],
  ["/srv/repo/a/link/guide.md", "file"],
  ["/srv/repo/b/guide.md", "file"],
  ["/srv/repo/B/guide.md", undefined],
  ["/", "directory"],
])("%s is looked up as %s", (path, kind) => {
  expect(lookUp(folders.at("/srv/repo/a"), path)).toBe(kind);
});
