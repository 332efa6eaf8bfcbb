import { search } from "../../../skill/search.ts";
import { nameOf } from "../../../support/paths.ts";
import { isMarkdown } from "../../analysis/file-roles.ts";
import { isInLongString } from "../../analysis/script-imports.ts";
import { defineRule } from "../../engine/rule.ts";
import { withScript } from "../examples.ts";

const PROMPTS: [name: RegExp, prompt: RegExp][] = [
  [/\.py$/, /^[^#\n"']*?(?<![\w.])(input\((?!\)))/gm],
  [/\.(ba|z)?sh$/, /^[^#\n"'|]*?(?<![\w-])(read +(?:-\w+ +)*-[a-z]*p )(?![^\n]*<)/gm],
  [/\.(ba|z)?sh$/, /^[ \t]*(?:echo|printf) [^\n|]*[?:] ?["']\r?\n[ \t]*(read)(?: +-\w+)* +\w+[ \t]*\r?$/gm],
  [/\.ps1$/, /^[^#\n]*?\b(Read-Host)\b/gm],
  [/\.[cm]?[jt]s$/, /^[^/\n"'`]*?\b((?:rl|readline)\.question\(|inquirer\.prompt\()/gm],
];
const MAY_ASK = search(
  ["input(", "read ", "Read-Host", "question(", "quirer."],
  /(?!read )|read +-|(?<=^[ \t]*)read /my,
);
// The script has a way to run unattended.
const HAS_GUARD =
  /isatty|isTTY|EOFError|\[\[? +!? *-t +[01]|non[-_]?interactive|--(yes|force|confirm|interactive|no-input|assume-yes)\b|\.interactive\b/i;
// A question for consent, or for a password that is typed unseen, is meant for a person.
const NEEDS_PERSON =
  /\b([yY]|yes)\/N\b|[[(]Y\/n|\bconfirm|\b[Tt]ype ['"\\]|\(y(es)?\/no?\)|-AsSecureString|\bread +(-\w+ +)*-[a-z]*s/;

export default defineRule({
  id: "interactive-script",
  severity: "warning",
  summary: "A script that the skill uses waits for keyboard input",
  why: "An agent's shell has no keyboard, so the script hangs or fails. A script is not reported if it checks for a terminal or has a flag to skip the question, or if it asks only for consent, a hidden password or a missing argument.",
  evidence: "The Agent Skills guide to using scripts.",
  bad: withScript('#!/bin/sh\nread -p "Which file? " file\nsort "$file"\n'),
  good: withScript('#!/bin/sh\nsort "$1"\n'),
  checkText(file, skill, report) {
    const prompts =
      isMarkdown(file) || nameOf(file.path).includes(".template.")
        ? []
        : PROMPTS.filter(([name]) => name.test(file.path));
    if (prompts.length === 0 || file.search(MAY_ASK).length === 0) return;
    if (!skill.file.raw.includes(nameOf(file.path)) || HAS_GUARD.test(file.raw)) return;
    // In a script that takes arguments, a question within a branch is for when they are left out.
    const takesArguments = /\b(sys\.argv|argparse)\b/.test(file.raw);
    const match = prompts
      .flatMap(([, prompt]) => file.scan(prompt))
      .filter(({ index }) => !NEEDS_PERSON.test(file.raw.slice(index, file.lineAt(index).end)))
      .filter(({ index }) => !isInLongString(file, index))
      .find(([line]) => !(takesArguments && /^( {8}|\t{2})/.test(line)));
    if (!match) return;
    const call = match[1] ?? "";
    const start = match.index + match[0].lastIndexOf(call);
    const at = { start, end: start + call.length };
    report({
      at,
      message: "The script waits for keyboard input, which an agent cannot give",
      help: "Take the answer as an argument or a flag.",
    });
  },
});
