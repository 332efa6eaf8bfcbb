import { defineRule } from "../../engine/rule.ts";
import { DEMO_FILE, demo } from "../examples.ts";
import { command, plugin } from "./examples.ts";
import { packageFaults } from "./package-faults.ts";

export default defineRule({
  id: "duplicate-part",
  severity: "error",
  summary: "Two parts of a plugin have the same name, or two MCP servers have the same command",
  why: "The host keeps one of the two and gives no warning. If a command and a skill have the same name, Claude Code keeps the command. An identical copy of a skill is not reported, and two folders with the same skills are reported once.",
  evidence: "Recorded on Claude Code.",
  bad: plugin({ "commands/demo.md": command(), [DEMO_FILE]: demo() }),
  good: plugin({ "commands/tidy.md": command(), [DEMO_FILE]: demo() }),
  checkProject: packageFaults("duplicate-part"),
});
