import { claudeCodeKeys, isSwitchedOn } from "../../../hosts/claude-code/read.ts";
import { readSkill } from "../../../skill/read-skill.ts";
import { search } from "../../../skill/search.ts";
import { ENTRY_FILE } from "../../../skill/skill-file.ts";
import type { Range } from "../../../skill/text-file.ts";
import { childOf } from "../../../support/paths.ts";
import { NEGATION, sentenceAround } from "../../analysis/prose.ts";
import { defineRule, type Example } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";

const CALL = search(["Skill tool", "skill tool", "Skill(", "`Skill`", "nvoke", "` skill", "* skill"], /./y);
// A name counts where it is marked as one: in code, quotes or bold, after a slash or a plugin's name, or before "skill".
const NAME =
  /(?<=[`"'*]|(?:\W|Skill)\(|\s\/|[`"(]\/|\w:)[a-z][a-z\d-]*(?=[`"'*).,]|$|\s(?<!["'][a-z\d-]+\s))|[a-z][a-z\d-]*(?= skill\b)/g;
const ORDERS_CALL = /\b(invoke|call|run|load|use|delegate to|hand off to)\b[^,;]{0,40}$|\bSkill\W{0,2} tool\b/i;
const LEFT_TO_USER = /\b(users?|they|suggest|recommend|offer|manually|themselves|tell|after|by)\b|disable-model/i;

const pair = (keys: string): Example => ({
  ".claude/skills/demo/SKILL.md": demo({ body: "Then invoke the `tagging` skill." }),
  ".claude/skills/tagging/SKILL.md": demo({ name: "tagging", description: "Tags a version.", keys }),
});

export default defineRule({
  id: "calls-user-only-skill",
  severity: "warning",
  hosts: ["claude-code"],
  summary: "The text tells the model to call a skill that only the user may start",
  why: "Claude Code refuses the `Skill` tool for a skill with `disable-model-invocation: true`, so the work stops at that step. A sentence that leaves the call to the user is not reported.",
  evidence: "Recorded on Claude Code. Reported in bendrucker/claude#852 and anthropics/claude-code#32817.",
  bad: pair("disable-model-invocation: true"),
  good: pair(""),
  check(skill, report) {
    const { file, folder } = skill;
    const siblings = folder.parentInProject;
    const seen = new Set([folder.name]);
    let lineStart = -1;
    for (const { index } of file.search(CALL, file.envelope.bodyStart)) {
      const line = file.lineAt(index);
      if (line.start === lineStart) continue;
      lineStart = line.start;
      for (const { 0: name, index: column } of file.raw.slice(line.start, line.end).matchAll(NAME)) {
        if (seen.has(name) || !siblings?.has(name)) continue;
        skill.reachesOut = true;
        const at = { start: line.start + column, end: line.start + column + name.length };
        const path = childOf(childOf(siblings.path, name), ENTRY_FILE);
        if (!isOrdered(skill, at)) continue;
        seen.add(name);
        const other = readSkill(skill.tree, path);
        if (typeof other === "string" || !isSwitchedOn(claudeCodeKeys(other)["disable-model-invocation"])) continue;
        report({
          at,
          message: `The skill ${name} has disable-model-invocation, so Claude Code refuses the model's call`,
          help: `Remove the key from that skill, or have the user run /${name}.`,
          dependsOn: [path],
        });
      }
    }
  },
});

function isOrdered({ file }: Subject, at: Range): boolean {
  const { before, after } = sentenceAround(file, at);
  const clause = before.split(/[,;]\s/).at(-1) ?? "";
  const namesTool = /\bSkill\($|\bSkill\(\W*(skill\W+)?([\w-]+:)?$/.test(
    file.raw.slice(Math.max(0, at.start - 60), at.start),
  );
  // "Use the wrapper from that skill" asks for no call.
  const isOrder = ORDERS_CALL.test(before) && !/\b(from|in|of) (the )?\W*$/.test(before);
  return (namesTool || isOrder) && !NEGATION.test(clause) && !LEFT_TO_USER.test(clause + after);
}
