import { ENTRY_FILE } from "../../skill/skill-file.ts";
import type { Tree } from "../../sources/tree.ts";
import { noteSkillCount } from "../../support/long-run.ts";
import { childOf, isWithin } from "../../support/paths.ts";
import type { Layout, Place } from "./layout.ts";

/** Far deeper than any host was seen to look. */
const SCAN_DEPTH = 64;
const ENTRY_IN_ANY_CASE = /^skill\.md$/i;

/** A file below a root that is a skill, or looks like one. */
export interface Sighting {
  /** As the host reaches it. */
  path: string;
  /** With every link resolved. */
  real: string;
  place: Place;
}

/**
 * The would-be skills below a root, in name order, with those that the layout rules out, so that they can be
 * reported. A missing root has none. `onClosed` is told of each folder within reach that cannot be listed.
 */
export function scanRoot(
  tree: Tree,
  root: string,
  layout: Layout,
  sign?: string,
  onClosed?: (directory: string) => void,
): Sighting[] {
  const sightings: Sighting[] = [];
  const linkTargets = new Set<string>();
  const entryName = layout.fileName ?? ENTRY_IN_ANY_CASE;

  function visit(directory: string, real: string, above: string[], insideSkill: boolean, linkedFolder: boolean): void {
    const entries = tree.list(real);
    if (!entries) {
      if (!insideSkill && above.length <= (layout.depth ?? 1)) onClosed?.(directory);
      return;
    }
    const holdsSkill = insideSkill || (above.length > 0 && entries.has(ENTRY_FILE));
    entries.forEach((listedKind, name) => {
      if (listedKind === "file" && !entryName.test(name)) return;
      const path = childOf(directory, name);
      const isLink = listedKind === "link";
      const kind = isLink ? tree.stat(path)?.kind : listedKind;
      const target = (isLink && tree.realPath(path)) || childOf(real, name);
      const segments = above.concat(name);
      if (kind === "file" && entryName.test(name)) {
        const place = {
          tree,
          directory,
          realDirectory: real,
          segments,
          root: sign,
          insideSkill,
          linkedFolder,
          linkedFile: isLink,
        };
        noteSkillCount(sightings.push({ path, real: target, place }));
      }
      if (kind !== "directory" || segments.length > SCAN_DEPTH || name === ".git") return;
      // Where the host has stopped looking, only the author's own folders are searched for strays.
      const isPastReach = segments.length > (layout.depth ?? 1) || (holdsSkill && !layout.insideSkill);
      if (isPastReach && isLink && !tree.list(target)?.has(ENTRY_FILE)) return;
      if (name === "node_modules" && (isPastReach || layout.insideSkill === undefined)) return;
      if (isLink && (isWithin(target, real) || linkTargets.has(target))) return;
      if (isLink) linkTargets.add(target);
      visit(path, target, segments, holdsSkill, linkedFolder || isLink);
    });
  }

  const real = tree.realPath(root);
  if (real !== undefined && tree.stat(real)?.kind === "directory") visit(root, real, [], false, false);
  return sightings;
}

/** Whether a skill's folder lies directly in this one. */
export function holdsSkillFolders(tree: Tree, folder: string): boolean {
  return [...(tree.list(folder)?.keys() ?? [])].some((name) => tree.list(childOf(folder, name))?.has(ENTRY_FILE));
}
