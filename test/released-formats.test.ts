import { cpSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { fixture, scratch, skillwright } from "./support.ts";

test.each(readdirSync(fixture("released")))("what release %s stored still opens whole", (release) => {
  const cwd = scratch();
  cpSync(fixture(`released/${release}`), cwd, { recursive: true });
  const run = (command) => skillwright([...command.split(" "), "--format", "json"], { cwd }).json;

  expect(run("lint").findings).toMatchObject([
    { rule: "name-mismatch", severity: "error", hosts: ["claude-code", "codex"] },
    { rule: "missing-file", severity: "warning" },
  ]);
  expect(run("lint --baseline baseline.json")).toMatchObject({
    findings: [],
    summary: { baseline: { accepted: 2, stale: [] } },
  });
  expect(run("manifest skills --out skills-manifest.json --check")).toMatchObject({ ok: true, differences: [] });
  expect(run("overlay verify").overlays).toMatchObject([{ server: "mail", status: "ok" }]);
  expect(run("overlay install").overlays).toMatchObject([{ server: "mail", status: "unchanged" }]);
});
