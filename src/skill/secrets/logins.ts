// Passwords that are known by where they stand: in an address, a command or a login file.
import { type Searchable, search } from "../search.ts";
import type { Confirm } from "./scanners.ts";
import { endingAt, type Secret, SOME_PASSWORD } from "./secret.ts";
import { isSamplePassword, looksLikePassword, looksRandom } from "./values.ts";

const addressesIn = search(
  ["://"],
  /:\/\/(?<user>[^\s/:"'[\\]{0,100}):(?!\d{1,5}[/?#])(?<password>[^\s/"'`\\]{4,200}|[\w+/=]{8,200})(?=@(?<host>[\w.${[:-]{1,100}))/y,
);
const LOCAL_HOST = /^(localhost|127\.|0\.0\.0\.0|\[::1|host\.docker|sha256:)/;
const SAMPLE_HOST = /^[\w-]+(:|$)|^[\w.-]*(example\.|\.(local|test|invalid|example)\b)|^[${]/;

const WORD = String.raw`\\?["']?([^\s"'\x60\\]{6,200})`;
const after = (command: string): string => String.raw`(?<=\b(?:${command})\b(?:[^\n|;]|\\\r?\n){0,300})`;
/** Each pattern starts at one of the anchors, and its one group is the password. */
const PLACES: [anchors: string[], pattern: string][] = [
  [
    ["-u ", "-user"],
    String.raw`(?<=[ -])-u(?:ser)?[ =]${after("curl|wget")}\\?["']?(?:[^\s:"']{1,100}:${WORD}|(\w{20,100})(?=:))`,
  ],
  [["d-stdin", "h-token"], String.raw`(?:d-stdin|h-token)(?<=echo (?:-n )?${WORD}["']? ?\|[^\n|]{1,200})`],
  [[" -p"], String.raw` -p(?=\S)${after("mysql|mysqldump|mysqladmin|mariadb")}${WORD}`],
  [[" -P", " -a"], ` -[pPa] ${after("sshpass|login|redis-cli|sqlcmd|mongo|mongosh|mosquitto_[ps]ub")}${WORD}`],
  [["BY '", 'BY "', "by '"], `(?<=(?i:identified) )(?:BY|by) (?=["'])${WORD}`],
  [["eString "], `(?<=Secur)eString (?:-String )?(?=["'])${WORD}`],
  [["h('", 'h("', "h=(", "n('", 'n("'], String.raw`(?:(?<=ut)h=?|(?<=ogi)n)\(["'][^"'\n]{1,100}["'], ?(?=["'])${WORD}`],
  [["@tcp("], String.raw`@tcp\((?!localhost|127\.)(?<=\w:([^\s:"']{6,200})@tcp\()`],
  [[":5432:"], String.raw`:5432:[\w*-]{1,64}:[\w*.@-]{1,64}:${WORD}`],
];
const placesIn = search(
  PLACES.flatMap(([anchors]) => anchors),
  new RegExp(PLACES.map(([, pattern]) => pattern).join("|"), "y"),
);
const netrcEntriesIn = search(
  ["sword"],
  /sword[ \t](?<=(?:machine[ \t]+(?:[\w-]+\.[\w.-]+|[\w-]+(?=\s+login))|(?<=(?:^|[\n"']|\\n)[ \t]*)default)\s+(?:login[ \t]+\S+\s+)?password[ \t])[ \t]{0,20}"?([^\s"\\]{6,200})(?="?(?:[ \t]*(?:$|[\r\n\\])|\s+login))/y,
);

export function* loginsIn(file: Searchable, confirm: Confirm): Generator<Secret> {
  for (const { 0: login, index, groups: { user = "", password = "", host = "" } = {} } of addressesIn(file)) {
    if (password === "x-oauth-basic" && looksRandom(user) && !isSamplePassword(user))
      yield endingAt(index + 3 + user.length, user, SOME_PASSWORD);
    if (LOCAL_HOST.test(host) || password === user || password === "x-oauth-basic" || isSamplePassword(password))
      continue;
    // A pattern that matches addresses.
    if (user === "(?") continue;
    if (isSamplePassword(password.replaceAll("%40", "@"))) continue;
    const typed = password.replace(/%[\dA-F]{2}/g, "!");
    if ((SAMPLE_HOST.test(host) || password.includes("/")) && !looksLikePassword(typed)) continue;
    const secret = endingAt(index + login.length, password, SOME_PASSWORD);
    const address = confirm(secret);
    yield address ? { ...address, password: secret } : secret;
  }
  for (const match of placesIn(file)) {
    const password = match.slice(1).find(Boolean) as string;
    if (!looksLikePassword(password)) continue;
    const start = file.raw.lastIndexOf(password, match.index + match[0].length - password.length);
    yield endingAt(start + password.length, password, SOME_PASSWORD);
  }
  for (const { 0: entry, 1: password = "", index } of netrcEntriesIn(file))
    if (!isSamplePassword(password)) yield endingAt(index + entry.length, password, SOME_PASSWORD);
}
