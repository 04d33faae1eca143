/**
 * A stall is a second or more in which one transaction keeps the write lock, so that nobody can renew a lease. It is
 * followed by a grace period, during which nothing expires that was still valid when the stall began. The lock's owner
 * may be killed or be another program, and a waiter cannot write to the database. So whoever notices a stall, owner or
 * waiter, records it in a small file beside the database.
 */
import { closeSync, constants, openSync, readFileSync, realpathSync, writeSync } from 'node:fs';
import { MINUTE_MS, SECOND_MS } from '../../base/model.ts';

export const SHORTEST_STALL_MS = SECOND_MS;
/** A grace period is as long as its stall, up to this limit. */
const LONGEST_GRACE_MS = MINUTE_MS;
/** The stall file is overwritten in place and never emptied, so that a reader always finds a record in it. */
const IN_PLACE = constants.O_WRONLY | constants.O_CREAT;

export interface Grace {
  /** When the stall began. */
  from: number;
  until: number;
}

export class Stalls {
  readonly #database: string;
  readonly #clock: () => number;
  /** Since when this process has found the lock taken, with no commit in between. */
  #keptOut: { since: number; version: number | undefined } | undefined;

  constructor(database: string, clock: () => number) {
    this.#database = database;
    this.#clock = clock;
  }

  /** Whether this process is waiting behind a stall, and not merely behind many quick writers. */
  get isStalled(): boolean {
    return this.#keptOut !== undefined && this.#clock() - this.#keptOut.since >= SHORTEST_STALL_MS;
  }

  /** Call this after each failed try for the lock. `version` changes whenever somebody commits. */
  keptOut(version: number | undefined): void {
    if (this.#keptOut && this.#keptOut.version === version) this.noteLockedSince(this.#keptOut.since);
    else this.#keptOut = { since: this.#clock(), version };
  }

  gotIn(): void {
    this.#keptOut = undefined;
  }

  /**
   * Records that the database has been locked since this time. The lock's owner calls it before releasing the lock, so
   * that the next owner knows.
   */
  noteLockedSince(since: number, now = this.#clock()): void {
    if (now - since >= SHORTEST_STALL_MS) this.#note(since, now, Math.min(now - since, LONGEST_GRACE_MS));
  }

  /**
   * Call this on giving up the wait. This process will not see the stall end, and its caller needs time to try again.
   */
  gaveUp(): void {
    if (this.#keptOut && this.isStalled) this.#note(this.#keptOut.since, this.#clock(), LONGEST_GRACE_MS);
  }

  #note(since: number, now: number, graceMs: number): void {
    const earlier = this.#noted(since, now);
    const from = Math.min(since, earlier?.from ?? since);
    const until = Math.max(now + graceMs, earlier?.until ?? now);
    try {
      const note = openSync(this.#file, IN_PLACE, 0o600);
      try {
        writeSync(note, `${from} ${until}\n`);
      } finally {
        closeSync(note);
      }
    } catch {
      // If the folder is full or read-only, the grace period is lost, but the write must still succeed.
    }
  }

  graceAt(now: number): Grace | undefined {
    return this.#noted(now, now);
  }

  /**
   * The recorded grace period, if it lasts beyond `time`. One that ends too far ahead is ignored, because the clock has
   * gone back since.
   */
  #noted(time: number, now: number): Grace | undefined {
    try {
      const [from = Number.NaN, until = Number.NaN] = readFileSync(this.#file, 'latin1').split(/\s/, 2).map(Number);
      return from < until && time < until && until <= now + 2 * LONGEST_GRACE_MS ? { from, until } : undefined;
    } catch {
      return undefined;
    }
  }

  /** The path is resolved, so that every symbolic link to one database leads to the same stall file. */
  get #file(): string {
    return `${realpathSync(this.#database)}-stall`;
  }
}

/**
 * A lease or a runner's report has expired if it ended by the returned time. That time is `now`, except during a grace
 * period.
 */
export function cutoff({ db, now }: { db: { stalls: Stalls | undefined }; now: number }): number {
  return Math.min(now, db.stalls?.graceAt(now)?.from ?? now);
}
