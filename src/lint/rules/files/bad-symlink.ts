import { PORTABLE } from "../../../project/targets.ts";
import { ENTRY_FILE } from "../../../skill/skill-file.ts";
import { isWithin, nameOf } from "../../../support/paths.ts";
import { shippedFolder } from "../../analysis/links.ts";
import { isInstalledWith } from "../../analysis/own-installer.ts";
import { defineRule } from "../../engine/rule.ts";
import { DEMO_FILE, demo } from "../examples.ts";

export default defineRule({
  id: "bad-symlink",
  severity: "error",
  summary: "A symbolic link is broken, or points outside the skill",
  why: "Hosts silently skip a broken link. A link to a file outside the skill breaks when the skill is installed on its own.",
  evidence: "Recorded on every observed host. Reported in openclaw/openclaw#23149.",
  bad: { [DEMO_FILE]: demo(), "skills/demo/units.md": { link: "../../gone/units.md" } },
  good: { [DEMO_FILE]: demo(), "skills/demo/units.md": "# Units\n" },
  check(skill, report) {
    for (const { path, kind } of skill.files) {
      if (kind !== "link" || nameOf(path) === ENTRY_FILE) continue;
      const target = skill.tree.realPath(path);
      if (target === undefined)
        report({
          file: path,
          message: "This symbolic link is broken",
          help: "Point the link at the file, or remove the link.",
          dependsOn: [path],
        });
      else if (!isWithin(shippedFolder(skill), target)) {
        const message =
          "This symbolic link points outside the skill, so it breaks when the skill is installed on its own";
        const severity = isInstalledWith(skill, target) ? "advice" : "warning";
        report({ file: path, message, help: "Copy its target into the skill.", severity });
      }
    }
  },
  checkProject({ deadEnds }, report) {
    for (const { path, kind, home } of deadEnds) {
      if (kind !== "broken-link") continue;
      const hosts = home.kind === "loose" ? PORTABLE.hosts : home.hosts;
      report({
        file: path,
        message: "This symbolic link is broken, so hosts skip the skill",
        help: "Point the link at the skill, or remove the link.",
        hosts,
      });
    }
  },
});
