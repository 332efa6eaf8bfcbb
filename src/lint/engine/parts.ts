import { partsOf, viewsOf } from "../../project/package-files.ts";
import { isInScope } from "../../project/packages.ts";
import { SkillFile } from "../../skill/skill-file.ts";
import type { Rule } from "./rule.ts";
import { type Run, Subject } from "./subject.ts";

/** A command is run as a skill is, so these hold for it too, as the safety rules do. */
const COMMAND_RULES = new Set([
  "load-time-sample",
  "unrestricted-shell",
  "dead-tool-grant",
  "invalid-hooks",
  "missing-agent",
  "install-path",
]);

/** A package's file, dressed as a flat skill so that the rules for skills can read it. */
export interface PartSubject {
  subject: Subject;
  isCommand: boolean;
}

export const holdsForCommands = ({ id, safety }: Rule): boolean => safety || COMMAND_RULES.has(id);

/** The commands, agents, manifests and scripts of the project's packages. */
export function partSubjects(run: Run, bearsOn: (path: string) => boolean): PartSubject[] {
  const { project } = run;
  const found = new Map<string, PartSubject>();
  for (const home of project.packages) {
    for (const { loaded } of viewsOf(project.folders, home)) {
      const files = [
        ...partsOf(loaded).flatMap(({ text, kind }) => (text ? { file: text, isCommand: kind === "command" } : [])),
        ...loaded.files.map((file) => ({ file, isCommand: false })),
      ];
      for (const { file, isCommand } of files) {
        const { path } = file;
        if (found.has(path) || !bearsOn(path) || !isInScope(project, path)) continue;
        const entry = project.folders.entryAt(path);
        const skill = {
          path,
          folder: entry.folder,
          directory: undefined,
          routes: [{ ...entry, home }],
          selected: true,
        };
        const text = file instanceof SkillFile ? file : new SkillFile(path, file.bytes);
        found.set(path, { subject: new Subject(run, skill, text, { hosts: home.hosts, why: home.sign }), isCommand });
      }
    }
  }
  return [...found.values()];
}
