import { packageTargets } from "../../../project/packages.ts";
import { search } from "../../../skill/search.ts";
import { rangeOf } from "../../../skill/text-file.ts";
import { parentOf } from "../../../support/paths.ts";
import { packageTexts } from "../../analysis/package-texts.ts";
import { runsStarting } from "../../analysis/runs/runs.ts";
import { defineRule, type Example, type Rule } from "../../engine/rule.ts";
import { plugin } from "./examples.ts";

const OUTPUT = search(["hookSpecificOutput"], /(?<!^\s*(?:#|\/\/|\*).*)hookSpecificOutput(?=\\?["']?\s*:\s*\{)/my);

const printing = (fields: string): Example =>
  plugin({
    "hooks/hooks.json":
      '{ "hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "sh \\"${CLAUDE_PLUGIN_ROOT}/hooks/start.sh\\"" }] }] } }\n',
    "hooks/start.sh": `echo '{"hookSpecificOutput": {${fields}}}'\n`,
  });

const rule: Rule = defineRule({
  id: "invalid-hook-output",
  severity: "warning",
  hosts: ["claude-code"],
  summary: "A hook's script prints `hookSpecificOutput` without `hookEventName`",
  why: "Claude Code rejects the whole output, so the hook's context or decision is lost. The rule reads the script that a plugin's hook starts, and reports it only if the script never mentions `hookEventName`.",
  evidence: "Claude Code's documentation of hooks. Reported in swt-labs/vibe-better-with-claude-code-vbw#24.",
  bad: printing('"additionalContext": "Be brief."'),
  good: printing('"hookEventName": "SessionStart", "additionalContext": "Be brief."'),
  checkProject(project, report) {
    for (const file of packageTexts(project)) {
      const [output] = file.search(OUTPUT);
      if (!output || /hook_?event_?name/i.test(file.raw)) continue;
      if (!packageTargets(project, project.homeOf(parentOf(file.path))).some((id) => rule.hosts?.includes(id)))
        continue;
      if (!runsStarting(project, file.path).some(({ kind }) => kind === "hook")) continue;
      report({
        file,
        at: rangeOf(output),
        message: "This output has no hookEventName, so Claude Code rejects it",
        help: 'Add "hookEventName" inside hookSpecificOutput, with the name of the event.',
        hosts: rule.hosts,
      });
    }
  },
});

export default rule;
