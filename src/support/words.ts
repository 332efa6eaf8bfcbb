/** Digits grouped by commas. `toLocaleString` would spend 10 ms loading locale data. */
export function figure(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A figure or a sum of money as a change. One that rounds to nothing gets no sign. */
export const signed = (shown: string): string => (/^[-<]|^[^1-9]*$/.test(shown) ? shown : `+${shown}`);

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${figure(amount)} ${amount === 1 ? noun : plural}`;
}

export function listOf(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** The first few items, then how many more there are. */
export function someOf(items: readonly string[], most = 3): string {
  return listOf(items.length > most + 1 ? [...items.slice(0, most), `${figure(items.length - most)} more`] : items);
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function collapseSpace(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

export function codePoints(text: string): number {
  return text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);
}

/** NimbleBrain's own estimate, and a fair one for English text on other hosts. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
