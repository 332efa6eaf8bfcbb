import type { Searchable } from "../../../skill/search.ts";
import { secretsOf } from "../../../skill/secrets.ts";
import { isUtf16, TextFile } from "../../../skill/text-file.ts";
import { packageTexts } from "../../analysis/package-texts.ts";
import { isShownAsSample, mayBeMadeUp } from "../../analysis/sample-secrets.ts";
import type { Reporter } from "../../engine/rule.ts";
import { defineRule } from "../../engine/rule.ts";
import { hasBinaryName, possibleBinariesOf } from "../../engine/skill-texts.ts";
import type { Subject } from "../../engine/subject.ts";
import { demo } from "../examples.ts";

export const LARGEST_SCANNED = 256 * 1024 * 1024;

// Joined here so that no file of ours holds anything shaped like a token.
const sample = ["ghp", "k3JvQ9zLm2Xw7Rt5Yb8Nc4Df6Hg1Ps0AeUiO"].join("_");

export default defineRule({
  id: "secret",
  severity: "error",
  safety: true,
  summary: "A file contains a credential",
  why: "A skill is copied to every user and sent to the model. This rule finds tokens by their issuer's prefix, private keys, and passwords in URLs and commands. It also finds a random value or a password under a name such as `api_key` or `password`, in any language or file format, or in a table column with such a heading. It does not report placeholders, digests, record ids, values read from the environment, or logins to a local service. A value with no prefix is a warning if it may be made up, as in `.env.example`. It is advice if the text presents it as a sample: in a test, an OpenAPI description, a manual's example of a request or response, or a page about verifying webhooks. No report shows the secret. `pack` refuses a secret at every level, even one that a baseline accepts.",
  evidence: "The token formats that secretlint's recommended preset knows, and the forms and look-alikes in the tests.",
  bad: demo({ body: `Log in with ${sample}.` }),
  good: demo({ body: "Log in with the token in $GITHUB_TOKEN." }),
  check(skill, report) {
    for (const file of binariesOf(skill)) reportSecrets(file, report);
  },
  checkText: (file, skill, report) => reportSecrets(file, report, skill),
  checkProject(project, report) {
    for (const file of packageTexts(project)) reportSecrets(file, report);
  },
});

function* binariesOf(skill: Subject): Generator<TextFile> {
  for (const path of possibleBinariesOf(skill)) {
    try {
      const file = new TextFile(path, skill.tree.read(path, hasBinaryName(path) ? LARGEST_SCANNED : undefined, true));
      if (file.isBinary || hasBinaryName(path)) yield file;
    } catch {
      // Another rule reports a text that cannot be read, and nothing ships that cannot.
    }
  }
}

/** UTF-16 is searched without its zero bytes. */
export const searchableOf = (file: TextFile): Searchable =>
  isUtf16(file.raw) ? { raw: file.raw.replaceAll("\0", "") } : file;

/** The first credential in a file of any kind. */
export function firstSecretOf(file: TextFile): { line: number; kind: string } | undefined {
  const searchable = searchableOf(file);
  const [found] = secretsOf(searchable);
  return found && { line: searchable.raw.slice(0, found.start).split("\n").length, kind: found.kind };
}

function reportSecrets(file: TextFile, report: Reporter, skill?: Subject): void {
  const help = "Revoke it, and read it from an environment variable instead.";
  if (isUtf16(file.raw)) {
    const found = firstSecretOf(file);
    if (found) report({ file, message: `Line ${found.line} looks like a real credential (${found.kind})`, help });
    return;
  }
  for (const at of secretsOf(file)) {
    const message = `This looks like a real credential (${at.kind})`;
    const severity = isShownAsSample(file, at, skill) ? "advice" : mayBeMadeUp(file, at, skill) ? "warning" : undefined;
    const ifMadeUp = "If the value is made up, replace it with a placeholder. If it is real, revoke it.";
    report({ file, at, message, help: severity ? ifMadeUp : help, severity });
  }
}
