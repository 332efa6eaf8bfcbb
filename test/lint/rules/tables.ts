// Tables of small repositories, each with the one finding that it must give, or none.
import { expect, test } from "vitest";
import { demo } from "../../../src/lint/rules/examples.ts";
import { lintFiles } from "../../support.ts";

export const found = (files) => lintFiles(files).findings.map(({ severity, rule }) => `${severity} ${rule}`);
export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
export const skill = (body, files = {}, keys = undefined) =>
  within("skills/demo", { "SKILL.md": demo({ body, keys }), ...files });
export const inProject = (files) => within(".claude", files);
export const inPlugin = (files) => ({ ".claude-plugin/plugin.json": '{"name": "kit"}', ...files });
export const sibling = (name, keys = undefined) => ({
  [`skills/${name}/SKILL.md`]: demo({ name, description: "Tags a version.", keys }),
});
export const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
export const SCRIPTS = { "scripts/count.py": "print(1)\n" };

export function table(expected, rows) {
  test.each(Object.entries(rows))(`${expected ?? "passes"}: %s`, (_, files) => {
    expect(found(files)).toEqual(expected ? [expected] : []);
  });
}
export const passes = (rows) => table(undefined, rows);

export function advises(rule, rows) {
  test.each(Object.entries(rows))(`advice ${rule}: %s`, (_, files) => {
    expect(found(files)).toEqual([]);
    expect(lintFiles(files, { advice: true }).findings.map((finding) => finding.rule)).toContain(rule);
  });
}
