import { projectAround } from "../../../project/homes.ts";
import { fenceAt } from "../../../skill/markdown.ts";
import { search } from "../../../skill/search.ts";
import { quote } from "../../../skill/secrets.ts";
import { fromRaw, rangeOf } from "../../../skill/text-file.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { joinPath } from "../../../support/paths.ts";
import { SHELL_LANGUAGES } from "../../analysis/prose.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { DEMO_FILE, demo } from "../examples.ts";

const SHELL_FORM = search(
  ["$"],
  /\$(?:(CLAUDE_(?:SKILL_DIR|PROJECT_DIR|PLUGIN_ROOT))(?="?(\/[\w./-]*\w))|\{(CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)):?[-+?])/y,
);

const running = (folder: string) => ({
  "skillwright.yaml": "hosts: [claude-code]\n",
  [DEMO_FILE]: demo({ body: `Run \`sh ${folder}/sort.sh\`.` }),
  "skills/demo/sort.sh": "sort notes.txt\n",
});

export default defineRule({
  id: "unfilled-variable",
  severity: "warning",
  hosts: ["claude-code"],
  summary: "The skill's, project's or plugin's folder is written as a shell variable, which is empty",
  why: "Claude Code replaces exactly `${CLAUDE_SKILL_DIR}`, `${CLAUDE_PROJECT_DIR}` and `${CLAUDE_PLUGIN_ROOT}` in the text. If the braces are missing or a default is added, the variable is passed on to the model's shell, where it is not set.",
  evidence: "Recorded on Claude Code. Reported in bjcoombs/ai-native-toolkit#329.",
  bad: running("$CLAUDE_SKILL_DIR"),
  good: running("${CLAUDE_SKILL_DIR}"),
  check(skill, report) {
    const { file, folder } = skill;
    for (const match of file.search(SHELL_FORM, file.envelope.bodyStart)) {
      const [, bare, path = "", withDefault = ""] = match;
      const name = bare ?? withDefault;
      // The text sets it, or tries the form that works too.
      if (file.raw.includes(`${name}=`) || (!bare && file.raw.includes(`\${${name}}`))) continue;
      // It looks for the plugin by itself when the variable is empty.
      if (name === "CLAUDE_PLUGIN_ROOT" && file.raw.includes(".claude/plugins/cache")) continue;
      const base = folderFor(name, skill);
      if (!base) continue;
      const language = fenceAt(file, match.index)?.language;
      const isUsed = bare
        ? !/^(json|ya?ml)$/.test(language ?? "") && lookUp(folder, joinPath(base, path.slice(1)))
        : SHELL_LANGUAGES.test(language ?? "");
      if (!isUsed) continue;
      const form = bare ? quote(fromRaw(match[0])) : `${name} with a default`;
      report({
        at: rangeOf(match),
        message: `Claude Code does not fill in ${form}, and the shell has no such variable`,
        help: `Write exactly \${${name}}, throughout the file.`,
      });
      return;
    }
  },
});

/** Hooks do get the project's variable, so a text about them may well show it. */
function folderFor(variable: string, { directory, home, file }: Subject): string | undefined {
  if (variable === "CLAUDE_SKILL_DIR") return directory;
  if (variable === "CLAUDE_PLUGIN_ROOT") return home.directory;
  return home.kind === "root" && !/\bhooks?\b/i.test(file.raw) ? projectAround(home) : undefined;
}
