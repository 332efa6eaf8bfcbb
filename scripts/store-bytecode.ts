import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { EVERYDAY_FILES } from "./everyday-repository.ts";

/** Real runs compile the functions that most runs need, and the launcher stores their bytecode. */
export function storeBytecode(cli: string, root: string): void {
  using scratch = mkdtempDisposableSync(join(tmpdir(), "skillwright-build-"));
  const folder = scratch.path;
  for (const [path, text] of Object.entries(EVERYDAY_FILES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const [site, project] = [join(folder, "site"), join(folder, "project")];
  mkdirSync(project);
  // The first run to load a file settles its bytecode.
  const runs = [
    ["lint", "examples", folder, "--output", `json=${join(folder, "report.json")}`],
    ["inspect", folder],
    ["catalog", folder, "--host", "claude-code,codex,gemini,copilot,opencode"],
    ["manifest", "examples/skills"],
    [
      "overlay",
      "install",
      "memory",
      "--repo",
      "./overlays",
      "--pin",
      "local",
      "--host",
      "claude-code",
      "--dir",
      project,
    ],
    ["pack", "examples/skills", "--out", site],
    ["sync", site, "--dir", join(project, "skills")],
    ["simulate", "--work-dir", "examples/workspace"],
    ["ledger", "examples/workspace"],
    ["simulate", "--test", "examples/workspace/activation.yaml"],
  ];
  const homes = { HOME: folder, USERPROFILE: folder, XDG_CACHE_HOME: folder, XDG_STATE_HOME: folder };
  const env = { ...process.env, ...homes, SKILLWRIGHT_STORE_BYTECODE: "1" };
  for (const args of runs) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], { cwd: root, env });
    // Node also exits with 1 if the bundle cannot load, and then nothing is printed.
    if (status === null || status > 1 || stdout.length === 0) throw new Error(`The built ${args[0]} failed: ${stderr}`);
  }
}
