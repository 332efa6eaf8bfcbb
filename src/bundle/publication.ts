import { discover, type Project, type ProjectOptions } from "../project/discover.ts";
import { isSampleOf } from "../project/skill.ts";
import type { DeadEnd } from "../project/walk.ts";
import { ENTRY_FILE } from "../skill/skill-file.ts";
import { emptySubmodules, SUBMODULE } from "../sources/absent-content.ts";
import { ignoreTest } from "../sources/git-ignore.ts";
import { compareText, unique } from "../support/collections.ts";
import { InputError } from "../support/errors.ts";
import { suggest } from "../support/nearest.ts";
import { absolutePath, childOf, nameOf, parentOf, relativePath } from "../support/paths.ts";
import { shorten, someOf } from "../support/words.ts";
import { absenceNotice, isAbsentSkill } from "./absent-files.ts";
import { type Bundle, bundleOf, type Screen } from "./bundle.ts";
import { type Exclusion, exclusionOf, IGNORE_FILE } from "./file-list.ts";
import type { ListedFrontmatter } from "./listed-frontmatter.ts";
import { distinct, isError, type Notice } from "./notice.ts";
import { outerDirectory, skillPaths } from "./skill-paths.ts";

export interface PublishOptions extends Omit<ProjectOptions, "hosts"> {
  /** Names or skill paths. Default: every skill. */
  skills?: readonly string[];
  /** A file or folder that the caller writes, and that therefore belongs to no skill. */
  out?: string;
}

export interface PublishedSkill {
  /** As in `skill://<path>/SKILL.md`, not encoded. */
  path: string;
  frontmatter: ListedFrontmatter;
  bundle: Bundle;
  isNested: boolean;
}

export interface Publication {
  /** In order of their paths. */
  skills: PublishedSkill[];
  /** The folders that were meant as skills and cannot be listed. */
  refused: Bundle[];
  /** Of both, by absolute path. */
  notices: Notice[];
}

/** Where the skills at some paths lie, before any is read. */
export interface Survey {
  project: Project;
  exclusion: Exclusion;
  directories: string[];
  /** The entry files of skills that an ignore file leaves out. */
  ignored: string[];
  /** Of what looks like a skill and is not published. */
  notices: Notice[];
}

/** Under a host's own root, a skill that git ignores is installed all the same. It counts unless `isForShipping`. */
export function survey(options: PublishOptions, isForShipping = false): Survey {
  const project = discover(options);
  const { tree, cwd } = project;
  const out = options.out === undefined ? undefined : absolutePath(options.out, cwd);
  const isSkillIgnored = ignoreTest(project.folders, IGNORE_FILE);
  const exclusion = exclusionOf(project, isSkillIgnored, out && (tree.realPath(out) ?? out), options.untrusted);
  const selected = project.skills.filter((skill) => skill.selected);
  const found = new Set(selected.flatMap(({ directory }) => directory ?? []));
  const scopes = new Set(project.scopes);
  const isSearched = (folder: string): boolean => !scopes.has(folder) && outerDirectory(scopes, folder) !== undefined;
  // The walk has judged the settings. What a skill leaves out holds no skills of its own either.
  const isIgnored = (folder: string): boolean => {
    if (!isSearched(folder)) return false;
    if (isForShipping && project.isGitIgnored(folder, true)) return true;
    const isLeftOut = outerDirectory(found, folder) === undefined ? isSkillIgnored : exclusion;
    return Boolean(isLeftOut(folder, true)) || isIgnored(parentOf(folder));
  };
  // A shell names every skill of `skills/*`, so naming one does not undo the author's word that it stays private.
  const withheld = [...found].flatMap((folder) => {
    if (!isForShipping || isSearched(folder)) return [];
    if (project.settingsOf(parentOf(folder)).ignores(folder))
      return { folder, list: "the ignore list in the settings" };
    return isSkillIgnored(folder, true) ? { folder, list: IGNORE_FILE } : [];
  });
  const ignored = new Set([...[...found].filter(isIgnored), ...withheld.map(({ folder }) => folder)]);
  const absent = unique(project.scopes.flatMap((scope) => emptySubmodules(tree, scope))).filter(
    (path) => isAbsentSkill(path, found) && !isIgnored(path) && !project.settingsOf(parentOf(path)).ignores(path),
  );
  // A template or a test's input ships as files of its outer skill, and is offered to no host.
  const isSample = (folder: string): boolean => {
    const outer = outerDirectory(found, folder);
    return outer !== undefined && !scopes.has(folder) && (isSampleOf(outer, folder) || isSample(outer));
  };
  const flat = selected.filter(({ directory }) => directory === undefined);
  const warning = (file: string, message: string): Notice => ({ severity: "warning", file, message });
  return {
    project,
    exclusion,
    directories: [...found].filter((folder) => !ignored.has(folder) && !isSample(folder)),
    ignored: [...ignored].map((folder) => childOf(folder, ENTRY_FILE)),
    notices: [
      ...absent.map((path) => absenceNotice(path, SUBMODULE)),
      ...withheld.map(({ folder, list }) => warning(folder, `This skill is left out, because ${list} covers it`)),
      ...flat.map(({ path }) =>
        warning(path, `This file is left out, because only a folder with a ${ENTRY_FILE} can be published`),
      ),
      ...project.deadEnds.map(({ path, kind }) => warning(path, `This is left out, because it ${DEAD_ENDS[kind]}`)),
    ],
  };
}

/** Why the search for skills could not go on, in words that follow the path. */
export const DEAD_ENDS: Record<DeadEnd["kind"], string> = {
  unreadable: "cannot be read",
  "too-deep": "is nested too deeply",
  "broken-link": "is a symbolic link that leads nowhere",
  "link-stub": "is a symbolic link that was checked out as a text file",
};

/** A folder that the search could not enter. */
export const mayHideSkills = ({ kind }: DeadEnd): boolean => kind === "unreadable" || kind === "too-deep";

/** Gives each bundle its path, and keeps those that `allowed` names, or all if it is empty. */
export function publicationOf(bundles: readonly Bundle[], allowed: readonly string[] = []): Publication {
  const directories = new Set(bundles.map(({ directory }) => directory));
  const isNested = ({ directory }: Bundle): boolean => outerDirectory(directories, directory) !== undefined;
  const paths = skillPaths(
    bundles.flatMap(({ directory, frontmatter }) => (frontmatter ? { directory, name: frontmatter.name } : [])),
  );
  const names = new Set(allowed);
  const skills = new Map<string, PublishedSkill>();
  const refused: Bundle[] = [];
  for (const bundle of bundles) {
    const { frontmatter, directory } = bundle;
    const path = paths.get(directory) ?? nameOf(directory);
    if (names.size > 0 && !names.has(path) && !names.has(nameOf(path))) continue;
    if (frontmatter && skills.has(path)) {
      const message = `The skill cannot be published: another skill has the path ${path}`;
      refused.push({ ...bundle, notices: [{ severity: "error", file: childOf(directory, ENTRY_FILE), message }] });
    } else if (frontmatter && !bundle.notices.some(isError)) {
      skills.set(path, { path, frontmatter, bundle, isNested: isNested(bundle) });
    } else if (frontmatter || !isNested(bundle)) {
      // Inside a skill, a SKILL.md that cannot be listed is only a file.
      refused.push(bundle);
    }
  }
  const listed = [...skills.values()].sort((a, b) => compareText(a.path, b.path));
  const notices = [...refused, ...listed.map(({ bundle }) => bundle)].flatMap((bundle) => bundle.notices);
  // A nested skill's files are its outer skill's too.
  return { skills: listed, refused, notices: distinct(notices) };
}

/** A notice for each file that was meant to ship and cannot. */
export function unusableFiles({ skills }: Pick<Publication, "skills">, severity: Notice["severity"]): Notice[] {
  const reasons = new Map(skills.flatMap(({ bundle }) => bundle.unusable.map(({ path, reason }) => [path, reason])));
  const outcome = severity === "error" ? "so the skill cannot be published in full" : "so it is left out";
  return [...reasons].map(([file, reason]) => ({ severity, file, message: `This ${reason}, ${outcome}` }));
}

export type ScreenOf = (project: Project) => Screen;

/** Finds, lists and hashes the skills at some paths. Finding none, or not one that was asked for, is an `InputError`. */
export function publish(
  options: PublishOptions,
  screenOf?: ScreenOf,
  onBundle?: (bundle: Bundle) => void,
): Publication & Omit<Survey, "notices"> & { bundles: Bundle[] } {
  const found = survey(options, true);
  const { project, exclusion, directories } = found;
  if (directories.length === 0) throw nothingToPublish(found);
  const screen = screenOf?.(project);
  const bundles = directories.map((directory) => {
    const bundle = bundleOf(project.tree, exclusion, directory, screen);
    onBundle?.(bundle);
    return bundle;
  });
  const publication = publicationOf(bundles, options.skills);
  if (options.skills?.length) checkNames(options.skills, publicationOf(bundles));
  else publication.notices.push(...found.notices);
  return { ...found, ...publication, bundles };
}

function nothingToPublish({ project: { cwd, scopes }, notices }: Survey): InputError {
  const places = someOf(scopes.map((scope) => (scope === cwd ? "this folder" : relativePath(cwd, scope))));
  const causes = relativeTo(cwd, notices.slice(0, 3)).map(({ file, message }) => `${file}: ${message}.`);
  return new InputError(
    `No skills found in ${places} that can be published.`,
    causes.join("\n") ||
      `A skill is a folder with a ${ENTRY_FILE}. Skills that git, ${IGNORE_FILE} or the settings ignore are left out.`,
  );
}

function checkNames(names: readonly string[], { skills, refused }: Publication): void {
  const known = unique([
    ...skills.flatMap(({ path }) => [nameOf(path), path]),
    ...refused.map(({ directory, frontmatter }) => frontmatter?.name ?? nameOf(directory)),
  ]);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(`There is no skill "${unknown}".`, shorten(suggest(unknown, known), 300));
}

export function relativeTo(cwd: string, notices: readonly Notice[]): Notice[] {
  return notices.map((notice) => ({ ...notice, file: relativePath(cwd, notice.file) }));
}
