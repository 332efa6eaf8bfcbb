import { fenceAt } from "../../../skill/markdown.ts";
import { search } from "../../../skill/search.ts";
import { quote } from "../../../skill/secrets.ts";
import { fromRaw, type Range, rangeOf, type TextFile } from "../../../skill/text-file.ts";
import { nameOf, parentOf } from "../../../support/paths.ts";
import { isKeptAside, isMarkdown, isSideMaterial } from "../../analysis/file-roles.ts";
import { packageTexts } from "../../analysis/package-texts.ts";
import { AS_SAMPLE, leadInto, lineBefore, NEGATION, sentenceAround } from "../../analysis/prose.ts";
import { pluginFolder } from "../../analysis/whereabouts.ts";
import { defineRule, type Reporter } from "../../engine/rule.ts";
import type { Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";

const HOME = search(
  ["/home", "/Users", "\\Users", ":\\u", ":\\\\u"],
  /(?:\/home|[/\\]Users|:\\\\?users)[/\\]{1,2}([A-Za-z][\w.\x80-\xFF-]*\w(?: [A-Z]\w+(?=\\))?)(?![\w<{$*[-])/y,
);
const INCLUDED_FROM_HOME = search(["@~/", "@$H"], /(?<=^|\s)@(?:~|\$HOME)\/\.claude\/[\w.-]+\/[\w./-]+\.md/y);
const STARTS_PATH = /(^|[^\w./}>)\]~*\\-]|(?<![\w-])[A-Za-z]:?\\?|file:\/\/|(^|\s|\/mnt)\/[a-z])$/;
const STARTS_COMMAND = /(\bcd |HOME ?= ?)["']?\/[Uh]$|[:\\].$/;
/** The account is that of another machine than the author's. */
const OTHER_MACHINE =
  /docker (run|exec|mounts)|Dockerfile|container|\bmount|sandbox|\bremote (device|machine|host|server)|kubernetes|\bpod\b|\b(useradd|runuser)\b|\xE5\xAE\xB9\xE5\x99\xA8/i;
const STAND_IN =
  /^(me|you|your.*|my[-_]?(self|home|account|dir|project|app|mac)?|.*(user|usuario|utilisateur|utente|nutzer).*|.*(name|nombre|nome)|some(one|body|where)?|example.*|sample|demo|test(er|ing)?\d*|foo|bar|x{2,}|dev(eloper)?|admin(istrator)?|(john|jane|j)?[._ -]?doe|john|jane|alice|bob|carol|alex|joe|[a-z]{1,2})$/i;
// The accounts of systems, containers, CI runners and cloud images, and the routes of a web application.
const NOBODYS =
  /^(shared|public|default|all|runner|node|app|ubuntu|debian|centos|vscode|codespace|coder|gitpod|jovyan|linuxbrew|vagrant|docker|circleci|jenkins|deploy|git|www.*|site|pi|kali|claude|oai|nonroot|airflow|postgres|oracle|dashboard|settings|profile|index.*|page.*|feed|about|images|data|pictures|documents|desktop|downloads|(.*[-_])?(agent|service|server|bot|app|runner|worker|sandbox|workspace|work|projects?|logs?|models?|codex)|.*\.\w{2,4})$/i;

export default defineRule({
  id: "home-path",
  severity: "warning",
  summary: "A path points into one person's home folder",
  why: "The path works for its author and for nobody else. The rule checks bundled text files and plugin manifests. It does not report placeholders, samples, quoted output, tests, logs, or the accounts of containers and CI runners. In a subfolder that the skill never mentions, the finding is advice. It also reports a plugin's skill that includes a file from `~/.claude`.",
  evidence: "Reported in simota/agent-skills#20 and solatis/claude-config#16.",
  bad: demo({ body: "Read `/Users/harbourdesk/notes/log.txt`." }),
  good: demo({ body: "Read `~/notes/log.txt`." }),
  check: checkIncludes,
  checkText: (file, skill, report) => checkPaths(file, report, skill),
  checkProject(project, report) {
    for (const file of packageTexts(project)) checkPaths(file, report);
  },
});

/** A plugin installs nothing there, so the file is one that only its author has. */
function checkIncludes(skill: Subject, report: Reporter): void {
  const { file } = skill;
  const include = file.search(INCLUDED_FROM_HOME, file.envelope.bodyStart).find(({ index }) => !fenceAt(file, index));
  if (!include || !pluginFolder(skill)) return;
  report({
    at: rangeOf(include),
    message: `${quote(fromRaw(include[0]), 100)} includes a file from the home folder, but a plugin does not install files there`,
    help: "Ship the file in the plugin, and start the path with ${CLAUDE_PLUGIN_ROOT}.",
  });
}

function checkPaths(file: TextFile, report: Reporter, skill?: Subject): void {
  const reported: string[] = [];
  for (const match of file.search(HOME)) {
    const account = match[1] ?? "";
    const at = rangeOf(match);
    const isFolder = /[/\\]/.test(file.raw.charAt(at.end));
    if (!STARTS_PATH.test(file.raw.slice(Math.max(0, at.start - 8), at.start)) || reported.includes(account)) continue;
    if (STAND_IN.test(account) || NOBODYS.test(isFolder ? account.replaceAll(".", "_") : account)) continue;
    // A path that ends there is more often the route of a web service, or a folder that someone made in /home.
    if (!isFolder && !STARTS_COMMAND.test(file.raw.slice(Math.max(0, at.start - 30), at.start + 2))) continue;
    // A product's own account goes by the product's name.
    if (skill && (isSideMaterial(file, skill) || `${skill.name}/${nameOf(file.path)}`.split(/[-/.]/).includes(account)))
      continue;
    const around = file.raw.slice(Math.max(0, at.start - 150), at.end + 100);
    if (isOnlyShown(file, at) || (!/Users|\/\.(claude|codex|agents)\//.test(around) && OTHER_MACHINE.test(around)))
      continue;
    reported.push(account);
    const help = "Use a path inside the skill, or start it with ~ or $HOME.";
    const message = `${quote(file.decode(at.start, at.end))} is one person's home folder`;
    const isMinor = skill && parentOf(file.path) !== skill.directory && isKeptAside(file, skill);
    report({ file, at, message, help, severity: isMinor ? "advice" : undefined });
  }
}

const OUTPUT_LINE = /^\W*(File "|at |(GET|PUT|POST|PATCH|DELETE) $|\w*(Error|Exception|Warning)\b)/;
const MADE_UP_REST = /^[^\s"'`]*[/\\](my[-_]?(app|project|repo)|(your|some|example)[-_]?\w*|project|\.\.\.)(?![\w-])/i;
const COMMAND_LINE = /^\s*(\$ )?([a-z][\w.-]* [^:]*|[A-Z_]+=)?["']?([A-Za-z]:\\?)?$/;

/** The path stands in a sample, a comment, a request or a program's output. */
function isOnlyShown(file: TextFile, at: Range): boolean {
  const before = lineBefore(file, at.start);
  if (OUTPUT_LINE.test(before) || MADE_UP_REST.test(file.raw.slice(at.end, at.end + 100))) return true;
  if (!isMarkdown(file)) return /^\s*(#(?!!)|\/\/|\*)/.test(before) || AS_SAMPLE.test(before);
  const fence = fenceAt(file, at.start);
  if (!fence) {
    const words = sentenceAround(file, at).before;
    return AS_SAMPLE.test(words) || NEGATION.test(words);
  }
  if (AS_SAMPLE.test(before)) return true;
  const isOutput = /^(|text|txt|log|output)$/.test(fence.language) && !COMMAND_LINE.test(before);
  const lead = `${leadInto(file, at.start)} ${file.raw.slice(Math.max(fence.start, at.start - 200), at.start)}`;
  return isOutput || /\b(example|output|response|returns|bad|wrong|correct|don't|never)\b|\xE2\x9D\x8C/i.test(lead);
}
