/** Lists whose texts together may be larger than memory. */

/** How much text a list holds before it starts to let go of the long ones. */
const MAX_KEPT_CHARS = 8_000_000;
const LONG_CHARS = 1000;

/**
 * Gathers rows for a reply. Once they hold a lot of text, each further long field is read again by `reread` whenever it
 * is used, so a reply that is written row by row holds one such text at a time. That text may be newer than its row,
 * so nothing is ever decided or stored from these rows. Spreading one reads all its fields.
 */
export function collectWithLazyText<Row extends object, Field extends keyof Row>(
  rows: Iterable<Row>,
  fields: readonly Field[],
  reread: (row: Row, field: Field) => Row[Field],
): Row[] {
  let keptChars = 0;
  return Array.from(rows, (row) => {
    for (const field of fields) {
      const value = row[field];
      const { length } = typeof value === 'string' ? value : JSON.stringify(value);
      if (length < LONG_CHARS) continue;
      keptChars += length;
      if (keptChars > MAX_KEPT_CHARS) Object.defineProperty(row, field, { get: () => reread(row, field) });
    }
    return row;
  });
}
