import { readHooks, unsetVariableIn } from "../../../hosts/claude-code/hooks.ts";
import { isMap } from "../../../support/collections.ts";
import { defineRule } from "../../engine/rule.ts";
import { demo } from "../examples.ts";
import { packageFaults } from "../plugins/package-faults.ts";

const hooks = (event: string): string =>
  demo({ keys: `hooks:\n  ${event}:\n    - hooks:\n        - type: command\n          command: npm test` });

export default defineRule({
  id: "invalid-hooks",
  severity: "error",
  hosts: ["claude-code"],
  summary: "A hook is not written in a form that the host accepts",
  why: "`hooks` maps each event to a list of groups, and each group has a `hooks` list of handlers. A hook never runs if its event is misspelled or the inner list is missing. In a plugin, the host drops the hook, and a broken `PreToolUse` hook keeps the whole plugin from loading. In a skill's frontmatter, the same mistakes are warnings. A hook also does not get the variable for a skill's folder.",
  evidence: "Recorded on Claude Code. Reported in anthropics/claude-code#36135.",
  bad: hooks("preToolUse"),
  good: hooks("PreToolUse"),
  check(skill, report) {
    if (!isMap(skill.data.hooks)) return;
    const { hooks, faults } = readHooks(skill.data.hooks, ["hooks"]);
    for (const { path, message, help } of faults)
      report({ at: skill.keyRange(path), message, help, severity: "warning" });
    for (const { handler, path } of hooks) {
      const variable = unsetVariableIn([handler.command, handler.args].flat().join(" "));
      if (!variable) continue;
      report({
        at: skill.rangeWithin([...path, "command"], variable),
        message: `A hook does not get the variable ${variable}, so this command cannot find its file`,
        help: `Start the path from ${skill.home.kind === "package" ? "CLAUDE_PLUGIN_ROOT" : "CLAUDE_PROJECT_DIR"}.`,
      });
    }
  },
  checkProject: packageFaults("hooks"),
});
