import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type BuildOptions, build, type ChunkingContext, type OutputOptions, type Plugin } from "rolldown";
import manifest from "../package.json" with { type: "json" };
import { OVERLAY_HOOKS } from "../src/hosts/registry.ts";
import { programText } from "../src/overlay/hooks/program-text.ts";
import { billOfMaterials, bundledPackages, licenceNotices } from "./bundled-packages.ts";
import { storeBytecode } from "./store-bytecode.ts";

const root = dirname(import.meta.dirname);
const require = createRequire(import.meta.url);
const dist = join(root, "dist");

// What src/support/libraries.ts loads on first use gets a file of its own, so that other runs do not even read it.
const LIBRARY_LOADER = /support[\\/]libraries\.ts$/;
const lazyLibraries: Record<string, string> = {};
const splitLazyLibraries: Plugin = {
  name: "split-lazy-libraries",
  // The bundler follows only the `require` of CommonJS.
  transform: { filter: { id: LIBRARY_LOADER }, handler: (code) => code.replace(/^const require = .*/m, "") },
  resolveId(source, importer = "") {
    if (source.startsWith("node:") || !LIBRARY_LOADER.test(importer)) return null;
    const name = source.replace(/.*\//, "");
    lazyLibraries[name] = require.resolve(source);
    return { id: `../lazy/${name}.cjs`, external: "absolute" };
  },
};

// The hooks that `overlay install` writes into a project are bundled here, so that users need no bundler.
const hookPrograms = await Promise.all(OVERLAY_HOOKS.map(async (hook) => [hook.host, await programText(hook)]));
const embedHookPrograms: Plugin = {
  name: "embed-hook-programs",
  load: {
    filter: { id: /hooks[\\/]program-text\.ts$/ },
    handler: () =>
      `export const programText = async ({ host }) => (${JSON.stringify(Object.fromEntries(hookPrograms))})[host];`,
  },
};

/** Puts all that `lint` needs in one file, which loads much faster than the thirty that would come of sharing. */
function lintChunk(): (id: string, context: ChunkingContext) => string | null {
  const reached = (entry: string, context: ChunkingContext): Set<string> => {
    const found = new Set([join(root, entry)]);
    for (const id of found) for (const next of context.getModuleInfo(id)?.importedIds ?? []) found.add(next);
    return found;
  };
  let start: Set<string>;
  let lint: Set<string>;
  return (id, context) => {
    start ??= reached("src/cli/main.ts", context);
    lint ??= reached("src/cli/commands/lint/index.ts", context);
    return start.has(id) ? (/cli[\\/]main\.ts$/.test(id) ? null : "start") : lint.has(id) ? "core" : null;
  };
}

const shared: BuildOptions = { cwd: root, platform: "node", logLevel: "warn", makeAbsoluteExternalsRelative: false };
const keepNames = { function: true, class: false };
// CommonJS, because Node's ES module loader would add to every start.
const commonJs: OutputOptions = {
  format: "cjs",
  dynamicImportInCjs: false,
  strict: true,
  // Names are kept for stack traces and profiles.
  minify: { compress: { keepNames }, mangle: { keepNames }, codegen: { asciiOnly: true } },
  entryFileNames: "[name].cjs",
  chunkFileNames: "[name]-[hash].cjs",
};

const threads = {
  "archive-worker": "src/bundle/archive-worker.ts",
  "read-ahead-worker": "src/replay/logs/read-ahead-worker.ts",
};

rmSync(dist, { recursive: true, force: true });
// The compiler works on another core meanwhile.
const compiler = join(dirname(require.resolve("typescript/package.json")), "bin/tsc");
const declarations = once(
  spawn(process.execPath, [compiler, "--project", "scripts/tsconfig.declarations.json"], {
    cwd: root,
    stdio: ["ignore", 2, 2],
  }),
  "exit",
);
const cli = await build({
  ...shared,
  input: { main: "src/cli/main.ts" },
  plugins: [splitLazyLibraries, embedHookPrograms],
  // The default entry of jsonc-parser hides its imports from a bundler.
  resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
  preserveEntrySignatures: false,
  output: {
    ...commonJs,
    dir: join(dist, "cli"),
    codeSplitting: { groups: [{ debugName: "lint", name: lintChunk(), includeDependenciesRecursively: false }] },
  },
});
const [lazy] = await Promise.all([
  build({ ...shared, input: lazyLibraries, output: { ...commonJs, dir: join(dist, "lazy") } }),
  build({ ...shared, input: threads, output: { ...commonJs, dir: join(dist, "cli") } }),
  build({ ...shared, input: "scripts/launcher.cts", output: { format: "cjs", file: join(dist, "cli.cjs") } }),
  build({
    ...shared,
    input: { index: "src/index.ts", ...threads },
    plugins: [embedHookPrograms],
    // The library imports its dependencies, so that its users' own audits and updates reach them.
    external: (id) => Object.keys(manifest.dependencies).some((name) => id === name || id.startsWith(`${name}/`)),
    output: { dir: join(dist, "library"), format: "esm" },
  }),
]);

const packages = bundledPackages(
  [...cli.output, ...lazy.output].flatMap((chunk) => (chunk.type === "chunk" ? chunk.moduleIds : [])),
);
writeFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), licenceNotices(packages));
writeFileSync(join(dist, "sbom.cdx.json"), billOfMaterials(manifest, packages));

chmodSync(join(dist, "cli.cjs"), 0o755);
storeBytecode(join(dist, "cli.cjs"), root);

const [status] = await declarations;
if (status !== 0) throw new Error("The type declarations could not be written.");
