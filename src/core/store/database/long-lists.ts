/** Lists whose texts together may be larger than memory. */

/** How much text a list keeps in memory before it starts to drop long fields. */
const MAX_KEPT_CHARS = 8_000_000;
const LONG_CHARS = 1000;

/**
 * Collects rows for a reply. Once the rows contain a lot of text, each further long field is dropped, and `reread`
 * fetches it whenever it is used. A reply that is written row by row then has only one such text in memory at a time.
 * That text may be newer than its row, so never decide or store anything from these rows. Spreading a row reads all its
 * fields.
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
