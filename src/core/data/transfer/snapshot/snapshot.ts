/**
 * An export's records, kept until they are checked and applied. They are in a temporary database, which SQLite moves to
 * disk when it outgrows the cache, and which disappears with its connection even if the process is killed.
 */

import type Database from 'better-sqlite3';
import { connect } from '../../../store/database/native.ts';
import { placeholders, type Sql } from '../../../store/database/sql.ts';
import { FIELDS, RECORD_TYPES, type Records, type RecordType } from './format.ts';
import { fromColumns, type Row, TABLES } from './tables.ts';

/** `any_task` is the tasks and the removed tasks together. */
interface Kinds extends Records {
  any_task: Records['task'] & { removed_at: number | null };
}
export type Kind = keyof Kinds;
export type FieldOf<Of extends Kind> = keyof Kinds[Of] & string;
type Some<Of extends Kind, Name extends FieldOf<Of>> = Pick<Kinds[Of], Name> & { line: number };

/** The tables have the same names as on a board, so that a migration's SQL can run on them. */
export const tableOf = (kind: Kind): string => (kind === 'counter' || kind === 'any_task' ? kind : TABLES[kind].name);

const columnsOf = (type: RecordType): string => FIELDS[type].map(([name]) => name).join(', ');

export class Snapshot {
  readonly file: string;
  /** A table for each type of record, with a column for each field, and the record's `line`. */
  readonly db: Sql = connect('');
  /** Rows go in and out as plain lists, since there may be millions. */
  readonly #inserts = new Map<RecordType, Database.Statement>();

  constructor(file: string) {
    this.file = file;
    this.db.exec('PRAGMA journal_mode = OFF; BEGIN');
    for (const type of RECORD_TYPES) {
      this.db.exec(`CREATE TABLE ${tableOf(type)} (line INTEGER PRIMARY KEY, ${columnsOf(type)})`);
      const insert = `INSERT INTO ${tableOf(type)} VALUES (?, ${placeholders(FIELDS[type])})`;
      this.#inserts.set(type, this.db.connection.prepare(insert));
    }
    this.db.exec(`CREATE INDEX claims_by_task ON claims (task_id, turn);
      CREATE VIEW any_task AS SELECT line, ${columnsOf('task')}, NULL AS removed_at FROM tasks
      UNION ALL SELECT line, ${columnsOf('task')}, removed_at FROM trash`);
  }

  add(type: RecordType, line: number, record: Record<string, unknown>): void {
    const columns = FIELDS[type].map(([name, { toColumn }]) => (toColumn ? toColumn(record[name]) : record[name]));
    this.#inserts.get(type)?.run(line, ...columns);
  }

  count(kind: Kind): number {
    return this.db.value<number>(`SELECT count(*) FROM ${tableOf(kind)}`) ?? 0;
  }

  /** Adds the records of a type to a board that keeps a column for each of their fields. */
  copyTo(board: Sql, type: RecordType): void {
    const [table, columns] = [tableOf(type), columnsOf(type)];
    const insert = board.connection.prepare(`INSERT INTO ${table} (${columns}) VALUES (${placeholders(FIELDS[type])})`);
    const select = this.db.connection.prepare<[], unknown[]>(`SELECT ${columns} FROM ${table} ORDER BY line`);
    for (const row of select.raw().iterate()) insert.run(...row);
  }

  *records<Type extends RecordType>(
    type: Type,
    order: FieldOf<Type> | 'line' = 'line',
  ): Generator<{ line: number; record: Records[Type] }> {
    for (const { line, ...row } of this.db.each<Row>(`SELECT * FROM ${tableOf(type)} ORDER BY ${order}`)) {
      yield { line: Number(line), record: fromColumns(type, row) as Records[Type] };
    }
  }

  /** Reads a few fields of each record that meets the condition, which costs far less than reading whole records. */
  fields<Of extends Kind, Name extends FieldOf<Of>>(
    kind: Of,
    names: readonly Name[],
    where = 'TRUE',
  ): IterableIterator<Some<Of, Name>> {
    return this.db.each(`SELECT ${['line', ...names]} FROM ${tableOf(kind)} WHERE ${where} ORDER BY line`);
  }

  close(): void {
    this.db.close();
  }
}
