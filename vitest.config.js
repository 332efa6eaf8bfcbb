import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/fixtures/**"],
    testTimeout: 60_000,
    isolate: false,
    // The default leaves one core idle, which is half of a CI machine.
    maxWorkers: "100%",
    // A worker runs most code too briefly to repay the top tier of V8's compiler.
    execArgv: ["--no-turbofan"],
    // No test leaves the machine, and each of the thousands of processes would parse these certificates.
    env: { NODE_EXTRA_CA_CERTS: "" },
  },
});
