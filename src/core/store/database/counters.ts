/** The last id that each table gave out. An id is never given out twice, even after its row has gone. */
import type { Sql } from './sql.ts';

export type Counters = Map<string, number>;

export function countersIn(db: Sql): Counters {
  const rows = db.all<{ name: string; seq: number }>('SELECT name, seq FROM sqlite_sequence');
  return new Map(rows.map(({ name, seq }) => [name, seq]));
}

export function raiseCounters(db: Sql, counters: Iterable<[table: string, last: number]>): void {
  for (const [table, last] of counters) {
    if (!db.run('UPDATE sqlite_sequence SET seq = max(seq, CAST(? AS INTEGER)) WHERE name = ?', last, table)) {
      db.run('INSERT INTO sqlite_sequence VALUES (?, CAST(? AS INTEGER))', table, last);
    }
  }
}
