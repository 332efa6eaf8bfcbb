import { HOSTS } from "../hosts/registry.ts";
import { isHostOwned } from "../project/homes.ts";
import { enclosingSkill, isSampleOf, type Skill } from "../project/skill.ts";
import { mergeTargets, targetsOf } from "../project/targets.ts";
import { readSkill } from "../skill/read-skill.ts";
import { twinsBy } from "../support/collections.ts";
import { nameOf } from "../support/paths.ts";
import { type Run, Subject } from "./subject.ts";

export interface Unreadable {
  skill: Skill;
  reason: string;
}

/** Reads a project's skills. Identical mirrors become one, and a sample inside a skill is only a file of that skill. */
export function subjectsOf(run: Run, read = readSkill): { subjects: Subject[]; unreadable: Unreadable[] } {
  const { project } = run;
  const unreadable: Unreadable[] = [];
  const all = project.skills.flatMap((skill) => {
    const file = read(project.tree, skill.path, skill.folder.entries);
    if (typeof file !== "string") return new Subject(run, skill, file, targetsOf(project, skill, file));
    if (skill.selected) unreadable.push({ skill, reason: file });
    return [];
  });
  return { subjects: withoutMirrors(withoutSamples(all)), unreadable };
}

function withoutSamples(subjects: Subject[]): Subject[] {
  let byDirectory: Map<string | undefined, Subject> | undefined;
  return subjects.filter((subject) => {
    const { skill, home } = subject;
    const outerDirectory = skill.directory && enclosingSkill(subject.folder, home)?.path;
    if (!outerDirectory || outerDirectory === home.directory) return true;
    byDirectory ??= new Map(subjects.map((candidate) => [candidate.skill.directory, candidate]));
    const outer = byDirectory.get(outerDirectory);
    if (!outer || (skill.selected && !outer.skill.selected)) return true;
    outer.nested.push(skill);
    const hosts = subject.targets.hosts.filter((id) => loadsNestedSkills(id));
    subject.targets = { ...subject.targets, hosts };
    const isSkill = hosts.length > 0 && !isSampleOf(outer.directory, subject.directory);
    if (isSkill) outer.innerDirectories.push(subject.directory);
    return isSkill;
  });
}

export function loadsNestedSkills(id: keyof typeof HOSTS): boolean {
  const { depth = 1, insideSkill } = HOSTS[id].layout;
  return depth > 1 && insideSkill === true;
}

function withoutMirrors(subjects: Subject[]): Subject[] {
  const mirrors = new Set<Subject>();
  const namesakes = twinsBy(subjects, ({ skill, folder }) => (skill.directory ? folder.name : nameOf(skill.path)));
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
      mirrors.add(subject);
      if (subject.skill.selected) original.mirrors.push(subject.skill.path);
      original.routes = [...original.routes, ...subject.routes];
      original.targets = mergeTargets([original.targets, subject.targets]);
    }
  }
  return subjects.filter((subject) => !mirrors.has(subject));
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
