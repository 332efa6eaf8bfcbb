import { fenceAt } from "../../../skill/markdown.ts";
import { search } from "../../../skill/search.ts";
import { quote } from "../../../skill/secrets.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { nameOf, parentOf, relativePath } from "../../../support/paths.ts";
import { type Confidence, confidenceInPath, FEW_HOLDERS } from "../../analysis/bundling.ts";
import { confidenceInLink } from "../../analysis/dead-links.ts";
import { type StrayLink, strayLinks } from "../../analysis/links.ts";
import { pathMentions } from "../../analysis/path-mentions.ts";
import { isBuildSource, isNeverInstalled, isStarter } from "../../analysis/starters.ts";
import { ancestorWith, nearFile, pluginFolder, siblingsWith } from "../../analysis/whereabouts.ts";
import { defineRule, type Reporter } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import type { Severity } from "../../finding.ts";
import { DEMO_FILE, demo } from "../examples.ts";

const BARE_PAGE = search([".md"], /(?<=[\s`*"]([\w-]{1,60}))\.md(?![\w-]|`?\])/y);
const ANY_PROJECTS = /^(skill|readme|agents|claude|design|changelog|contributing)\./i;
// Far more than a report lists for one file.
const MOST_WEIGHED = 1000;
// Copied or generated pages repeat one dead link by the thousand.
const MOST_ALIKE = 2;
const linksByCause = new WeakMap<Subject, Map<string, number>>();

export default defineRule({
  id: "missing-file",
  severity: "error",
  summary: "A link or a path refers to a file that does not exist",
  why: "The agent is sent to a file that was never shipped, and continues without it. A plain path is checked when its folder, its sentence or its place in a list of files shows that it belongs to the skill. Samples, outlines of a document to write, files that the agent creates and files in the user's project are not reported. Letter case matters on every system. The finding is an error for a link in the entry file, or for a path that starts with the skill's or plugin's variable. It is a warning if there is any doubt, or if the skill is in a plugin or marketplace that does not install it. It is advice if the sentence only mentions the file or names another skill, or if the link is in a page that was copied from elsewhere or that the entry file does not lead to. In a skill's other pages, only the first two links with the same cause are reported.",
  evidence: "Reported in openai/skills#109 and alirezarezvani/claude-skills#933.",
  bad: demo({ body: "Read [the units](references/units.md)." }),
  good: {
    [DEMO_FILE]: demo({ body: "Read [the units](references/units.md)." }),
    "skills/demo/references/units.md": "# Units\n",
  },
  checkText(file, skill, report) {
    if (file === skill.file) linksByCause.delete(skill);
    let reported = 0;
    for (const link of strayLinks(file, skill)) {
      const confidence = !link.exists && !isStarter(skill) && confidenceInLink(link, file, skill);
      if (!confidence) continue;
      if (++reported > MOST_WEIGHED) return;
      const alike = file === skill.file ? 1 : countAlike(link, skill);
      if (alike > MOST_ALIKE) continue;
      const more = alike === MOST_ALIKE ? " (similar links in this skill are not listed)" : "";
      report({
        at: link,
        message: `The link points to ${quote(link.written, 100)}, which does not exist${more}`,
        help: helpFor(link.target, skill),
        dependsOn: [link.target],
        severity: severityOf(confidence, skill),
      });
    }
  },
  check(skill, report) {
    checkLetterCase(skill, report);
    const reported = new Set(strayLinks(skill.file, skill).map(({ target }) => target));
    for (const mention of pathMentions(skill)) {
      const { target, written } = mention;
      if (reported.has(target) || lookUp(skill.folder, target)) continue;
      // The verdict rests on what lies around the skill.
      skill.reachesOut = true;
      const confidence = !isStarter(skill) && confidenceInPath(mention, skill);
      if (!confidence) continue;
      reported.add(target);
      report({
        at: mention,
        message: `The ${written.includes("PLUGIN_ROOT") ? "plugin" : "skill"} has no file ${quote(written, 100)}`,
        help: helpFor(target, skill),
        dependsOn: [target],
        severity: severityOf(confidence, skill),
      });
    }
  },
});

function severityOf(confidence: Confidence, skill: Subject): Severity {
  if (confidence === "doubtful" || isBuildSource(skill)) return "advice";
  return confidence === "sure" && !isNeverInstalled(skill) ? "error" : "warning";
}

/** A page beside the entry file is often named bare, and its author's file system may ignore case. */
function checkLetterCase({ file, folder, skill }: Subject, report: Reporter): void {
  const pages = new Map<string, string>();
  for (const name of skill.directory ? (folder.entries?.keys() ?? []) : [])
    if (/\.md$/i.test(name) && !ANY_PROJECTS.test(name)) pages.set(name.toLowerCase(), name);
  if (pages.size === 0) return;
  const reported = new Set<string>();
  for (const { 1: stem, index } of file.search(BARE_PAGE, file.envelope.bodyStart)) {
    const name = `${stem}.md`;
    const real = pages.get(name.toLowerCase());
    if (!real || folder.has(name) || reported.has(name) || fenceAt(file, index)) continue;
    reported.add(name);
    const end = index + ".md".length;
    report({
      at: { start: end - name.length, end },
      message: `The skill has no file ${quote(name)}, except where letter case is ignored`,
      help: `Write ${real}.`,
      severity: "warning",
    });
  }
}

/** How many of a skill's links so far have this one's cause: a folder that is absent, or else the file's name. */
function countAlike({ target }: StrayLink, skill: Subject): number {
  let cause = target;
  while (parentOf(cause) !== cause && !lookUp(skill.folder, parentOf(cause))) cause = parentOf(cause);
  const counts = linksByCause.getOrInsertComputed(skill, () => new Map());
  const count = (counts.get(nameOf(cause)) ?? 0) + 1;
  counts.set(nameOf(cause), count);
  return count;
}

function helpFor(target: string, skill: Subject): string {
  const { directory } = skill;
  const path = relativePath(directory, target);
  const near = nearFile(skill, path);
  if (near) return `Did you mean ${near}?`;
  const above = path.startsWith("..") ? undefined : ancestorWith(skill, path);
  if (above) {
    const place = above.path === pluginFolder(skill) ? "at the plugin's root" : "above the skill";
    return `The file is ${place}. Paths start at the skill's folder, so write ${relativePath(directory, above.path)}/${path}, or move the file.`;
  }
  const [sibling, ...others] = siblingsWith(skill, path);
  if (sibling && others.length < FEW_HOLDERS)
    return `The skill ${sibling.name} has this file. Copy it from there, or send the agent to that skill.`;
  return "Add the file, or remove the reference.";
}
