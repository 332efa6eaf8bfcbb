import type { TextFile } from "../../../skill/text-file.ts";
import { isMarkdown } from "../../analysis/file-roles.ts";
import { packageTexts } from "../../analysis/package-texts.ts";
import { directlyRunScripts } from "../../analysis/scripts.ts";
import { defineRule } from "../../engine/rule.ts";
import { withScript } from "../examples.ts";

const SHELL_SCRIPT = /\.(ba|z)?sh$/;
const CRLF = {
  message: "The script has CRLF line endings, so it fails on Linux and macOS",
  help: "Save the script with LF line endings, and set eol=lf in .gitattributes to keep them.",
};

export default defineRule({
  id: "script-interpreter-line",
  severity: "warning",
  summary: "A script's `#!` line is missing or cannot work",
  why: "If a script with no `#!` line is run directly, the agent's shell runs it, whatever its language. A byte order mark hides the line. On Linux and macOS, CRLF line endings break the `#!` line and every line of a shell script.",
  evidence: "How Unix starts a script: see execve(2).",
  bad: withScript("sort\n"),
  good: withScript("#!/bin/sh\nsort\n"),
  checkProject(project, report) {
    const texts = [...packageTexts(project)];
    const hasCrlf = ({ raw }: TextFile): boolean => raw.includes("\r\n");
    // A checkout that converts line ends does so in the manifests too.
    if (texts.some((file) => file.path.endsWith(".json") && hasCrlf(file))) return;
    for (const file of texts)
      if (SHELL_SCRIPT.test(file.path) && hasCrlf(file)) report({ file, at: file.lineAt(0), ...CRLF });
  },
  checkText(file, skill, report) {
    if (isMarkdown(file)) return;
    const isRunDirectly = directlyRunScripts(skill).has(file.path);
    if (!isRunDirectly && !SHELL_SCRIPT.test(file.path)) return;
    const at = file.lineAt(0);
    if (file.hasBom) {
      report({
        at,
        message: "A byte order mark comes before the script's first line",
        help: "Save it as UTF-8 without the mark.",
      });
    } else if (file.raw[at.end] === "\r" && !skill.file.raw.includes("\r\n")) {
      // Where the entry file has them too, it is the checkout that converts line ends, and not the repository that holds them.
      report({ at, ...CRLF });
    } else if (isRunDirectly && !file.raw.startsWith("#!")) {
      report({
        at,
        message: "The skill runs this script directly, but it has no #! line",
        help: "Start it with a line such as #!/usr/bin/env python3.",
      });
    }
  },
});
