import { defineRule } from "../../engine/rule.ts";
import { plugin } from "./examples.ts";
import { packageFaults } from "./package-faults.ts";

export default defineRule({
  id: "unknown-manifest-key",
  severity: "warning",
  summary: "A manifest has a key that its host does not read",
  why: "The host silently ignores a misspelled key, so it does not load the files that the key names. A key that is no misspelling is reported once for each file.",
  evidence: "Recorded on Claude Code.",
  bad: plugin(undefined, { skils: "./skills" }),
  good: plugin(undefined, { skills: "./skills" }),
  checkProject: packageFaults("unknown-key"),
});
