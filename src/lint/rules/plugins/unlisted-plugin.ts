import { defineRule } from "../../engine/rule.ts";
import { json, marketplace } from "./examples.ts";
import { packageFaults } from "./package-faults.ts";

export default defineRule({
  id: "unlisted-plugin",
  severity: "warning",
  summary: "A plugin is next to a marketplace's other plugins, but has no entry",
  why: 'Users can install only the plugins that have an entry in the marketplace. A plugin whose description starts with "Deprecated" is not reported.',
  evidence: "Recorded on Claude Code.",
  bad: { ...marketplace(), "plugins/desk/.claude-plugin/plugin.json": json({ name: "desk" }) },
  good: marketplace(),
  checkProject: packageFaults("unlisted-plugin"),
});
