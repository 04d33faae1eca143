import { closeSync, openSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';

export function overwrite(path: string, offset: number, length: number) {
  const descriptor = openSync(path, 'r+');
  writeSync(descriptor, Buffer.alloc(length, 0x55), 0, length, offset);
  closeSync(descriptor);
}

/** Overwrites the first page of a table, in a file that nobody has open. */
export function wreckTable(path: string, table: string) {
  const db = new Database(path);
  const page = db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table);
  const size = db.pragma('page_size', { simple: true });
  db.close();
  overwrite(path, (page - 1) * size, size);
}
