import type { Catalog, Catalogs } from "../../catalog/catalog.ts";
import type { HostId } from "../../hosts/registry.ts";
import { compareText, unique } from "../../support/collections.ts";
import { figure } from "../../support/words.ts";
import { skillLabel } from "../findings/inspection.ts";
import { columns } from "../text/columns.ts";
import { type Display, inert, inertCells, wrap } from "../text/plain.ts";
import { budgetShare, familiarPath, notesOf } from "./common.ts";
import { overflowLines, SHOWN_STYLES } from "./sizes.ts";

const TOTALS: Record<string, (catalog: Catalog) => string> = {
  "With a description": ({ entries }) => figure(entries.filter(({ shown }) => /^(full|shortened)$/.test(shown)).length),
  "By name only": ({ entries }) => figure(entries.filter(({ shown }) => shown === "name-only").length),
  Dropped: ({ entries }) => figure(entries.filter(({ shown }) => shown === "dropped").length),
  "Left out": ({ leftOut }) => figure(leftOut.length),
  "Tokens, about": ({ tokens }) => figure(tokens),
  "Budget needed": ({ budget }) => budgetShare(budget),
};

/** Several hosts side by side: a row for each file, then the totals. */
export function catalogsAsText(catalogs: Catalogs, display: Display): string {
  const { paint, width } = display;
  const all = Object.entries(catalogs) as [HostId, Catalog][];
  const cells = all.map(([, { entries, leftOut }]) => {
    const column = new Map(leftOut.map(({ file, kind }) => [file, paint("dim", kind)]));
    for (const { file, name, shown, tokens, doubt } of entries) {
      const cell = `${shown === "full" ? figure(tokens) : shown}${doubt ? "?" : ""}`;
      column.set(file ?? `(built in) ${name}`, paint(SHOWN_STYLES[shown], cell));
    }
    return column;
  });
  const files = unique(cells.flatMap((column) => [...column.keys()])).sort(compareText);
  const header = ["", ...all.map(([id]) => paint("bold", id))];
  const labels = inertCells(files.map((file) => skillLabel(familiarPath(file))));
  const rows = files.map((file, index) => [labels[index] as string, ...cells.map((column) => column.get(file) ?? "-")]);
  const totals = Object.entries(TOTALS).map(([label, of]) => [label, ...all.map(([, catalog]) => of(catalog))]);
  const legend =
    "A number is the size in tokens of a skill that is listed in full. A dash means that the host does not look at the file. A question mark means that the result is unknown or can vary between runs. Choose a single host to see its catalog, and why skills are left out.";
  const rightAligned = all.map((_, index) => index + 1);
  return [
    ...columns([header, ...rows, [], ...(rows.length > 20 ? [header] : []), ...totals], rightAligned),
    "",
    ...all.flatMap(([id, catalog]) => overflowLines(id, catalog, display)),
    ...all.flatMap(([id, catalog]) =>
      notesOf(catalog).map((note) => paint("dim", wrap(inert(`${id}: ${note}`), width))),
    ),
    paint("dim", wrap(legend, width)),
    "",
  ].join("\n");
}
