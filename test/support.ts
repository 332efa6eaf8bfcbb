import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { lint } from "../src/lint/lint.ts";
import { memoryTree } from "../src/sources/memory-tree.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.cjs");

/** For a process that runs our TypeScript sources, so that Node strips each file's types only once. */
export const COMPILE_CACHE = { NODE_COMPILE_CACHE: join(ROOT, "node_modules/.cache/compiled-sources") };

export const fixture = (path) => join(ROOT, "test/fixtures", path);
export const fixtureRows = (path) =>
  readFileSync(fixture(path), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A temporary folder that holds these files: each a text, bytes, `{content, executable}` or `{link}`. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "skillwright-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, file] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof file === "string" || file instanceof Uint8Array) writeFileSync(path, file);
    else if ("link" in file) symlinkSync(file.link, path);
    else {
      writeFileSync(path, file.content);
      chmodSync(path, file.executable ? 0o755 : 0o644);
    }
  }
}

/** Runs the built CLI. `json` parses its stdout. */
export function skillwright(args, { env, ...options } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...process.env, ...env },
    ...options,
  });
  return {
    status,
    stdout,
    stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** Options that put these files in a repository in memory. */
export function inMemory(files) {
  const entries = Object.entries(files).map(([path, file]) => [
    `/repo/${path}`,
    file instanceof Uint8Array ? { content: file } : file,
  ]);
  return { cwd: "/repo", tree: memoryTree(entries) };
}

export const lintFiles = (files, options = {}) => lint({ ...inMemory(files), ...options });

/** Each finding as "severity rule file:line". */
export const brief = ({ findings }) =>
  findings.map(({ severity, rule, file, line }) => `${severity} ${rule} ${file}:${line}`);

/** Runs git with a fixed identity and none of the machine's settings. */
export function git(cwd, ...args) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync(
    "git",
    ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "maintenance.auto=false", ...args],
    {
      cwd,
      env,
      encoding: "utf8",
      stdio: "pipe",
    },
  ).trim();
}

export function commitAll(cwd) {
  git(cwd, "add", "-A");
  git(cwd, "commit", "-m", "Change");
}

/** A scratch git repository with these files committed on main. */
export function repository(files) {
  const cwd = scratch(files);
  git(cwd, "init", "-b", "main");
  commitAll(cwd);
  return cwd;
}

/** Assembled here, so that the repository holds nothing shaped like a token. */
export const FAKE_TOKEN = ["ghp", "u7Kq2Zr9Xm4Lw8Tn3Yb6Vc1Hd5Jf0Gs2PaEo"].join("_");

/** Runs the built CLI in the background. `waitFor` gives what it has printed since the last wait, once that matches. */
export function startSkillwright(args, options) {
  const child = spawn(process.execPath, [CLI, ...args], options);
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (data) => {
      output += data;
    });
  return {
    child,
    async waitFor(pattern) {
      await vi.waitFor(() => expect(output).toMatch(pattern), { timeout: 20_000, interval: 10 });
      const seen = output;
      output = "";
      return seen;
    },
  };
}

/** The URL of a server on a free loopback port, until the test ends. */
export async function listening(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Where each recorded host was given its skills. */
export const ROOTS = {
  "claude-code": ".claude/skills",
  codex: ".agents/skills",
  gemini: ".gemini/skills",
  copilot: ".github/skills",
  opencode: ".opencode/skills",
  nimlet: ".nimlet/skills",
  bravebot: ".bravebot/skills",
  spec: "skills",
};
