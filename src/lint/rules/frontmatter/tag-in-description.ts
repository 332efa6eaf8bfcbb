import { XML_TAG } from "../../../hosts/claude-upload/read.ts";
import { HOSTS } from "../../../hosts/registry.ts";
import { quote } from "../../../skill/secrets.ts";
import { DOCUMENTED_KEYS } from "../../analysis/known-fields.ts";
import { servesItsProject } from "../../analysis/whereabouts.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";

export default defineRule({
  id: "tag-in-description",
  severity: "error",
  summary: "The description contains text that looks like an XML tag",
  why: "The Claude apps and API refuse an upload whose description contains a tag, such as a placeholder in angle brackets. Gemini CLI and OpenCode put the tag into their XML catalog without escaping it. For a project's own skill, in a folder such as `.claude/skills`, or for a skill with a host's own keys, such as `argument-hint`, the finding is advice unless a target host is affected.",
  evidence: "Claude's upload documentation. Reported in anthropics/claude-code#63081.",
  bad: demo({ description: "Drafts the notes for <version>." }),
  good: demo({ description: "Drafts the notes for a version." }),
  causes: ["tag-in-description"],
  check(skill, report) {
    const tag = XML_TAG.exec(skill.file.field("description") ?? "")?.[0];
    if (!tag) return;
    const problems = skill.effects("tag-in-description");
    const at = skill.rangeWithin(["description"], tag);
    report({
      at,
      message: `The description contains ${quote(tag)}, which looks like an XML tag`,
      help: "Remove the angle brackets.",
      problems,
      severity: problems.some(({ isTarget }) => isTarget) || mayBeUploaded(skill) ? undefined : "advice",
    });
  },
});

/** A project's own skill is used in place, and an upload refuses a skill with a host's own keys in any case. */
const mayBeUploaded = (skill: Subject): boolean =>
  !servesItsProject(skill) &&
  !skill
    .effects("unknown-key")
    .some(({ host, path }) => HOSTS[host].upload && DOCUMENTED_KEYS.includes(String(path?.[0])));
