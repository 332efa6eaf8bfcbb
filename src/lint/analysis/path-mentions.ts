import { search } from "../../skill/search.ts";
import { fromRaw, type Range, type TextFile } from "../../skill/text-file.ts";
import { joinPath } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import { perSkill } from "../engine/subject.ts";
import { USUAL_FOLDER, USUAL_FOLDERS } from "./file-roles.ts";
import {
  AS_SAMPLE,
  blockAt,
  isQuoted,
  leadInto,
  lineBefore,
  NEGATION,
  SHELL_LANGUAGES,
  sentenceAround,
} from "./prose.ts";
import { pluginFolder } from "./whereabouts.ts";

/** A path in the entry file's text, outside links, that points into the skill or its plugin. */
export interface PathMention extends Range {
  written: string;
  target: string;
  /** A variable ties it to the skill or the plugin, so it cannot mean the user's project. */
  isAnchored: boolean;
}

// Prose in some scripts runs on from a path with no space, so only a code span's may go beyond ASCII.
const TAIL = /\/(?:[\w./\x80-\xFF-]{0,300}\w(?=`)|[\w./-]{0,300}\w)/y;
const VARIABLE = String.raw`\$\{?CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}?"?|\{baseDir\}`;
// From the first slash of a path: the lookbehind takes in the variable or folder before it.
const MENTION = search(
  ["/"],
  new RegExp(
    String.raw`(?=\/(?<=(?<![\w./~-])(?:(${VARIABLE})|(${USUAL_FOLDERS}|bin|_?shared|\.\.?))\/))${TAIL.source}`,
    "y",
  ),
);
const IN_SKILLS_FOLDER = search(
  ["skills/"],
  new RegExp(
    String.raw`(?<=([\w.~$\{\}/-]{0,200}))skills/(?:user/)?([\w.-]+)/((?:${USUAL_FOLDERS})/[\w./-]{0,200}\w)`,
    "y",
  ),
);
const PAGE_IN_FOLDER = search([".md`"], /(?<=`([\w-]{1,50})(\/[\w./-]{1,200}))\.md`/y);
// A placeholder such as `references/文件名.md` cannot be told from a real name.
const NOT_LATIN = /[^\w./\xC0-\u024F-](?<!\p{M})/u;
const COMMAND_START =
  /(?:^\s*(?:\$ )?|(?:&&|\|\||[;|]|\$\()\s*)(?:(?:sudo|exec|time|[A-Z_]+=(?:"[^"]*"|'[^']*'|[^\s("']*))\s+)*"?$/;

export const pathMentions: (skill: Subject) => PathMention[] = perSkill((skill) => {
  const { file, folder } = skill;
  if (!skill.skill.directory) return [];
  const hooks = "hooks" in skill.data ? file.frontmatter?.locate(["hooks"])?.key.start : undefined;
  const from = hooks ?? file.envelope.bodyStart;
  const mentions = file
    .search(MENTION, from)
    .flatMap(({ 0: tail, 1: variable, 2: top = "", index }) => mentionAt(skill, index, tail, top, variable));
  folder.entries?.forEach((kind, name) => {
    if (kind !== "directory" || USUAL_FOLDER.test(name) || /^(\.|(bin|_?shared)$)/.test(name)) return;
    for (let at = file.raw.indexOf(`${name}/`, from); at >= 0; at = file.raw.indexOf(`${name}/`, at + 1)) {
      TAIL.lastIndex = at + name.length;
      const tail = /[\w./~-]/.test(file.raw.charAt(at - 1)) ? undefined : TAIL.exec(file.raw)?.[0];
      if (tail) mentions.push(...mentionAt(skill, at + name.length, tail, name));
    }
  });
  return [...mentions, ...throughOwnFolder(skill, from), ...pagesOfPlugin(skill, from)];
});

/** Pages in a folder that only the plugin's root has. */
function pagesOfPlugin(skill: Subject, from: number): PathMention[] {
  return skill.file.search(PAGE_IN_FOLDER, from).flatMap(({ 1: top = "", 2: stem = "", index }) => {
    const plugin =
      skill.folder.has(top) || USUAL_FOLDER.test(top) || top === "skills" ? undefined : pluginFolder(skill);
    if (!plugin || !skill.run.project.folders.at(plugin).has(top)) return [];
    return mentionAt(skill, index - stem.length, `${stem}.md`, top);
  });
}

/** Paths such as `~/.claude/skills/NAME/scripts/a.sh`, which say where the skill is installed. */
function throughOwnFolder(skill: Subject, from: number): PathMention[] {
  const { file, folder } = skill;
  return file.search(IN_SKILLS_FOLDER, from).flatMap(({ 0: match, 1: lead = "", 2: name, 3: path = "", index }) => {
    const [start, end] = [index - lead.length, index + match.length];
    if (name !== folder.name || /CLAUDE_|^\.\./.test(lead) || file.raw.endsWith("](", start)) return [];
    if (lead.startsWith("//") || /^[-_./]?[*<{[$]/.test(file.raw.slice(end, end + 2))) return [];
    return { start, end, written: file.decode(start, end), target: joinPath(folder.path, path), isAnchored: false };
  });
}

function mentionAt(skill: Subject, slash: number, tail: string, top: string, variable?: string): PathMention[] {
  const { file, directory } = skill;
  const start = slash - (variable ?? top).length;
  const end = slash + tail.length;
  const base = variable?.includes("PLUGIN") ? pluginFolder(skill) : directory;
  const path = fromRaw(top + tail);
  const isPattern = NOT_LATIN.test(path) || /^[-_./]?[*<{[$\x80-\xFF]|^\/?\.\.\./.test(file.raw.slice(end, end + 4));
  const isBold = file.raw.startsWith("**", end) && file.raw.endsWith("**", start);
  const isLink = /^`?\]\(/.test(file.raw.slice(end, end + 3)) || /\]\(<?$/.test(file.raw.slice(start - 3, start));
  if (!base || (isPattern && !isBold) || isLink) return [];
  skill.reachesOut ||= base !== directory || path.includes("..");
  const target = joinPath(base, path);
  return [{ start, end, written: file.decode(start, end), target, isAnchored: variable !== undefined }];
}

const RUN_BY_INTERPRETER = /\b(python3?|bash|sh|node|bun|ruby|pwsh|-File|(uv|deno|bun) run|tsx|source|cat) +"?$/;
const STAND_IN =
  /\b(foo|bar|example|(task|file|script|tool|skill)?name|file|topic|script|[a-z]+N|X|x{3})\.\w+$|[a-z/]\d\d?-\d\d?\.\w+$|path\/to|\b([Yy]our|[Mm]y|(an)?other|some)[-_]/;
/** Inline code that starts as a sentence does is a sample of what to write. */
const QUOTED_SENTENCE = /`[A-Z][a-z]+ ([a-z]+ )*$/;
/** A string in a line of a program, such as an import. */
const IN_PROGRAM = /`[^`]*(\bfrom |\bimport |[(=] ?)["']$/;
const AS_OUTPUT = /(>|\s-o|--out\S*|\btee|\btouch)[ =]*"?$/;
// The verb governs the path only if no verb of reading comes between them.
const MAKES =
  /\b(creat|writ|sav|generat|output|produc|add|scaffold|stor|append|past|put\b|emit|export|renam|delet|remov)/i;
const LEADS_TO = /(\xE2\x86\x92|->) *$/;
const MOVES_TO_LIST = /\b(move|put|split|save|write)\b[^.]*:\s*$/i;
const TURNS_TO = /\b(see|read|open|load|follow|consult|refer to|run|use|using|from|per)\b/gi;
const MAY_BE_ABSENT =
  /\b(if|when|unless|whether)\b[^,]*\b(exists?|present|available|found|missing|has|have|on disk)\b|\boptional|\bwould\b|\b(pending|planned|todo)\W*~|\((future|planned|coming|to ?do|to be|not yet)/i;

/** Whether the text has the agent make the file. */
export function isMade(file: TextFile, mention: Range): boolean {
  if (AS_OUTPUT.test(file.raw.slice(Math.max(0, mention.start - 20), mention.start))) return true;
  if (blockAt(file, mention.start)) return false;
  const { before, after } = sentenceAround(file, mention);
  const clause = before.split(TURNS_TO).at(-1) ?? "";
  return (
    MAKES.test(clause.replace(/^.*(\*\*:|:\*\*|\|)/s, "")) ||
    (LEADS_TO.test(before) && MOVES_TO_LIST.test(leadInto(file, mention.start))) ||
    /^[^,;]{0,30}\b(is|be|gets?) (created|generated|written)|\(((auto-?)?generated|fetched|downloaded)/i.test(after)
  );
}

/** How the text uses a path: it tells the agent to run the file, or to turn to it, or neither. */
export function useOf(file: TextFile, mention: PathMention): "run" | "read" | undefined {
  const { start, written, isAnchored } = mention;
  if (!/\.[a-z]\w*$/i.test(written) || STAND_IN.test(written) || isMade(file, mention) || isQuoted(file, mention))
    return undefined;
  const fence = blockAt(file, start);
  if (fence && /^(markdown|md|ya?ml|json|dockerfile|makefile)$/.test(fence.language)) return undefined;
  if (!fence) {
    const { before, after } = sentenceAround(file, mention);
    const clause = before.split(/[,;:]\s|\xE2\x80\x94/).at(-1) ?? "";
    if (
      AS_SAMPLE.test(before) ||
      /\ban? $/.test(before) ||
      NEGATION.test(clause) ||
      MAY_BE_ABSENT.test(`${before}~${after}`)
    )
      return undefined;
  }
  const before = lineBefore(file, start);
  if (
    !fence &&
    before.split("`").length % 2 === 0 &&
    (QUOTED_SENTENCE.test(before) || (!isAnchored && IN_PROGRAM.test(before)))
  )
    return undefined;
  if (RUN_BY_INTERPRETER.test(before) || isCommand(file, mention)) return "run";
  return !fence || isAnchored ? "read" : undefined;
}

/** Whether a path stands in code, where a shell expects a command. */
export function isCommand(file: TextFile, { start, end, written }: PathMention): boolean {
  const line = file.lineAt(start);
  const before = file.raw.slice(Math.max(line.start, start - 500), start);
  const span = before.split("`").length % 2 === 0 ? before.slice(before.lastIndexOf("`") + 1) : undefined;
  const isExplicit = /^(\.\/|\$)|\.sh$/.test(written);
  if (/^\s*(- )?command: *["']*$/.test(before) || (written.startsWith("./") && /\b(Run|Execute) $/.test(before)))
    return true;
  if (!COMMAND_START.test(span ?? before)) return false;
  const hasArguments = /^"? +[^\s`]/.test(file.raw.slice(end, end + 8));
  const fence = blockAt(file, start);
  if (fence) {
    if (/\\\r?\n$/.test(file.raw.slice(line.start - 3, line.start))) return false;
    // With no language, the block may as well be a list of paths.
    const looksRun = isExplicit && (/\.(sh|py|[cm]?js|rb)$/.test(written) || hasArguments);
    return SHELL_LANGUAGES.test(fence.language) || (fence.language === "" && looksRun);
  }
  // "Run `scripts/a.py`" names a script, and leaves the way to run it to the agent.
  return (
    span !== undefined &&
    (hasArguments || (isExplicit && /(\b(run|runs|execute|call|invoke):?\s+|!)`[^`]*$/i.test(before)))
  );
}
