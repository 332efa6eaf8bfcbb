import { clashOf, nameKey } from "../../../hosts/model/namesakes.ts";
import type { HostId } from "../../../hosts/registry.ts";
import { HOSTS } from "../../../hosts/registry.ts";
import { quote } from "../../../skill/secrets.ts";
import { ENTRY_FILE } from "../../../skill/skill-file.ts";
import type { Folder } from "../../../sources/folders.ts";
import { twinsBy } from "../../../support/collections.ts";
import { nameOf, relativePath } from "../../../support/paths.ts";
import { installations } from "../../analysis/installations.ts";
import { defineRule } from "../../engine/rule.ts";
import type { HostProblem, Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";
import { targetProblem } from "../host-faults.ts";

const SEVERAL = 3;

export default defineRule({
  id: "duplicate-name",
  severity: "error",
  summary: "Two different skills that are installed together have the same name",
  why: "Most hosts silently keep only one of the two skills, and Codex loads neither when the user asks for that name. Skills count as installed together if they are in the same root, tier, plugin, capability or loose collection. Identical copies are not reported. Neither are two folders of a loose collection that share three names or more, as versions for different hosts do.",
  evidence: "Recorded on every observed host. Reported in google-gemini/gemini-cli#16022.",
  bad: { "skills/web/demo/SKILL.md": demo(), "skills/cli/demo/SKILL.md": demo({ description: "Tags a version." }) },
  good: {
    "skills/web/demo/SKILL.md": demo(),
    "skills/cli/tag/SKILL.md": demo({ name: "tag", description: "Tags a version." }),
  },
  reads: "names",
  checkAll(skills, report, { cwd }) {
    const reported = new Set<Subject>();
    for (const alike of twinsBy(possibleNamesakes(skills), ({ name }) => wordsOf(name).join() || name)) {
      for (const { hosts, members } of installations(alike)) {
        // A selected skill is reported in preference to a neighbour.
        const ordered = members.toSorted((a, b) => Number(a.skill.selected) - Number(b.skill.selected));
        for (const [index, skill] of ordered.entries()) {
          const own = hosts.filter((id) => skill.isFor(id));
          const first = ordered.find(
            (other, place) => place < index && !areVersions(other, skill) && clashes(own, other, skill).length > 0,
          );
          if (!first || reported.has(skill)) continue;
          reported.add(skill);
          const message = `The name ${quote(skill.name)} is also used by ${relativePath(cwd, first.skill.path)}`;
          const second =
            skill === members[0]
              ? members.find((other) => other !== skill && clashes(own, skill, other).length > 0)
              : undefined;
          const inFullRun = second && { file: second.file, at: second.valueRange(["name"]) };
          const problems = clashes(own, first, skill);
          report(
            { at: skill.valueRange(["name"]), message, help: "Rename one of the two skills.", problems, inFullRun },
            skill,
          );
        }
      }
    }
  },
});

/** Two folders of a loose collection that share several names hold the same skills for different hosts or languages. */
function areVersions(a: Subject, b: Subject): boolean {
  const [first, second] = [a.folder.parentInProject, b.folder.parentInProject];
  if (a.home.kind !== "loose" || !first || !second || first === second) return false;
  // A build may add files to its copy of a skill.
  if (a.file.raw === b.file.raw && [first, second].some(({ name }) => /^(src|source|dist|build)$/.test(name)))
    return true;
  const isSkillIn = (parent: Folder, name: string): boolean => parent.has(name) && parent.child(name).has(ENTRY_FILE);
  const shared = first.entries?.keys().filter((name) => isSkillIn(second, name) && isSkillIn(first, name));
  return shared?.take(SEVERAL).toArray().length === SEVERAL;
}

/** Hosts change a name's case, spaces and punctuation, but never these. */
const wordsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** With few skills selected, a neighbour's frontmatter is parsed only if it could spell one of their names. */
function possibleNamesakes(skills: readonly Subject[]): readonly Subject[] {
  const selected = skills.filter(({ skill }) => skill.selected);
  if (selected.length > 20) return skills;
  const names = selected.map(({ name }) => name.toLowerCase().match(/[a-z0-9]+/g) ?? []);
  return skills.filter((subject) => {
    if (subject.skill.selected) return true;
    const text = `${subject.skill.path}\n${subject.file.head}`.toLowerCase();
    // Behind a backslash, any word may be spelled in escapes.
    return text.includes("\\") || names.some((words) => words.every((word) => text.includes(word)));
  });
}

function clashes(hosts: readonly HostId[], a: Subject, b: Subject): HostProblem[] {
  return hosts.flatMap((id) => {
    const rule = HOSTS[id].namesakes;
    const keyOf = (skill: Subject): string => {
      const { reading } = skill.verdict(id);
      return nameKey(rule, (!rule.listsByFolder && (reading.unlisted ?? reading).name) || skill.name);
    };
    const isUnreached = (skill: Subject): boolean =>
      skill.problems("out-of-reach").some(({ host, harm }) => host === id && harm === "skips");
    if (keyOf(a) !== keyOf(b) || isUnreached(a) || isUnreached(b)) return [];
    return targetProblem(id, "invalid-name", clashOf(rule, nameOf(a.directory) === nameOf(b.directory)));
  });
}
