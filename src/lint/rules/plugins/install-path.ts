import { ALL_HOSTS } from "../../../hosts/registry.ts";
import { partsOf, viewsOf } from "../../../project/package-files.ts";
import { quote } from "../../../skill/secrets.ts";
import { rangeOf } from "../../../skill/text-file.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { joinPath, nameOf, parentOf, relativePath } from "../../../support/paths.ts";
import { isNeverInstalled } from "../../analysis/starters.ts";
import { defineRule, type Example } from "../../engine/rule.ts";
import { DEMO_FILE, demo } from "../examples.ts";
import { plugin } from "./examples.ts";

const ROOTS = ALL_HOSTS.flatMap(({ ownRoots }) => ownRoots).map(RegExp.escape);
const INSTALLED = new RegExp(String.raw`(?:~|\$HOME|\$\{HOME\})/(?:${ROOTS.join("|")})/([\w.-]+)/([\w./-]*\w)`, "g");
/** A line that tells how to install by hand, or that looks in several places. */
const IS_AWARE = /PLUGIN_ROOT|SKILL_DIR|plugins\/| -o |\b(cp|ln|mv|rsync|install\w*)\b/i;

const running = (path: string): Example =>
  plugin({ [DEMO_FILE]: demo({ body: `Run \`sh ${path}\`.` }), "skills/demo/scripts/sort.sh": "sort notes.txt\n" });

export default defineRule({
  id: "install-path",
  severity: "warning",
  summary: "A plugin's skill or command refers to the plugin's file by a path where plugins are not installed",
  why: "A plugin is installed in the host's cache, not in the user's skills folder. The path works only for someone who has also copied the skill there by hand.",
  evidence: "Recorded on Claude Code and Codex. Reported in affaan-m/ECC#2599.",
  bad: running("~/.claude/skills/demo/scripts/sort.sh"),
  good: running("scripts/sort.sh"),
  check(skill, report) {
    const { home, file, folder, run } = skill;
    if (home.kind !== "package" || !file.raw.includes("/skills/")) return;
    // A skill that only lies beside a marketplace is installed by hand.
    if (skill.skill.directory && isNeverInstalled(skill)) return;
    const reported = new Set<string>();
    for (const match of file.scan(INSTALLED, file.envelope.bodyStart)) {
      const owner = viewsOf(run.project.folders, home)
        .flatMap(({ loaded }) => partsOf(loaded))
        .find((part) => part.kind === "skill" && nameOf(parentOf(part.file)) === match[1]);
      if (!owner) continue;
      const path = joinPath(parentOf(owner.file), match[2] as string);
      const line = file.lineAt(match.index);
      if (lookUp(folder, path) !== "file" || IS_AWARE.test(file.decode(line.start, line.end))) continue;
      if (reported.has(path)) continue;
      reported.add(path);
      report({
        at: rangeOf(match),
        message: `${quote(match[0], 80)} is not where a plugin's files are installed`,
        help: skill.skill.directory
          ? `Write ${relativePath(folder.path, path)}, which is relative to the skill's folder.`
          : `Write \${CLAUDE_PLUGIN_ROOT}/${relativePath(home.directory, path)}.`,
      });
    }
  },
});
