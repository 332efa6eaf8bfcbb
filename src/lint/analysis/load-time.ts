import { fenceAt } from "../../skill/markdown.ts";
import { search } from "../../skill/search.ts";
import type { SkillFile } from "../../skill/skill-file.ts";
import { fromRaw, type Range, rangeOf } from "../../skill/text-file.ts";
import { memoizeWeakly } from "../../support/collections.ts";
import { leadInto, lineBefore, NEGATION } from "./prose.ts";

/** A shell command that Claude Code runs before the model sees the skill. */
export interface LoadTimeCommand extends Range {
  command: string;
  /** It stands inside code or has a slot to fill in, so its author expects it to be inert. */
  isSample: boolean;
}

const INLINE = search(["!`"], /!`([^`\n]+)`/y);
const BLOCK = search(["!"], /!(?<=```!)\r?\n([^]*?)```/y);

const ONLY_COMMANDS = /^\s*```+(?!markdown|md)\w*(\s+!`[a-z][\w-]* [^`\n]+`)+\s+```+\s*$/;
const SHOWS_SYNTAX = /\b(syntax|write|example|format|pattern|use)/i;

/** The fence holds nothing but commands, under a plain label, so it is there to frame what they print. */
function framesOutput(file: SkillFile, { start, end }: Range): boolean {
  const lead = leadInto(file, start);
  return ONLY_COMMANDS.test(file.raw.slice(start, end)) && !SHOWS_SYNTAX.test(lead) && !NEGATION.test(lead);
}

/** A word in brackets that was left for someone to fill in. */
export const slotIn = (command: string): string | undefined =>
  /(?<=\s)(<[a-z][a-z_-]+>|\[[a-z]{4,}([_-][a-z]{2,})*\])(?=\s|$)/.exec(command.replace(/"[^"]*"|'[^']*'/g, ""))?.[0];

export const loadTimeCommands: (file: SkillFile) => LoadTimeCommand[] = memoizeWeakly((file) => {
  const { raw } = file;
  const inline = file
    .search(INLINE, file.envelope.bodyStart)
    // After any other character the marker is plain text.
    .filter(({ index }) => /\s/.test(raw.charAt(index - 1)))
    .map((match) => {
      const marksBefore = lineBefore(file, match.index, 500).match(/`+/g) ?? [];
      const fence = fenceAt(file, match.index);
      const command = fromRaw(match[1] ?? "");
      const isInCode = fence ? !framesOutput(file, fence) : marksBefore.length % 2 === 1;
      return { ...rangeOf(match), command, isSample: isInCode || slotIn(command) !== undefined };
    });
  const blocks = file.search(BLOCK, file.envelope.bodyStart).map(({ 1: command = "", index }) => ({
    start: index - 3,
    end: index + 1,
    command: fromRaw(command.trim()),
    isSample: fenceAt(file, index)?.language !== "!",
  }));
  return [...inline, ...blocks];
});
