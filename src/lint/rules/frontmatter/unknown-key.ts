import { toolGrants } from "../../../hosts/claude-code/tools.ts";
import { SPEC_FIELDS } from "../../../hosts/model/common-fields.ts";
import { textsIn } from "../../../hosts/model/fields.ts";
import { BLOCK_FIELDS } from "../../../hosts/nimblebrain/schema.ts";
import { quote } from "../../../skill/secrets.ts";
import type { KeyPath } from "../../../skill/yaml-locate.ts";
import { keyMeantBy } from "../../../support/slips.ts";
import { listOf } from "../../../support/words.ts";
import { DOCUMENTED_KEYS } from "../../analysis/known-fields.ts";
import { defineRule } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";
import { atKey, troubles } from "../host-faults.ts";

const OLD_FORMAT: Record<string, string> = {
  type: "loading-strategy",
  "applies-to-tools": "tool-affinity",
  "requires-bundles": "tool-affinity",
  loading_strategy: "loading-strategy",
};
// Keys that read as a setting. One that only describes the skill, such as version or tags, misleads nobody.
const SOUNDS_ACTIVE =
  /^(triggers?|trigger[-_]\w+|(denied|blocked|forbidden)[-_]tools|tools|always[-_]?apply|apply[-_]?to|enabled|disabled?|hidden|auto[-_]?(invoke|load|trigger|activate)\w*|invo(ke|cable|cation)|permission[-_]?mode|timeout|temperature|max[-_]?(turns|tokens))$/i;

export default defineRule({
  id: "unknown-key",
  severity: "error",
  summary: "The target hosts do not know a key",
  why: "NimbleBrain, the specification's validator and Claude's upload refuse a skill that has any unknown key. The other hosts ignore the key, so the setting never applies. For those hosts, the rule reports only a key that looks like a setting, such as `tools`, or `triggers` with words that are not in the description. It does not report a setting at its default, or frontmatter with several switches and lists for some other program.",
  evidence: "Recorded on every observed host and on NimbleBrain; Claude's upload documentation.",
  bad: demo({ keys: "triggers: [changelog]" }),
  good: demo({ keys: "version: 1.2.0" }),
  causes: ["unknown-key"],
  check(skill, report) {
    const refusals = troubles(skill, "unknown-key").filter(
      ({ problems }) => !problems.some((problem) => problem.isClaimed),
    );
    for (const trouble of refusals)
      report(atKey(skill, trouble, helpFor(trouble.path ?? [], skill.pool !== undefined)));
    if (skill.pool) return;
    for (const key in skill.data) {
      if (!SOUNDS_ACTIVE.test(key) || DOCUMENTED_KEYS.includes(key) || keyMeantBy(key, DOCUMENTED_KEYS)) continue;
      if (
        skill.problems("unknown-key", [key]).length > 0 ||
        isInDescription(skill, key) ||
        asksForNothing(key, skill.data[key])
      )
        continue;
      // The program that writes the file may be what reads the key.
      if (/^\s*<!--.*generated/i.test(skill.file.body) || hasOwnSchema(skill)) continue;
      const help =
        key === "tools"
          ? "To approve tools in advance, write allowed-tools. Otherwise remove it."
          : "Say it in the description or the body, or remove it.";
      report({
        at: skill.keyRange([key]),
        message: `No target host reads the key ${quote(key)}, so it has no effect`,
        help,
        severity: "warning",
      });
    }
  },
});

/** The value is what happens anyway, or lists the tools of some other program. */
function asksForNothing(key: string, value: unknown): boolean {
  if (key === "tools")
    return !toolGrants(value).some((tool) => /^(mcp__|[A-Z]|(read|write|edit|bash|grep|glob)$)/.test(tool));
  return value === /^enabled$/i.test(key) && /^(always|enabled|disable|hidden)/i.test(key);
}

/** Several switches and lists that no host knows show that some other program reads the frontmatter. */
function hasOwnSchema({ data }: Subject): boolean {
  const isSetting = ([key, value]: [string, unknown]): boolean =>
    (typeof value === "boolean" || Array.isArray(value)) &&
    !DOCUMENTED_KEYS.includes(key) &&
    !/^(tags|keywords)$/.test(key);
  return Object.entries(data).filter(isSetting).length >= 3;
}

/** Trigger words do their work if the description has them too. */
function isInDescription({ data }: Subject, key: string): boolean {
  if (!/^trigger/i.test(key)) return false;
  const listed = textsIn([data.name, data.description, data.when_to_use]).join(" ").toLowerCase();
  const words =
    JSON.stringify(data[key] ?? "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return words.filter((word) => listed.includes(word)).length * 2 >= words.length;
}

function helpFor(path: KeyPath, isNimble: boolean): string {
  const key = String(path.at(-1));
  const meant = keyMeantBy(key, path.length > 1 ? Object.keys(BLOCK_FIELDS) : Object.keys(SPEC_FIELDS));
  if (meant) return `Did you mean ${meant}?`;
  if (path.length > 1)
    return key in SPEC_FIELDS
      ? "Move it to the top level."
      : `Remove it. The keys here are ${listOf(Object.keys(BLOCK_FIELDS))}.`;
  if (isNimble && Object.hasOwn(OLD_FORMAT, key))
    return `This is NimbleBrain's old format. Use metadata.nimblebrain.${OLD_FORMAT[key]}.`;
  return `Move it under ${isNimble && Object.hasOwn(BLOCK_FIELDS, key) ? "metadata.nimblebrain" : "metadata"}, or remove it.`;
}
