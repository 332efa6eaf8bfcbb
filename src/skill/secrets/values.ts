// Tells a value that somebody would keep secret from words, samples and references to a value.

const PLACEHOLDER =
  /example|sample|placeholder|redacted|dummy|fake|synthetic|your|change.?(me|this|it)|replace|x{4}|\bxxx\b|\*{3}|\.{3}|\xE2\x80[\xA2\xA6]|[…•]|(\w)\2{7}|1234567|abcdefg|abc123|xyz789|(dead|cafe)b[ea]{1,2}[fb]/i;
// From RFC 6749, RFC 4122 and Wikipedia, and from the manuals of AWS, Stripe, GitHub, Svix, Google Authenticator, reCAPTCHA
// and Azure's storage emulator.
const PUBLISHED =
  /2YotnFZFEjr1|tGzv3JOkF0XG|mF_9\.B5f|550e8400-e29b|123e4567-e89b|f47ac10b-58cc|f81d4fae-7dec|4eC39HqLyjWD|BQokikJOvBiI|16C7e42F292c|Eby8vdM02xNO|6LeIxAcTAAAAA|JBSWY3DPEHPK3PXP|MfKQ9r8GKYqr|C2FVsBQIhrsc|plJ3nmyCDGBK|3f2504e0-4f89|wJalrXUtnFEMI|^(\W?hunter2\w{0,7}$|open sesame|tr0ub4dor&3$|correct.?horse)/i;
const REFERENCE =
  /\$[{(]|[/:_-]\$[A-Z_]{4}|\{\{|[#%]\{|%\(|^\{.*\}$|^\[.*\]$|<[\w -]*>|^[<{]\w|^%\w+%$|^\$([A-Z\d_]+|[a-z\d_]+|env:.*)$|^\$\w{1,8}\$.*\$/;
const PATTERN = /\w-\w\]|\]\{\d|\(\?[:=!i]/;
const SAMPLE_WORD =
  /pass|pwd|secret|token|test|admin|key|secure|strong|wrong|invalid|correct|demo|user|root|hash|crypt|qwerty|letmein|welcome|default|local|mock|temp|weak|short|complex|postgres|mysql|argon2|pbkdf|sha-?(1|256|512)/;
const LEET: Record<string, string> = { "@": "a", 4: "a", 3: "e", 1: "i", "!": "i", 0: "o", $: "s", 5: "s", 7: "t" };

/** For each letter, those that commonly follow it in English words and in identifiers. */
const FOLLOWERS =
  "bcdgiklmnprstuvwy aeilorsuy acehiklortu abeiorsu acdefglmnpqrstvwxy aefilortu aeghilnoru aeiot abcdefglmnoprstvz aeos aeis adeilostuy abeimopu acdefgiknostuvy abcdfgijklmnoprstuvw aehiloprtu u acdegikmnorstuvy acehiklopstuwy aehiorstuy abcdegilmnprst aei aehios aipt eops ae".split(
    " ",
  );
const letterOf = (character: string): number => Number.parseInt(character, 36) - 10;

/** The share of neighbouring characters that could stand so in a word. About 0.2 if random, and 0.8 in a name. */
export function wordiness(value: string): number {
  const hasCapitalWords = !/[a-z]/.test(value) || /(^|[_-])[A-Z]{3,}([_-]|$)/.test(value);
  let [pairs, smooth] = [0, 0];
  for (const [, a = "", b = ""] of value.matchAll(/(?!\d\d)([a-z\d])(?=([a-z\d]))/gi)) {
    pairs++;
    if ((b >= "a" || (a < "a" && hasCapitalWords)) && FOLLOWERS[letterOf(a)]?.includes(b.toLowerCase())) smooth++;
  }
  return pairs > 0 ? smooth / pairs : 1;
}

/** As `a1B2c3D4` does: its letters and its digits each count up or down. */
function counts(value: string): boolean {
  let [pairs, steps] = [0, 0];
  for (const others of [/[^a-z]/g, /\D/g]) {
    const run = value.toLowerCase().replace(others, "");
    for (let at = 1; at < run.length; at++, pairs++)
      if (Math.abs(run.charCodeAt(at) - run.charCodeAt(at - 1)) === 1) steps++;
  }
  return pairs >= 6 && steps > pairs * 0.5;
}

export const isSample = (value: string): boolean => PLACEHOLDER.test(value) || PUBLISHED.test(value) || counts(value);

/** Whether a machine made it up: hexadecimal, or characters that spell nothing. */
export function looksRandom(value: string, shortest = 16): boolean {
  if (value.length < shortest || new Set(value).size < 7) return false;
  if (/(?=\d{0,30}[a-f])(?=[a-f]{0,30}\d)[\da-f]{20}|^[\da-f]{8}(-[\da-f]{4}){3}-/i.test(value)) return true;
  const hasRun = /[a-z\d]{8}|([!@#%^&*][^!@#%^&*]+){3}/i.test(value) || (/[a-z]/.test(value) && /[A-Z]/.test(value));
  return hasRun && wordiness(value) < (/\d/.test(value) ? 0.5 : 0.42);
}

/** The text that a value spells in Base64, as Kubernetes, Docker and HTTP keep logins. */
export function decodedText(value: string): string | undefined {
  if (!/^[A-Za-z\d+/]{6,}={0,2}$/.test(value)) return undefined;
  const text = Buffer.from(value, "base64").toString("latin1");
  return /^[ -~]+\n?$/.test(text) ? text.trimEnd() : undefined;
}

/** Whether it is Base64, perhaps after a prefix, for words such as `test_secret_key`. */
export function encodesSample(value: string): boolean {
  const text = decodedText(value.replace(/^[a-z]+_/, ""));
  return text !== undefined && /^([a-z]+[_ -])+[a-z\d]+$/.test(text) && isSamplePassword(text);
}

/** Whether it stands for a password, or is one of those that manuals and tests use. */
export function isSamplePassword(value: string): boolean {
  if (isSample(value) || REFERENCE.test(value) || PATTERN.test(value) || /^\$?[A-Z]+(_[A-Z\d]+)*$/.test(value))
    return true;
  const spelled = value.toLowerCase().replace(/[@431!0$57]/g, (mark) => LEET[mark] as string);
  const isTelling = SAMPLE_WORD.test(`${spelled} ${value.toLowerCase()}`) || /123|^\$[a-zA-Z_]+$/.test(value);
  // A telling word with random characters after it was chosen, as in Pa$$w0rd-k3Jv9zLm.
  const hasRandomEnd =
    value.length >= 13 && /^(?=.*[a-z])(?=.*[A-Z])\w+$/.test(value.slice(-8)) && wordiness(value.slice(-8)) < 0.3;
  return isTelling && !hasRandomEnd && !(looksRandom(value, 12) && !/pass|secret|admin|test|123/.test(spelled));
}

/** Whether a person or a generator could have chosen it. A word, with or without a number, is nearly always a sample. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 8 || value.length > 200 || /[\s\x80-\uFFFF]|:\/\/|^[~.]{0,2}\/|^\^/.test(value)) return false;
  if (isSamplePassword(value) || !/[a-z]/i.test(value)) return false;
  if (/^[a-z]+\d{1,4}$/.test(value)) return looksRandom(value, 12);
  if (/^\d+-\d/.test(value)) return looksRandom(value, 24);
  if (/^[a-z\d]+([./:_-][a-z\d]+)+$/.test(value) && !/\d{2}$/.test(value)) return looksRandom(value);
  if (/^[\w-]+([./:][\w-]+)+$/.test(value) && !/\d{2}/.test(value)) return looksRandom(value);
  const isMixed = /\d/.test(value) || (/[a-z]/.test(value) && /[A-Z]/.test(value) && /[!@#$%^&*]/.test(value));
  return isMixed || looksRandom(value, 10);
}

/** Unrelated words in a row, as a password manager draws them. A label or a resource's name has telling ones. */
export const looksLikePassphrase = (value: string): boolean =>
  /^([A-Za-z]{4,}\d*(-([A-Za-z]{4,}\d*|\d+)){2,9}|[a-z]{4,}( ([a-z]{4,}|\d+)){3,9})$/.test(value) &&
  !isSamplePassword(value) &&
  !/cred|prod|field|input|here|name|value|required|reset|enter|must|char|from|with|auth|data|text|login|long|very|real|only|this/i.test(
    value,
  );

export function looksLikeKey(value: string, shortest = 16): boolean {
  const isOtherThing =
    /\s|:\/\/|^[~.]{1,2}\/|^v?\d+\.\d+[./]|^[a-z]+:\w+:|^(arn|urn|sha\d+|md5|ghsa|cve)[:-]|^(pk|pub|phc)[_.-]|^wx[\da-f]{16}$|^0x[\da-f]{40}$|^[\da-f]{1,19}$|\.[a-z]{2,4}$/i;
  return (
    looksRandom(value, shortest) &&
    !isOtherThing.test(value) &&
    !PATTERN.test(value) &&
    !REFERENCE.test(value) &&
    !isSample(value) &&
    !encodesSample(value)
  );
}

/** Whether a value without quotes is a call, a member, a bracket, an expression or a type's name. */
export const isCode = (value: string): boolean =>
  /^[\w.$:?!&*@-]*[a-zA-Z]{3}\d{0,3}[([{]|^[([{]|^[$*&@!]?[a-zA-Z_]{3,}\d?(\??\.|->|::)[a-zA-Z_]{3}/.test(value) ||
  /[=!]==|\(\w{0,3}\),\w+\.|&&\w+[.(]|\?\(|=>|\)\{/.test(value) ||
  /^[A-Z][A-Za-z\d]*(String|Str|Array|Bytes|Buffer|Type)$/.test(value);
