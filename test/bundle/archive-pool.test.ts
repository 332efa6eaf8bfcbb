import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { ArchivePool } from "../../src/bundle/archive-pool.ts";
import { ARCHIVE_FORMATS, writeArchive } from "../../src/bundle/write-archive.ts";
import { pack } from "../../src/publish/pack/pack.ts";
import { skill } from "../publish/support.ts";
import { scratch, skillwright } from "../support.ts";

const MEBIBYTE = 1024 * 1024;

test.each(ARCHIVE_FORMATS)("threads write the same %s as the main thread", async (format) => {
  const all = Array.from({ length: 5 }, (_, index) => [
    { path: "a.txt", content: Buffer.alloc(MEBIBYTE, `${index} é`), executable: index % 2 === 0 },
    { path: "empty", content: Buffer.alloc(0), executable: false },
  ]);
  const expected = all.map((files) => writeArchive(files, format));
  // A job is read a second time only if the main thread takes it.
  let reads = Number.POSITIVE_INFINITY;
  const jobs = all.map((files) => ({ size: MEBIBYTE, read: () => ++reads && files }));
  for (let wait = 100; reads >= 2 * jobs.length; wait *= 2) {
    reads = 0;
    using pool = new ArchivePool(format, 2);
    for (const job of jobs) pool.offer(job);
    await setTimeout(wait);
    expect(await pool.finish(jobs)).toEqual(expected);
  }
});

test("the pool gives the archives that are asked for, whatever it was offered", async () => {
  const [dropped, offered, late] = ["dropped", "offered", "late"].map((text) => ({
    size: 2 * MEBIBYTE,
    read: () => [{ path: "a.txt", content: Buffer.from(text), executable: false }],
  }));
  using pool = new ArchivePool("zip", 2);
  pool.offer(dropped);
  pool.offer(offered);
  expect(await pool.finish([late, offered])).toEqual([late, offered].map((job) => writeArchive(job.read(), "zip")));
});

test("the built command and library pack large skills as the sources do", async () => {
  const cwd = scratch(
    Object.fromEntries(
      ["alpha", "beta", "gamma"].flatMap((name) => [
        [`skills/${name}/SKILL.md`, skill(name)],
        [`skills/${name}/data.bin`, Buffer.alloc(MEBIBYTE, `\0${name}`)],
      ]),
    ),
  );
  await pack({ cwd, out: "sources" });
  expect(skillwright(["pack", "--out", "command"], { cwd }).status).toBe(0);
  const library = new URL("../../dist/library/index.js", import.meta.url);
  const program = `import { pack } from "${library}"; await pack({ out: "library" });`;
  execFileSync(process.execPath, ["--input-type=module", "--eval", program], { cwd });
  const indexOf = (out) => readFileSync(join(cwd, out, ".well-known/agent-skills/index.json"), "utf8");
  expect([indexOf("command"), indexOf("library")]).toEqual([indexOf("sources"), indexOf("sources")]);
});
