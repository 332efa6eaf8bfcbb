import { lookUp } from "../../sources/look-up.ts";
import { isWithin, nameOf } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import { perSkill } from "../engine/subject.ts";
import { shippedFolder } from "./links.ts";
import { isCommand, type PathMention, pathMentions } from "./path-mentions.ts";
import { blockAt, sentenceAround } from "./prose.ts";
import { servesItsProject } from "./whereabouts.ts";

const SCRIPT_NAME = /(\.(sh|bash|zsh|py|rb|pl|[cm]?js|ts)|\/[^/.]+)$/;

const INTERPRETED = /\b(python3?|bash|sh|node|ruby|uv run) +"?[^\s"`]+/g;
const NONE = new Map<string, PathMention>();

/** The bundled scripts that the entry file runs with no interpreter before them, each at its first call. */
export const directlyRunScripts: (skill: Subject) => ReadonlyMap<string, PathMention> = perSkill((skill) => {
  const scripts = new Map<string, PathMention>();
  for (const mention of pathMentions(skill)) {
    const { target } = mention;
    if (scripts.has(target) || !SCRIPT_NAME.test(target) || !isCommand(skill.file, mention)) continue;
    if (lookUp(skill.folder, target) === "file" && isOrdered(skill, mention)) scripts.set(target, mention);
  }
  return scripts.size > 0 ? scripts : NONE;
});

/** Where a sentence only describes a script and its arguments, the agent chooses how to start it. */
function isOrdered(skill: Subject, mention: PathMention): boolean {
  if (!isWithin(shippedFolder(skill), mention.target) && !servesItsProject(skill)) return false;
  if (/^(\.\/|\$)/.test(mention.written) || blockAt(skill.file, mention.start)) return true;
  // A sentence may give in short what the skill spells out elsewhere.
  if (skill.file.scan(INTERPRETED).some(([command]) => command.endsWith(`/${nameOf(mention.target)}`))) return false;
  if (mention.written.endsWith(".sh")) return true;
  return /\b(run|execute|call|invoke)\W*$/i.test(sentenceAround(skill.file, mention).before);
}
