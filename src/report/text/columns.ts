import { stripVTControlCharacters } from "node:util";
import { widthOf } from "./plain.ts";

/** A wider cell pushes its own row along, and leaves the others alone. */
const WIDEST_COLUMN = 56;

const visibleWidth = (cell: string): number => widthOf(cell.includes("\x1B") ? stripVTControlCharacters(cell) : cell);

/** Rows of inert, perhaps painted, cells as aligned lines. `rightAligned` holds column indexes. */
export function columns(rows: readonly string[][], rightAligned: readonly number[] = [], indent = ""): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => {
      widths[index] = Math.max(widths[index] ?? 0, Math.min(visibleWidth(cell), WIDEST_COLUMN));
    });
  }
  return rows.map((row) => {
    const cells = row.map((cell, index) => {
      const gap = " ".repeat(Math.max(0, (widths[index] as number) - visibleWidth(cell)));
      return rightAligned.includes(index) ? gap + cell : cell + gap;
    });
    return (indent + cells.join("  ")).trimEnd();
  });
}
