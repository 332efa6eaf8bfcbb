import { loadsNestedSkills } from "../../../hosts/model/layout.ts";
import { pluginPartOf } from "../../../project/places.ts";
import { isSampleOf, type Skill } from "../../../project/skill.ts";
import { quote } from "../../../skill/secrets.ts";
import { ENTRY_FILE } from "../../../skill/skill-file.ts";
import { parentOf, relativePath } from "../../../support/paths.ts";
import { someOf } from "../../../support/words.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { DEMO_FILE, demo } from "../examples.ts";
import { targetProblem } from "../host-faults.ts";

const FEW = 5;

export default defineRule({
  id: "nested-skill",
  severity: "error",
  summary: "A skill contains another file called SKILL.md",
  why: "Codex and OpenCode load the inner file as a separate skill, even if it is a template or a dependency. The other hosts never list it, even if it is meant as a sub-skill. An upload accepts only one SKILL.md. An inner skill that a plugin's manifest lists is treated like any other skill. An inner skill that the outer skill sends the agent to is reported only for an upload. A template or test data is reported only if a target loads or refuses it.",
  evidence: "Recorded on every observed host. Reported in openai/codex#22275 and blader/Claudeception#22.",
  bad: { [DEMO_FILE]: demo(), "skills/demo/assets/starter/SKILL.md": demo({ name: "starter" }) },
  good: { [DEMO_FILE]: demo(), "skills/demo/assets/starter/SKILL.template.md": demo({ name: "starter" }) },
  check(skill, report) {
    if (skill.nested.length === 0) return;
    const named = skill.nested.filter((inner) => isNamed(inner, skill));
    // In an index of many sub-skills, one called `test` is a sub-skill too.
    const isIndex = named.length > FEW && named.length * 2 > skill.nested.length;
    const strays = skill.nested.flatMap((inner) => {
      const { path, routes } = inner;
      const others = skill.targetModels.filter((host) => !routes.some((route) => pluginPartOf(host, route)));
      if (others.length < skill.targetModels.length && others.every(({ layout }) => loadsNestedSkills(layout)))
        return [];
      const isSample = isSampleOf(skill.directory, isIndex ? parentOf(inner.folder.path) : inner.folder.path);
      const isMeant = !isSample && (isIndex || named.includes(inner));
      const known = others.filter(({ upload, layout }) => upload ?? (!isMeant && layout.insideSkill !== undefined));
      // A template or a copy that no target lists does what its author wants.
      const isHarmless =
        (isSample || isCopy(inner)) && known.every(({ upload, layout }) => !upload && !loadsNestedSkills(layout));
      return (isMeant && known.length === 0) || (isHarmless && known.length > 0) ? [] : { path, known };
    });
    // One layout is one finding.
    const [first, ...rest] = strays;
    if (first) {
      const { path, known } = first;
      const more =
        rest.length > 0
          ? `, and so ${rest.length > 1 ? "are" : "is"} ${someOf(rest.map((other) => relativePath(skill.directory, other.path)))}`
          : "";
      const problems = known.map(({ id, upload, layout }) =>
        targetProblem(
          id,
          "out-of-reach",
          upload
            ? { harm: "skips", effect: "refused" }
            : { harm: "degrades", effect: loadsNestedSkills(layout) ? "loaded as a skill of its own" : "not listed" },
        ),
      );
      const help = "If it is a real skill, move it next to the outer skill. If it is a template, rename the file.";
      report({
        file: path,
        message: `This ${ENTRY_FILE} is inside the skill ${quote(skill.name)}${more}`,
        help,
        problems,
      });
    }
  },
});

const isCopy = ({ folder }: Skill): boolean => /^(upstream|original|source|src)$/.test(folder.name);

/** The outer skill names the inner one's file or folder, so the agent reads it as it would a reference. */
function isNamed({ folder }: Skill, outer: Subject): boolean {
  const path = relativePath(outer.directory, folder.path);
  const { raw, envelope } = outer.file;
  const named = new RegExp(`(?<![\\w-])${RegExp.escape(path)}/|[\`*/]${RegExp.escape(path)}[\`*)]`);
  return raw.includes(`\`${folder.name}\``, envelope.bodyStart) || named.test(raw.slice(envelope.bodyStart));
}
