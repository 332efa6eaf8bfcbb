import { sharedFile } from "../../skill/shared-files.ts";
import type { Folder } from "../../sources/folders.ts";
import { memoizeWeakly } from "../../support/collections.ts";
import { childOf, isWithin } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";

const INSTALLS_ALL =
  /\b(make|just) (install|apply|link|setup|sync)\b|\b(install|setup|bootstrap)\.(sh|ps1|py)\b|\bskills(@\w+)? add\b.* --all\b|\bgit clone \S+ \S*\/\.\w+\/skills\s/;
const INSTALLS_ONE = /\bskills(@\w+)? add\b(?!.* --all\b)|\bskill[- ]install|\bcp -[rR]/;

const installsOnlyWhole = memoizeWeakly((top: Folder): boolean => {
  const name = top.entries?.keys().find((entry) => /^readme\.md$/i.test(entry));
  const readme = name && sharedFile(top, childOf(top.path, name));
  return typeof readme === "object" && INSTALLS_ALL.test(readme.raw) && !INSTALLS_ONE.test(readme.raw);
});

/** A loose collection's README offers only ways to install all of it, which keep the skill and a path together. */
export function isInstalledWith({ home, folder, run }: Subject, path: string): boolean {
  if (home.kind !== "loose" || run.isShipping) return false;
  return folder.ancestors.some((top) => top !== folder && isWithin(top.path, path) && installsOnlyWhole(top));
}
