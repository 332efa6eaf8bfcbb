import { isOtherHostsPlugin } from "../../../project/homes.ts";
import { quote } from "../../../skill/secrets.ts";
import { ENTRY_FILE } from "../../../skill/skill-file.ts";
import type { Range, TextFile } from "../../../skill/text-file.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { isWithin, nameOf, parentOf } from "../../../support/paths.ts";
import { isKeptAside, isMarkdown, isSideMaterial } from "../../analysis/file-roles.ts";
import { shippedFolder, strayLinks } from "../../analysis/links.ts";
import { isInstalledWith } from "../../analysis/own-installer.ts";
import { pathMentions, useOf } from "../../analysis/path-mentions.ts";
import { sentenceAround } from "../../analysis/prose.ts";
import { importsFromOutside } from "../../analysis/script-imports.ts";
import { isCopiedToRoot, servesItsProject } from "../../analysis/whereabouts.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { DEMO_FILE, demo } from "../examples.ts";

export default defineRule({
  id: "link-leaves-skill",
  severity: "warning",
  summary: "A link, a path or a script's import refers to a file outside the skill",
  why: "The file exists in the repository, but is missing when the skill is installed on its own. In a plugin, a link may point anywhere in the plugin. A skill in a host's root, such as `.claude/skills`, is used in place and may point into its project. The skills of a collection with the `installs-whole` setting may also point into the collection, until they are packed one by one. A link that only cites another skill or a page in the repository's `docs` folder is advice, and so is a link in a page that the entry file does not lead to. It is also advice if the collection's README offers only ways to install the whole collection.",
  evidence: "Reported in addyosmani/agent-skills#361, n8n-io/skills#44 and paulnsorensen/easy-cheese#79.",
  bad: { [DEMO_FILE]: demo({ body: "Read [the units](../../units.md)." }), "units.md": "# Units\n" },
  good: { [DEMO_FILE]: demo({ body: "Read [the units](units.md)." }), "skills/demo/units.md": "# Units\n" },
  checkText(file, skill, report) {
    const paths = (file === skill.file ? pathMentions(skill) : []).filter(
      (mention) =>
        mention.written.includes("../") &&
        !isWithin(shippedFolder(skill), mention.target) &&
        useOf(file, mention) &&
        lookUp(skill.folder, mention.target),
    );
    const links = strayLinks(file, skill);
    const imports = isMarkdown(file) || isSideMaterial(file, skill) ? [] : importsFromOutside(file, skill);
    if (imports.length > 0 && isLoaderOf(skill, file)) return;
    if (links.length + paths.length + imports.length === 0 || servesItsProject(skill) || isCopiedToRoot(skill)) return;
    const plugin = skill.home.kind === "loose" ? skill.folder.ancestors.find(isOtherHostsPlugin) : undefined;
    // An archive must not ship a dead link of any kind.
    const isMinor = (link: Range & { written: string }): boolean =>
      isMarkdown(file) && !skill.run.isShipping && (isCitation(file, link) || isKeptAside(file, skill));
    const reported = new Set<string>();
    for (const link of [...links.filter(({ exists }) => exists), ...paths, ...imports]) {
      if (reported.size === reported.add(link.target).size) continue;
      if (plugin && isWithin(plugin.path, link.target)) continue;
      if (installsWhole(skill) && isWithin(skill.nearestSettings.directory, link.target)) continue;
      const unit = skill.home.kind === "package" ? "plugin" : "skill";
      const help =
        nameOf(link.target) === ENTRY_FILE
          ? "Name the other skill instead of linking to its file."
          : `Copy the file into the ${unit}${isMarkdown(file) ? ", or link to it by URL" : ""}.`;
      report({
        at: link,
        severity: isMinor(link) || isInstalledWith(skill, link.target) ? "advice" : undefined,
        message: `${quote(link.written, 100)} is outside the ${unit}, so it is missing when the ${unit} is installed on its own`,
        help: skill.home.kind === "loose" ? `${help} If the skills are installed together, set installs-whole.` : help,
      });
    }
  },
});

const installsWhole = ({ home, nearestSettings, run }: Subject): boolean =>
  home.kind === "loose" && !run.isShipping && nearestSettings.values["installs-whole"] === true;

/** Code beside the entry file that the instructions never name belongs to the program that loads the skill. */
const isLoaderOf = (skill: Subject, { path }: TextFile): boolean =>
  parentOf(path) === skill.directory && !skill.file.raw.includes(nameOf(path));

/** A page of the repository's documentation, or another skill, is background unless the sentence sends the agent there. */
const isCitation = (file: TextFile, link: Range & { written: string }): boolean =>
  /\.\.\/(docs|specs)\/.*\.md$|\/SKILL\.md$|\/LICENSE\b/.test(link.written) &&
  !/\b(read|open|load|follow|consult|see|refer to|use)\b/i.test(sentenceAround(file, link).before);
