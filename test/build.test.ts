import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { COMPILE_CACHE, ROOT, scratch } from "./support.ts";

test("the bill of materials has every dependency, at the version that was bundled", () => {
  const { bomFormat, components } = JSON.parse(readFileSync(join(ROOT, "dist/sbom.cdx.json"), "utf8"));
  expect(bomFormat).toBe("CycloneDX");
  for (const folder of Object.keys(manifest.dependencies)) {
    const { name, version } = JSON.parse(readFileSync(join(ROOT, "node_modules", folder, "package.json"), "utf8"));
    expect(components).toContainEqual(expect.objectContaining({ name, version }));
  }
});

test("the library holds no copy of a dependency", () => {
  const files = globSync(join(ROOT, "dist/library/*.js"));
  expect(files).not.toEqual([]);
  for (const file of files) expect(readFileSync(file, "utf8")).not.toContain("#region node_modules");
});

test.each([
  ['if (host === "codex") skip();', "singles out a host"],
  ['if (skill.isFor("claude-code")) skip();', "singles out a host"],
  ['const isOne = ["gemini", "spec"].includes(host);', "singles out a host"],
  ["const isOne = host === claudeCode.id;", "singles out a host"],
  ['import { a } from "../cli/main.ts";', "points up"],
  ['import type { B } from "./b.ts";', "lint/a.ts > lint/b.ts > lint/a.ts|lint/b.ts > lint/a.ts > lint/b.ts"],
  ['export const rule = { hosts: ["codex"] };', "^$"],
])("the layer check on %s", (source, complaint) => {
  const root = scratch({
    "src/lint/a.ts": source,
    "src/lint/b.ts": 'import { a } from "./a.ts";',
    "src/hosts/c.ts": 'id === "codex"',
  });
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, "scripts/check-layers.ts"), root], {
    encoding: "utf8",
    env: { ...process.env, ...COMPILE_CACHE },
  });
  expect(stderr).toMatch(new RegExp(complaint));
  expect(status).toBe(complaint === "^$" ? 0 : 1);
});
