import {
  type Bulk,
  type BulkInput,
  changeTasks,
  isT2aError,
  manageTask,
  type Operation,
  readTask,
  type Session,
  type Task,
  type TaskRef,
} from '../core/index.ts';
import { Renewals } from './renewals.ts';

/**
 * The claims that this server made for one caller. The core prefers them to the caller's name, which another window
 * may share. A claim that was lost stays here: forgetting it would let the agent's next call through by name.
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

  /** The same for many tasks. Nothing is remembered until the whole change has been kept. */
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
