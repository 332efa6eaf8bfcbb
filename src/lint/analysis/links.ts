import { enclosingSkill } from "../../project/skill.ts";
import { bodyStartOf, confirmLinks, unescaped } from "../../skill/markdown.ts";
import { search } from "../../skill/search.ts";
import { fromRaw, type Range, type TextFile } from "../../skill/text-file.ts";
import type { Folder } from "../../sources/folders.ts";
import { lookUp } from "../../sources/look-up.ts";
import { isWithin, joinPath, parentOf } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import { perSkill } from "../engine/subject.ts";
import { holdsInstructions } from "./file-roles.ts";
import { pluginFolder } from "./whereabouts.ts";

/** A Markdown link that does not lead to a file which ships with the skill. */
export interface StrayLink extends Range {
  written: string;
  target: string;
  exists: boolean;
}

// A destination after `](` or `]:`, unless it has a scheme or starts at a site's root.
const DESTINATION = search(
  ["](", "]:"],
  /\](?:\([ \t]*|:[ \t]+)(?!<?(?:[A-Za-z][\w+.-]*:|[#/]))(<[^<>\n]{1,300}>|(?:[^\s()<]|\([^\s()]{0,80}\)){1,300})/y,
);
export const PLACEHOLDER_PATH = /[{}<>$*[\]|%]|\.\.\.|…|^~|path\/to|\bx{3}|\bXX|YYYY|NNN|\bNN-|(^|\/)(your|my)[-_]/i;
const FILE_LIKE = /\.[A-Za-z]\w{0,7}$|\/$|^(\.\.?|references?|scripts|assets)\//;
const SITE_LIKE =
  /^(www\.|[\w.-]+\.(com|org|net|io|dev|ai)(\/|$))|@|^(\.\.\/)+(pulls?|issues|discussions|wiki|releases|blob|tree)(\/|$)/;

/** The folder that is installed as a whole when the skill is. */
export function shippedFolder(skill: Subject): string {
  const { home, folder } = skill;
  const plugin = pluginFolder(skill);
  if (plugin) return plugin;
  let outermost = folder;
  for (
    let outer: Folder | undefined = folder;
    outer && outer.path !== home.directory;
    outer = enclosingSkill(outer, home)
  )
    outermost = outer;
  return outermost.path;
}

const linksIn = (file: TextFile, skill: Subject): StrayLink[] =>
  skill.skill.directory && holdsInstructions(file, skill) ? confirmLinks(file, suspectLinks(file, skill)) : [];
// An entry file may outlive the run, while the files that it links to come and go.
const entryLinks = perSkill((skill: Subject) => linksIn(skill.file, skill));
const bundledLinks = new WeakMap<TextFile, StrayLink[]>();

export function strayLinks(file: TextFile, skill: Subject): StrayLink[] {
  return file === skill.file ? entryLinks(skill) : bundledLinks.getOrInsertComputed(file, () => linksIn(file, skill));
}

function suspectLinks(file: TextFile, skill: Subject): StrayLink[] {
  return file.search(DESTINATION, bodyStartOf(file)).flatMap(({ 0: match, 1: destination = "", index }) => {
    const written = pathIn(fromRaw(destination));
    if (!FILE_LIKE.test(written) || PLACEHOLDER_PATH.test(written) || SITE_LIKE.test(written)) return [];
    const base = file === skill.file ? skill.folder : skill.run.project.folders.at(parentOf(file.path));
    let target = joinPath(base.path, written);
    skill.reachesOut ||= !isWithin(skill.directory, target);
    let exists = lookUp(base, target) !== undefined;
    // The specification has paths start at the skill's folder, whichever file they stand in.
    if (!exists && base !== skill.folder && lookUp(base, joinPath(skill.directory, written))) {
      [target, exists] = [joinPath(skill.directory, written), true];
    }
    if (exists && (isWithin(skill.directory, target) || isWithin(shippedFolder(skill), target))) return [];
    const end = index + match.length;
    return { start: end - destination.length, end, written, target, exists };
  });
}

function pathIn(destination: string): string {
  if (!/[<>#?:\\%&]/.test(destination)) return destination;
  const path = destination
    .replace(/^<|>$/g, "")
    // In Windows's `..\..`, the backslash is not meant as an escape.
    .replace(/\\(?!\.\.).|&#?\w+;/g, unescaped)
    .replace(/[#?].*|:\d+(-\d+)?$/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
