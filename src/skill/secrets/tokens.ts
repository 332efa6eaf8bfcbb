// Credentials that say by their own shape what they are.
import { unique } from "../../support/collections.ts";
import { type Searchable, search } from "../search.ts";
import type { Confirm } from "./scanners.ts";
import { endingAt, type Secret, SOME_KEY } from "./secret.ts";
import { encodesSample, isSample, looksRandom, wordiness } from "./values.ts";

const BEFORE_UNDERSCORE = [
  ..."ghp gho ghu ghs ghr github_pat dckr_pat npm gsk hf lin_api lin_oauth ntn secret shpat shpca shppa".split(" "),
  ..."shpss glc glsa ops vcp vci vca vcr vck figd sk_live sk_test sk_prod rk_live rk_test rk_prod sk cfk".split(" "),
  ..."cfut cfat dop_v1 doo_v1 dor_v1 whsec r8 sbp sb_secret sntrys sntryu lsv2_pt lsv2_sk pcsk rubygems".split(" "),
  ..."nfp rnd phx pscale_tkn pscale_pw pscale_oauth apify_api bkua jina rpa fm2 fo1 re".split(" "),
];
const BEFORE_DASH = [
  ..."sk glpat glptt gldt glrt xoxb xoxp xoxa xoxo xoxr xoxs xoxc xoxd xoxe xapp tskey pypi GOCSPX".split(" "),
  ..."xai pplx tvly nvapi PMAK NRAK xkeysib sq0atp sq0csp AGE-SECRET-KEY".split(" "),
];
const BEFORE_DOT = ["SG", "hvs", "hvb", "hvr", "ya29", "dp.pt", "dp.st"];
// An escaped line break, as JSON has it, ends a word too.
const WORD_START = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nt]))`;
const LONGEST_TOKEN = 4000;
const BODY = String.raw`[\w-]{20,${LONGEST_TOKEN}}`;

/** Each pattern starts at one of the anchors, and its one group is the part that must be random. */
const SHAPES: [anchors: string[], pattern: string][] = [
  [
    unique(BEFORE_UNDERSCORE.map((prefix) => `${prefix.slice(-2)}_`)),
    String.raw`.._(?=[\w+/-]{20})(?<=${WORD_START}(?:${BEFORE_UNDERSCORE.join("|")})_)(?!(?<=ops_)(?!eyJ))([\w+/-]{20,${LONGEST_TOKEN}}={0,2})`,
  ],
  [BEFORE_DASH.map((prefix) => `${prefix}-`), `${WORD_START}(?:${BEFORE_DASH.join("|")})-(${BODY})`],
  [
    BEFORE_DOT.map((prefix) => `${prefix}.`),
    String.raw`${WORD_START}(?:${BEFORE_DOT.join("|")})\.((?:[\w-]{1,30}\.)?${BODY})`,
  ],
  [["AIza", "ATATT", "ATBB"], `${WORD_START}(?:AIza|ATATT|ATBB)([\\w=-]{32,400})(?![\\w=-])`],
  [["fc-"], String.raw`(?<![\w-])fc-([\da-f]{32})(?![\w-])`],
  [["pat"], String.raw`${WORD_START}pat[A-Za-z\d]{14}\.([\da-f]{64})\b`],
  [["dapi"], String.raw`${WORD_START}dapi([\da-fA-F]{32})\b`],
  // A signed address shows its key's id to everyone, by design.
  [["AKIA", "ASIA"], String.raw`${WORD_START}(?<!X-Amz-Credential=)A[KS]IA([A-Z\d]{16})\b`],
  [["1//0"], String.raw`${WORD_START}1//0([\w-]{40,400})`],
  [[":AA"], String.raw`(?<=\d{8}):AA([\w-]{33})(?![\w-])`],
  [["s/T"], String.raw`s/T(?<=slack\.com/(?:services|workflows|triggers)/T)\w{1,40}/(?:\w{1,40}/){1,2}(\w{20,64})`],
  [["/v3/", "/v2/"], String.raw`/v[23]/(?<=(?:infura\.io|alchemy\.com)/v\d/)(${BODY})`],
  [["key-"], String.raw`(?<![\w-])key-([\da-f]{32})(?![\w-])`],
  [["://"], String.raw`://([A-Za-z\d]{32,100})(?=:?@(?![\w.-]{0,60}(?:sentry|ingest)))`],
  [["ks/"], String.raw`ks/(?<=/webhooks/)\d{17,20}/(${BODY})`],
  [["gWebhook/"], String.raw`gWebhook/([\da-f]{32})`],
  [["ig="], String.raw`(?<=[?&;]s)ig=([\w%+/-]{40,200})`],
  [['"d"'], String.raw`"d"\s?:\s?"([\w-]{43,1400})(?=")`],
  [["eyJ"], String.raw`${WORD_START}eyJ[\w-]{10,500}\.eyJ[\w-]{10,4000}\.([\w-]{40,4000})`],
];
// As one pattern they would take longer to compile than a small run takes to search, and most are never tried.
const SEARCHES = SHAPES.map(([anchors, pattern]) => search(anchors, new RegExp(pattern, "y")));

/** jwt.io's sample, a local service's token, and Supabase's keys for browsers and for local work. */
export function isPublicJwt(token: string): boolean {
  const claims = /^eyJ[\w-]+\.([\w-]+)/.exec(token)?.[1] ?? "";
  return /"1234567|John Doe|"role": ?"anon"|supabase-demo|"iss": ?"https?:\/\/localhost\b/.test(
    Buffer.from(claims, "base64url").toString(),
  );
}

export function* tokensIn(file: Searchable, confirm: Confirm): Generator<Secret> {
  const { raw } = file;
  const suspects: RegExpExecArray[] = [];
  for (const suspectsIn of SEARCHES) for (const match of suspectsIn(file)) suspects.push(match);
  for (const match of suspects) {
    const [suspect, body = ""] = match;
    const end = match.index + suspect.length;
    if (body.length >= LONGEST_TOKEN) continue;
    if (wordiness(body) > 0.7 && !looksRandom(body)) continue;
    if (isSample(body + raw.slice(end, end + 3)) || isPublicJwt(suspect) || encodesSample(body)) continue;
    if (suspect.startsWith('"d"') && !raw.slice(Math.max(0, match.index - 2000), end + 4000).includes('"kty"'))
      continue;
    // Words and record ids have these prefixes too.
    const isCommonPrefix = /\b(re|secret)_$/.test(raw.slice(Math.max(0, match.index - 5), match.index + 3));
    const isRandom = looksRandom(body) && (!isCommonPrefix || /^(\w{8}_\w{24}|[a-z\d]{43})$/i.test(body));
    // The scanners know exact formats, and some issuers not at all.
    const secret = confirm({ start: match.index, end: end - body.length + 16 });
    if (secret) yield { ...secret, end: Math.max(secret.end, end) };
    else if (isRandom) yield endingAt(end, body, SOME_KEY);
  }
}
