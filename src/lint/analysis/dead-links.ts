// Whether a link that leads nowhere was meant to lead to a bundled file.
import { fencesOf } from "../../skill/markdown.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import { type TextFile, toRaw } from "../../skill/text-file.ts";
import { lookUp } from "../../sources/look-up.ts";
import { nameOf, relativePath } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import { type Confidence, PROJECT_FILE, SOMEBODY_ELSES, topOf } from "./bundling.ts";
import { isCopiedIn, isKeptAside, USUAL_FOLDER } from "./file-roles.ts";
import { type StrayLink, strayLinks } from "./links.ts";
import { isMade } from "./path-mentions.ts";
import { AS_SAMPLE, headingAbove, isQuoted, opensByMistake, sentenceAround } from "./prose.ts";
import { ancestorWith, isGitIgnored, nearFile, servesItsProject } from "./whereabouts.ts";

// A slot to be filled in, which is no link, checkbox or footnote.
const SLOT = /(?<![\w\]!])\[[A-Za-z][^\]\n`]{2,60}\](?![([:])|\{\{?[A-Za-z][\w -]*\}|<[A-Za-z]+[ -][\w -]+>/;
const SHOWS_OUTPUT = /^(an? )?(example|sample|model|output|good|bad)\b|\b(template|format|example)\W*$/i;
const MOST_OWN_SLIPS = 5;
const MOST_TRIED = 20;
const LEFT_BEHIND = /\.(png|jpe?g|gif|svg|webp)$|(^|\/)README[._-][\w-]+\.md$/i;
const PROJECTS_OWN = /^(\.\/)?(src|app|lib|\.[a-z][\w-]*)\//;

export function confidenceInLink(link: StrayLink, file: TextFile, skill: Subject): Confidence {
  // A documentation site leaves out a page's extension.
  if (isQuoted(file, link) || (file !== skill.file && lookUp(skill.folder, `${link.target}.md`))) return undefined;
  const confidence = confidenceByTarget(link, file, skill);
  if (!confidence || confidence === "doubtful" || file === skill.file) return confidence;
  // Publishing must hear of every link to a file that stays behind.
  if (skill.run.isShipping) return "likely";
  const isFirm = confidence === "sure" || skill.file.raw.includes(toRaw(nameOf(file.path)));
  return isFirm && !isFromOriginal(link, file, skill) && !isKeptAside(file, skill) ? "likely" : "doubtful";
}

const deadTargetCounts = new WeakMap<TextFile, number>();

/** A page that was copied from a site or a repository keeps its links to the pages around the original. */
function isFromOriginal({ written }: StrayLink, file: TextFile, skill: Subject): boolean {
  const deadTargets = deadTargetCounts.getOrInsertComputed(
    file,
    () => new Set(strayLinks(file, skill).flatMap(({ exists, target }) => (exists ? [] : target))).size,
  );
  if (deadTargets > MOST_OWN_SLIPS || isCopiedIn(file, skill)) return true;
  return PROJECT_FILE.test(written) || !/\.\w+$|\/$/.test(written);
}

function confidenceByTarget(link: StrayLink, file: TextFile, skill: Subject): Confidence {
  const path = relativePath(skill.directory, link.target);
  const top = topOf(path);
  if (servesItsProject(skill) && ancestorWith(skill, link.written)) return undefined;
  // Pages copied from elsewhere often come without their pictures and translations, which the agent would not open.
  if (file !== skill.file && LEFT_BEHIND.test(path)) return undefined;
  if (USUAL_FOLDER.test(top) && (skill.folder.has(top) || top.startsWith("reference"))) return "sure";
  if (nearFile(skill, path)) return "sure";
  // Each user makes such a file.
  if (top !== "" && !skill.run.isShipping && isGitIgnored(skill, link.target)) return undefined;
  const { before } = sentenceAround(file, link);
  const line = file.lineAt(link.start);
  const around = `${headingAbove(file, link.start)}\n${file.raw.slice(line.start, line.end)}`.replace(/`[^`]*`/g, "");
  if (SLOT.test(around) || AS_SAMPLE.test(before.replace(/\[[^\]]*\]\($/, ""))) return undefined;
  if (nameOf(path) === ENTRY_FILE || USUAL_FOLDER.test(top) || skill.folder.has(top)) return "sure";
  const whole = { start: file.raw.lastIndexOf("[", link.start), end: link.end };
  if (isMade(file, whole) || isMadeAnywhere(file, nameOf(path))) return undefined;
  if (SOMEBODY_ELSES.test(before) || SHOWS_OUTPUT.test(headingAbove(file, link.start))) return undefined;
  if (isPlacedByVariable(link, skill) || PROJECTS_OWN.test(link.written)) return undefined;
  // The link may be part of a sample whose opening fence was lost, which another rule reports.
  const nextFence = fencesOf(file).find(({ start }) => start > link.start);
  if (nextFence && opensByMistake(file, nextFence)) return "doubtful";
  // Only a page beside the entry file is as good as certain.
  return top === "" && path.endsWith(".md") && !PROJECT_FILE.test(link.written) ? "sure" : "likely";
}

/** Some sentence has the agent write a file of this name. */
function isMadeAnywhere(file: TextFile, name: string): boolean {
  const wanted = toRaw(name);
  for (let at = file.raw.indexOf(wanted), tried = 0; at >= 0 && tried < MOST_TRIED; tried++) {
    const isDestination = /\]\([^\s)]*$/.test(file.raw.slice(Math.max(0, at - 200), at));
    if (!isDestination && isMade(file, { start: at, end: at + wanted.length })) return true;
    at = file.raw.indexOf(wanted, at + 1);
  }
  return false;
}

/** The entry file also gives the path below a placeholder, as in `{plan}/notes.md`. */
const isPlacedByVariable = ({ written }: StrayLink, { file }: Subject): boolean =>
  ["}", ">"].some((mark) => file.raw.includes(`${mark}/${written.replace(/^\.\//, "")}`));
