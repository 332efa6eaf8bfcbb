import type { Host } from "../../../hosts/model/host.ts";
import { readsFlatFiles } from "../../../hosts/model/layout.ts";
import { nameFaults, nameMismatch } from "../../../hosts/model/names.ts";
import type { HostId } from "../../../hosts/registry.ts";
import { pluginPartOf } from "../../../project/places.ts";
import { enclosingSkill } from "../../../project/skill.ts";
import { nameOf } from "../../../support/paths.ts";
import { isNeverInstalled, isStarter } from "../../analysis/starters.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";
import { atValue, troubles } from "../host-faults.ts";

export default defineRule({
  id: "name-mismatch",
  severity: "error",
  summary: "The name differs from the skill's folder or file name",
  why: "Claude Code and installers identify a skill by its folder, and most other hosts identify it by its name. If the two differ, the skill is installed but cannot be found. The specification, Cursor and Dreadnode require them to be equal, and NimbleBrain drops a published skill if they differ. A name that only puts the names of the folders above in front, such as the plugin's, is not reported. For a skill in a plugin or marketplace that does not install it, the finding is advice.",
  evidence: "Recorded on every observed host; the hosts' documentation. Reported in vercel-labs/agent-skills#330.",
  bad: demo({ name: "release-notes" }),
  good: demo(),
  causes: ["name-mismatch"],
  check(skill, report) {
    const name = skill.file.field("name")?.trim();
    const { directory, path } = skill.skill;
    const own = nameOf(directory ?? path.replace(/\.[^/.]+$/, ""));
    if (!name || (name === own && skill.allProblems.length === 0)) return;
    // A slug is the connector's to choose. A plugin's single skill and a nested one are known by name alone. A flat
    // file that a target cannot read at all has a finding of its own. Whoever installs a repository or a package names its top.
    const isExempt =
      skill.pool?.source === "overlay" ||
      directory === skill.home.directory ||
      isStarter(skill) ||
      isPrefixedByPlace(name, own, skill) ||
      // Unity leaves a folder alone if its name ends so.
      own === `${name}~` ||
      (skill.home.kind === "loose" &&
        (skill.folder.has(".git") || (skill.folder.has("package.json") && skill.folder.parent?.name !== "skills"))) ||
      enclosingSkill(skill.folder, skill.home) !== undefined ||
      (!directory && !skill.targetModels.some(({ layout }) => readsFlatFiles(layout)));
    // An invalid name has its own finding, which suggests the folder's.
    const mistakes = isExempt || nameFaults(name).length > 0 ? [] : nameMismatch(name, own);
    for (const trouble of troubles(skill, "name-mismatch", mistakes)) {
      const found = atValue(
        skill,
        trouble,
        `Rename the ${directory ? "folder" : "file"}, or change the name to ${own}.`,
      );
      const byFolder = skill.targetModels.find((host) => listsUnder(skill, host, own));
      const alias = byFolder ? `, and ${byFolder.name} lists the skill under the folder's name` : "";
      report({
        ...found,
        severity: isNeverInstalled(skill) ? "advice" : undefined,
        message: (directory ? found.message : found.message.replace("the folder is", "the file is")) + alias,
      });
    }
  },
});

/** A plugin that lists a skill's own folder calls it by its name, even on a host that otherwise goes by folders. */
function listsUnder(skill: Subject, host: Host<HostId>, folder: string): boolean {
  if (!host.namesakes.listsByFolder) return false;
  const inPlugin = pluginPartOf(host, skill.verdict(host.id).route);
  return !inPlugin || inPlugin.part.name === `${inPlugin.plugin.name}:${folder}`;
}

/** The names of the folders above, such as a plugin's, are put in front on purpose, for the hosts that add no prefix. */
function isPrefixedByPlace(name: string, own: string, { folder }: Subject): boolean {
  if (!name.endsWith(`-${own}`)) return false;
  const words = new Set(folder.parentInProject?.ancestors.flatMap((above) => above.name.toLowerCase().split(/[\W_]+/)));
  return name
    .slice(0, -own.length - 1)
    .split("-")
    .every((word) => word !== "skills" && words.has(word));
}
