/** Takes finished tasks off the queue and onto their target. It keeps no state of its own that a kill could lose. */
import { parseRequiredText } from '../../base/input/values.ts';
import type { TaskRef } from '../../base/model.ts';
import { pause } from '../../base/system/pause.ts';
import type { Language } from '../../base/text/phrase.ts';
import type { Work } from '../../board/queue/queue.ts';
import type { Reverted } from '../../board/queue/records.ts';
import type { RunLine } from '../shell-line.ts';
import { adoptOldBranches, type GitAndBoard } from '../worktrees/ancestry.ts';
import { removeFinished } from '../worktrees/cleanup.ts';
import { Gate } from './gate.ts';
import { landTask } from './land-task.ts';
import { tryLock } from './lock.ts';
import { recogniseLanded } from './recognise.ts';
import { type LandingOutcome, type LandResult, type OnOutcome, resultOf } from './result.ts';
import { revertTask } from './revert.ts';
import { type CheckLines, Scratch } from './scratch.ts';
import { type Group, groupByTarget } from './targets.ts';

const LOCK_POLL_MS = 100;

export interface LandOptions extends CheckLines {
  into: string | undefined;
  squash: boolean;
  push: boolean;
  keep: boolean;
}

export interface LanderContext extends GitAndBoard {
  options: LandOptions;
  runLine: RunLine;
  /** The language of what is stored for the task's next agent. */
  language: Language;
  stop: AbortSignal;
  onOutcome?: OnOutcome | undefined;
  /** Called once for each wait on another lander. */
  onWaiting?: () => void;
}

export class Lander {
  /** The branches of landed tasks that stayed, because they hold something that did not land. */
  readonly stayed = new Set<string>();
  readonly #context: LanderContext;
  readonly #scratch: Scratch;
  readonly #gate: Gate;

  constructor(context: LanderContext) {
    this.#context = context;
    this.#scratch = new Scratch(context.repository, context.options, context.runLine);
    this.#gate = new Gate(context.repository.root, this.#scratch);
  }

  /** With no ids, every waiting task of the project. */
  land(ids: TaskRef[] = []): Promise<LandResult> {
    const context = this.#context;
    return this.#withLock(async () => {
      await adoptOldBranches(context);
      const queue = await context.ask('queue', { ids, withReview: false });
      const groups = await groupByTarget(context, queue, context.options);
      const outcomes = new Map<number, LandingOutcome>(
        queue.landed.map((one) => [one.id, { event: 'landed', ...one }]),
      );
      this.#gate.forgetTarget();
      for (const group of groups) await this.#landGroup(group, new Set(queue.asked), outcomes);
      for (const branch of await removeFinished(context, this.stayed)) this.stayed.add(branch);
      return resultOf(groups[0]?.target.name ?? '', outcomes.values());
    });
  }

  /** Lands a commit that undoes a task, and reopens the task. */
  async revert(id: TaskRef, why: string | undefined): Promise<Reverted> {
    const reason = parseRequiredText(why, '--reason');
    return this.#withLock(() => revertTask(this.#context, this.#gate, id, reason));
  }

  /** Removes the scratch worktree, unless another lander is using it. */
  async close(): Promise<void> {
    const unlock = tryLock(this.#context.repository);
    if (unlock) await this.#scratch.remove().finally(unlock);
  }

  async #withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    const { repository, stop, onWaiting } = this.#context;
    for (let tries = 0; !stop.aborted; tries++) {
      const unlock = tryLock(repository);
      if (unlock) return work().finally(unlock);
      if (tries === 0) onWaiting?.();
      await pause(LOCK_POLL_MS, stop);
    }
    throw stop.reason;
  }

  async #landGroup({ target, works }: Group, asked: Set<number>, outcomes: Map<number, LandingOutcome>): Promise<void> {
    const { options, stop, onOutcome } = this.#context;
    const report = (work: Work, outcome: LandingOutcome | undefined): void => {
      outcomes.delete(work.id);
      if (outcome) outcomes.set(work.id, outcome);
      if (outcome && outcome.event !== 'held') onOutcome?.(outcome, work, target.name);
    };
    const position = works.length ? await target.position() : undefined;
    const tip = position && 'tip' in position ? target.landedUpTo(position) : undefined;
    const already = tip
      ? await recogniseLanded(this.#context, works, { name: target.name, tip }, options.keep)
      : undefined;
    for (const work of works) {
      const commit = already?.get(work.id);
      if (commit) report(work, { event: 'landed', id: work.id, commit });
    }

    // One landing can free a task that was held before it, as by mending the target.
    let waiting = works.filter(({ id }) => asked.has(id) && !already?.has(id));
    for (let retry = waiting; retry.length > 0; ) {
      for (const work of retry) {
        stop.throwIfAborted();
        report(work, await landTask(this.#context, this.#gate, target, work.id));
      }
      const lastLanded = retry.findLastIndex(({ id }) => outcomes.get(id)?.event === 'landed');
      const isHeld = ({ id }: Work): boolean => outcomes.get(id)?.event === 'held';
      const triedSince = retry.slice(lastLanded + 1);
      waiting = waiting.filter(isHeld);
      retry = lastLanded >= 0 && waiting.some((work) => !triedSince.includes(work)) ? waiting : [];
    }
    for (const work of waiting) onOutcome?.(outcomes.get(work.id) as LandingOutcome, work, target.name);
  }
}
