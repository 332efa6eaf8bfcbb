// What a bundled file is for, which decides whether a fault in it can reach the agent.
import { type TextFile, toRaw } from "../../skill/text-file.ts";
import { nameOf } from "../../support/paths.ts";
import { perSkill, type Subject } from "../engine/subject.ts";

export const USUAL_FOLDERS = "references?|resources|scripts|assets|templates|examples";
/** The names that skills give the folders they bundle. */
export const USUAL_FOLDER = new RegExp(`^(${USUAL_FOLDERS})$`);

// Links in a template are for the project that the template is copied into.
const TEMPLATE =
  /(^|\/)(assets|examples?|fixtures?|samples?|tests?|evals?)\/|template|sample|example|expected|-format\.md$|(^|\/)(readme|changelog|contributing)([._-][a-z_-]{2,7})?\.md$/i;
const SIDE_MATERIAL =
  /\/(_*tests?_*|evals?|fixtures?|examples?|samples?|benchmarks?|results?|logs?|transcripts?|outputs?|docs\/(designs?|plans|specs))\/|[/._-](test|spec)s?[._-][^/]*$|[/_-](change)?log\.md$|\.(log|out|patch|diff|jsonl|har|ipynb|snap|map)$/i;
// A whole site in one page, a folder of other people's files, or a tree as deep as a site's.
const COPIED = /\/llms[\w-]*\.md$|\/(upstream|vendor|mirror|third[-_]party)\/|(\/[^/]+){5}/;

export const isMarkdown = (file: TextFile): boolean => /\.md$/i.test(file.path);

export const isTestCode = (path: string): boolean =>
  /(\/test_[^/]*|[._](test|spec)|\/tests?\/[^/]*-(test|spec))\.\w+$/.test(path);

/** An agent's memory file speaks to whoever edits the skill, unless the skill sends its reader there. */
const isForMaintainers = ({ path }: TextFile, { file }: Subject): boolean =>
  /\/(AGENTS|CLAUDE|GEMINI|CONTEXT)\.md$/.test(path) && !file.raw.includes(nameOf(path));

/** Whether the agent is meant to follow what a bundled file says. */
export function holdsInstructions(file: TextFile, skill: Subject): boolean {
  if (file === skill.file) return true;
  return isMarkdown(file) && !TEMPLATE.test(file.path.slice(skill.directory.length)) && !isForMaintainers(file, skill);
}

/** Whether a bundled file is a test, a sample or the record of a run, which nothing follows when the skill is used. */
export const isSideMaterial = (file: TextFile, skill: Subject): boolean =>
  SIDE_MATERIAL.test(file.path.slice(skill.directory.length)) || isForMaintainers(file, skill);

/** Whether a bundled file, going by its path, was taken from a site or another project. */
export const isCopiedIn = ({ path }: TextFile, { directory }: Subject): boolean =>
  COPIED.test(path.slice(directory.length));

const namesSomeFile = perSkill(({ file, files }) =>
  files.some(({ path }) => path !== file.path && file.raw.includes(toRaw(nameOf(path)))),
);

/**
 * Authors also keep plans, research and archives in a skill's folder. Such a file is outside the usual folders, and the
 * entry file names others but neither it nor its folder.
 */
export function isKeptAside(file: TextFile, skill: Subject): boolean {
  const path = file.path.slice(skill.directory.length + 1);
  if (file === skill.file || USUAL_FOLDER.test(path.split("/", 1)[0] as string)) return false;
  const leads = path.includes("/") ? [nameOf(path), path.slice(0, path.lastIndexOf("/") + 1)] : [path];
  return !leads.some((lead) => skill.file.raw.includes(toRaw(lead))) && namesSomeFile(skill);
}
