/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */

// Text that already has such an apostrophe gets another, so that taking one off always gives the original.
const FORMULA = /^'*(?:\t|\s*[=+@＝＋－＠-])/;

export function escapeFormula(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
