import type { Item } from "./item";

/**
 * Makes a function that takes a table's rows in order, and adds an empty cell wherever another spans a column,
 * so that each value stays under its header: https://html.spec.whatwg.org/#forming-a-table
 */
export function createColumnAligner(): (row: Element, cells: Item[]) => Item[] {
  /** By row, the columns that cells from above fill. */
  const spannedByRow = new Map<Element, Set<number>>();
  return (row, cells) => {
    const taken = spannedByRow.get(row) ?? new Set();
    const columns: Item[] = [];
    for (const cell of cells) {
      while (taken.has(columns.length)) columns.push({ line: { role: "cell" }, node: cell.node });
      const { colSpan = 1, rowSpan = 1 } = cell.node as HTMLTableCellElement;
      const addColumns = (spanned: Set<number>) => {
        for (let across = 0; across < colSpan; across++) spanned.add(columns.length + across);
        return spanned;
      };
      if (colSpan > 1) addColumns(taken);
      let below: Element | null = row;
      for (let down = 1; down < rowSpan && below?.nextElementSibling; down++) {
        below = below.nextElementSibling;
        spannedByRow.set(below, addColumns(spannedByRow.get(below) ?? new Set()));
      }
      columns.push(cell);
    }
    return columns;
  };
}
