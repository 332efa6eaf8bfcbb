import { textsIn } from "../../../hosts/model/fields.ts";
import type { Construct } from "../../../hosts/model/portability.ts";
import { hostsWith } from "../../../hosts/registry.ts";
import { fenceAt } from "../../../skill/markdown.ts";
import { search } from "../../../skill/search.ts";
import { quote } from "../../../skill/secrets.ts";
import type { SkillFile } from "../../../skill/skill-file.ts";
import { type Range, rangeOf } from "../../../skill/text-file.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { unique } from "../../../support/collections.ts";
import { joinPath, relativePath } from "../../../support/paths.ts";
import { someOf } from "../../../support/words.ts";
import { loadTimeCommands } from "../../analysis/load-time.ts";
import { hostsLacking, namesOf } from "../../analysis/portability.ts";
import { defineRule, type Example } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";

const ARGUMENTS = search(["$ARGUMENTS"], /(?<!\\)\$ARGUMENTS(\[\d+\])?(?!\w)/y);
const NAMED_OR_NUMBERED = /(?<![\\$\w])\$([A-Za-z_][\w-]*|\d(?![\w.,/]?\d|\w))/g;
const VARIABLE = search(["${CLAUDE_"], /\$\{CLAUDE_(SKILL_DIR|PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR|SESSION_ID)\}/y);

/** A sample in one of these is the text of another file, which the skill teaches to write. */
const OTHER_FILE = /^(markdown|md|mdx|jsonc?|ya?ml|toml)$/;
const ABOUT_SYNTAX = /\b(placeholders?|variables?|substitut\w+|expand\w*|interpolat\w+|literal(ly)?|unset)\b/i;
const HAS_FALLBACK =
  /\b(literal(ly)?|unset|not set|(not |un)(substitut|expand|replac)\w+|Claude Code|Codex|Gemini|Copilot|OpenCode|other (hosts|agents|harnesses)|relative to this)\b|\btreat\b[^.]{0,60} as `?\$ARG/i;

interface Use extends Range {
  token: string;
}

const inAgents = (body: string): Example => ({ ".agents/skills/demo/SKILL.md": demo({ body }) });

export default defineRule({
  id: "left-as-text",
  severity: "warning",
  hosts: hostsWith(({ portability }) => portability),
  summary: "A target host gives the model an argument, a variable or a load-time command as plain text",
  why: "Claude Code fills these in before the model reads the skill. On the other hosts, the model gets the placeholder itself, a path that starts with an empty variable, or a command instead of its output. Each kind is reported once, and only if something shows that the skill is meant for such a host. It is not reported if the skill only explains the syntax, or says what to do when the value is not filled in.",
  evidence: "Recorded on Codex, Gemini CLI, Copilot CLI and OpenCode.",
  bad: inAgents("Summarize the notes in $ARGUMENTS."),
  good: inAgents("Summarize the notes that the user names."),
  check(skill, report) {
    const { file } = skill;
    const kinds: [Construct, Use[], (skill: Subject, first: Use) => [string, string]][] = [
      ["arguments", argumentsIn(skill), aboutArguments],
      ["variables", variablesIn(skill), aboutVariable],
      ["load-time-command", commandsIn(file), aboutCommand],
    ];
    for (const [construct, [first, ...others], describe] of kinds) {
      const hosts = first ? hostsLacking(skill, construct) : [];
      if (!first || hosts.length === 0) continue;
      const [effect, help] = describe(skill, first);
      const lineOf = ({ start }: Use): string => String(file.position(start).line);
      const lines = unique(others.map(lineOf)).filter((line) => line !== lineOf(first));
      const more =
        lines.length > 0 ? `. The same happens on ${lines.length > 1 ? "lines" : "line"} ${someOf(lines)}` : "";
      const message = `${first.token} is left as text by ${namesOf(hosts)}, ${effect}${more}`;
      report({ at: first, message, help, hosts: hosts.map(({ id }) => id) });
    }
  },
});

/** The matches on which the instructions rely. None if the skill says somewhere what to do when one is not filled in. */
function usesOf(file: SkillFile, matches: RegExpExecArray[]): Use[] {
  const uses: Use[] = [];
  for (const match of matches) {
    const { start, end } = file.lineAt(match.index);
    const line = file.raw.slice(Math.max(start, match.index - 300), Math.min(end, match.index + 300));
    if (HAS_FALLBACK.test(line)) return [];
    const fence = fenceAt(file, match.index);
    const isPath = file.raw[match.index + match[0].length] === "/";
    if (fence ? OTHER_FILE.test(fence.language) : !isPath && ABOUT_SYNTAX.test(line)) continue;
    uses.push({ ...rangeOf(match), token: match[0] });
  }
  return uses;
}

/** A number or a name counts only in prose, and where the frontmatter says that the skill takes arguments. */
function argumentsIn({ file, data }: Subject): Use[] {
  const { bodyStart } = file.envelope;
  const matches = [...file.search(ARGUMENTS, bodyStart)];
  if ("arguments" in data || "argument-hint" in data) {
    const names = textsIn(data.arguments).join(" ").split(/\s+/);
    const isArgument = ({ 1: name = "", index }: RegExpExecArray): boolean =>
      names.includes(name) ||
      (/^[0-2]$/.test(name) &&
        !fenceAt(file, index) &&
        !/\bawk\b|\{/.test(file.raw.slice(file.lineAt(index).start, index)));
    matches.push(...file.scan(NAMED_OR_NUMBERED, bodyStart).filter(isArgument));
  }
  return usesOf(
    file,
    matches.sort((a, b) => a.index - b.index),
  );
}

/** A skill about plugins speaks of their variables too. Only a path to one of its own plugin's files is a use. */
function variablesIn({ file, home, folder }: Subject): Use[] {
  return usesOf(file, file.search(VARIABLE, file.envelope.bodyStart)).filter(({ token, start, end }) => {
    if (!token.includes("PLUGIN_")) return true;
    const path = /^"?(\/[\w./-]*)/.exec(file.raw.slice(end, end + 200))?.[1];
    if (path === undefined) return /(cd|=) ?"?$/.test(file.raw.slice(start - 4, start));
    if (token.includes("DATA") || home.kind !== "package") return true;
    return lookUp(folder, joinPath(home.directory, `.${path}`).replace(/[./]+$/, "")) !== undefined;
  });
}

function commandsIn(file: SkillFile): Use[] {
  return loadTimeCommands(file).flatMap(({ start, end, command, isSample }) =>
    isSample ? [] : { start, end, token: `The command ${quote(command.split("\n")[0] ?? "", 40)}` },
  );
}

const aboutArguments = (): [string, string] => [
  "so the model has to guess what it means",
  'Say it in words, as in "the file that the user names". Claude Code then adds the arguments at the end.',
];

const aboutCommand = (): [string, string] => [
  "so the model never gets its output",
  'Make it a step, as in "First run `git status`".',
];

function aboutVariable({ home, directory }: Subject, { token }: Use): [string, string] {
  const toPlugin = home.kind === "package" ? relativePath(directory, home.directory) : "../..";
  const help = token.includes("SKILL_DIR")
    ? "Write the path relative to the skill's folder, as in scripts/run.sh, and say so in the text."
    : token.includes("PLUGIN_ROOT")
      ? `Write the path relative to the skill's folder, and say so in the text. The plugin's folder is ${toPlugin}/.`
      : token.includes("PROJECT_DIR")
        ? "Write the path relative to the project's folder, with no variable."
        : "Say what to use when the variable is not filled in.";
  return ["and a shell expands it to nothing", help];
}
