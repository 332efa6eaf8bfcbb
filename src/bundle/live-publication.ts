import { type Stats, unwatchFile, watchFile } from "node:fs";
import { isLeftOut } from "../project/walk.ts";
import { ENTRY_FILE } from "../skill/skill-file.ts";
import { diskTree } from "../sources/disk-tree.ts";
import type { Tree } from "../sources/tree.ts";
import { errorCode, InputError } from "../support/errors.ts";
import { absolutePath, nameOf, parentOf } from "../support/paths.ts";
import { watchFolders } from "../support/watch.ts";
import { type Bundle, bundleOf } from "./bundle.ts";
import type { Notice } from "./notice.ts";
import {
  type Publication,
  type PublishOptions,
  publicationOf,
  publish,
  relativeTo,
  type ScreenOf,
  type Survey,
  survey,
  unusableFiles,
} from "./publication.ts";
import { outerDirectory } from "./skill-paths.ts";

export interface LiveOptions extends Omit<PublishOptions, "tree" | "out"> {
  /** Default: true. */
  watch?: boolean;
  /** Called with each notice when it first arises, at the start or after an edit. */
  onNotice?(notice: Notice): void;
  /** Called after an edit, with the folders of the skills that were hashed again. */
  onRehash?(directories: string[]): void;
}

const RULE_FILE = /\/(\.gitignore|\.skillignore|skillwright\.ya?ml)$/;

const POLL_MS = 200;

/** A folder's own watch ends when it is removed, as a build does before it writes the folder anew. */
function watchForReplacement(path: string, onReplaced: () => void): () => void {
  const compare = (now: Stats, before: Stats): void => {
    if (now.ino !== before.ino || now.birthtimeMs !== before.birthtimeMs) onReplaced();
  };
  watchFile(path, { interval: POLL_MS }, compare);
  return () => unwatchFile(path, compare);
}

function noticeOf(error: unknown, file: string): Notice {
  if (!(error instanceof InputError)) throw error;
  return { severity: "error", file, message: error.message.replace(/\.$/, "") };
}

/** The skills at some paths on disk, kept up to date as they are edited. */
export class LivePublication {
  current: Publication;
  readonly #options: LiveOptions;
  readonly #screenOf: ScreenOf;
  #survey: Omit<Survey, "notices">;
  #bundles: Map<string, Bundle>;
  #reported = new Set<string>();
  #watched = "";
  #stopWatching = (): void => {};
  readonly #stopPolling: (() => void)[];

  constructor(options: LiveOptions, screenOf: ScreenOf) {
    const first = publish(options, screenOf);
    this.#screenOf = screenOf;
    this.#options = options;
    this.#survey = first;
    this.#bundles = new Map(first.bundles.map((bundle) => [bundle.directory, bundle]));
    this.current = first;
    this.#watch();
    const { paths = [], cwd, watch = true } = options;
    this.#stopPolling = (watch ? paths : []).map((path) =>
      watchForReplacement(absolutePath(path, cwd), () => {
        this.#watched = "";
        this.refresh([diskTree().realPath(absolutePath(path, cwd)) ?? absolutePath(path, cwd)]);
      }),
    );
    this.#report(first.notices);
  }

  /** Takes in that these paths have changed. Only the skills that they touch are read again. */
  refresh(paths: readonly string[]): void {
    const tree = diskTree();
    const known = this.#bundles;
    const notices = this.#areEditsWithinSkills(tree, paths) ? [] : this.#surveyAgain(tree, paths);
    // A rule file governs the whole folder that it lies in.
    const reaches = new Set(paths.map((path) => (RULE_FILE.test(path) ? parentOf(path) : path)));
    const touched = new Set<string>();
    for (let path of reaches) for (; !touched.has(path); path = parentOf(path)) touched.add(path);

    const screen = this.#screenOf(this.#survey.project);
    const rehashed: string[] = [];
    const bundles = this.#survey.directories.flatMap((directory) => {
      const bundle = known.get(directory);
      if (bundle && !touched.has(directory) && outerDirectory(reaches, directory) === undefined) return bundle;
      rehashed.push(directory);
      try {
        return bundleOf(tree, this.#survey.exclusion, directory, screen);
      } catch (error) {
        notices.push(noticeOf(error, directory));
        return [];
      }
    });
    this.#bundles = new Map(bundles.map((bundle) => [bundle.directory, bundle]));
    this.current = publicationOf(bundles, this.#options.skills);
    this.#report([...notices, ...this.current.notices]);
    if (rehashed.length > 0) this.#options.onRehash?.(rehashed);
  }

  /** Whether no skill can have come or gone, so that the folders need no new walk. */
  #areEditsWithinSkills(tree: Tree, paths: readonly string[]): boolean {
    const known = this.#bundles;
    const gone = new Set<string>();
    for (const path of paths) {
      const kind = tree.stat(path)?.kind;
      if (RULE_FILE.test(path) || kind === "directory" || outerDirectory(known, path) === undefined) return false;
      if (nameOf(path) === ENTRY_FILE && !(kind && known.has(parentOf(path)))) return false;
      if (!kind) gone.add(path);
    }
    return gone.size === 0 || ![...known.keys()].some((folder) => gone.has(folder) || outerDirectory(gone, folder));
  }

  /** Where that fails, as with a settings file that is half typed, the earlier survey stands. */
  #surveyAgain(tree: Tree, changed: readonly string[]): Notice[] {
    const { paths = [], cwd } = this.#options;
    const present = paths.filter((path) => tree.stat(absolutePath(path, cwd)));
    const gone = paths
      .filter((path) => !present.includes(path))
      .map(
        (path): Notice => ({
          severity: "warning",
          file: absolutePath(path, cwd),
          message: "This is gone, and its skills are withdrawn until it is back",
        }),
      );
    if (paths.length > 0 && present.length === 0) {
      this.#survey = { ...this.#survey, directories: [] };
      return gone;
    }
    try {
      const found = survey({ ...this.#options, paths: present });
      this.#survey = found;
      this.#watch(changed.some((path) => RULE_FILE.test(path)));
      return [...gone, ...found.notices];
    } catch (error) {
      return [noticeOf(error, this.#survey.project.cwd)];
    }
  }

  close(): void {
    this.#stopWatching();
    for (const stop of this.#stopPolling) stop();
  }

  #watch(haveRulesChanged = false): void {
    if (this.#options.watch === false) return;
    const { project, directories } = this.#survey;
    const roots = new Set(project.scopes.filter((scope) => project.tree.list(scope)));
    // A skill that is linked in, or named by one of its files, lies outside the folders asked for.
    for (const directory of directories) if (outerDirectory(roots, directory) === undefined) roots.add(directory);
    const watched = [...roots].join("\0");
    if (watched === this.#watched && !haveRulesChanged) return;
    const skips = (folder: string): boolean =>
      !roots.has(folder) && isLeftOut(project, project.folders.at(parentOf(folder)), nameOf(folder), true);
    try {
      const stop = watchFolders([...roots], (paths) => this.refresh(paths), skips);
      this.#stopWatching();
      [this.#stopWatching, this.#watched] = [stop, watched];
    } catch (error) {
      if (!/^(ENOSPC|EMFILE)$/.test(errorCode(error) ?? "")) throw error;
      throw new InputError("The system cannot watch this many folders.", "Raise its limit, or pass --no-watch.");
    }
  }

  #report(notices: Notice[]): void {
    const all = relativeTo(this.#survey.project.cwd, [...notices, ...unusableFiles(this.current, "warning")]);
    const byText = new Map(all.map((notice) => [`${notice.file} ${notice.message}`, notice]));
    for (const [text, notice] of byText) if (!this.#reported.has(text)) this.#options.onNotice?.(notice);
    this.#reported = new Set(byText.keys());
  }
}
