import type { Reading } from "../hosts/reading.ts";
import { HOSTS } from "../hosts/registry.ts";
import { verdictOf } from "../project/places.ts";
import { PORTABLE } from "../project/targets.ts";
import { SkillFile } from "../skill/skill-file.ts";
import { applyEdits, type Edit } from "../skill/text-file.ts";
import { unique } from "../support/collections.ts";
import { collapseSpace } from "../support/words.ts";
import type { Subject } from "./subject.ts";

// Where a wrapped value breaks its lines is no part of its meaning.
const view = ({ loads, listed, name, description, alias }: Reading): string =>
  JSON.stringify([loads, listed, name, description && collapseSpace(description), alias]);

/** Whether each target, and each recorded host, that read the file correctly sees the same after the edits. */
export function isSafeFix(skill: Subject, edits: Edit[]): boolean {
  if (skill.file.encoding !== "utf-8") return false;
  const fixed = new SkillFile(skill.file.path, applyEdits(skill.file.bytes, edits));
  return unique([...skill.targets.hosts, ...PORTABLE.hosts]).every((host) => {
    const before = skill.verdict(host).reading;
    return before.problems.length > 0 || view(before) === view(verdictOf(HOSTS[host], fixed, skill.routes).reading);
  });
}
