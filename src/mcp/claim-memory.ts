import {
  type Bulk,
  type BulkInput,
  changeTasks,
  HOUR_MS,
  heartbeatTask,
  isT2aError,
  MINUTE_MS,
  manageTask,
  type Operation,
  readTask,
  type Session,
  type Task,
  type TaskRef,
} from '../core/index.ts';

/** If an agent makes no call about its task for this long, its lease is no longer renewed for it. */
const LONGEST_SILENCE_MS = HOUR_MS;
/** A third of the default lease, so that two renewals may fail before it runs out. */
const RENEW_AFTER_MS = 10 * MINUTE_MS;

interface RenewedClaim {
  claim: string;
  code: string;
  calledAt: number;
  renewedAt: number;
}

/** Keeps alive the claims that an agent made without choosing a lease, since agents forget their heartbeats. */
class Renewals {
  readonly #session: Session;
  readonly #kept = new Map<number, RenewedClaim>();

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
  noteCall(ref: TaskRef): void {
    for (const [id, kept] of this.#kept) if (ref === id || ref === kept.code) kept.calledAt = this.#session.clock();
  }

  renewDue(): void {
    const now = this.#session.clock();
    for (const [id, kept] of this.#kept) {
      if (now - kept.renewedAt < RENEW_AFTER_MS || now - kept.calledAt >= LONGEST_SILENCE_MS) continue;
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

/**
 * The claims that this server made for one caller. The core prefers them to the caller's name, which another window may
 * share. A claim that was lost stays here, because otherwise the agent's next call would be accepted on its name alone.
 */
export class ClaimMemory {
  readonly session: Session;
  readonly renewals: Renewals;
  /** The tasks on which the caller has met a conflict since claiming them. */
  readonly #toldOfLoss = new Set<number>();

  constructor(base: Session, caller: string) {
    this.session = { ...base, caller, claims: new Map(base.claims) };
    this.renewals = new Renewals(this.session);
  }

  /** Remembers the claim that a verb has just made or renewed. A `lease` that the agent chose is not renewed for it. */
  claimed<Claimed extends Task>(task: Claimed, lease?: string): Claimed {
    const madeJustNow = task.claimed_at === task.updated_at && this.session.claims.get(task.id) !== task.claim_id;
    if (lease !== undefined) this.renewals.drop(task.id);
    else if (madeJustNow) this.renewals.keep(task);
    if (task.claim_id !== null) this.session.claims.set(task.id, task.claim_id);
    this.#toldOfLoss.delete(task.id);
    return task;
  }

  /** Forgets the claim that a verb has just ended. */
  ended<Ended extends Task>(task: Ended): Ended {
    if (this.session.claims.get(task.id) !== task.claim_id) {
      this.session.claims.delete(task.id);
      this.renewals.drop(task.id);
    }
    this.#toldOfLoss.delete(task.id);
    return task;
  }

  /** Remembers a conflict, which tells the agent that it has lost its claim. */
  refused(ref: TaskRef, error: unknown): void {
    if (!isT2aError(error, 'CONFLICT') || this.session.claims.size === 0) return;
    const id = typeof ref === 'number' ? ref : readTask(this.session, { id: ref }).id;
    if (this.session.claims.has(id)) this.#toldOfLoss.add(id);
  }

  /** Runs a move or an assignment, which may start a claim, end one or do neither. */
  managing(id: TaskRef, change: (session: Session) => Task): Task {
    return this.#remember(manageTask(this.session, { id, toldOfLoss: this.#toldOfLoss }, change));
  }

  /** Like `managing`, but for many tasks. Nothing is remembered until the whole change has been committed. */
  managingMany(input: BulkInput, change: Operation<Task>): Bulk<Task> {
    try {
      const bulk = changeTasks(this.session, input, (session, id, remaining) =>
        manageTask(session, { id, toldOfLoss: this.#toldOfLoss }, (as) => change(as, id, remaining)),
      );
      if (!bulk.dryRun) for (const { result } of bulk.outcomes) this.#remember(result);
      return { ...bulk, outcomes: bulk.outcomes.map((outcome) => ({ ...outcome, result: outcome.result.task })) };
    } catch (error) {
      const id = isT2aError(error) && error.details?.task_id;
      if (typeof id === 'number') this.refused(id, error);
      throw error;
    }
  }

  #remember({ task, claim }: ReturnType<typeof manageTask>): Task {
    if (claim === 'unchanged') return task;
    return claim === 'own' ? this.claimed(task) : this.ended(task);
  }
}
