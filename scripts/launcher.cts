#!/usr/bin/env node
// Starts the bundle with the bytecode that the build stored for it. Node's own compile cache is filled only on a
// user's first run, and CI seldom has a second.
const { existsSync, readFileSync, writeFileSync } = require("node:fs") as typeof import("node:fs");
const { dirname, join } = require("node:path") as typeof import("node:path");
const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
const { Script } = require("node:vm") as typeof import("node:vm");
const { crc32 } = require("node:zlib") as typeof import("node:zlib");

const NODE_MAJOR = 26;
const CHECKSUM_BYTES = 4;
const running = Number.parseInt(process.versions.node, 10);
/** The commands that need other V8 flags than `lint`. Bytecode fits only the flags that it was made under. */
const TUNINGS = new Map([
  ["simulate", ".logs"],
  ["ledger", ".logs"],
  ["catalog", ".catalog"],
  // Any flag makes V8 reject Node's own bytecode, and these short runs load much of Node.
  ["overlay", ".untuned"],
]);
const tuning = TUNINGS.get(process.argv[2] ?? "") ?? "";

if (running < NODE_MAJOR) {
  console.error(`error: skillwright needs Node.js ${NODE_MAJOR} or later, and this is ${process.versions.node}.`);
  process.exit(2);
}

// V8 complains of a flag that it has dropped, so a later version is left alone until it has been measured.
if (running === NODE_MAJOR && tuning !== ".untuned") {
  // Each pattern is compiled once and not twice.
  setFlagsFromString("--no-regexp-tier-up");
  // Logs run the same code over and over, so optimizing it early pays.
  if (tuning === ".logs") setFlagsFromString("--invocation-count-for-maglev=200 --invocation-count-for-turbofan=4000");
  else {
    // Other runs mostly end before optimized code would repay its compilation, and fresh memory costs them more than
    // collecting does. That changes if a run proves to be long.
    setFlagsFromString(
      "--invocation-count-for-maglev=4000 --invocation-count-for-turbofan=30000 --max-inlined-bytecode-size=60 --semi-space-growth-factor=1",
    );
    // A catalog keeps every skill to the end, so collecting often frees little.
    if (tuning === ".catalog") setFlagsFromString("--semi-space-growth-factor=2");
    process.once("skillwright:long-run", () =>
      setFlagsFromString(
        "--invocation-count-for-maglev=400 --invocation-count-for-turbofan=3000 --semi-space-growth-factor=2",
      ),
    );
  }
}

/** V8 checks only the length of the source, and nothing of the bytecode, so a stored file opens with a sum of both. */
function checksumOf(source: Buffer, bytecode: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytecode, crc32(source)));
  return checksum;
}

function storedBytecode(file: string, source: Buffer): Buffer | undefined {
  if (!existsSync(file)) return undefined;
  const stored = readFileSync(file);
  const bytecode = stored.subarray(CHECKSUM_BYTES);
  return checksumOf(source, bytecode).equals(stored.subarray(0, CHECKSUM_BYTES)) ? bytecode : undefined;
}

const modules = new Map<string, { exports: unknown }>();

function load(file: string): unknown {
  const known = modules.get(file);
  if (known) return known.exports;
  const source = readFileSync(file);
  const bytecodeFile = `${file}${tuning}.bytecode`;
  const script = new Script(`(function(exports,require,module,__filename,__dirname){${source}\n})`, {
    filename: file,
    cachedData: storedBytecode(bytecodeFile, source),
  });
  if (process.env.SKILLWRIGHT_STORE_BYTECODE && !existsSync(bytecodeFile)) {
    process.setMaxListeners(0).on("exit", () => {
      const bytecode = script.createCachedData();
      writeFileSync(bytecodeFile, Buffer.concat([checksumOf(source, bytecode), bytecode]));
    });
  }
  const loaded = { exports: {} };
  modules.set(file, loaded);
  const requireFrom = (id: string): unknown => (id.startsWith(".") ? load(join(dirname(file), id)) : require(id));
  script.runInThisContext()(loaded.exports, requireFrom, loaded, file, dirname(file));
  return loaded.exports;
}

load(join(__dirname, "cli/main.cjs"));
