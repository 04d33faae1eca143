/**
 * The one way onto a target, which only ever moves to a commit that passed the check.
 *
 * A batch is stacked on the target's tip, one commit for each task, and the last commit is checked. If it passes, and
 * nothing has moved or been withdrawn meanwhile, the target advances to it. If not, the batch is halved until the task
 * at fault stands alone. That task is blamed only if it fails twice, and the target passes without it.
 */

import { isT2aError } from '../../base/errors.ts';
import type { Hold } from '../../board/queue/hold.ts';
import { commitAt, commitTree } from '../../git/commits.ts';
import type { Merged } from '../../git/merge.ts';
import { reportFlake } from '../checks/memory.ts';
import { waitToCheck } from '../checks/turns.ts';
import type { Unlock } from '../locks.ts';
import type { LanderActivity } from './activity.ts';
import type { LanderContext } from './lander.ts';
import type { Position, Target } from './target.ts';
import type { Draft, Failure, LandingTrial, MadeCommit, TrialResult } from './trial.ts';

/** What became of one task at the gate. */
export type Passage =
  | { kind: 'landed'; commit: string; reformatted: string[]; ms: number }
  | { kind: 'conflict'; files: string[]; tip: string }
  | { kind: 'refused'; failure: Failure; tip: string }
  | { kind: 'held'; hold: Hold }
  | { kind: 'withdrawn' };

/** A change that is waiting to go through the gate: a task's work, or its revert. */
export interface Applicant extends Pick<Draft, 'id' | 'message' | 'mergeMessage' | 'merges' | 'mayBeReformatted'> {
  /**
   * Why the task cannot land right after the tasks `ahead`. This is asked again just before the target moves, because a
   * check can take long.
   */
  obstacle(ahead: readonly number[]): Promise<Passage | undefined>;
  /** Its change, applied to the files of this commit. */
  applyTo(commit: string): Promise<Merged>;
  /** Receives the outcome. If this is never called, the task is still waiting, and belongs in a later batch. */
  decide(passage: Passage): Promise<void>;
}

/** What the gate moves forward: a target, or the branch of a pull request. */
export type Destination = Pick<Target, 'name' | 'destination' | 'hasMovedFrom' | 'obstacleTo' | 'advance'>;

/**
 * Why the gate stopped early: the target `moved`, or the gate `waited` and the queue may have grown meanwhile. After
 * `waited`, the gate keeps its turn to run the check.
 */
export type Interruption = 'moved' | 'waited';

type Stacked = Draft & { applicant: Applicant };

const held = (hold: Hold): Passage => ({ kind: 'held', hold });

export class Gate {
  readonly #context: LanderContext;
  readonly #trial: LandingTrial;
  readonly #activity: LanderActivity;
  /** Set while no other check may run in the repository. */
  #endTurn: Unlock | undefined;
  /** The batches that passed on the present tip, so that trying held work again does not run its check again. */
  readonly #passed = new Map<string, MadeCommit[]>();
  /** The failures of this round, by tree. A failure may have been the machine's, so each round starts afresh. */
  readonly #failures = new Map<string, Failure[]>();
  #targetResult: { tip: string; failure: Failure | undefined } | undefined;
  /** Time spent on trials since the last landing. */
  #spentMs = 0;

  constructor(context: LanderContext, trial: LandingTrial, activity: LanderActivity) {
    this.#context = context;
    this.#trial = trial;
    this.#activity = activity;
  }

  endRound(): void {
    this.#failures.clear();
    this.#targetResult = undefined;
    this.#giveUpTurn();
  }

  #giveUpTurn(): void {
    this.#endTurn?.();
    this.#endTurn = undefined;
  }

  /** `couldGrow` says whether more work has arrived that would fit in the batch. */
  async pass(
    target: Destination,
    start: Position,
    batch: Applicant[],
    couldGrow = async (): Promise<boolean> => false,
  ): Promise<Interruption | undefined> {
    const position = { ...start };
    const batches = [batch];
    let interruption: Interruption | undefined;
    for (let next = batches.shift(); next && !interruption; next = batches.shift()) {
      this.#context.stop.throwIfAborted();
      const end = await this.#try(target, position, next, couldGrow).catch((error: unknown) =>
        this.#afterGitError(error, next),
      );
      if (typeof end === 'string') interruption = end;
      else if (end) batches.unshift(end.slice(0, end.length >> 1), end.slice(end.length >> 1));
    }
    if (interruption !== 'waited') this.#giveUpTurn();
    return interruption;
  }

  async #afterGitError(error: unknown, batch: Applicant[]): Promise<Applicant[] | undefined> {
    if (!isT2aError(error) || error.details?.git === undefined) throw error;
    if (batch.length > 1) return batch;
    return void (await batch[0]?.decide(held({ reason: 'git_failed', detail: String(error.details.git) })));
  }

  /** A task that conflicts only with others of its batch is left for the next, since those others may not land. */
  async #stack(tip: string, batch: Applicant[]): Promise<Stacked[]> {
    const stack: Stacked[] = [];
    for (const applicant of batch) {
      const parent = stack.at(-1)?.commit ?? tip;
      const obstacle = await applicant.obstacle(stack.map(({ id }) => id));
      const merged = obstacle ? undefined : await applicant.applyTo(parent);
      if (obstacle) await applicant.decide(obstacle);
      else if (merged?.conflicts && parent === tip)
        await applicant.decide({ kind: 'conflict', files: merged.conflicts, tip });
      else if (merged && !merged.conflicts) {
        // Even a patch that adds nothing gets a commit, so that each landing has one of its own to be found and reverted by.
        const commit = await commitTree(
          this.#context.repository,
          merged.tree,
          [parent, ...(applicant.merges ?? [])],
          applicant.message,
        );
        stack.push({ ...applicant, applicant, parent, tree: merged.tree, commit });
      }
    }
    return stack;
  }

  /**
   * Returns the tasks to try again in two halves, or why the gate must stop, or nothing if neither is needed. A landing
   * updates `position`.
   */
  async #try(
    target: Destination,
    position: Position,
    batch: Applicant[],
    couldGrow: () => Promise<boolean>,
  ): Promise<Applicant[] | Interruption | undefined> {
    this.#activity.startBatch(
      target.name,
      batch.map(({ id }) => id),
    );
    const stack = await this.#stack(position.tip, batch);
    const last = stack.at(-1);
    if (!last) return undefined;
    const applicants = stack.map(({ applicant }) => applicant);
    this.#activity.startBatch(
      target.name,
      applicants.map(({ id }) => id),
    );
    /** The trouble may be one task's alone, so it is pinned on a task only once that task stands alone. */
    const narrowDown = async (
      passage: () => Passage | Promise<Passage>,
    ): Promise<Applicant[] | 'moved' | undefined> => {
      if (await target.hasMovedFrom(position)) return 'moved';
      return stack.length > 1 ? applicants : void (await last.applicant.decide(await passage()));
    };

    const hasCheck = this.#context.options.check !== undefined;
    const key = JSON.stringify([position.tip, ...stack.map(({ tree, message }) => [tree, message])]);
    let made = await this.#stillPresent(this.#passed.get(key));
    if (!made) {
      const obstacle = hasCheck ? await target.obstacleTo(position, last.commit) : undefined;
      if (obstacle) return narrowDown(() => held(obstacle));
      // Work that arrived while the batch was being stacked would otherwise cost a check of its own.
      if (hasCheck && !this.#endTurn && ((await this.#takeTurn()) || (await couldGrow()))) return 'waited';
      const result = await this.#runTrial(target, position.tip, stack);
      if ('failure' in result)
        return narrowDown(() => this.#blame(result.failure, target, position.baseline ?? position.tip, last.id));
      if ('hold' in result) {
        for (const applicant of applicants) await applicant.decide(held(result.hold));
        return undefined;
      }
      made = result.made;
      this.#passed.set(key, made);
    }

    for (const [index, applicant] of applicants.entries()) {
      const obstacle = await applicant.obstacle(applicants.slice(0, index).map(({ id }) => id));
      // The other tasks were checked together with this one, so they stay in the queue to be checked again without it.
      if (obstacle) return void (await applicant.decide(obstacle));
    }
    this.#activity.start('advancing');
    const tip = (made.at(-1) as MadeCommit).commit;
    const refusal = await target.advance(position, tip, (to, commit) => this.#trial.push(to, commit, target.name));
    if (refusal) return refusal === 'moved' ? refusal : narrowDown(() => held(refusal));

    Object.assign(position, { local: tip, tip, pushed: target.destination && tip });
    const ms = Math.round(this.#spentMs / made.length);
    this.#spentMs = 0;
    this.#passed.clear();
    for (const [index, applicant] of applicants.entries())
      await applicant.decide({ kind: 'landed', ms, ...(made[index] as MadeCommit) });
    return undefined;
  }

  /** Returns the commits that passed earlier, unless git has pruned them, as it may because no branch holds them. */
  async #stillPresent(made: MadeCommit[] | undefined): Promise<MadeCommit[] | undefined> {
    const last = made?.at(-1);
    return last && (await commitAt(this.#context.repository.root, last.commit)) ? made : undefined;
  }

  /**
   * Takes the turn to check alone, and returns whether that needed a wait. The checks that it waited for will have
   * added their tasks to the queue.
   */
  async #takeTurn(): Promise<boolean> {
    let hasWaited = false;
    const onWait = (): void => {
      if (!hasWaited) this.#activity.start('waiting');
      hasWaited = true;
    };
    this.#endTurn = await waitToCheck(this.#context.repository, 'alone', this.#context.stop, onWait);
    return hasWaited;
  }

  /** A task that stands alone gets a second try, unless the target is already known to fail without it. */
  async #runTrial(target: Destination, tip: string, stack: Stacked[]): Promise<TrialResult> {
    const { tree, id } = stack.at(-1) as Stacked;
    const targetFails = this.#targetResult?.tip === tip && this.#targetResult.failure;
    return this.#withSecondTry(tree, id, stack.length === 1 && !targetFails, () =>
      this.#trial.run(tip, stack, target.name),
    );
  }

  /** Repeats a failed attempt once. If the same tree fails and later passes, here or after halving, that is a flake. */
  async #withSecondTry(
    tree: string,
    taskId: number,
    mayRepeat: boolean,
    attempt: () => Promise<TrialResult>,
  ): Promise<TrialResult> {
    const { clock, options } = this.#context;
    for (;;) {
      const startedAt = clock.steady();
      const result = await attempt();
      this.#spentMs += clock.steady() - startedAt;
      const earlier = this.#failures.get(tree) ?? [];
      if (!('failure' in result)) {
        const flake = 'made' in result ? earlier.find(({ stage }) => stage === 'check') : undefined;
        if (flake) await reportFlake(this.#context, { task_id: taskId, cause: flake.cause, lost_ms: flake.ms });
        this.#failures.delete(tree);
        return result;
      }
      const { failure } = result;
      this.#failures.set(tree, [...earlier, failure]);
      const isFinal =
        failure.stage === 'hook' || failure.files.length > 0 || (failure.timedOut && failure.ms >= options.timeoutMs);
      if (!mayRepeat || isFinal || earlier.length > 0) return result;
    }
  }

  /** The task is checked before the target is, so that a task which mends a failing target still lands. */
  async #blame(failure: Failure, target: Destination, tip: string, taskId: number): Promise<Passage> {
    if (failure.stage === 'hook')
      return failure.couldNotRun
        ? held({ reason: 'hook_refuses', detail: failure.cause })
        : { kind: 'refused', failure, tip };
    if (this.#targetResult?.tip !== tip) {
      const result = await this.#withSecondTry(tip, taskId, true, async () => {
        const failed = await this.#trial.checkTarget(tip, target.name, taskId);
        return failed ? { failure: failed } : { made: [] };
      });
      this.#targetResult = { tip, failure: 'failure' in result ? result.failure : undefined };
    }
    const alone = this.#targetResult.failure;
    if (!alone) return { kind: 'refused', failure, tip };
    return held({ reason: alone.couldNotRun ? 'cannot_check' : 'target_fails', detail: alone.cause });
  }
}
