import { projectAround } from "../../../project/homes.ts";
import { search } from "../../../skill/search.ts";
import { quote } from "../../../skill/secrets.ts";
import { fromRaw, rangeOf, type TextFile } from "../../../skill/text-file.ts";
import { lookUp } from "../../../sources/look-up.ts";
import { childOf, joinPath, nameOf, parentOf, relativePath } from "../../../support/paths.ts";
import { shippedFolder } from "../../analysis/links.ts";
import { requireInModule } from "../../analysis/module-kind.ts";
import { packageTexts } from "../../analysis/package-texts.ts";
import { pathMentions, useOf } from "../../analysis/path-mentions.ts";
import { runsStarting } from "../../analysis/runs/runs.ts";
import { isInLongString, isModuleAt } from "../../analysis/script-imports.ts";
import { servesItsProject } from "../../analysis/whereabouts.ts";
import { defineRule, type Example, type Reporter } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { DEMO_FILE, demo } from "../examples.ts";

// Only imports at the margin count: one in a block may be a fallback.
const OWN_PACKAGE = search(["from scripts", "from ."], /(?<=^)from (scripts\b[\w.]*|\.[\w.]*)(?= import)/my);
const RELATIVE_MODULE = search(
  ["./"],
  /(?<=^(?:import (?!type)[^\n]{0,200}|\} from |const [^\n]{0,200}= require\()["'])\.\/[\w./-]+(?=["'])/my,
);

const OTHER_RUNTIME = /\b(bun|tsx|deno) /;
const NO_REQUIRE = {
  message: 'The script fails at require, because the package.json above it has "type": "module"',
  help: "Rename the script to end in .cjs, or use import.",
};

const importing = (module: string): Example => ({
  [DEMO_FILE]: demo({ body: "Run `python scripts/sort.py`." }),
  "skills/demo/scripts/sort.py": `from ${module} import order\n`,
  "skills/demo/scripts/units.py": "order = []\n",
});

export default defineRule({
  id: "broken-import",
  severity: "warning",
  summary: "A script that the skill runs cannot import its own module",
  why: "The script fails as soon as it starts. When Python runs a script by its path, it finds modules in the script's own folder, so an import that starts with that folder's name or with a dot fails. In JavaScript, the imported file may never have been shipped, or the script may call `require` in a package whose type is `module`. That is also checked for the scripts of hooks and MCP servers.",
  evidence: "Python's documentation of the module search path. Reported in anthropics/skills#1042.",
  bad: importing("scripts.units"),
  good: importing("units"),
  checkText(file, skill, report) {
    const check = file.path.endsWith(".py") ? checkPython : /\.[cm]?js$/.test(file.path) ? checkJavaScript : undefined;
    if (check && pathMentions(skill).some((at) => at.target === file.path && useOf(skill.file, at) === "run"))
      check(file, skill, report);
  },
  checkProject(project, report) {
    for (const file of packageTexts(project)) {
      const { directory } = project.homeOf(parentOf(file.path));
      const at = requireInModule(file, project.folders.at(parentOf(file.path)), directory);
      if (at && runsStarting(project, file.path).some(({ command }) => !OTHER_RUNTIME.test(command)))
        report({ file, at, ...NO_REQUIRE });
    }
  },
});

function checkPython(file: TextFile, skill: Subject, report: Reporter): void {
  const match = file.search(OWN_PACKAGE).find(({ index }) => !isInLongString(file, index));
  if (!match || /sys\.path|__package__|addsitedir/.test(file.raw) || /PYTHONPATH|uv run/.test(skill.file.raw)) return;
  const module = fromRaw(match[1] ?? "");
  const folder = parentOf(file.path);
  if (!module.startsWith(".") && (nameOf(folder) !== "scripts" || lookUp(skill.folder, childOf(folder, "scripts"))))
    return;
  const dotted = relativePath(skill.directory, file.path).slice(0, -".py".length).replaceAll("/", ".");
  report({
    at: rangeOf(match),
    message: `The skill runs this script by its path, and Python then cannot import ${quote(module)}`,
    help: `Import the module by its name alone, or run the script as python -m ${dotted}.`,
  });
}

function checkJavaScript(file: TextFile, skill: Subject, report: Reporter): void {
  const top = servesItsProject(skill) ? projectAround(skill.home) : shippedFolder(skill);
  const at = requireInModule(file, skill.run.project.folders.at(parentOf(file.path)), top);
  if (at && !OTHER_RUNTIME.test(skill.file.raw)) report({ at, ...NO_REQUIRE });
  for (const match of file.search(RELATIVE_MODULE)) {
    const target = joinPath(parentOf(file.path), match[0]);
    if (/\/(dist|build|node_modules)\//.test(match[0]) || isModuleAt(skill, target)) continue;
    report({
      at: rangeOf(match),
      message: `The script imports ${quote(fromRaw(match[0]))}, which does not exist`,
      help: "Add the file, or remove the import.",
      dependsOn: [target],
    });
  }
}
