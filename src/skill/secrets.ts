import { memoizeInNotes } from "../support/collections.ts";
import { secretLibrary } from "../support/libraries.ts";
import { collapseSpace, shorten } from "../support/words.ts";
import { type Searchable, search } from "./search.ts";
import type { Range, TextFile } from "./text-file.ts";
import { unescapedFrontmatter } from "./yaml-escapes.ts";

export interface Secret extends Range {
  /** The service that issued it, such as "github". */
  kind: string;
}

// Each anchor is a rare piece of something that can be reported. These only pick the places worth a closer look.
// Every run is bounded, since a match of megabytes overflows the pattern engine's stack.
const ANCHORS = "_ @ eyJ KEY Key sk- xox xapp- glpat- SG. hvs. hvb. hvr. dapi AKIA ASIA AIza s/T".split(" ");
const PATTERN = new RegExp(
  [
    String.raw`_(?<=(?:gh[pousr]|_pat|npm|gsk|hf|lin_api|ntn|shp\w\w|glc|glsa|ops|vc[piark]|figd|[sr]k_live)_)(?<token>[\w+/-]{20,4000})`,
    String.raw`(?:\bsk|glpat|xox[bpaor]|xapp)-(?<dashed>[\w-]{20,4000})`,
    String.raw`(?:SG|hv[sbr])\.[\w-]{16}`,
    "dapi[0-9a-fA-F]{32}",
    "A[KS]IA[A-Z0-9]{16}",
    String.raw`\bAIza(?<google>[\w-]{35})`,
    String.raw`\beyJ[\w-]{10,500}\.eyJ(?!zdWIiOiIxMjM0NTY3)[\w-]{10,4000}\.(?<signature>[\w-]{40,4000})`,
    String.raw`(?:KEY|Key|_key|_TOKEN|_token|_SECRET|_secret|_PASSWORD)["']?[ \t]{0,200}(?::|=>|=)[ \t]{0,200}["']?(?<assigned>[A-Za-z0-9/+]{24,4000})(?![\w(.-])`,
    String.raw`KEY(?: BLOCK)?-----\s{0,200}(?:\\n)?[A-Za-z0-9+/]{40}`,
    String.raw`_authToken=[\w-]{20}`,
    String.raw`s/T(?<=slack\.com/services/T)`,
    String.raw`@(?<=(?<login>://[^\s/:@[]{1,100}:[^\s/@[]{4,200}@))`,
  ].join("|"),
  "y",
);
const suspectsIn = search(ANCHORS, PATTERN);
const PLACEHOLDER =
  /example|sample|placeholder|redacted|dummy|fake|your|change.?(me|this)|replace|x{4}|\*{3}|\.{3}|(\w)\2{7}|12345678|abcdefgh|[<>{}$]/i;
const SAMPLE_LOGIN =
  /:\/\/([^:]*):(?:\1|[^@]*(?:pass|pwd|secret|token|test|admin|key)[^@]*|[A-Z_]+|\[[^@]*\])@|@(?:localhost|127\.|0\.0\.0\.0|\[::1\]|host\.docker|[\w-]+(?:[:/\s"'`]|$)|[\w.-]*\.(?:local|test|invalid)\b)/;
const MOST_CONFIRMED = 200;
const LONGEST_SECRET = 11_000;

/** The credentials in `text`, by index. Placeholders and logins to a local service are none. */
export const findSecrets = (text: string): Secret[] => secretsOf({ raw: text, notes: [] });

export const secretsOf: (file: Searchable) => Secret[] = memoizeInNotes((file: Searchable) => {
  const plain = plainSecretsIn(file);
  const unescaped = unescapedFrontmatter(file);
  if (!unescaped) return plain;
  const { text, offsets } = unescaped;
  const spelled = plainSecretsIn({ raw: text, notes: [] }).map(({ kind, start, end }) => ({
    kind,
    start: offsets[start] as number,
    end: offsets[Math.min(end, text.length)] as number,
  }));
  return merged([...plain, ...spelled]);
});

/** In order, with those that overlap made one. */
function merged(secrets: Secret[]): Secret[] {
  const apart: Secret[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else apart.push(secret);
  }
  return apart;
}

function plainSecretsIn(file: Searchable): Secret[] {
  const text = file.raw;
  const secrets: Secret[] = [];
  let suspects = 0;
  for (const { 0: suspect, groups = {}, index } of suspectsIn(file)) {
    const { login } = groups;
    if (index < (secrets.at(-1)?.end ?? 0)) continue;
    const isKeyBlock = suspect.includes("-----");
    const rest = /^[^\s"'`<>,;)]{0,200}/.exec(text.slice(index + suspect.length))?.[0] ?? "";
    if (!isKeyBlock && isSample(login ?? suspect, rest)) continue;
    // A text that is full of suspects needs no more proof, only masking.
    if (++suspects > MOST_CONFIRMED && !isKeyBlock) {
      secrets.push({
        kind: "a key or token",
        start: index - (login?.length ?? 0),
        end: index + suspect.length + rest.length,
      });
      continue;
    }
    const start = Math.max(0, index - (login?.length ?? 0) - 40);
    const inside = index + suspect.length - 1 - start;
    const found = confirm(text.slice(start, index + (isKeyBlock ? LONGEST_SECRET : 1500))).find(
      (secret) => secret.start <= inside && inside < secret.end,
    );
    if (found) secrets.push({ ...found, start: start + found.start, end: start + found.end });
    else {
      // The scanners know exact formats, and some issuers not at all.
      const value = groups.token ?? groups.dashed ?? groups.google ?? groups.signature ?? groups.assigned;
      const end = index + suspect.length;
      if (value && looksRandom(value)) secrets.push({ kind: "a key or token", start: end - value.length, end });
    }
  }
  return secrets;
}

/** Words and identifiers keep to one kind of character for long runs. Random text changes kind every other character. */
function looksRandom(value: string): boolean {
  const runs = value.match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return /\d/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value) && runs > value.length * 0.4;
}

function isSample(suspect: string, rest: string): boolean {
  if (!suspect.startsWith("://")) return PLACEHOLDER.test(suspect + (/[\w+/=-]*/.exec(rest)?.[0] ?? ""));
  return PLACEHOLDER.test(suspect) || SAMPLE_LOGIN.test(suspect + rest) || /^[\w.-]*example\./.test(rest);
}

// The scanners are called directly: secretlint's own runner is asynchronous, and obeys comments in the scanned text.
function confirm(content: string): Secret[] {
  const secrets: Secret[] = [];
  for (const scanner of secretLibrary().rules) {
    const kind = scanner.meta.id.replace("@secretlint/secretlint-rule-", "");
    if (kind === "filter-comments" || kind === "gcp") continue;
    const context = {
      createTranslator: () => (messageId: string) => ({ messageId }),
      report({ range: [start, end], message }: { range: [number, number]; message: { messageId: string } }): void {
        // This scanner measures the key alone, but counts from the start of the variable's name.
        const key = message.messageId === "AWSSecretAccessKey" && /[A-Za-z0-9/+]{40}/.exec(content.slice(start));
        secrets.push(key ? { kind, start: start + key.index, end: start + key.index + 40 } : { kind, start, end });
      },
    };
    const source = { content, filePath: kind === "npm" ? ".npmrc" : "text", ext: "", contentType: "text" };
    scanner.create(context as never, { enableIDScanRule: true } as never).file?.(source as never);
  }
  return secrets;
}

/** `text` with each secret starred out. Length and line breaks are kept, so that positions still hold. */
export function maskSecrets(text: string): string {
  let masked = "";
  for (const { start, end } of findSecrets(text)) {
    masked +=
      text.slice(masked.length, start) + text.slice(Math.max(start, masked.length), end).replace(/[^\r\n]/g, "*");
  }
  return masked + text.slice(masked.length);
}

/** A message about a file, masked also where it holds only a piece of one of the file's secrets. */
export function withoutSecretsOf(file: TextFile, message: string): string {
  const secrets = secretsOf(file).map(({ start, end }) => file.raw.slice(start, end).toLowerCase());
  if (secrets.length === 0) return message;
  const isPiece = (word: string): boolean =>
    /\d/.test(word) && secrets.some((secret) => secret.includes(word.toLowerCase()));
  return maskSecrets(message).replace(/[A-Za-z0-9]{6,}/g, (word) => (isPiece(word) ? "*".repeat(word.length) : word));
}

/** A user's text made fit for a message: one short line, in quotes, with no secret in it. */
export function quote(text: string, most = 60): string {
  return `"${shorten(collapseSpace(maskSecrets(text.slice(0, most + LONGEST_SECRET))), most)}"`;
}
