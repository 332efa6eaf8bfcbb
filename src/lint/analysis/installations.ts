import type { HostId } from "../../hosts/registry.ts";
import { isOtherHostsPlugin } from "../../project/homes.ts";
import type { Route } from "../../project/skill.ts";
import type { Folder } from "../../sources/folders.ts";
import { memoizeWeakly } from "../../support/collections.ts";
import { parentOf } from "../../support/paths.ts";
import type { Subject } from "../engine/subject.ts";
import { isUnshipped } from "./starters.ts";
import { toolScopeOf } from "./tool-coverage.ts";

/** Skills that are installed together. */
export interface InstalledGroup {
  /** The route by which its first member belongs to it. */
  route: Route;
  /** The hosts that install it. */
  hosts: HostId[];
  members: Subject[];
}

/** The skills folder of an example project, a translation, an archive or some other tool, or a folder of drafts. */
const SEPARATE_COLLECTION =
  /^.*\/(?:(?:examples?|samples?|docs|archived?|deprecated)\/(?:[^/]+\/)*?|\.[\w-]+\/)skills\/|^.*\/drafts?\//;

/** The nearest folder at or above this one that the manifest of some other product makes a unit of its own. */
const bundleAt = memoizeWeakly((folder: Folder): Folder | undefined =>
  folder.ancestors.find(
    (above) => above.name !== "skills" && (above.has("manifest.json") || isOtherHostsPlugin(above)),
  ),
);

function keyOf(skill: Subject, route: Route): string {
  const { folder, path, home } = route;
  if (skill.pool?.source === "server") return `server ${toolScopeOf(skill).server}`;
  if (home.kind === "loose") {
    const collection =
      SEPARATE_COLLECTION.exec(path)?.[0] ?? (folder.parentInProject && bundleAt(folder.parentInProject)?.path) ?? "";
    return `loose ${skill.pool?.source} ${skill.run.project.settingsOf(folder).directory} ${collection}`;
  }
  // A marketplace may hold folders of skills that it does not offer. Each has its own skills folder.
  const skillsFolder = path.indexOf("/skills/", home.directory.length);
  if (home.kind !== "package") return home.directory;
  if (skillsFolder > home.directory.length) return path.slice(0, skillsFolder);
  // What lies outside `skills/` and in no manifest, such as a preview, is installed by other means.
  return skillsFolder < 0 && isUnshipped(skill, route) ? parentOf(folder.path) : home.directory;
}

/** Groups skills by root, tier, plugin, capability, server or loose collection. A skill may be in several. */
export function installations(skills: readonly Subject[]): InstalledGroup[] {
  const found = new Map<string, InstalledGroup>();
  for (const skill of skills) {
    const isInferred = !skill.run.project.hosts && !skill.settings.hosts;
    for (const route of skill.routes) {
      const key = keyOf(skill, route);
      const installation = found.get(key) ?? { route, hosts: [], members: [] };
      found.set(key, installation);
      for (const host of skill.targets.hosts) {
        const installsIt = !isInferred || route.home.kind === "loose" || route.home.hosts.includes(host);
        if (installsIt && !installation.hosts.includes(host)) installation.hosts.push(host);
      }
      if (installation.members.at(-1) !== skill) installation.members.push(skill);
    }
  }
  return [...found.values()];
}
