import { viewsOf } from "../../../project/package-files.ts";
import { quote } from "../../../skill/secrets.ts";
import { rangeOf } from "../../../skill/text-file.ts";
import { nearest } from "../../../support/nearest.ts";
import { childOf, nameOf } from "../../../support/paths.ts";
import { sentenceAround } from "../../analysis/prose.ts";
import type { Example } from "../../engine/rule.ts";
import { defineRule } from "../../engine/rule.ts";
import { DEMO_FILE, demo } from "../examples.ts";

// A slash in a path, an image's name or a closing tag starts no command.
const REFERENCE =
  /(?<![\w.<-]\/|[<\w-]|<!-- \/?)([a-z][a-z0-9-]+):([a-z][a-z0-9-]*[a-z0-9](?:\.\d+)*)(?![\w:*<{-]|\.\d)/g;

const NO_LONGER =
  /\b(retired|former(ly)?|old|legacy|removed|deprecated|replaces|renamed from|not|never)\b[^,;.]{0,25}$/i;

const plugin = (reference: string): Example => ({
  ".claude-plugin/plugin.json": '{ "name": "kit" }\n',
  [DEMO_FILE]: demo({ body: `Then use the skill ${reference}.` }),
  "skills/tagging/SKILL.md": demo({ name: "tagging" }),
});

export default defineRule({
  id: "missing-skill",
  severity: "warning",
  summary: "The text sends the agent to a skill that its own plugin does not have",
  why: "After a rename, a `plugin:skill` reference is out of date and the call fails. Only references to the skill's own plugin are checked, because any other skill may be installed from somewhere else.",
  evidence: "Claude Code's documentation of plugin skill names.",
  bad: plugin("kit:taging"),
  good: plugin("kit:tagging"),
  reads: ({ home }) => home.kind === "package",
  checkAll(skills, report, { folders }) {
    for (const [home, members] of Map.groupBy(skills, (skill) => skill.home)) {
      const plugins = viewsOf(folders, home).flatMap(({ loaded }) =>
        loaded.plugins.filter(({ isNamespace }) => isNamespace),
      );
      for (const [prefix, same] of Map.groupBy(plugins, ({ name }) => name)) {
        const parts = same.flatMap(({ parts }) => parts.filter(({ name }) => name.startsWith(`${prefix}:`)));
        const known = new Set([
          ...members.flatMap(({ name, directory }) => [name, nameOf(directory)]),
          ...parts.flatMap(({ name, file }) => [name.slice(prefix.length + 1), nameOf(file).replace(/\.\w+$/, "")]),
        ]);
        for (const skill of members) {
          const { file } = skill;
          if (!file.raw.includes(`${prefix}:`)) continue;
          for (const match of file.scan(REFERENCE, file.envelope.bodyStart)) {
            const [whole, owner, name = ""] = match;
            const line = file.lineAt(match.index);
            const isCall =
              file.raw[match.index - 1] === "/" || /skill|subagent_type/i.test(file.raw.slice(line.start, line.end));
            if (owner !== prefix || known.has(name) || !isCall || /^(skill|command|agent|name)(-name)?$/.test(name))
              continue;
            if (NO_LONGER.test(sentenceAround(file, rangeOf(match)).before)) continue;
            const near = nearest(name, known);
            const dependsOn = [`skills/${name}`, `commands/${name}.md`, `agents/${name}.md`].map((path) =>
              childOf(home.directory, path),
            );
            const help = near ? `Did you mean ${prefix}:${near}?` : "Add the skill, or remove the reference.";
            report(
              {
                at: rangeOf(match),
                message: `This plugin has no skill, command or agent ${quote(whole)}`,
                help,
                dependsOn,
              },
              skill,
            );
          }
        }
      }
    }
  },
});
