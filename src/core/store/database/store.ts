import { existsSync, statSync } from 'node:fs';
import { createDatabase } from './creation.ts';
import { explainingFaults, storageError } from './faults.ts';
import { emptyBoard, FORMAT, formatOf, migrate } from './format.ts';
import { followLinks, otherNameWithWal, walFileOf } from './links.ts';
import { retryWhileLocked } from './lock.ts';
import { connect } from './native.ts';
import type { Sql } from './sql.ts';
import { isEmptied } from './sqlite-files.ts';
import { Stalls } from './stalls.ts';
import * as say from './wording.ts';

/** After a checkpoint the write-ahead log is cut back to this, so that one big import does not stay on disk. */
const WAL_LIMIT_BYTES = 8 * 1024 * 1024;

const switchDelay = (): number => 2 + Math.random() * 20;

/**
 * The database file, opened on first use. Reading a file that does not exist yet gives an empty board and creates
 * nothing; the first write creates it.
 */
export class Store {
  readonly path: string;
  readonly busyMs: number;
  readonly stalls: Stalls;
  readonly #clock: () => number;
  #open: { db: Sql; inode: number } | undefined;
  #empty: Sql | undefined;
  #wasOpened = false;
  /** Counts what `PRAGMA data_version` misses: this connection's own writes, and reopening. */
  #ownChanges = 0;

  constructor(path: string, busyMs: number, clock: () => number) {
    this.path = path;
    this.busyMs = busyMs;
    this.stalls = new Stalls(path, clock);
    this.#clock = clock;
  }

  database(purpose: 'read' | 'write'): Sql {
    const file = statSync(this.path, { throwIfNoEntry: false });
    if (file?.isDirectory()) throw storageError(this.path, say.isAFolder(this.path));
    if (file && isEmptied(file.size)) throw storageError(this.path, say.emptied(this.path));
    const inode = file?.ino;
    if (this.#open && this.#open.inode === inode) return this.#open.db;
    if (inode === undefined) this.#flushIntoMovedFile();
    // A write through the old connection would go to a file that nobody else can see.
    this.close();
    if (inode === undefined) {
      if (this.#wasOpened) throw storageError(this.path, say.vanished(this.path));
      // The database is looked for again, because another process may just have created both files.
      if (existsSync(walFileOf(this.path)) && !existsSync(this.path)) {
        throw storageError(this.path, say.onlyLogLeft(followLinks(this.path)));
      }
      if (purpose === 'read') {
        this.#empty = emptyBoard(this.#clock);
        return this.#empty;
      }
      createDatabase(followLinks(this.path), this.#clock);
    }
    const rival = file && file.nlink > 1 && otherNameWithWal(this.path);
    if (rival) throw storageError(this.path, say.usedByAnotherName(this.path, rival));
    this.#open = { db: this.#connect(), inode: inode ?? statSync(this.path).ino };
    this.#wasOpened = true;
    this.noteChange();
    return this.#open.db;
  }

  /**
   * Moving a database leaves its write-ahead log behind. The open connection can still copy that into the moved file.
   */
  #flushIntoMovedFile(): void {
    try {
      this.#open?.db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // The write-ahead log then stays where it is, and SQLite reads it once the database is moved back.
    }
  }

  #connect(): Sql {
    const db = connect(this.path, { fileMustExist: true, timeout: this.busyMs });
    db.stalls = this.stalls;
    try {
      db.exec(`PRAGMA synchronous = FULL; PRAGMA journal_size_limit = ${WAL_LIMIT_BYTES}`);
      const format = formatOf(db, this.path);
      // SQLite does not wait for the lock that this switch needs, so racing processes retry at random moments.
      retryWhileLocked(() => db.exec('PRAGMA journal_mode = WAL'), this.busyMs, switchDelay);
      if (format < FORMAT) migrate(db, this.path, this.#clock);
      return db;
    } catch (error) {
      db.close();
      throw error;
    }
  }

  noteChange(): void {
    this.#ownChanges += 1;
  }

  /** Differs from its last value whenever anybody has written. It costs microseconds, so it can be polled. */
  version(): string {
    return explainingFaults(this.path, () => {
      const db = this.#empty && !statSync(this.path, { throwIfNoEntry: false }) ? this.#empty : this.database('read');
      return `${this.#ownChanges}.${db.value<number>('PRAGMA data_version')}`;
    });
  }

  close(): void {
    this.#open?.db.close();
    this.#empty?.close();
    this.#open = undefined;
    this.#empty = undefined;
  }
}
