import { spawnSync } from "node:child_process";
import { cpSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEMO_FILE, demo } from "../../src/lint/rules/examples.ts";
import { ROOT, scratch, skillwright } from "../support.ts";

const SPY = `
const v8 = require("node:v8"), vm = require("node:vm"), { setFlagsFromString } = v8;
const seen = { flags: [], accepted: [] };
v8.setFlagsFromString = (flags) => (seen.flags.push(flags), setFlagsFromString(flags));
vm.Script = class extends vm.Script {
  constructor(code, options) {
    super(code, options);
    if (/core-/.test(options.filename)) seen.accepted.push(this.cachedDataRejected === false);
  }
};
process.on("exit", () => console.error(JSON.stringify(seen)));`;

/** Lints some skills, and tells what the launcher asked of V8. A complaint from V8 would spoil the JSON. */
function spiedLint(amount) {
  const files = Array.from({ length: amount }, (_, index) => [
    `skills/s${index}/SKILL.md`,
    demo({ name: `s${index}`, body: index === amount - 1 ? "Read [this](gone.md)." : "Go." }),
  ]);
  const cwd = scratch({ ...Object.fromEntries(files), "spy.cjs": SPY });
  const { json, stderr } = skillwright(["lint", "--format", "json"], {
    cwd,
    env: { NODE_OPTIONS: "--require ./spy.cjs" },
  });
  expect(json).toMatchObject({ summary: { skills: amount }, findings: [{ rule: "missing-file" }] });
  return JSON.parse(stderr);
}

test("V8 is tuned for a short run on this version of Node.js, and takes the stored bytecode", () => {
  const { flags, accepted } = spiedLint(1);
  expect(flags.join(" ")).toContain("--invocation-count-for-maglev=4000 ");
  expect(flags.join(" ")).not.toContain("--invocation-count-for-maglev=400 ");
  expect(accepted).toEqual([true]);
});

test("catalog lets the young heap grow, and takes its own stored bytecode", () => {
  const cwd = scratch({ [DEMO_FILE]: demo(), "spy.cjs": SPY });
  const env = { NODE_OPTIONS: "--require ./spy.cjs" };
  const { flags, accepted } = JSON.parse(skillwright(["catalog", "skills", "--host", "codex"], { cwd, env }).stderr);
  expect(flags.at(-1)).toBe("--semi-space-growth-factor=2");
  expect(accepted).toEqual([true]);
});

test("the tuning is reversed in a long run, and a library that loads afterwards still works", () => {
  expect(spiedLint(3001).flags.at(-1)).toContain("--invocation-count-for-maglev=400 ");
});

/** Lints with a copy of the build, in which `change` has rewritten the files that match. */
function lintAfter(pattern, change) {
  const cwd = scratch({ [DEMO_FILE]: demo() });
  cpSync(join(ROOT, "dist"), join(cwd, "dist"), { recursive: true });
  const files = globSync(join(cwd, "dist/cli", pattern));
  expect(files).not.toEqual([]);
  for (const file of files) writeFileSync(file, change(readFileSync(file)));
  return spawnSync(process.execPath, ["dist/cli.cjs", "lint", "skills"], { cwd, encoding: "utf8" });
}

test("after an edit that keeps a bundle's length, the new code runs", () => {
  const { stdout } = lintAfter("core-*.cjs", (code) => String(code).replace("the default hosts", "the DEFAULT hosts"));
  expect(stdout).toContain("the DEFAULT hosts");
});

test.each([
  ["overwritten", (bytes) => bytes.fill(0xa5, 200)],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["empty", () => ""],
])("bytecode that is %s is passed over", (_, damage) => {
  expect(lintAfter("*.bytecode", damage)).toMatchObject({ status: 0, stdout: expect.stringContaining("no findings") });
});

test("the sources run with no build", () => {
  const { status, stdout } = spawnSync(process.execPath, ["src/cli/main.ts", "lint", "examples"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: skillwright(["lint", "examples"], { cwd: ROOT }).stdout });
});
