import { ENTRY_FILE, type SkillFile } from "../../../skill/skill-file.ts";
import { ancestorsInProject } from "../../../sources/project-bounds.ts";
import type { Tree } from "../../../sources/tree.ts";
import { childOf, joinPath, nameOf } from "../../../support/paths.ts";
import { count } from "../../../support/words.ts";
import type { HostWithCatalog } from "../host.ts";
import { judge, obstacleTo } from "../judge.ts";
import { type LeftOut, unreadable } from "../left-out.ts";
import { type Sighting, scanRoot } from "../scan.ts";
import { inHome } from "./host-settings.ts";
import type { CatalogModel, Root, RootGroup, RootSearch, Setup, Tuning } from "./model.ts";
import { openerOf } from "./opener.ts";

/** The folders that a group's paths lie in, nearest to the project first. */
function basesOf({ base }: RootGroup, model: CatalogModel, { tree, project, home }: Setup): string[] {
  const start = base === "home" ? home : project;
  if (start === undefined) return [];
  if (base === "home" || base === "project") return [start];
  const ancestors = ancestorsInProject(tree, start);
  const isInRepository = tree.list(ancestors.at(-1) as string)?.has(".git");
  return isInRepository || model.climbsOutsideRepository ? ancestors : [start];
}

/** The host's roots, in the order that it reads them. */
export function rootsOf(model: CatalogModel, setup: Setup, tuning: Tuning): Root[] {
  const own = model.roots.flatMap((group) => {
    const scope = group.base === "home" ? "user" : "project";
    const levels = basesOf(group, model, setup).map((base, distance) =>
      group.paths.map((sign): Root => {
        const directory = (scope === "user" && inHome(setup, model.movable, sign)) || joinPath(base, sign);
        return { directory, sign, scope, distance };
      }),
    );
    return (group.base === "downward" ? levels.reverse() : levels).flat();
  });
  const roots = tuning.roots?.(own) ?? own;
  // Run from the home folder, a host meets the user's roots as the project's too.
  const users = new Set(roots.flatMap(({ scope, directory }) => (scope === "user" ? directory : [])));
  return roots.filter(({ scope, directory }) => scope === "user" || !users.has(directory));
}

export const holdsCommands = (sign: string): boolean => nameOf(sign) === "commands";

/** A command file is read as a skill in a folder of its name would be. */
function commandsIn(tree: Tree, directory: string, isNested: boolean, prefix = ""): Sighting[] {
  return [...(tree.list(directory) ?? [])].flatMap(([name, kind]) => {
    const path = childOf(directory, name);
    if (isNested && kind === "directory") return commandsIn(tree, path, isNested, `${prefix}${name}:`);
    if (!name.endsWith(".md") || tree.stat(path)?.kind !== "file") return [];
    const asFolder = childOf(directory, prefix + name.slice(0, -".md".length));
    return { path, real: path, place: { tree, directory: asFolder, segments: ["command", ENTRY_FILE] } };
  });
}

/** Reads every would-be skill in the roots, in order. `next` says how to trust the project. */
export function searchRoots(host: HostWithCatalog, setup: Setup, roots: readonly Root[], next?: string): RootSearch {
  const model = host.catalog;
  const { tree } = setup;
  const open = openerOf(tree);
  const search: RootSearch = { found: [], leftOut: [] };
  for (const root of roots) {
    const { directory, sign } = root;
    const isCommand = holdsCommands(sign);
    const isTrusted = !isDistrusted(model, setup, root);
    // A folder's name is content too, so nothing below a distrusted root is named.
    const onClosed = isTrusted
      ? (file: string) =>
          search.leftOut.push({ file, kind: "unknown", reason: "the folder cannot be read", isUnread: true })
      : undefined;
    const sightings = (
      isCommand
        ? commandsIn(tree, directory, model.nestsCommands === true)
        : scanRoot(tree, directory, host.layout, sign, onClosed)
    ).filter(({ place }) => place.segments[0] !== model.bundledFolder);
    if (!isTrusted) {
      const inReach = sightings.filter(({ place }) => !obstacleTo(host.layout, place)?.certain);
      search.leftOut.push(...distrust(model, root, inReach, next));
      continue;
    }
    // Reading all the files before judging any keeps each step's code in the processor's cache.
    const files = sightings.map(({ real }) => open(real));
    sightings.forEach(({ path, real, place }, index) => {
      const file = files[index] as SkillFile | string;
      const identity = place.linkedFile ? childOf(tree.realPath(place.directory) ?? "", nameOf(path)) : real;
      if (typeof file === "string") search.leftOut.push(unreadable(path, file));
      else
        search.found.push({ path, location: path, identity, root, file, reading: judge(host, file, place), isCommand });
    });
  }
  return search;
}

export function isDistrusted(model: CatalogModel, setup: Setup, { scope }: Root): boolean {
  return setup.untrusted === true && scope === "project" && /^(left-out|counted)$/.test(model.untrusted);
}

/** How a host reports the skills in a root that it does not trust. */
export function distrust(
  model: CatalogModel,
  root: Root,
  files: readonly { path: string }[],
  next?: string,
): LeftOut[] {
  const kind = "untrusted";
  if (model.untrusted !== "counted") {
    return files.map(({ path }) => ({ file: path, kind, reason: "the project is not trusted", next }));
  }
  const reason = `${count(files.length, "skill")} not loaded, because the project is not trusted`;
  return files.length > 0 ? [{ file: root.directory, kind, reason }] : [];
}

/** The project's root in which skills go that are only taken as installed. */
export function projectRootOf({ catalog, ownRoots }: HostWithCatalog, project: string): Root {
  const signs = catalog.roots.flatMap(({ base, paths }) => (base === "home" ? [] : paths));
  const sign = signs.find((path) => path === ownRoots[0]) ?? (signs[0] as string);
  return { directory: joinPath(project, sign), sign, scope: "project", distance: 0 };
}
