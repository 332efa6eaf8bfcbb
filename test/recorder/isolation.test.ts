import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claudeCode } from "../../recorder/hosts/claude-code.ts";
import { isolationFault } from "../../recorder/sandbox/isolation.ts";
import { Scene } from "../../recorder/sandbox/scene.ts";
import { COMPILE_CACHE } from "../support.ts";

const inside = { namespace: "net:[2]", outerNamespace: "net:[1]", interfaces: ["lo"] };

test("only a namespace of its own, with loopback alone, counts as isolated", () => {
  expect(isolationFault(inside)).toBeUndefined();
  expect(isolationFault({ ...inside, interfaces: ["lo", "eth0"] })).toMatch("eth0");
  expect(isolationFault({ ...inside, outerNamespace: undefined })).toMatch("namespace");
  expect(isolationFault({ ...inside, outerNamespace: inside.namespace })).toMatch("namespace");
});

test.runIf(process.platform === "linux")("no scene opens outside the isolation", async () => {
  const host = { driver: claudeCode, version: "0", folder: "/nowhere" };
  await expect(Scene.open(host)).rejects.toThrow("Refusing to run a host");
});

test.each([
  [["record", "--chek"], "Unknown flag --chek"],
  [["record", "check"], 'Unexpected argument "check"'],
  [["record", "--host", "claude"], 'Unknown host "claude"'],
  [["record", "--suite", "all"], 'Unknown suite "all"'],
  [["diff", "--count", "many"], "--count takes a whole number"],
  [["look", "no-such-folder"], "is not a folder"],
  [["vary-plugins", "--count", "1", "--host", "opencode"], "installs no plugins"],
])("refuses %j before it installs anything", (args, message) => {
  const main = join(import.meta.dirname, "../../recorder/main.ts");
  // With no PATH there is no npm and no unshare, should a refusal ever go missing.
  const { status, stderr } = spawnSync(process.execPath, [main, ...args], {
    encoding: "utf8",
    env: { PATH: "/nowhere", XDG_CACHE_HOME: "/dev/null", ...COMPILE_CACHE },
  });
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
