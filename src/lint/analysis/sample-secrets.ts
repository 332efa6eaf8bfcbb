// Whether a value that looks like a credential is there to show what one looks like.

import { fenceAt } from "../../skill/markdown.ts";
import { type Secret, SOME_KEY, SOME_PASSWORD } from "../../skill/secrets/secret.ts";
import { secretsOf, secretValue } from "../../skill/secrets.ts";
import { SkillFile } from "../../skill/skill-file.ts";
import type { TextFile } from "../../skill/text-file.ts";
import { memoizeWeakly } from "../../support/collections.ts";
import type { Subject } from "../engine/subject.ts";
import { isCopiedIn, isMarkdown, isSideMaterial, isTestCode } from "./file-roles.ts";
import { codeSpanAt, headingAbove, leadInto, lineAfter, lineBefore, sentenceAround } from "./prose.ts";

const TEST_DATA = /\/tests?\/(.*\/)?(fixtures?|test-?data)\//;
/** Downloaded manuals and data sets are larger, and are full of values that only look like credentials. */
const LARGEST_HANDWRITTEN = 50_000;
const FEW_SECRETS = 3;
const NAMED_ONLY = [SOME_KEY, SOME_PASSWORD];
const WITHOUT_ISSUER = [...NAMED_ONLY, "privatekey", "basicauth"];
// "Example" also in Chinese and Japanese.
const CALLED_SAMPLE = /\b(example|sample|test vector)s?\b(?![./-]\w)|\be\.g\b|\b(looks|shaped) like\b|\xE4\xBE\x8B/i;
const LABELLED_SAMPLE = /\bexample\b["*]*:|(#|\/\/).*\b(example|e\.g)\b(?![./-]\w)|\bsample\w*": "/i;
const SHOWS_MISTAKE = /^\W*(incorrect|wrong|bad|vulnerable|insecure)\W*(\(|:|$)|^\W*\xE2\x9D\x8C/i;
const SAID_TO_BE_FAKE =
  /(#|\/\/| \()(?!.*(?<!not (a )?)\breal\b).*\b(fake|dummy|made[- ]up|not (a )?real)\b(?![./-]\w)/i;
/** A manual's program shows how to call something, where its commands and settings may be the author's own. */
const PROGRAM_CODE = /^(java|kotlin|c#|cs|csharp|vb|cpp|go|rust|swift|php|ruby|py|python|[jt]sx?|(java|type)script)$/;
const SHOWS_EXCHANGE = /^\W*(response|payload|output)( body)?\W*$/i;
const GRANTS_ACCESS = /api[-_ ]?(key|token|secret)|access|refresh|bearer|(client|jwt|session|app)[-_ ]?secret/i;
const SHOWS_PASSWORD = /\b(example|sample)s?\b(?![./-]\w)|\breplace\b|\btest(account|user)|xxxx|\w\*{4}/i;

const isApiDescription = ({ path, raw }: TextFile): boolean =>
  /\.(json|ya?ml)$/.test(path) && /(^|[{,]\s*")(openapi|swagger|asyncapi)"?: ?["']?\d/m.test(raw.slice(0, 2000));
const isAboutWebhooks = memoizeWeakly(
  ({ raw }: TextFile) => /webhook/i.test(raw) && /verif|signature|signing/i.test(raw),
);
const testsAScanner = memoizeWeakly(
  (file: TextFile) => new Set(secretsOf(file).map((secret) => secretValue(file.raw, secret))).size > FEW_SECRETS,
);
const isBulk = ({ path, raw }: TextFile): boolean =>
  raw.length > LARGEST_HANDWRITTEN && /\.(mdx?|txt|json|csv|html)$/.test(path);

/** The file or the words around the value present it as a sample, and no issuer's prefix says otherwise. */
export function isShownAsSample(file: TextFile, secret: Secret, skill?: Subject): boolean {
  const { kind, start } = secret;
  // Tests of logins need values that look real, and nearly always make them up.
  if (isTestCode(file.path)) return WITHOUT_ISSUER.includes(kind) || testsAScanner(file);
  if (!NAMED_ONLY.includes(kind)) return false;
  if (
    TEST_DATA.test(file.path.slice(skill?.directory.length)) ||
    isApiDescription(file) ||
    (!(file instanceof SkillFile) && isSigningSample(file, secret, skill))
  )
    return true;
  if (SAID_TO_BE_FAKE.test(lineAfter(file, secret, 100))) return true;
  if (isMarkdown(file)) return isSampleInPage(file, secret);
  const lead = lineBefore(file, start);
  const isQuotedInComment = kind === SOME_PASSWORD && /^\s*(#|\/\/)/.test(lead) && !!codeSpanAt(file, start);
  return isQuotedInComment || LABELLED_SAMPLE.test(lead);
}

function isSampleInPage(file: TextFile, secret: Secret): boolean {
  const { kind, start } = secret;
  const fence = fenceAt(file, start);
  if (kind === SOME_KEY && !fence && CALLED_SAMPLE.test(sentenceAround(file, secret).before)) return true;
  // In an entry file, an example may well be what its author ran.
  if (file instanceof SkillFile) return false;
  const leads = [headingAbove(file, start), fence ? leadInto(file, start) : ""];
  const signs = fence ? [CALLED_SAMPLE, SHOWS_MISTAKE, SHOWS_EXCHANGE] : [CALLED_SAMPLE];
  return leads.some((lead) => signs.some((sign) => sign.test(lead)));
}

/** A manual on verifying webhooks repeats the keys that vendors publish for testing a signature check. */
function isSigningSample(file: TextFile, { kind, start }: Secret, skill?: Subject): boolean {
  if (kind !== SOME_KEY || !(isMarkdown(file) || (skill && isSideMaterial(file, skill)))) return false;
  const lead = lineBefore(file, start, 60);
  // Where a token has a prefix, the secret starts after it.
  const hasOtherPrefix = /(?<!whsec)[\w.-]$/.test(lead);
  return !hasOtherPrefix && !GRANTS_ACCESS.test(lead) && isAboutWebhooks(file);
}

/** No issuer's prefix marks it, and it counts up as a default password does, or is where samples and real values meet. */
export function mayBeMadeUp(file: TextFile, secret: Secret, skill?: Subject): boolean {
  const { kind, start, end } = secret;
  if (!NAMED_ONLY.includes(kind)) return false;
  const value = file.raw.slice(start, end);
  if (kind === SOME_PASSWORD ? value.includes("12345") : /\.(example|sample)$/.test(file.path)) return true;
  if (
    skill &&
    file !== skill.file &&
    (isBulk(file) ||
      (isMarkdown(file) && isCopiedIn(file, skill)) ||
      (isSideMaterial(file, skill) && !file.path.includes("/scripts/")))
  )
    return true;
  if (!isMarkdown(file)) return false;
  if (file instanceof SkillFile ? isSigningSample(file, secret) : value.includes("1234")) return true;
  if (kind === SOME_PASSWORD && SHOWS_PASSWORD.test(file.raw.slice(Math.max(0, start - 300), start))) return true;
  const fence = fenceAt(file, start);
  if (!fence) return false;
  if (!(file instanceof SkillFile) && PROGRAM_CODE.test(fence.language)) return true;
  return CALLED_SAMPLE.test(leadInto(file, start)) || /^(output|response)\b/i.test(headingAbove(file, start));
}
