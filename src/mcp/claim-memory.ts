import { isHeld, isT2aError, type Session, showTask, type Task, type TaskRef } from '../core/index.ts';
import { Renewals } from './renewals.ts';

/**
 * The claims that this server made for one caller. The core prefers them to the caller's name, which another window
 * may share. A claim that was lost stays here: forgetting it would let the agent's next call through by name.
 */
export class ClaimMemory {
  readonly session: Session;
  readonly renewals: Renewals;
  /** The tasks on which the caller has met a conflict since claiming them. */
  readonly #warned = new Set<number>();

  constructor(base: Session, caller: string) {
    this.session = { ...base, caller, claims: new Map(base.claims) };
    this.renewals = new Renewals(this.session);
  }

  /** Remembers the claim that a verb has just made or renewed. A `lease` that the agent chose is exact. */
  holding<Held extends Task>(task: Held, lease?: string): Held {
    const madeJustNow = task.claimed_at === task.updated_at && this.session.claims.get(task.id) !== task.claim_id;
    if (lease !== undefined) this.renewals.drop(task.id);
    else if (madeJustNow) this.renewals.keep(task);
    if (task.claim_id !== null) this.session.claims.set(task.id, task.claim_id);
    this.#warned.delete(task.id);
    return task;
  }

  /** Forgets the claim that a verb has just ended. */
  ended<Ended extends Task>(task: Ended): Ended {
    if (this.session.claims.get(task.id) !== task.claim_id) {
      this.session.claims.delete(task.id);
      this.renewals.drop(task.id);
    }
    this.#warned.delete(task.id);
    return task;
  }

  /** Notes a refusal, so that `managing` knows that the agent has heard it. */
  refused(ref: TaskRef, error: unknown): void {
    if (!isT2aError(error, 'CONFLICT') || this.session.claims.size === 0) return;
    const id = typeof ref === 'number' ? ref : showTask(this.session, { id: ref }).id;
    if (this.session.claims.has(id)) this.#warned.add(id);
  }

  /**
   * Runs a move or an assignment, which may start a claim, end one or do neither. An agent that has been told of its
   * loss may manage the task like anyone else while nobody holds it.
   */
  managing(ref: TaskRef, change: (session: Session) => Task): Task {
    const before = showTask(this.session, { id: ref });
    const byName = this.#warned.has(before.id) && !isHeld(before);
    const after = change(byName ? { ...this.session, claims: new Map() } : this.session);
    if (after.claim_id === before.claim_id && after.status === before.status) return after;
    return isHeld(after) && after.assignee === this.session.caller ? this.holding(after) : this.ended(after);
  }
}
