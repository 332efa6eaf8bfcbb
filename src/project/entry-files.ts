import { findEnvelope } from "../skill/envelope.ts";
import { ENTRY_FILE } from "../skill/skill-file.ts";
import type { Folder } from "../sources/folders.ts";
import { lookUp } from "../sources/look-up.ts";
import type { EntryKind, Tree } from "../sources/tree.ts";
import { memoizeWeakly } from "../support/collections.ts";
import { childOf, isWithin, nameOf, parentOf } from "../support/paths.ts";
import { type Home, ROOT_HOSTS } from "./homes.ts";

const NEAR_MISS = /^skills? ?(\.(md|markdown|mdx|txt)){0,2} ?$/i;
const MARKDOWN = /\.md$/i;
const ALMOST_MARKDOWN = /\.(markdown|mdx|txt|md\.\w+)$/i;
const DOCUMENT =
  /(?:\/(?:references?|docs?|assets|templates?|examples?)\/[^/]+|\/(?:readme|changelog|licen[cs]e|notes?|contributing|agents|claude|index|todo)\.md)$/i;
const TEMPLATES = /^_?templates?$/;
const HOLDS_PAGES = /^(docs?|content|pages|posts|blog|wiki|public|data|\..+)$/;
const SET_ASIDE = /^SKILL\.(template|tmpl|example|sample|disabled|off|draft|old|bak|backup)\.md$/i;

/** Whether a file's name or path says that it stands for its whole folder. */
export const isFolderEntry = (path: string): boolean => path === ENTRY_FILE || NEAR_MISS.test(nameOf(path));

/** Whether a file is named as one of several versions of an entry file, such as `SKILL.de.md`. */
export const isVariant = (name: string): boolean => /^SKILL\.[\w-]+\.md$/.test(name) && !NEAR_MISS.test(name);

/** A Markdown file that, going by its path, is documentation and was never meant as a skill. */
const looksLikeDocument = (path: string): boolean => DOCUMENT.test(path);

const OTHER_FORMAT = /\.(?!(md|markdown|mdx|txt)$)\w+$/i;
const HOSTS_OWN_PROMPT =
  /\/\.(claude|codex|gemini|github|opencode|cursor)\/(agents?|commands?|prompts|rules|output-styles)\/(?!.*\bskills\/)/;

/** Whether a file that is named by itself is plainly something else, so that advice to make it a skill would be wrong. */
export function isOtherKindOfFile(path: string, home: Home): boolean {
  if (isFolderEntry(path) || home.kind === "root" || home.kind === "tier") return false;
  const isPackagesDocument = home.kind === "package" && looksLikeDocument(path);
  return isPackagesDocument || HOSTS_OWN_PROMPT.test(path) || (OTHER_FORMAT.test(path) && !ALMOST_MARKDOWN.test(path));
}

export interface Surroundings {
  home: Home;
  /** The folder lies inside a skill's folder. */
  insideSkill: boolean;
  /** Every Markdown file here is tried, as NimbleBrain tries them. */
  isTier: boolean;
}

function frontmatterOf(tree: Tree, path: string): string {
  try {
    const raw = tree.read(path, undefined, true).toString("latin1", 0, 16_384);
    const { yaml, fault } = findEnvelope(raw);
    if (yaml) return raw.slice(yaml.start, yaml.end);
    // Frontmatter that cannot be cut out still shows what the file was meant to be.
    return fault?.kind === "no-frontmatter" ? "" : raw.slice(0, 2048);
  } catch {
    return "";
  }
}

/**
 * Flat files under `docs/`, in a website's content, in another tool's folder, or deep in a project that keeps its
 * skills in a host's root, are pages or sources.
 */
function holdsPagesAboutSkills(folder: Folder): boolean {
  const above = folder.ancestors.find(({ name }) => name === "skills")?.parentInProject;
  const hasRoot = (top: Folder): boolean => ROOT_HOSTS.keys().some((root) => lookUp(top, childOf(top.path, root)));
  if (!above?.parentInProject) return false;
  return HOLDS_PAGES.test(above.name) || above.parentInProject.ancestors.some(hasRoot);
}

/** A folder's Markdown files, each with whether its frontmatter has a name. */
const pagesIn = memoizeWeakly(({ tree, path, entries }: Folder) => {
  const pages = [...(entries?.keys() ?? [])].filter((name) => MARKDOWN.test(name));
  return new Map(pages.map((name) => [name, /^name:/m.test(frontmatterOf(tree, childOf(path, name)))]));
});

/** Among skill folders, one with no entry file may hold the pages that they share, of which some have frontmatter. */
function isSharedPage(folder: Folder, name: string, frontmatter: string): boolean {
  if (`${name}\n${frontmatter}`.match(/^.*(?=\.md\n)|(?<=^name: *["']?)[\w-]+/gm)?.includes(folder.name)) return false;
  if (/^_?(references?|shared|common)$/.test(folder.name)) return true;
  const pages = [...pagesIn(folder)].filter(([other]) => other !== name);
  const plain = pages.filter(([, hasName]) => !hasName);
  return plain.length > 1 && plain.length * 2 > pages.length;
}

/** The names of the files in a folder that are skills, or were meant to be. */
export function entryFilesIn(
  folder: Folder,
  entries: ReadonlyMap<string, EntryKind>,
  { home, insideSkill, isTier }: Surroundings,
): string[] {
  const { tree, path: directory } = folder;
  const hasEntry = entries.has(ENTRY_FILE) && entries.get(ENTRY_FILE) !== "directory";
  if (hasEntry && !(isTier && directory === home.directory)) return [ENTRY_FILE];
  if (insideSkill) return [];
  const holdsSkills = (path: string): boolean =>
    nameOf(path) === "skills" || (path === home.directory && home.kind !== "package");
  const isSkillSpot = holdsSkills(directory) || holdsSkills(parentOf(directory));
  const inRoot = home.kind === "root" && isWithin(home.directory, directory);
  const isManual = (): boolean =>
    home.kind !== "root" && `${directory.slice(home.directory.length)}/`.includes("/docs/");
  const takesFlatFiles = (): boolean => isTier || !(home.kind === "loose" ? holdsPagesAboutSkills(folder) : isManual());
  const isFlatSkill = (name: string, frontmatter: string): boolean =>
    isSkillSpot &&
    !TEMPLATES.test(folder.name) &&
    takesFlatFiles() &&
    (holdsSkills(directory) || !isSharedPage(folder, name, frontmatter));

  const names: string[] = [];
  for (const [name, kind] of entries) {
    const isNearMiss = NEAR_MISS.test(name);
    const isMarkdown = MARKDOWN.test(name);
    if (kind === "directory" || !(isNearMiss || isMarkdown || (isTier && ALMOST_MARKDOWN.test(name)))) continue;
    if (!isTier && SET_ASIDE.test(name)) continue;
    const path = childOf(directory, name);
    if (kind !== "file" && tree.stat(path)?.kind !== "file") continue;
    const frontmatter = frontmatterOf(tree, path);
    // An agent of OpenCode has a name and a description too.
    if (!isNearMiss && !isTier && /^mode: *(primary|subagent)/m.test(frontmatter)) continue;
    const hasName = /(^|[{,]\s*)"?name"?:/im.test(frontmatter);
    const hasDescription = /(^|[{,]\s*)"?description"?:/im.test(frontmatter);
    const isMeant =
      (isTier && isMarkdown && !looksLikeDocument(path)) ||
      (isNearMiss && isMarkdown && !holdsSkills(directory) && (isSkillSpot || inRoot)) ||
      (hasName && hasDescription && ((isNearMiss && !isManual()) || isTier || isFlatSkill(name, frontmatter))) ||
      (hasDescription && holdsSkills(directory) && !looksLikeDocument(path) && takesFlatFiles()) ||
      /(^[ \t]*|\{\s*)"?nimblebrain"?:/m.test(frontmatter);
    // Variants that some program picks from are one skill.
    if (isMeant && !(!isTier && isVariant(name) && names.some(isVariant))) names.push(name);
  }
  return names;
}
