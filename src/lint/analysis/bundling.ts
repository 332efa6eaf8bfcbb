// Whether a path that leads nowhere was meant to be a bundled file, and not one of the user's or a sample.
import { extname } from "node:path";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import { fromRaw, type Range, type TextFile } from "../../skill/text-file.ts";
import { lookUp } from "../../sources/look-up.ts";
import { joinPath, parentOf, relativePath } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import { USUAL_FOLDER } from "./file-roles.ts";
import { PLACEHOLDER_PATH } from "./links.ts";
import { isMade, type PathMention, pathMentions, useOf } from "./path-mentions.ts";
import { blockAt, headingAbove, isInOtherScript, leadInto, lineAfter, lineBefore, sentenceAround } from "./prose.ts";
import {
  ancestorWith,
  isGitIgnored,
  isInSubproject,
  namesHolderOf,
  namesOtherSkill,
  nearFile,
  pluginFolder,
  servesItsProject,
  siblingsWith,
} from "./whereabouts.ts";

/** Undefined where the evidence is against. */
export type Confidence = "sure" | "likely" | "doubtful" | undefined;

export const SOMEBODY_ELSES =
  /\b(user'?s?|your|their|target|current|upstream)\b[^,;:|]{0,25}\b(project|repo|repository|codebase|app|site|workspace)\b|\b(in|of|from|at|under|to) (the|a|each|that|this) (project|repo|repository|codebase|workspace|checkout)\b|\b(project|repo|repository|workspace)[- ](root|level|local)|\b(project|repo|repository)'s|~[^,;]{0,20} (in|of|from) the [\w-]+ (repo|repository|skill|plugin|package)\b|\bits [^,;]{0,12}~/i;
const OWNER_BEFORE = /(?<!(?:this|the) skill)('s|\xE2\x80\x99s|\byour|\btheir|~ skill)( own)? +$/i;
// "Skill" in Japanese, Chinese and Korean too.
const SKILL_WORD = /\bskill\b|スキル|技能|스킬/;
// "Plugin" in the same languages.
const PLUGIN_WORD = /プラグイン|插件|플러그인/;
const OTHER_SKILLS = /~ ?(skill|plugin|スキル|技能|스킬) ?(の|的|의) ?$/;
const SAID_TO_BE_BUNDLED = /\b(bundled|this skill|ships with|included)\b/i;
const INVENTORY = /\b(resources?|references?|files|bundled|scripts?|assets|templates|examples|tools)\b/i;
const OPENS_ITEM = /^\s*([-*+|]|\d+\.|#+) [*`]*$/;
const SENT_THERE = /\b(see|read|open|load|follow|consult|refer to)\b[^,;]{0,40}$/i;
const SENT_TO_RUN = /^\W*(\d+\. )?(run|execute|read|open|load|use)\b/i;
const RUNS = /\b(run|execute) $/i;
const TURNS_TO_FILE =
  /\b(run(?! by)|execut|us[ei](?!d by)|call|invok|see|read|open|load|follow|consult|refer|cop[iy]|fill|start|with|via|script|helper|tool|template)[^,;]{0,40}$/i;
// "Run", "use" and "call" in Japanese, Chinese and Korean.
const RUNS_IN_OTHER_SCRIPT = /実行|使|用|运行|執行|执行|실행|사용/;
/** A name that more skills use is that of a different file in each. */
export const FEW_HOLDERS = 3;
const TEMPLATES = /^\/(assets|templates?)\//;
const CHANGES_FOLDER = /\b(cd|pushd|(Push|Set)-Location) +(?![^;&]*(skill|SKILL|PLUGIN|baseDir))[^;&`]+(;|&&)[^`]*$/;
const CLONES = /\bgit clone\b|\bclones? (the|this|it)\b|\bcloned\b/i;
const WORKS_ELSEWHERE = /^\s*cd \S|github\.com\//m;
const SCRIPT_OR_PAGE = /\.(md|sh|py|[cm]?[jt]s|ps1|rb)$/;
export const PROJECT_FILE =
  /^(\.\/)?((docs?|src|app|lib|packages|tests?|\.\w+)\/|(README|CONTRIBUTING|CHANGELOG|LICENSE|AGENTS|CLAUDE|SECURITY)\b)/;
const BUILT = /(^|\/)(node_modules|\.?venv|dist|build|target|out|output|logs?|cache|tmp)\/|\.local\./;

export const topOf = (path: string): string => path.slice(0, Math.max(0, path.indexOf("/")));

export function confidenceInPath(mention: PathMention, skill: Subject): Confidence {
  const { file } = skill;
  const path = relativePath(skill.directory, mention.target);
  const use = useOf(file, mention);
  if (!use || PLACEHOLDER_PATH.test(path) || BUILT.test(path)) return undefined;
  if (pathMentions(skill).some((other) => other.target === mention.target && isMade(file, other))) return undefined;
  if (mention.isAnchored) return confidenceInAnchored(mention, path, skill);
  // A path may pass through a folder with the skill's own name.
  if (lookUp(skill.folder, joinPath(skill.directory, mention.written))) return undefined;
  const namesItsSkill =
    /^\.\.\/[^/]+\/SKILL\.md$/.test(path) || mention.written.endsWith(`/${skill.folder.name}/${path}`);
  // The next plugin may have a skill of the same name.
  if (namesItsSkill) return ancestorWith(skill, mention.written) ? undefined : "likely";
  if (!isClaimed(mention, path, use, skill) || isPlacedElsewhere(mention, path, use, skill)) return undefined;
  const isDoubtful =
    mayBeAnotherSkills(mention, path, use, skill) ||
    isOnlyMentioned(mention, path, skill) ||
    (topOf(path) === "scripts" && mayBeProjectScript(mention, path, skill));
  return isDoubtful ? "doubtful" : "likely";
}

/** The line names another skill, or a skill with no such folder sends its reader to one that has the page. */
function mayBeAnotherSkills(mention: PathMention, path: string, use: "run" | "read", skill: Subject): boolean {
  const { file, folder } = skill;
  if (ancestorWith(skill, path)) return false;
  const before = lineBefore(file, mention.start, 100)
    .split(/\. [A-Z]|, (?=[a-z])/)
    .at(-1);
  const after = lineAfter(file, mention, 40);
  if (!blockAt(file, mention.start) && namesOtherSkill(skill, `${before} ${after}`)) return true;
  const holders = use === "read" && !folder.has(topOf(path)) ? siblingsWith(skill, path) : [];
  return (
    holders.length <= FEW_HOLDERS &&
    holders.some(({ name }) => ["`", ":"].some((mark) => file.raw.includes(mark + name)))
  );
}

/** A skill that teaches how to write plugins is full of such paths, into folders that its own plugin lacks. */
function confidenceInAnchored(mention: PathMention, path: string, skill: Subject): Confidence {
  const { start, target } = mention;
  const { file, folder } = skill;
  // The text may describe how a sibling calls its own script.
  if (
    !blockAt(file, start) &&
    !SENT_TO_RUN.test(sentenceAround(file, mention).before) &&
    namesHolderOf(skill, path, textAround(file, mention, 300))
  )
    return "doubtful";
  if (blockAt(file, start) && !lookUp(folder, parentOf(target))) {
    const isSample = (other: PathMention): boolean =>
      other.isAnchored &&
      /^(json|markdown|md|ya?ml)$/.test(blockAt(file, other.start)?.language ?? "") &&
      !lookUp(folder, other.target);
    if (pathMentions(skill).some(isSample)) return undefined;
  }
  return SCRIPT_OR_PAGE.test(target) || !blockAt(file, start) ? "sure" : "likely";
}

const textAround = ({ raw }: TextFile, { start, end }: Range, reach: number): string =>
  raw.slice(Math.max(0, start - reach), end + 200);

function isPlacedElsewhere(mention: PathMention, path: string, use: "run" | "read", skill: Subject): boolean {
  const { file } = skill;
  const isInFence = blockAt(file, mention.start) !== undefined;
  const { before, after } = isInFence ? { before: "", after: "" } : sentenceAround(file, mention);
  const lead = leadInto(file, mention.start);
  const context = `${isInFence || /:\W*$/.test(lead) ? lead : ""} ${before}~${after}`;
  if (SOMEBODY_ELSES.test(context) || OWNER_BEFORE.test(before) || OTHER_SKILLS.test(fromRaw(before))) return true;
  if (CHANGES_FOLDER.test(lineBefore(file, mention.start))) return true;
  // A skill with no such folder may borrow all its pages from one that it names once.
  const reach = skill.folder.has(topOf(path)) || !path.endsWith(".md") ? 200 : 600;
  const siblings = siblingsWith(skill, path);
  if (namesHolderOf(skill, path, textAround(file, mention, reach))) return true;
  if (siblings.length > 0 && SKILL_WORD.test(fromRaw(after))) return true;
  // The skill copies a template into the project, and speaks of the copy.
  const isItsTemplate = (other: { path: string }): boolean =>
    TEMPLATES.test(other.path.slice(skill.directory.length)) && other.path.endsWith(`/${path}`);
  if (topOf(path) === "scripts" && skill.files.some(isItsTemplate)) return true;
  if (servesItsProject(skill) && isInSubproject(skill, path)) return true;
  const ancestor = ancestorWith(skill, path);
  if (!ancestor) return false;
  // A sub-skill is read as a page of the skill around it, whose folder paths then start at.
  if (ancestor.has(ENTRY_FILE)) return true;
  if (
    servesItsProject(skill) ||
    /\b(plugin|repo|repository)('s)?[- ](root|dir|folder)|this plugin|relative to/i.test(file.raw)
  )
    return true;
  if (ancestor.path === pluginFolder(skill) && PLUGIN_WORD.test(fromRaw(before))) return true;
  // The file is there, so harm is done only if the agent needs it and is never told where it is.
  const isNeeded = use === "run" || path.endsWith(".md") || SENT_THERE.test(before) || RUNS.test(before);
  if (!isNeeded || ["}/", '}"/', "ROOT/", "../"].some((anchor) => file.raw.includes(anchor + path))) return true;
  // Outside a plugin, the skill may be about the repository that holds it.
  return ancestor.path !== pluginFolder(skill) && !/^(reference|_?shared)/.test(path);
}

function isClaimed(mention: PathMention, path: string, use: "run" | "read", skill: Subject): boolean {
  const { file, folder } = skill;
  const top = topOf(path);
  const { before, after } = sentenceAround(file, mention);
  if (top === "..") return use === "read" && path.endsWith(".md") && /\/(references?|shared)\//.test(path);
  if (top.endsWith("shared") && ancestorWith(skill, path)) return true;
  if (!USUAL_FOLDER.test(top)) {
    if (top && !folder.has(top) && top !== "bin" && ancestorWith(skill, path))
      return SENT_THERE.test(before) && !PROJECT_FILE.test(path);
    if (isGitIgnored(skill, mention.target)) return false;
    // A folder of any other name may as well be the project's, unless the skill has files of this kind in it.
    const extension = extname(path);
    const parent = parentOf(mention.target);
    const isAlike = (other: PathMention): boolean =>
      parentOf(other.target) === parent && other.target.endsWith(extension) && lookUp(folder, other.target) === "file";
    return pathMentions(skill).some(isAlike);
  }
  // The words that would place a path elsewhere are known in English only, so other text needs firmer evidence.
  if (!folder.has(top) && !path.endsWith(".md") && isInOtherScript(file, mention)) return false;
  if (top.startsWith("reference") || lookUp(folder, parentOf(mention.target))) return true;
  const isInFence = blockAt(file, mention.start) !== undefined;
  if (top === "scripts" && CLONES.test(file.raw)) return false;
  if (folder.has(top) && (!isInFence || use === "run")) return true;
  const isRun = top === "scripts" && (use === "run" || RUNS.test(before));
  if (isRun && !mention.written.startsWith("./") && !hasOtherScripts(mention, path, skill)) return true;
  if (isInFence) return false;
  const opensItem = OPENS_ITEM.test(file.raw.slice(file.lineAt(mention.start).start, mention.start));
  if (opensItem && INVENTORY.test(headingAbove(file, mention.start))) return true;
  return SAID_TO_BE_BUNDLED.test(before + after) || (SENT_THERE.test(before) && top !== "scripts");
}

/** A sentence that names a file in passing more often means the project's, or describes something. */
function isOnlyMentioned(mention: PathMention, path: string, skill: Subject): boolean {
  const { file } = skill;
  const top = topOf(path);
  const isOwnKind = path.endsWith(".md") || top.startsWith("reference") || (top !== "scripts" && skill.folder.has(top));
  if (blockAt(file, mention.start) || isOwnKind || isMisspelled(skill, path)) return false;
  const { before, after } = sentenceAround(file, mention);
  // In other scripts, only the words for running something are known.
  if (isInOtherScript(file, mention)) return top === "scripts" && !RUNS_IN_OTHER_SCRIPT.test(fromRaw(before + after));
  const isDirected = TURNS_TO_FILE.test(before) || SAID_TO_BE_BUNDLED.test(before + after);
  return !isDirected && /[a-z]/i.test(before);
}

function isMisspelled(skill: Subject, path: string): boolean {
  const near = nearFile(skill, path);
  return near !== undefined && extname(near) === extname(path);
}

/** Projects have a scripts folder too. */
function mayBeProjectScript(mention: PathMention, path: string, skill: Subject): boolean {
  const { file, folder } = skill;
  const ancestor = ancestorWith(skill, path);
  // Where the skill has scripts of its own, one at the top of the repository is a tool for its maintainers.
  if (ancestor) return ancestor.has(".git") && folder.has("scripts");
  if (folder.has("scripts") || siblingsWith(skill, path).length > 0) return false;
  if (path.split("/").length > 2) return true;
  const before = file.raw.slice(file.lineAt(mention.start).start, mention.start);
  // A program such as a hosting service's runs the command in the project.
  const command = before.split(/[|;]|&&/).at(-1) ?? "";
  return (
    blockAt(file, mention.start) !== undefined &&
    /^\s*(?!uv |sudo |time )[a-z]+( \S+)+ (python3?|node|tsx|bash|sh|ruby) +$/.test(command)
  );
}

/** A skill with no `scripts/` may mean that of a library which it describes, or of the project at hand. */
function hasOtherScripts({ start }: PathMention, path: string, skill: Subject): boolean {
  if (ancestorWith(skill, path) || siblingsWith(skill, path).length > 0) return false;
  const { file } = skill;
  const fence = blockAt(file, start);
  return WORKS_ELSEWHERE.test(file.raw) || /\s(tests?|src)\//.test(fence ? file.raw.slice(fence.start, fence.end) : "");
}
