// Where a file that is not at its written path may be.

import { partsByFile } from "../../hosts/model/packages.ts";
import type { Project } from "../../project/discover.ts";
import { ROOT_HOSTS } from "../../project/homes.ts";
import { viewsOf } from "../../project/package-files.ts";
import { ENTRY_FILE } from "../../skill/skill-file.ts";
import type { Folder, Folders } from "../../sources/folders.ts";
import { ignoreTest } from "../../sources/git-ignore.ts";
import { lookUp } from "../../sources/look-up.ts";
import { memoize, memoizeWeakly } from "../../support/collections.ts";
import { nearest } from "../../support/nearest.ts";
import { joinPath, nameOf, relativePath } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";

const OTHER_HOSTS_ROOT = /\/\.[\w-]+\/skills\//;

const holds = (folder: Folder, path: string): boolean => lookUp(folder, joinPath(folder.path, path)) !== undefined;

/** The folder of the plugin that ships the skill. A manifest may list the skills of a root, such as `.claude/skills`. */
export function pluginFolder({ home, run, skill }: Subject): string | undefined {
  if (home.kind !== "root") return home.kind === "package" ? home.directory : undefined;
  const { folders, homeOf } = run.project;
  const above = folders.at(home.directory).parentInProject;
  const views = above ? viewsOf(folders, homeOf(above)) : [];
  return views.find(({ loaded }) => partsByFile(loaded).has(skill.path))?.home.directory;
}

/** The skill lies in a host's root, so it is used in place, with the project around it as the working folder. */
export const servesItsProject = (skill: Subject): boolean =>
  skill.home.kind === "root" &&
  skill.routes.every(
    ({ home, path }) => home.kind === "root" || (home.kind === "loose" && OTHER_HOSTS_ROOT.test(path)),
  ) &&
  !pluginFolder(skill);

/** The skill lies deep in a project that has it in a host's root too, so it is the source of that copy. */
export function isCopiedToRoot({ folder, home }: Subject): boolean {
  const hasCopy = (top: Folder): boolean => ROOT_HOSTS.keys().some((root) => holds(top, `${root}/${folder.name}`));
  // What is in `skills` at the top is there for others to install.
  const above = folder.parentInProject?.parentInProject?.parentInProject;
  return home.kind === "loose" && above !== undefined && above.ancestors.some(hasCopy);
}

const gitIgnoreTest = memoizeWeakly((folders: Folders) => ignoreTest(folders, ".gitignore"));

/** Whether git is told to leave a file out, as it is for one that each user makes. */
export const isGitIgnored = ({ run }: Subject, path: string): boolean =>
  gitIgnoreTest(run.project.folders)(path, false) !== undefined;

/** The nearest folder above the skill from which a relative path leads somewhere. */
export const ancestorWith = ({ folder }: Subject, path: string): Folder | undefined =>
  folder.ancestors.find((ancestor) => ancestor !== folder && holds(ancestor, path));

/** Whether a relative path leads somewhere from a folder at the top of the project that the skill serves. */
export function isInSubproject({ home, run }: Subject, path: string): boolean {
  const top = run.project.folders.at(home.directory).parent?.parent;
  if (!top || top.isHome) return false;
  return foldersIn(top).some((folder) => holds(folder, path));
}

const foldersIn = (parent: Folder): Folder[] =>
  [...(parent.entries ?? [])].flatMap(([name, kind]) => (kind === "directory" ? parent.child(name) : []));

/** A collection may hold thousands of skills that miss one file, so each name in them is listed once. */
function byPath(skills: Folder[]): (path: string) => Folder[] {
  const having = memoize((name: string) => skills.filter((skill) => skill.has(name) && skill.has(ENTRY_FILE)));
  return memoize((path: string) => having(path.split("/", 1)[0] as string).filter((skill) => holds(skill, path)));
}

const skillsByEntry = memoizeWeakly((parent: Folder) => byPath(foldersIn(parent)));

/** The skills beside this one from which a relative path, which leads nowhere in this one, leads somewhere. */
export function siblingsWith({ folder }: Subject, path: string): readonly Folder[] {
  const parent = folder.parentInProject;
  return parent ? skillsByEntry(parent)(path) : [];
}

/** The bundled file whose path is nearly this one. */
export function nearFile(skill: Subject, path: string): string | undefined {
  const paths = skill.files.map((file) => relativePath(skill.directory, file.path));
  const wanted = path.replaceAll("\\", "/");
  const name = nameOf(wanted);
  // In a short name, three edits make another word.
  const tolerance = Math.min(3, Math.floor(name.replace(/\.\w+$/, "").length / 3));
  return nearest(wanted, paths, tolerance) ?? paths.find((other) => nameOf(other) === name && name !== ENTRY_FILE);
}

const skillsWith = memoizeWeakly(({ skills }: Project) => byPath(skills.map(({ folder }) => folder)));
const skillNames = memoizeWeakly(({ skills }: Project) => new Set(skills.map(({ folder }) => folder.name)));

/** Whether a text names another of the project's skills, from which a relative path leads somewhere. */
export function namesHolderOf(skill: Subject, path: string, text: string): boolean {
  const holders = skillsWith(skill.run.project)(path).filter(({ name }) => name !== skill.folder.name);
  const words = new Set(holders.length > 0 ? text.match(/[a-z\d]+(-[a-z\d]+)*/gi) : []);
  return holders.some(({ name }) => words.has(name));
}

/** Whether a text has the name of another of the project's skills, hyphenated or marked as code. */
export function namesOtherSkill({ folder, run }: Subject, text: string): boolean {
  const names = text.match(/(?<![\w/.-])[a-z\d]+(-[a-z\d]+)+(?![\w-]|\.\w)|(?<=`\/?)[a-z\d]+(?=`)/g) ?? [];
  return names.some((name) => name !== folder.name && skillNames(run.project).has(name));
}
