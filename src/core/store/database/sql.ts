import type Database from 'better-sqlite3';
import type { Stalls } from './stalls.ts';

export type SqlValue = string | number | null;

/** Half a surrogate pair is stored as U+FFFD, so it must be looked up as that too. */
const wellFormed = (params: SqlValue[]): SqlValue[] =>
  params.map((param) => (typeof param === 'string' ? param.toWellFormed() : param));

/**
 * Where the value of a bare parameter could change the plan, SQLite plans afresh on every run, which can cost ten times
 * what running does. A unary plus changes no value, and hides it from the planner.
 */
export const plannedOnce = (sql: string): string => sql.replace(/(=|IS|NOT|LIMIT) \?/g, '$1 +?');

/** One connection, preparing each statement once. The caller names the type of the rows it selects. */
export class Sql {
  readonly connection: Database.Database;
  /** Set on a connection to a board that other processes share. */
  stalls: Stalls | undefined;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(connection: Database.Database) {
    this.connection = connection;
  }

  #prepared(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    // A statement that is still streaming rows cannot be run again, so a second one is prepared.
    if (!statement || statement.busy) {
      statement = this.connection.prepare(plannedOnce(sql));
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  /** `pluck` stays set on a cached statement, so every use sets it again. */
  #query(sql: string, shape: 'rows' | 'values'): Database.Statement {
    return this.#prepared(sql).pluck(shape === 'values');
  }

  all<Row>(sql: string, ...params: SqlValue[]): Row[] {
    return this.#query(sql, 'rows').all(...wellFormed(params)) as Row[];
  }

  get<Row>(sql: string, ...params: SqlValue[]): Row | undefined {
    return this.#query(sql, 'rows').get(...wellFormed(params)) as Row | undefined;
  }

  /** Streams rows. Nothing may be written on this connection until the iteration ends. */
  each<Row>(sql: string, ...params: SqlValue[]): IterableIterator<Row> {
    return this.#query(sql, 'rows').iterate(...wellFormed(params)) as IterableIterator<Row>;
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...params: SqlValue[]): Value | undefined {
    return this.#query(sql, 'values').get(...wellFormed(params)) as Value | undefined;
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...params: SqlValue[]): Value[] {
    return this.#query(sql, 'values').all(...wellFormed(params)) as Value[];
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...params: SqlValue[]): number {
    return this.#prepared(sql).run(...wellFormed(params)).changes;
  }

  /** Returns the new row's id. Column names come from the code, never from input. */
  insert(table: string, row: Record<string, SqlValue>): number {
    const columns = Object.keys(row);
    const sql = `INSERT INTO ${table} (${columns.join(', ')}) VALUES (${placeholders(columns)})`;
    return Number(this.#prepared(sql).run(...wellFormed(Object.values(row))).lastInsertRowid);
  }

  exec(script: string): void {
    this.connection.exec(script);
  }

  /** Undoes the open transaction, if there is one. SQLite ends a transaction by itself after some errors. */
  rollBack(): void {
    if (this.connection.inTransaction) this.run('ROLLBACK');
  }

  close(): void {
    this.connection.close();
  }
}

export function placeholders(values: readonly unknown[]): string {
  return values.map(() => '?').join(', ');
}

/** SQLite limits an expression's depth, and each AND in a row adds a level. So a long list is nested in halves. */
function allOf(clauses: readonly string[]): string {
  const half = clauses.length >> 1;
  return half < 16 ? clauses.join(' AND ') : `(${allOf(clauses.slice(0, half))}) AND (${allOf(clauses.slice(half))})`;
}

/** The conditions of a WHERE clause, gathered with their parameters. */
export class Conditions {
  readonly params: SqlValue[] = [];
  readonly #clauses: string[] = [];

  add(clause: string, ...params: SqlValue[]): this {
    this.#clauses.push(`(${clause})`);
    this.params.push(...params);
    return this;
  }

  /** Adds `column = value`, unless there is no value. */
  equal(column: string, value: SqlValue | undefined): this {
    return value === undefined ? this : this.add(`${column} = ?`, value);
  }

  /** Adds `column IN (…)`, unless there are no values. */
  among(column: string, values: readonly SqlValue[] | undefined): this {
    return values?.length ? this.add(`${column} IN (${placeholders(values)})`, ...values) : this;
  }

  get sql(): string {
    return allOf(this.#clauses) || 'TRUE';
  }
}
