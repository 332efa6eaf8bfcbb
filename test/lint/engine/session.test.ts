import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LintSession } from "../../../src/lint/engine/session.ts";
import { lint } from "../../../src/lint/lint.ts";
import { demo } from "../../../src/lint/rules/examples.ts";
import { brief, scratch, startSkillwright, writeFiles } from "../../support.ts";

test("after each change, a session gives what a fresh run gives", () => {
  const cwd = scratch({
    "skills/a/SKILL.md": demo({ name: "a", body: "Read [n](notes.md) [b](../b/SKILL.md) [d](../../doc.md)" }),
    "skills/b/SKILL.md": demo({ name: "b" }),
  });
  const session = new LintSession();
  const seen = new Set([brief(session.lint({ cwd })).join()]);
  const steps = [
    ["skills/a/notes.md", "# Notes"],
    ["skills/a/notes.md", "/Users/mkraft/x"],
    ["doc.md", "x"],
    ["skills/b/SKILL.md", demo({ name: "a" })],
    ["skillwright.yaml", "rules: {home-path: error}"],
    ["skills/b", undefined],
    [".gitignore", "notes.md"],
    ["doc.md", undefined],
  ];
  for (const [path, text] of steps) {
    if (text === undefined) rmSync(join(cwd, path), { recursive: true });
    else writeFiles(cwd, { [path]: text });
    session.changedOnDisk(join(cwd, path));
    const fresh = brief(lint({ cwd }));
    expect(brief(session.lint({ cwd }))).toEqual(fresh);
    seen.add(fresh.join());
  }
  expect(seen.size).toBe(steps.length + 1);
});

test("--watch follows a link out of the folder named", async () => {
  const cwd = scratch({ "lib/a/SKILL.md": demo({ name: "a" }), ".claude/skills/a": { link: "../../lib/a" } });
  const watch = startSkillwright(["lint", "--watch", ".claude/skills"], { cwd });
  await watch.waitFor(/Watching/);
  writeFiles(cwd, { "lib/a/SKILL.md": demo({ name: "a", description: "a: b" }) });
  await watch.waitFor(/invalid-yaml/);
});

test("a file that no run has read is no change", () => {
  const cwd = scratch({ "skills/a/SKILL.md": demo({ name: "a" }), "log.txt": "" });
  const session = new LintSession();
  session.lint({ cwd });
  expect(["log.txt", "skills/a/SKILL.md"].map((path) => session.changedOnDisk(join(cwd, path)))).toEqual([false, true]);
});

test("what goes on beside a project is no change", () => {
  const outer = scratch({ "repo/.git/HEAD": "", "repo/a/SKILL.md": demo({ name: "a" }), "loose/b/SKILL.md": demo() });
  const [inRepository, loose] = ["repo", "loose"].map((name) => {
    const session = new LintSession();
    session.lint({ cwd: join(outer, name) });
    return session;
  });
  writeFiles(outer, { "other/x": "" });
  expect(inRepository.changedOnDisk(join(outer, "other"))).toBe(false);
  expect(["other", "loose", "loose/b/x"].map((path) => loose.isRemote(join(outer, path)))).toEqual([
    true,
    false,
    false,
  ]);
});

test("--watch reports an edit, a new skill and a mistake in the settings, and goes on", async () => {
  const cwd = scratch({ "skills/a/SKILL.md": demo({ name: "a" }) });
  const watch = startSkillwright(["lint", "--watch"], { cwd });
  await watch.waitFor(/1 skill: no findings/);
  writeFiles(cwd, { "skills/a/SKILL.md": demo({ name: "a", description: "a: b" }) });
  await watch.waitFor(/invalid-yaml/);
  writeFiles(cwd, { "skills/new/b/SKILL.md": demo({ name: "b" }) });
  await watch.waitFor(/2 skills: 1 error/);
  writeFiles(cwd, { "skillwright.yaml": "rulez: {}" });
  await watch.waitFor(/Did you mean rules/);
  writeFiles(cwd, { "skillwright.yaml": "rules: {invalid-yaml: off}" });
  await watch.waitFor(/2 skills: no findings/);
});
