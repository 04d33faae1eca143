/** The cells of one row, by field. It remembers which were used, so that all the others can be kept. */

import type { ColumnName, Columns } from './columns.ts';
import type { FileWarnings } from './remarks.ts';
import type { Row } from './table.ts';
import * as say from './wording.ts';

/** How people and programs write "no value". */
export const isNothing = (text: string): boolean => /^(?:|[-–—]|#?n\/a|na|null|nan|none|\\N|无)$/i.test(text);

export class Cells {
  readonly #row: Row;
  readonly #columns: Columns;
  readonly #remarks: FileWarnings;
  readonly #used = new Set<number>();

  constructor(row: Row, columns: Columns, remarks: FileWarnings) {
    this.#row = row;
    this.#columns = columns;
    this.#remarks = remarks;
  }

  /** Reads a field's value without marking it as used, so it is still kept among the extras. */
  peek(field: ColumnName): string {
    return this.#row.cells[this.#columns.of[field]?.[0] ?? -1]?.trim() ?? '';
  }

  /** The cells of a field that are not blank, as written. */
  takeAll(field: ColumnName): string[] {
    const places = this.#columns.of[field] ?? [];
    for (const index of places) this.#used.add(index);
    return places.map((index) => this.#row.cells[index] ?? '').filter((cell) => cell.trim());
  }

  take(field: ColumnName): string {
    return this.takeAll(field)[0] ?? '';
  }

  /**
   * Parses a field's cell. A cell that is not understood stays among the extras, with a warning unless `quietly` is
   * set.
   */
  parse<Value>(field: ColumnName, meaning: (text: string) => Value | undefined, quietly = false): Value | undefined {
    const text = this.peek(field);
    const value = text ? meaning(text) : undefined;
    if (value !== undefined || isNothing(text)) this.take(field);
    else if (!quietly) {
      const column = this.#columns.names[this.#columns.of[field]?.[0] ?? -1] ?? field;
      // Each unknown status gets a warning of its own, but unreadable dates get one for the whole column.
      const kind = field.endsWith('At') ? field : `${field} ${text}`;
      this.#remarks.warn(this.#row.line, say.unknownValue(column, text), kind);
    }
    return value;
  }

  unused(): [name: string, value: string][] {
    return this.#row.cells
      .map((cell, index): [string, string] => [this.#columns.names[index] ?? '', cell.trim()])
      .filter(([, value], index) => value && !this.#used.has(index));
  }
}
