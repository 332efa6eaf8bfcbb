import { expect, test } from "vitest";
import { HOST_IDS } from "../../src/hosts/registry.ts";
import { DEMO_FILE, demo } from "../../src/lint/examples.ts";
import { lintFiles } from "../support.ts";

const aliases = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");

test.each([
  ["aliases that multiply", `a0: &a0 [x]\n${aliases}\nmodel: *a12`, "invalid-yaml"],
  ["an alias to itself", "model: &a [*a]", "invalid-yaml"],
  ["deep nesting", `model: ${"[".repeat(20_000)}`, "invalid-yaml"],
  ["frontmatter over 64 KiB", `license: ${"x".repeat(70_000)}`, "file-too-large"],
])("%s is refused", (_, keys, rule) => {
  expect(lintFiles({ [DEMO_FILE]: demo({ keys }) }, { hosts: HOST_IDS }).findings).toContainEqual(
    expect.objectContaining({ rule, severity: "error" }),
  );
});

test("a file gets at most 200 findings of a rule, and the last says so", () => {
  const { findings } = lintFiles({ [DEMO_FILE]: demo({ body: "[a](gone.md)\n".repeat(300) }) });
  expect(findings).toHaveLength(200);
  expect(findings.at(-1).message).toContain("no more of these are listed");
});

test("a tree deeper than 64 folders is reported and not entered", () => {
  const { findings, summary } = lintFiles({ [DEMO_FILE]: demo(), [`${"a/".repeat(70)}SKILL.md`]: demo({ name: "a" }) });
  expect([summary.skills, findings.map(({ rule }) => rule)]).toEqual([1, ["unreadable-file"]]);
});

test("of a huge frontmatter's many fixes, only the first few are tried", () => {
  const keys = Array.from({ length: 60 }, (_, index) => `  key${index}: a: ${"b".repeat(1000)}`).join("\n");
  const { summary } = lintFiles({ [DEMO_FILE]: demo({ keys: `metadata:\n${keys}` }) });
  expect([summary.errors, summary.fixable]).toEqual([60, 3]);
});

test("each of many skills gets its own findings, whatever its targets and the size of its files", () => {
  const folders = Array.from({ length: 600 }, (_, index) => `${index % 7 ? "" : ".claude/"}skills/s${index}`);
  const files = folders.flatMap((folder, index) => [
    [`${folder}/SKILL.md`, demo({ name: index % 2 ? `s${index}` : `other-${index}` })],
    [`${folder}/notes.md`, `${"Words.\n".repeat(index % 50 ? 0 : 20_000)}[More](gone-${index}.md)\n`],
  ]);
  const { findings } = lintFiles(Object.fromEntries(files));
  const placesOf = (id) => findings.filter(({ rule }) => rule === id).map(({ skill, file }) => `${skill} ${file}`);
  expect(placesOf("missing-file")).toEqual(folders.map((folder) => `${folder}/SKILL.md ${folder}/notes.md`).sort());
  expect(placesOf("name-mismatch")).toEqual(
    folders.flatMap((folder, index) => (index % 2 ? [] : `${folder}/SKILL.md ${folder}/SKILL.md`)).sort(),
  );
});
