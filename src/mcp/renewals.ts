import { HOUR_MS, heartbeatTask, isT2aError, MINUTE_MS, type Session, type Task, type TaskRef } from '../core/index.ts';

/** An agent that has made no call about its task for this long is left to lapse. */
const ATTENTION_MS = HOUR_MS;
/** A third of the default lease, so that two renewals may fail before it runs out. */
const RENEW_AFTER_MS = 10 * MINUTE_MS;

interface Kept {
  claim: string;
  code: string;
  calledAt: number;
  renewedAt: number;
}

/** Keeps alive the claims that an agent made without choosing a lease, since agents forget their heartbeats. */
export class Renewals {
  readonly #session: Session;
  readonly #kept = new Map<number, Kept>();

  constructor(session: Session) {
    this.#session = session;
  }

  keep({ id, code, claim_id }: Task): void {
    const now = this.#session.clock();
    if (claim_id !== null) this.#kept.set(id, { claim: claim_id, code, calledAt: now, renewedAt: now });
  }

  drop(id: number): void {
    this.#kept.delete(id);
  }

  /** Remembers that the agent has made a call about this task. */
  heard(ref: TaskRef): void {
    for (const [id, kept] of this.#kept) if (ref === id || ref === kept.code) kept.calledAt = this.#session.clock();
  }

  renewDue(): void {
    const now = this.#session.clock();
    for (const [id, kept] of this.#kept) {
      if (now - kept.renewedAt < RENEW_AFTER_MS || now - kept.calledAt >= ATTENTION_MS) continue;
      try {
        heartbeatTask(this.#session, { id, claim: kept.claim, automatic: true });
        kept.renewedAt = now;
      } catch (error) {
        // A locked or unwritable database is tried again at the next tick. The agent hears of a loss at its next call.
        if (isT2aError(error, 'CONFLICT') || isT2aError(error, 'NOT_FOUND')) this.drop(id);
      }
    }
  }
}
