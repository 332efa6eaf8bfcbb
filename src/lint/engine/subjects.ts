import { loadsNestedSkills } from "../../hosts/model/layout.ts";
import { HOSTS, type HostId } from "../../hosts/registry.ts";
import type { Project } from "../../project/discover.ts";
import { isHostOwned } from "../../project/homes.ts";
import { pluginPartOf } from "../../project/places.ts";
import { enclosingSkill, isSampleOf, ownFolder, type Route, type Skill } from "../../project/skill.ts";
import { mergeTargets, targetsOf } from "../../project/targets.ts";
import { readSkill } from "../../skill/read-skill.ts";
import { sharedFile } from "../../skill/shared-files.ts";
import { ENTRY_FILE, type SkillFile } from "../../skill/skill-file.ts";
import { memoize, twinsBy } from "../../support/collections.ts";
import { isWithin, nameOf } from "../../support/paths.ts";
import { isUnshipped } from "../analysis/starters.ts";
import { type Run, Subject } from "./subject.ts";

export interface Unreadable {
  skill: Skill;
  reason: string;
}

/** Undefined for a skill that cannot be read. */
type SubjectOf = (skill: Skill) => Subject | undefined;

/**
 * A project's skills, each read when its turn comes. Identical mirrors become one, and a sample or a page
 * inside a skill is only a file of that skill.
 */
export function* subjectsOf(
  run: Run,
  failed: (unreadable: Unreadable) => void,
  read?: typeof readSkill,
): Generator<Subject> {
  const { project } = run;
  const subjectOf: SubjectOf = memoize((skill) => {
    const file = read ? read(project.tree, skill.path) : fileOf(skill);
    if (typeof file !== "string") return new Subject(run, skill, file, targetsOf(project, skill, file));
    if (skill.selected) failed({ skill, reason: file });
    return undefined;
  });
  for (const skill of withoutMirrors(withoutSamples(project, subjectOf), subjectOf)) {
    const subject = subjectOf(skill);
    if (subject && !isFragment(subject)) yield subject;
  }
}

/** The hosts' models of a package may read its skills too. */
function fileOf({ folder, path, routes }: Skill): SkillFile | string {
  return routes[0]?.home.kind === "package" ? sharedFile(folder, path) : readSkill(folder.tree, path, folder.entries);
}

/** Text that a build merges into the plugin's skill of the same name. It has no frontmatter, and nothing loads it. */
function isFragment(subject: Subject): boolean {
  const { home, folder, routes, run } = subject;
  if (home.kind !== "package" || subject.file.raw.startsWith("---") || subject.file.frontmatter) return false;
  const original = `${home.directory}/skills/${folder.name}`;
  if (folder.path === original || run.project.scopes.some((scope) => isWithin(folder.path, scope))) return false;
  return run.project.folders.at(original).has(ENTRY_FILE) && routes.every((route) => isUnshipped(subject, route));
}

function withoutSamples({ skills, folders }: Project, subjectOf: SubjectOf): Skill[] {
  let byDirectory: Map<string | undefined, Skill> | undefined;
  return skills.filter((skill) => {
    const { home } = skill.routes[0] as Route;
    const outerDirectory = skill.directory && enclosingSkill(ownFolder(folders, skill), home)?.path;
    if (!outerDirectory || outerDirectory === home.directory) return true;
    byDirectory ??= new Map(skills.map((candidate) => [candidate.directory, candidate]));
    const outerSkill = byDirectory.get(outerDirectory);
    if (!outerSkill || (skill.selected && !outerSkill.selected)) return true;
    const [outer, subject] = [subjectOf(outerSkill), subjectOf(skill)];
    if (!outer || !subject) return true;
    outer.nested.push(skill);
    const isListed = (id: HostId): boolean => subject.routes.some((route) => pluginPartOf(HOSTS[id], route));
    const hosts = subject.targets.hosts.filter((id) => isListed(id) || loadsNestedSkills(HOSTS[id].layout));
    subject.targets = { ...subject.targets, hosts };
    const isPage = subject.file.envelope.fault?.kind === "no-frontmatter";
    const isSkill =
      hosts.some(isListed) || (hosts.length > 0 && !isPage && !isSampleOf(outer.directory, subject.directory));
    if (isSkill) outer.innerDirectories.push(subject.directory);
    return isSkill;
  });
}

function withoutMirrors(skills: Skill[], subjectOf: SubjectOf): Skill[] {
  const mirrors = new Set<Skill>();
  const namesakes = twinsBy(skills, ({ directory, path }) => nameOf(directory ?? path)).map((same) =>
    same.flatMap((skill) => subjectOf(skill) ?? []),
  );
  for (const group of namesakes.flatMap((same) => twinsBy(same, ({ file }) => file.raw.length))) {
    // The copy outside any host's root is the one that the author edits.
    const rank = ({ skill, home }: Subject): number => (skill.selected ? 0 : 2) + Number(isHostOwned(home));
    const originals: Subject[] = [];
    for (const subject of group.toSorted((a, b) => rank(a) - rank(b))) {
      const original = originals.find((candidate) => isMirror(candidate, subject));
      if (!original) {
        originals.push(subject);
        continue;
      }
      mirrors.add(subject.skill);
      if (subject.skill.selected) original.mirrors.push(subject.skill.path);
      original.routes = [...original.routes, ...subject.routes];
      original.targets = mergeTargets([original.targets, subject.targets]);
    }
  }
  return skills.filter((skill) => !mirrors.has(skill));
}

function isMirror(a: Subject, b: Subject): boolean {
  if (a.home.kind === "tier" || b.home.kind === "tier" || (a.home === b.home && isHostOwned(a.home))) return false;
  if (a.file.raw !== b.file.raw || a.files.length !== b.files.length) return false;
  return a.files.every(({ path, kind }, index) => {
    const other = b.files[index];
    if (other?.kind !== kind || path.slice(a.directory.length) !== other.path.slice(b.directory.length)) return false;
    try {
      const sameMode = a.tree.stat(path)?.executable === a.tree.stat(other.path)?.executable;
      return kind !== "file" || (sameMode && a.tree.read(path).equals(a.tree.read(other.path)));
    } catch {
      return false;
    }
  });
}
