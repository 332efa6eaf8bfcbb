import { fenceAt } from "../../../skill/markdown.ts";
import { search } from "../../../skill/search.ts";
import { parentOf, relativePath } from "../../../support/paths.ts";
import { isMarkdown, isSideMaterial } from "../../analysis/file-roles.ts";
import { defineRule } from "../../engine/rule.ts";
import { demo } from "../examples.ts";

const MARKER = search(["<<<<<<<", ">>>>>>>"], /(?<=^|\n)(?:<{7}|>{7})(?: (?!SEARCH|REPLACE).*|(?=\r?\n))/y);
const TEACHES_MERGING =
  /\b(merge|rebase|git|resolv\w+)\b.{0,40}\bconflict|\bconflict (marker|resolution)|\bours\b.{0,40}\btheirs\b/i;

export default defineRule({
  id: "conflict-markers",
  severity: "error",
  summary: "A file contains the markers of an unresolved merge conflict",
  why: "The agent gets both versions of the instructions, and a script with markers does not parse. Markers are not reported in a test, or in a code block of a page about merge conflicts.",
  evidence: "Reported in UiPath/skills#3083.",
  bad: demo({ body: "<<<<<<< HEAD\nRead the log.\n=======\nRead the tags.\n>>>>>>> tags" }),
  good: demo(),
  checkText(file, skill, report) {
    const markers = file.search(MARKER);
    if (markers.length === 0 || isSideMaterial(file, skill)) return;
    const mayBeSample =
      isMarkdown(file) &&
      (TEACHES_MERGING.test(file.raw) || /conflict/i.test(relativePath(parentOf(skill.directory), file.path)));
    const real = markers.filter(({ index }) => !(mayBeSample && fenceAt(file, index)));
    for (const [place, { 0: marker, index }] of real.entries()) {
      const isClosing = marker.startsWith(">");
      // One conflict is one finding. A bare row of brackets with no partner is decoration.
      if (isClosing && real[place - 1]?.[0].startsWith("<")) continue;
      if (marker.length === 7 && !(real[place + 1]?.[0].startsWith(">") && !isClosing)) continue;
      report({
        at: file.lineAt(index),
        message: "This marker is left over from an unresolved merge",
        help: "Keep one version, and delete the markers.",
      });
    }
  },
});
