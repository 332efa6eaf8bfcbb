// Credentials that are known by the name that they are given, in any language or file format.
import { type Searchable, search } from "../search.ts";
import { NAME_ANCHORS, NAME_TAIL, type Promised, promiseOf } from "./names.ts";
import type { Confirm } from "./scanners.ts";
import { endingAt, type Secret, SOME_KEY, SOME_PASSWORD } from "./secret.ts";
import { isPublicJwt } from "./tokens.ts";
import { decodedText, isCode, looksLikeKey, looksLikePassphrase, looksLikePassword } from "./values.ts";

const QUOTE = String.raw`\\?["'\x60]`;
const SPACE = "[ \\t]{0,200}";
const NEW_LINE = String.raw`\r?\n${SPACE}`;
const NAME_END = String.raw`(?:${QUOTE}[\])]?|\*\*)?`;

/** What may stand between a name and its value. */
const BINDINGS = [
  // A label above a code fence, and ODBC's braces.
  String.raw`:(?:\*\*)?\s{1,8}\x60{3}\w{0,10}${NEW_LINE}|(?<=;Pwd|;PWD)=\{`,
  // name: Type = "value"
  String.raw`(?:: ?| )[&\w][\w[\]']{2,12} ?= ?(?=${QUOTE})`,
  // A variable's default in a shell, and its fallback in code.
  String.raw`:-|${NAME_END} (?:\|\||\?\?|or) (?=${QUOTE})`,
  String.raw`${NAME_END}${SPACE}(?:[:?]=|\|\|=|=>|<-|[:=])(?:\*\*)?${SPACE}(?:[>|][+-]?${NEW_LINE}|[([]?${NEW_LINE}(?=${QUOTE})|\[ ?(?=${QUOTE}))?`,
  // A name and a value that are each given as data.
  String.raw`${NAME_END}(?:,| \{[^{}]{0,200}?)?\s{1,40}(?:${QUOTE})?(?:[vV]alue|default)(?:${QUOTE})?${SPACE}[:=] ?| (?:--body|--value|-b)[ =]`,
  String.raw`(?:${QUOTE}, ?|\()(?=${QUOTE})`,
  String.raw`(?:</key>\s{0,40}<string|${QUOTE})?>(?:<!\[CDATA\[)?`,
].join("|");
/** These bind in commands, tables and prose, where much else may follow a name. */
const LOOSE_BINDINGS = String.raw`${NAME_END}(?: {1,40}\| {1,40}| is:? |[ \t]{1,8})`;
const LONGEST_VALUE = 2000;
const SCHEME = "(?:(?:[Bb]earer|Basic|[Tt]oken|Bot|OAuth|SSWS|Api-?[Kk]ey|Key) )?";
/** Most values are words or names. One that may be more has a digit, a sign, jumbled case, or three long words. */
const NO_PLAIN_NAME = String.raw`(?=[bru@]?(?:"""|${QUOTE})?${SCHEME}(?!\$\{)(?:[^\s"'\x60(<]|''){0,60}?(?:[\d!@#%^&]|\w[$*]\w|[a-z][A-Z][a-z]?[A-Z]|[A-Z]{2}[a-z])|(?<=(?i:word|phrase)\W{1,6})${QUOTE}(?:[A-Za-z]{4,20}[ -]){2})`;
const QUOTED = String.raw`[bru@]?(?<quote>"""|${QUOTE})${SCHEME}(?<quoted>(?:''|(?!\k<quote>)(?:[^\r\n\\]|\\[\\"/])){8,${LONGEST_VALUE}})(?=\k<quote>)`;
const BARE = String.raw`${SCHEME}(?<bare>[^\s"'\x60\\<]{8,${LONGEST_VALUE}})`;

// The value is only looked at, so that a name inside it is still found.
const candidatesIn = search(
  NAME_ANCHORS,
  new RegExp(
    `${NAME_TAIL}(?=(?<bound>(?:${BINDINGS}|(?<loose>${LOOSE_BINDINGS}))${NO_PLAIN_NAME}(?:${QUOTED}|${BARE})))`,
    "y",
  ),
);
const NAME =
  /(?:(?<=\\n)|[?&]|\b)(?:(?:API|api|[Aa]ccess|[Ss]ecret|[Pp]rivate|[Pp]ublic|[Pp]age|[Ll]icen[cs]e) |\w+\.(?=key$))?[\w-]+$/;
/** A command's flag, or a path. */
const ARGUMENT = /^--?[a-z]+(=|-[a-z]|$)|^\.?[a-z]{2,}(\/[a-z][\w.-]*){2,}$/;
/** A name, and a value made of words. */
const NAMED_ARGUMENT = /^[a-z]{3,}([A-Z][a-z]+)+=[a-zA-Z]{3}/;
/** What a manual on weak passwords tells its reader to try. */
const GUESS = /^(spring|summer|autumn|fall|winter)\d+\W?$/i;
/** Around a value: a Firebase link to a published file, a decentralized identifier, and a coin's address. */
const PUBLIC_CONTEXT = /alt=media\S{1,8}token\0|\bdid:key\0|token\0.*\b(decimals|symbol)\b/s;
/** As the rules for passwords demand. */
const HAS_EVERY_KIND = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[!@#$%&*])/;
/** How an RSA or elliptic public key starts in Base64, as in a browser extension's manifest. */
const PUBLIC_KEY = /^(MI[GI].{1,3}(ANBgkq|MA0GCSqG)|MFkwEwYHKoZI|MCowBQYDK2V)/;
/** After a name: a comparison, a member of a C++ class, or a shell's redirection. */
const STARTS_OTHER_SYNTAX = /^( ?==|::\w|["']? +[\d&]?>)/;
/** A command or a function that manages secrets, whose argument is a record's id. */
const ACTS_ON_RECORD = /^(list|get|create|delete|remove|rotate|revoke)(-|[A-Z])/;
/** In code, as in `isPass = !hasFailed`. */
const NEGATED_NAME = /^!!?[a-z]+([A-Z][a-z]+)+$/;
/** Sites put tokens of their own in the links that people share. */
const SHARE_LINK_PARAMETER = /^[?&](xsec|sealed|share|shared|sharing|track(ing)?|ref|view)[-_]?token$/i;
/** A constant, an annotation or a qualified function. */
const NAME_IN_CODE = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^@([A-Z][a-z]+){2,}\d?\W?$|^:?[a-z]+\.[a-z_]+\/\d$/;
const LONGEST_NAME = 80;

export function* namedValuesIn(file: Searchable, confirm: Confirm): Generator<Secret> {
  const { raw } = file;
  for (const { 0: tail, index, groups: { bound = "", loose, quoted, bare = "" } = {} } of candidatesIn(file)) {
    if (bare.length === LONGEST_VALUE) continue;
    const nameEnd = index + tail.length;
    const name = NAME.exec(raw.slice(Math.max(0, nameEnd - LONGEST_NAME), nameEnd))?.[0] ?? tail;
    const promised = promiseOf(name);
    if (!promised || (loose !== undefined && GUESS.test(quoted ?? bare))) continue;
    if (/pass$/i.test(name) && isOtherPass(name, bound, quoted ?? bare, loose !== undefined)) continue;
    if (SHARE_LINK_PARAMETER.test(name)) continue;
    if (STARTS_OTHER_SYNTAX.test(bound) || (ACTS_ON_RECORD.test(name) && /^[ (]+["']?\w/.test(bound))) continue;
    // In `"Bearer $TOKEN" "$URL"`, the quote ends the name's string, and the next argument follows.
    if (loose !== undefined && raw[nameEnd - name.length - 1] === "$") continue;
    // The rest of a row of data.
    if (loose !== undefined && /,.*,/.test(bare)) continue;
    const value = quoted ?? bareValue(bare, name);
    const end = nameEnd + bound.length - (quoted ?? bare).length + value.length;
    if (
      quoted
        ? isOnlyWords(quoted, name, loose !== undefined || /^["'],/.test(bound))
        : isCode(value) || bare.includes("...")
    )
      continue;
    // Two hyphenated names in a list.
    if (/^["'`],/.test(bound) && name.includes("-") && /^[a-z]{3,}(-[a-z]{3,}){2,}(-\d+)?$/.test(value)) continue;
    // In a sentence, only a quoted or random word is taken for a password.
    const isInProse =
      loose !== undefined && !quoted && !/^[A-Z_]+$|^[\w-]*[_-]/.test(name) && !isFlag(raw, nameEnd, name);
    if (isInProse && /^\s+$/.test(loose) && /^[A-Z]?[a-z]+$/.test(name) && /^[\da-f]+$/.test(value)) continue;
    const isChosen = !isInProse && /(secret|credential)$/i.test(name) && HAS_EVERY_KIND.test(value);
    if (!keeps(isChosen ? "password" : promised === "password" && isInProse ? "key" : promised, value)) continue;
    if (PUBLIC_CONTEXT.test(`${raw.slice(Math.max(0, index - 30), nameEnd)}\0${raw.slice(end, end + 60)}`)) continue;
    if (promised === "perhaps" && (loose !== undefined || standsAsId(raw, value))) continue;
    if (!quoted && raw[end] === "," && isIdentifier(value)) continue;
    // In `://<user>:<password>@host`, the tag is a placeholder, and what follows is the host.
    if (value.startsWith("@") && /:<[\w -]+>$/.test(raw.slice(Math.max(0, index - 60), end - value.length))) continue;
    if (
      PUBLIC_KEY.test(value) ||
      (!quoted && [NEGATED_NAME, ARGUMENT, NAMED_ARGUMENT].some((form) => form.test(value)))
    )
      continue;
    const secret = endingAt(end, value, promised === "password" ? SOME_PASSWORD : SOME_KEY);
    const confirmed = confirm(secret);
    yield confirmed?.end === end ? confirmed : secret;
  }
}

/** "Pass" is also a verb, a verdict, a step of a compiler and a proxy's directive. */
function isOtherPass(name: string, bound: string, value: string, isLoose: boolean): boolean {
  if (/(^|[_-])(first|last|next|each|per|one|second)[_-]pass$/i.test(name)) return true;
  if (NAME_IN_CODE.test(value) || (isLoose && /:\d+\W?$/.test(value))) return true;
  return /^pass$/i.test(name) && (isLoose || bound.includes("```") || (!/["']/.test(bound) && isMadeOfWords(value)));
}

/** Words count only where a full name is set to them: `log_pass "all checks went well"` is a call. */
const isOnlyWords = (value: string, name: string, isLoose: boolean): boolean =>
  looksLikePassphrase(value) && (isLoose || !/pass_?(word|phrase)/i.test(name));

const isMadeOfWords = (value: string): boolean =>
  /^[A-Z]?[a-z]{3,}((_|(?=[A-Z]))[A-Za-z][a-z\d]*){2,}(#\d)?$/.test(value);

const isIdentifier = (value: string): boolean => /^[a-z]{3,}([A-Z][a-z]+|\d{1,3}){2,}$/.test(value);

const isFlag = (raw: string, nameEnd: number, name: string): boolean => raw[nameEnd - name.length - 1] === "-";

/** Without what ends a query's parameter, a bracket or a sentence, which in some scripts goes on with no space. */
const bareValue = (bare: string, name: string): string =>
  bare
    .replace(/([\xE2-\xEF][\x80-\xBF]{2}|[\u2010-\uFFFF]).*/s, "")
    .replace(/^[?&]/.test(name) ? /[&#)].*/ : /[&,;][\w.-]{2,40}[=:].*|;[A-Z][a-z]+$/, "")
    .replace(/[.,;)\]}|:>]{1,3}$/, "");

function keeps(promised: Promised, value: string): boolean {
  // A whole token of this kind is found by its shape, and a piece of one is a sample.
  if (/^eyJ(hbG|0eX|raW)/.test(value) && (isPublicJwt(value) || !/\.[\w-]{40}/.test(value))) return false;
  if (promised === "perhaps")
    return (
      /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])(?!.*-[\da-f]{4}-)[\w+/=-]+$/.test(value) &&
      looksLikeKey(value, 24) &&
      !decodedText(value)
    );
  const decoded = decodedText(value);
  if (decoded) return looksLikePassword(decoded.replace(/^[^:]*:(?=.)|:$/, ""));
  if (promised === "password") return looksLikePassword(value) || looksLikePassphrase(value) || looksLikeKey(value);
  return looksLikeKey(value) && !/^[\w-]{1,20}=[^=]/.test(value) ? true : isCookie(value);
}

const isCookie = (value: string): boolean => looksLikeKey(/^[\w.-]*(?:sess|sid|auth)\w*=(.+)/i.exec(value)?.[1] ?? "");

/** Whether the text gives the same value as a record's id. */
function standsAsId(raw: string, value: string): boolean {
  for (let at = raw.indexOf(value), seen = 0; at >= 0 && seen < 50; at = raw.indexOf(value, at + 1), seen++)
    if (/(\b_?id|Id|_id|ID)\\?["']?\s*[:=]\s*\\?["']?$/.test(raw.slice(Math.max(0, at - 20), at))) return true;
  return false;
}
