/**
 * A stall is a second or more in which one transaction keeps the write lock, so that nobody can renew anything. After
 * it comes a grace, in which nothing runs out that was still running when the stall began.
 *
 * The lock's owner may be killed, or be another program, and a waiter cannot write to the database. So whoever sees a
 * stall, from either side, notes it in a small file beside the database.
 */
import { closeSync, constants, openSync, readFileSync, realpathSync, writeSync } from 'node:fs';
import { MINUTE_MS, SECOND_MS } from '../../base/model.ts';

export const SHORTEST_STALL_MS = SECOND_MS;
/** A grace is as long as its stall, up to this. */
const LONGEST_GRACE_MS = MINUTE_MS;
/** The note is overwritten in place and never emptied, so that a reader always finds one. */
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

  /** After each failed try for the lock. `version` changes whenever somebody commits. */
  keptOut(version: number | undefined): void {
    if (this.#keptOut && this.#keptOut.version === version) this.noteLockedSince(this.#keptOut.since);
    else this.#keptOut = { since: this.#clock(), version };
  }

  gotIn(): void {
    this.#keptOut = undefined;
  }

  /** The lock has been held since then. Its owner says so before it lets go, so that the next owner knows. */
  noteLockedSince(since: number, now = this.#clock()): void {
    if (now - since >= SHORTEST_STALL_MS) this.#note(since, now, Math.min(now - since, LONGEST_GRACE_MS));
  }

  /** This process will not see the stall end, and its caller needs time to come back. */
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
      // A full or read-only folder costs the grace, and must not cost the write as well.
    }
  }

  graceAt(now: number): Grace | undefined {
    return this.#noted(now, now);
  }

  /** The noted grace, if it lasts beyond `time`. One that ends too far ahead was noted before the clock went back. */
  #noted(time: number, now: number): Grace | undefined {
    try {
      const [from = Number.NaN, until = Number.NaN] = readFileSync(this.#file, 'latin1').split(/\s/, 2).map(Number);
      return from < until && time < until && until <= now + 2 * LONGEST_GRACE_MS ? { from, until } : undefined;
    } catch {
      return undefined;
    }
  }

  /** Every link to one database leads to the same note. */
  get #file(): string {
    return `${realpathSync(this.#database)}-stall`;
  }
}

/** A lease or a runner's report is over if it ran out by this time. That is `now`, except during a grace. */
export function cutoff({ db, now }: { db: { stalls: Stalls | undefined }; now: number }): number {
  return Math.min(now, db.stalls?.graceAt(now)?.from ?? now);
}
