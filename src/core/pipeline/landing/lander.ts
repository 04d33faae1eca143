/** Takes finished tasks off the queue and onto their target, a batch at a time. It keeps no state that a kill could lose. */

import { existsSync } from 'node:fs';
import os from 'node:os';
import { parseRequiredText } from '../../base/input/values.ts';
import type { HeldReason, TaskRef } from '../../base/model.ts';
import { MINUTE_MS } from '../../base/model.ts';
import type { Clock } from '../../base/system/clock.ts';
import type { Language } from '../../base/text/phrase.ts';
import type { Hold } from '../../board/queue/hold.ts';
import type { Queue, Work } from '../../board/queue/queue.ts';
import type { Reverted } from '../../board/queue/records.ts';
import { rememberCheck, rememberedCheck } from '../checks/memory.ts';
import type { LandingEvent } from '../events.ts';
import { waitForLock } from '../locks.ts';
import type { LineSettings, RunLine } from '../shell-line.ts';
import { lineRunner, tearDownWith } from '../shell-line.ts';
import * as say from '../wording.ts';
import { checkBelonging } from '../worktrees/belonging.ts';
import { removeFinished } from '../worktrees/cleanup.ts';
import type { TearDown } from '../worktrees/folders.ts';
import { adoptOldBranches } from '../worktrees/older-releases.ts';
import type { GitAndBoard } from '../worktrees/repository.ts';
import { repositoryLock } from '../worktrees/repository.ts';
import { removeAbandonedScratch } from '../worktrees/scratch.ts';
import { LanderActivity } from './activity.ts';
import { applicantFor } from './applicant.ts';
import type { Applicant } from './gate.ts';
import { Gate } from './gate.ts';
import type { OnOutcome } from './github/follower.ts';
import { Follower } from './github/follower.ts';
import { Proposer } from './github/proposer.ts';
import type { LandOptions } from './options.ts';
import type { Group } from './queue-reader.ts';
import { groupByTarget, heldOutcome } from './queue-reader.ts';
import { recogniseLanded } from './recognise.ts';
import type { LandingOutcome, LandResult } from './result.ts';
import { resultOf } from './result.ts';
import { revertTask } from './revert.ts';
import type { Position } from './target.ts';
import { LandingTrial } from './trial.ts';

/** A batch is held once its target has moved under it this many times in a row. */
const MOST_RESTARTS = 5;

/** A busy runner's queue may never be empty, so its lander stops now and then to report holds and tidy up. A new round follows. */
const LONGEST_ROUND_MS = MINUTE_MS;

/**
 * Work that was held for one of these reasons is tried alone, so that it cannot hold up other tasks, or be checked
 * again with each of them in turn.
 */
const TRIED_ALONE: readonly (HeldReason | null)[] = ['push_failed', 'in_the_way'];

export interface LanderSetting extends GitAndBoard {
  options: LandOptions;
  processes: LineSettings;
  /** The language of what is stored for the task's next agent. */
  language: Language;
  emit: (event: LandingEvent) => void;
  /** Set for a runner's lander. It says whether the runner will still start a task that is sent back, and when `--for` ends. */
  runner?: { startsRuns(): boolean; endsAt: number };
  /** Called once for each wait on another lander. */
  onWaiting?: () => void;
}

export interface LanderContext extends LanderSetting {
  runLine: RunLine;
  clock: Clock;
  stop: AbortSignal;
  startsRuns(): boolean;
}

/** What has become of each task so far in one round. */
interface Round {
  ids: TaskRef[];
  outcomes: Map<number, LandingOutcome>;
  /** The work that needs no further try, unless it is held and something lands after it. */
  decided: Map<string, { work: Work; into: string; isHeld: boolean; landingsBefore: number }>;
  landings: number;
}

const keyOf = ({ id, commit }: Work): string => `${id} ${commit}`;

/** A lander that was given no check uses the one that this user last gave in this repository. */
function withRememberedCheck(setting: LanderSetting): LanderSetting {
  const { repository, options } = setting;
  rememberCheck(repository, options);
  const remembered = options.check === undefined ? rememberedCheck(repository) : undefined;
  if (!remembered || options.off?.includes('check')) return setting;
  const { check, setup, subfolder } = remembered;
  const teardown = options.off?.includes('teardown') ? undefined : remembered.teardown;
  return {
    ...setting,
    repository: { ...repository, subfolder },
    options: { ...options, check, setup: options.setup ?? setup, teardown: options.teardown ?? teardown },
  };
}

export class Lander {
  /** The branches of landed tasks that stayed, because they hold something that did not land. */
  readonly stayed = new Set<string>();
  readonly #context: LanderContext;
  readonly #activity: LanderActivity;
  readonly #tearDown: TearDown;
  readonly #trial: LandingTrial;
  readonly #gate: Gate;
  readonly #follower: Follower;
  readonly #proposer: Proposer;
  readonly #searchedByHand = new Set<string>();
  /** A remembered check that has not been announced yet. */
  #unannouncedCheck: string | undefined;
  #hasCheckedRepository = false;

  constructor(given: LanderSetting) {
    const setting = withRememberedCheck(given);
    const { processes, options, language, emit, runner } = setting;
    const { clock, stop } = processes;
    this.#context = {
      ...setting,
      clock,
      stop,
      runLine: lineRunner(processes),
      startsRuns: () => runner?.startsRuns() ?? false,
    };
    this.#unannouncedCheck = given.options.check === undefined ? options.check : undefined;
    this.#activity = new LanderActivity(setting.ask, clock);
    this.#tearDown = tearDownWith(options.teardown, processes, (cause) =>
      emit({ event: 'caution', message: say.teardownFailed(cause)[language] }),
    );
    this.#trial = new LandingTrial(this.#context, this.#activity, this.#tearDown);
    this.#gate = new Gate(this.#context, this.#trial, this.#activity);
    this.#follower = new Follower(this.#context);
    this.#proposer = new Proposer(this.#context, this.#gate, this.#trial, this.#follower);
  }

  /** When it should next look at the pull requests, by the steady clock. */
  get followAt(): number {
    return this.#context.options.pr ? this.#follower.dueAt : Number.POSITIVE_INFINITY;
  }

  /** The check that it uses, whether given or remembered. */
  get check(): string | undefined {
    return this.#context.options.check;
  }

  /** With no ids, every waiting task of the project. */
  land(ids: TaskRef[] = []): Promise<LandResult> {
    const context = this.#context;
    return this.#withLock(async () => {
      await adoptOldBranches(context);
      const { pr } = context.options;
      const queue = await context.ask('queue', { ids, pr });
      if (!this.#hasCheckedRepository) await checkBelonging(context, { projectIds: queue.projectIds });
      this.#hasCheckedRepository = true;
      const outcomes = new Map<number, LandingOutcome>(
        queue.landed.map((one) => [one.id, { event: 'landed', ...one }]),
      );
      const round: Round = { ids, outcomes, decided: new Map(), landings: 0 };
      const endsAt = context.clock.steady() + LONGEST_ROUND_MS;
      let into: string | undefined;
      if (pr) await this.#follower.follow(ids, this.#reporter(round));
      for (let next: Queue | undefined = pr ? await context.ask('queue', { ids, again: true }) : queue; next; ) {
        const groups = await groupByTarget(context.repository, next, context.options);
        into ??= groups[0]?.target.name;
        for (const { target } of pr ? groups : []) await this.#proposer.forgeOf(target);
        const goesOn: boolean =
          (await this.#landNextBatch(groups, next, round)) &&
          !(context.runner && round.landings > 0 && context.clock.steady() > endsAt);
        next = goesOn ? await context.ask('queue', { ids, again: true }) : undefined;
        if (next?.work.length === 0) break;
      }
      await this.#reportHolds(round);
      for (const branch of await removeFinished(context, this.stayed, this.#tearDown)) this.stayed.add(branch);
      const result = resultOf(into ?? '', outcomes.values());
      if (!pr || context.runner) return result;
      return { ...result, proposed: result.proposed ?? [], requests: await context.ask('openRequests', { ids }) };
    });
  }

  /** Lands a commit that undoes a task, and reopens the task. */
  async revert(id: TaskRef, why: string | undefined): Promise<Reverted> {
    const reason = parseRequiredText(why, '--reason');
    this.#announceCheck();
    return this.#withLock(async () => {
      const task = await revertTask(this.#context, this.#gate, this.#proposer, id, reason);
      if (!this.#context.options.autoMerge) return task;
      await this.#follower.follow([task.id], () => {});
      return { ...task, ...(await this.#context.ask('wholeTask', { id: task.id })) };
    });
  }

  /** Removes its scratch clone, and any that killed processes have left. */
  async close(): Promise<void> {
    await this.#trial.close();
    await removeAbandonedScratch(this.#context.repository, this.#tearDown);
  }

  /** One lander works in a repository at a time. */
  async #withLock<Result>(work: () => Promise<Result>): Promise<Result> {
    const { repository, stop, onWaiting } = this.#context;
    const unlock = await waitForLock(repositoryLock(repository, 'lander'), 'exclusive', stop, onWaiting);
    try {
      return await work();
    } finally {
      this.#gate.endRound();
      unlock();
      await this.#activity.end();
    }
  }

  #announceCheck(): void {
    if (this.#unannouncedCheck !== undefined)
      this.#context.emit({ event: 'remembered', check: this.#unannouncedCheck });
    this.#unannouncedCheck = undefined;
  }

  #note(round: Round, work: Work, into: string, outcome: LandingOutcome | undefined): void {
    if (outcome?.event === 'landed') round.landings++;
    const isHeld = outcome?.event === 'held';
    round.decided.set(keyOf(work), { work, into, isHeld, landingsBefore: round.landings });
    round.outcomes.delete(work.id);
    if (outcome) round.outcomes.set(work.id, outcome);
    if (outcome && !isHeld) this.#context.emit({ ...outcome, title: work.title, into });
  }

  /** Returns the callback that records and announces what becomes of a pull request. */
  #reporter(round: Round): OnOutcome {
    return ({ title }, into, outcome) => {
      if (outcome.event === 'landed') round.landings++;
      round.outcomes.set(outcome.id, outcome);
      this.#context.emit({ ...outcome, title, into });
    };
  }

  /** A later landing in the same round may still free a held task, so holds are told only at its end. */
  async #reportHolds({ decided, outcomes }: Round): Promise<void> {
    const { ask, options, repository, runner, emit } = this.#context;
    for (const { work, into, isHeld } of decided.values()) {
      const outcome = outcomes.get(work.id);
      if (!isHeld || outcome?.event !== 'held') continue;
      // The clone that has the commit will land it, and knows better why it waits.
      const belongsToOtherClone =
        outcome.reason === 'missing' &&
        (work.host !== os.hostname() || (work.repository !== repository.root && existsSync(work.repository)));
      if (!belongsToOtherClone)
        await ask('recordHold', {
          id: work.id,
          commit: work.commit,
          check: options.check,
          reason: outcome.reason,
          detail: outcome.detail,
        });
      if (belongsToOtherClone && runner) outcomes.delete(work.id);
      else emit({ ...outcome, title: work.title, into });
    }
  }

  /**
   * Work that has not been tried comes first. After that, held work is tried again if something has landed since,
   * because a landing can free it, for example by fixing the target.
   */
  async #chooseBatch(waiting: Work[], { decided, landings }: Round): Promise<Work[]> {
    const untried = waiting.filter((work) => !decided.has(keyOf(work)));
    const mayBeFree = (work: Work): boolean => {
      const earlier = decided.get(keyOf(work));
      return earlier?.isHeld === true && earlier.landingsBefore < landings;
    };
    const candidates = untried.length > 0 ? untried : waiting.filter(mayBeFree);
    if (candidates.length === 0) return [];
    // A task that has settled its conflict lands next, before anything can conflict with it again.
    const settled = new Set((await this.#context.ask('conflictTurns', {})).map(({ id }) => id));
    const ordered = candidates.toSorted((a, b) => Number(settled.has(b.id)) - Number(settled.has(a.id)));
    const together = ordered.filter(({ held_reason }) => !TRIED_ALONE.includes(held_reason));
    const { pr, batch } = this.#context.options;
    return together.length > 0 ? together.slice(0, pr ? 1 : batch) : ordered.slice(0, 1);
  }

  /** Returns false once there is nothing left to try. */
  async #landNextBatch(groups: Group[], { asked }: Queue, round: Round): Promise<boolean> {
    const context = this.#context;
    for (const group of groups.filter(({ works }) => works.length > 0)) {
      const { target, works } = group;
      const position = await target.position();
      if (context.options.pr && 'reason' in position && (await this.#proposer.waitedForNetwork(target, position)))
        return true;
      const landedUpTo = 'tip' in position ? target.landedUpTo(position) : undefined;
      const recognition = { keep: context.options.keep, alreadySearched: this.#searchedByHand };
      const already = landedUpTo
        ? await recogniseLanded(context, works, { name: target.name, tip: landedUpTo }, recognition)
        : undefined;
      for (const work of works) {
        const commit = already?.get(work.id);
        if (commit) this.#note(round, work, target.name, { event: 'landed', id: work.id, commit });
      }
      // A lander that was killed just after its push has left the user's own branch behind.
      if (
        already &&
        'tip' in position &&
        [...already.values()].includes(position.tip) &&
        position.tip !== position.local
      ) {
        await target.catchUp(position);
        return true;
      }
      const batch = await this.#chooseBatch(
        works.filter(({ id }) => asked.includes(id) && !already?.has(id)),
        round,
      );
      if (batch.length === 0) continue;
      const hold = 'reason' in position ? position : await this.#pass(group, position, batch, asked, round);
      if (hold) for (const work of batch) this.#note(round, work, target.name, heldOutcome(work.id, hold));
      return true;
    }
    return false;
  }

  /** Returns what holds the whole batch, if anything does. */
  async #pass(
    group: Group,
    position: Position,
    batch: Work[],
    asked: number[],
    round: Round,
  ): Promise<Hold | undefined> {
    const context = this.#context;
    const { target } = group;
    if (this.#activity.restarts >= MOST_RESTARTS) {
      this.#activity.restarts = 0;
      return { reason: 'target_moving', detail: target.name };
    }
    const unpushed = await target.unpushedHold(position, context.ask);
    if (unpushed) return unpushed;
    const applicants: Applicant[] = [];
    for (const queued of batch) {
      const work = await context.ask('work', { id: queued.id });
      const onDecided = (outcome: LandingOutcome | undefined): void => this.#note(round, queued, target.name, outcome);
      if (work?.commit !== queued.commit) continue;
      this.#announceCheck();
      const applicant = applicantFor({ context, group, tip: position.tip, work, onDecided });
      if (context.options.pr)
        await this.#proposer.proposeWork(target, position.tip, work, applicant, this.#reporter(round));
      else applicants.push(applicant);
    }
    if (context.options.pr) return undefined;
    const couldGrow = async (): Promise<boolean> =>
      batch.length < context.options.batch &&
      (await context.ask('queue', { ids: round.ids, again: true })).asked.some((id) => !asked.includes(id));
    const interruption = await this.#gate.pass(target, position, applicants, couldGrow);
    if (interruption !== 'waited') this.#activity.restarts = interruption === 'moved' ? this.#activity.restarts + 1 : 0;
    return undefined;
  }
}
