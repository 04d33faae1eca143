/**
 * All that a runner or a lander asks of the board. Inputs and results are plain JSON, so that a call can cross to
 * another host.
 */

import type { Brief, Task } from '../../base/model.ts';
import { Conditions } from '../../store/database/sql.ts';
import { checkoutsOn } from '../projects/masking.ts';
import { addRepository, checkRepository, projectCommits, type RepositoryPlace } from '../projects/repositories.ts';
import { resolveScope } from '../projects/scope.ts';
import { briefForHolder } from '../queries/brief/brief.ts';
import { countRemaining, firstDeferralEnd, type Remaining } from '../queries/counts.ts';
import { parseReadyFilter } from '../queries/readiness.ts';
import {
  conflictTurns,
  countWaiting,
  finishedBranches,
  landings,
  oldRuns,
  queue,
  queueMark,
  recordedCommits,
  summaries,
  work,
} from '../queue/queue.ts';
import { recordHold, recordLanding, recordOldRuns, recordReturn, recordRevert } from '../queue/records.ts';
import {
  openRequests,
  recordClosing,
  recordFeedback,
  recordMerge,
  recordProposal,
  recordRequestNews,
  wholeTask,
} from '../queue/requests.ts';
import { dueReview, type ReviewOrder, type ReviewsWanted, reviewOrderFor } from '../review/agent-review.ts';
import type { Session } from '../session.ts';
import { checklistOf } from '../tasks/checklist.ts';
import { findTask } from '../tasks/rows.ts';
import { saveTask } from '../tasks/save.ts';
import { read, type Tx, write } from '../transaction.ts';
import { claim, heartbeatTask, leaseOf } from '../workflow/claims.ts';
import { isReady } from '../workflow/rules.ts';
import { type Choice, choose, narrowedBy, type Retry, type Wanted } from './choice.ts';
import { type Conversation, conversationOf } from './conversation.ts';
import { recordFlake } from './flakes.ts';
import { removeLander, reportLander } from './fleet/landers.ts';
import { listRunners, recordRunnerEnd, recordRunnerStart, stopRequest, stopRunners } from './fleet/lifetime.ts';
import { recordLimit } from './fleet/limits.ts';
import { pauseOf, pauseState } from './fleet/pauses.ts';
import { removeRunner, reportRunner } from './fleet/runners.ts';
import { type Evidence, findRun, saveEvidence } from './rows.ts';
import { type RunRef, type RunState, runStateOf, settle } from './settle.ts';
import { type Start, startOf } from './start.ts';

interface TakeInput extends Wanted {
  lease: string;
  host: string;
  folder: string;
  worktree?: boolean;
  /** The agent, if there is no list of `agents` to choose from. */
  program?: string;
  check?: string | undefined;
  /** Whether the work is to end in a pull request, if the runner lands it at all. */
  pr?: boolean | undefined;
  /** The repository of the worktrees. */
  place?: RepositoryPlace | undefined;
}

export interface Taken {
  brief: Brief;
  claim: string;
  /** The name of the agent that is to run. */
  agent: string;
  /** Null unless `worktree` was asked for. */
  start: Start | null;
  /** The conversation that the agent may carry on. */
  conversation: Conversation | null;
  /** Set if the task was taken to be reviewed. */
  review?: ReviewOrder;
}

/**
 * Records the run's branch, check and destination on the task. A retry with no check keeps the earlier check, because
 * it continues the same work.
 */
function onBranch(tx: Tx, task: Task, branch: string, { check, pr }: TakeInput): Task {
  const check_line = check?.toWellFormed() ?? task.check_line;
  const destination = pr === undefined ? task.destination : pr ? 'pr' : null;
  const isSame = task.branch === branch && task.check_line === check_line && task.destination === destination;
  if (isSame && task.unchanged_at === null) return task;
  return saveTask(tx, task, { ...task, branch, check_line, destination, unchanged_at: null }, 'task.branch');
}

function take(session: Session, input: TakeInput): Taken | null {
  const leaseMs = leaseOf(input);
  // Reading first means that an idle runner never takes the write lock.
  if (!read(session, (tx) => choose(tx, session, input).task)) return null;
  return write(session, (tx) => {
    const { db, actor: worker, now } = tx;
    const { task: ready, agent: program = input.program ?? '' } = choose(tx, session, input);
    if (!ready || pauseOf(tx, ready.project_id)) return null;
    let task = claim(tx, ready, {}, `${input.host}:${input.folder}`, leaseMs);
    const start = input.worktree ? startOf(db, task, input.host) : null;
    if (start) task = onBranch(tx, task, start.branch, input);
    if (input.place) addRepository(db, task.project_id, input.place);
    const claimId = task.claim_id ?? '';
    const conversation = conversationOf(db, task.id, input.host, program);
    db.insert('runs', {
      program,
      task_id: task.id,
      claim_id: claimId,
      worker,
      host: input.host,
      started_at: now,
      work_commit: '',
    });
    return { brief: briefForHolder(tx, task), claim: claimId, agent: program, start, conversation };
  });
}

/** The tasks that are ready for the runner, in the order in which it would take them, and the agent for each. */
function wouldTake(
  session: Session,
  input: Omit<Wanted, 'skip'> & { most: number },
): { id: number; title: string; agent: string | null }[] {
  return read(session, (tx) => {
    const found: ReturnType<typeof wouldTake> = [];
    while (found.length < input.most) {
      const { task, agent = null } = choose(tx, session, { ...input, skip: found.map(({ id }) => id) });
      if (!task) break;
      found.push({ id: task.id, title: task.title, agent });
    }
    return found;
  });
}

interface WantedReviews extends Wanted {
  reviews?: ReviewsWanted | undefined;
  /** The runner's own work, which it reviews even though it may no longer pass the filter, such as `is:ready`. */
  handedIn?: number[];
}

function chooseReview(tx: Tx, session: Session, wanted: WantedReviews): Task | undefined {
  const { db } = tx;
  const { label, where, reviews, skip, handedIn = [] } = wanted;
  if (!reviews) return undefined;
  const passing = (filter: string): number[] => {
    const { sql, params } = narrowedBy(tx, filter)(new Conditions().add("t.status = 'review'"));
    return db.column<number>(`SELECT t.id FROM tasks t WHERE ${sql}`, ...params);
  };
  const ids = reviews.ids ?? (where === undefined ? undefined : [...handedIn, ...passing(where)]);
  const { labels } = parseReadyFilter({ label });
  return dueReview(db, resolveScope(db, session, {}).projectIds, labels, { ...reviews, ids }, skip);
}

/** Claims work that waits for a reviewing agent. The caller is that agent. */
function takeReview(session: Session, input: TakeInput & WantedReviews): Taken | null {
  const leaseMs = leaseOf(input);
  if (!read(session, (tx) => chooseReview(tx, session, input))) return null;
  return write(session, (tx) => {
    const { db, actor: worker, now } = tx;
    const due = chooseReview(tx, session, input);
    if (!due || pauseOf(tx, due.project_id)) return null;
    const review = reviewOrderFor(db, due);
    const { host, folder, program = '' } = input;
    const task = claim(tx, due, {}, `${host}:${folder}`, leaseMs);
    const claim_id = task.claim_id ?? '';
    const run = { role: 'review', program, task_id: task.id, claim_id, worker, host, started_at: now, work_commit: '' };
    db.insert('runs', run);
    return {
      brief: briefForHolder(tx, task),
      claim: claim_id,
      agent: program,
      start: null,
      conversation: null,
      review,
    };
  });
}

function runStates(session: Session, input: { runs: RunRef[] }): RunState[] {
  return read(session, ({ db }) => input.runs.map((run) => runStateOf(db, run)));
}

function runState(session: Session, input: RunRef): RunState {
  return read(session, ({ db }) => runStateOf(db, input));
}

function reportedResult(session: Session, { id, claim }: RunRef): string {
  return read(session, ({ db }) => findRun(db, id, claim)?.result ?? '');
}

/** The numbers of the checklist items that are not ticked. */
function untickedItems(session: Session, { id }: RunRef): number[] {
  const items = read(session, ({ db }) => checklistOf(findTask(db, id)?.content ?? ''));
  return items.flatMap(({ checked }, index) => (checked ? [] : index + 1));
}

/** `active` says that the command has printed something since the last renewal. */
function renew(session: Session, input: RunRef & { active: boolean }): null {
  heartbeatTask(session, { id: input.id, claim: input.claim, automatic: !input.active });
  return null;
}

function record(session: Session, input: RunRef & { evidence: Partial<Evidence> }): null {
  return write(session, (tx) => {
    const run = findRun(tx.db, input.id, input.claim);
    if (run) saveEvidence(tx, run, input.evidence);
    return null;
  });
}

export interface Backlog extends Remaining, Pick<Choice, 'awaitsAgent' | 'pinnedElsewhere'> {
  /** When the earliest deferral ends. */
  wakes_at: number | null;
  /** Leases still running in the project. Each may end by making a task ready. */
  leases: number;
  /** Done tasks that wait to land. */
  unlanded: number;
  /** Which of the ids asked about are ready, which are blocked, and which are finished. */
  ready_ids: number[];
  blocked_ids: number[];
  done_ids: number[];
  /** Whether `take` and `takeReview` would each find a task, ignoring any pause. */
  takeable: boolean;
  reviewable: boolean;
  /** If `take` would find nothing now, this is the failed task whose wait for a retry ends first. */
  retry: Retry | null;
}

function remaining(session: Session, input: WantedReviews & { ids: number[] }): Backlog {
  return read(session, (tx) => {
    const { db } = tx;
    const { projectIds } = resolveScope(db, session, {});
    const leased = db.column<number>('SELECT project_id FROM tasks WHERE lease_until IS NOT NULL');
    const asked = input.ids.flatMap((id) => findTask(db, id) ?? []);
    const chosen = choose(tx, session, input);
    const counts = countRemaining(tx, projectIds);
    return {
      ...counts,
      wakes_at: firstDeferralEnd(tx, projectIds, counts),
      leases: leased.filter((id) => projectIds.includes(id)).length,
      unlanded: projectIds.reduce((sum, id) => sum + countWaiting(db, id), 0),
      ready_ids: asked.filter(isReady).map(({ id }) => id),
      blocked_ids: asked.filter(({ status }) => status === 'blocked').map(({ id }) => id),
      done_ids: asked.filter(({ done_at }) => done_at !== null).map(({ id }) => id),
      takeable: chosen.task !== undefined,
      reviewable: chooseReview(tx, session, input) !== undefined,
      awaitsAgent: chosen.awaitsAgent,
      pinnedElsewhere: chosen.pinnedElsewhere,
      retry: chosen.retry ?? null,
    };
  });
}

const RUNNER_CALLS = {
  ...{ take, runStates, runState, reportedResult, renew, record, settle, remaining, checkRepository, projectCommits },
  takeReview,
  wouldTake,
  checkoutsOn,
  ...{ pauseState, reportRunner, removeRunner, recordLimit, reportLander, removeLander, recordFlake },
  ...{ listRunners, stopRunners, stopRequest, recordRunnerStart, recordRunnerEnd },
  untickedItems,
  ...{ queue, queueMark, work, conflictTurns, recordedCommits, finishedBranches, summaries, oldRuns, landings },
  ...{ recordLanding, recordHold, recordReturn, recordRevert, recordOldRuns },
  ...{ openRequests, wholeTask, recordProposal, recordRequestNews, recordFeedback, recordMerge, recordClosing },
};

export type RunnerCall = keyof typeof RUNNER_CALLS;
export type RunnerInput<Name extends RunnerCall> = Parameters<(typeof RUNNER_CALLS)[Name]>[1];
export type RunnerResult<Name extends RunnerCall> = ReturnType<(typeof RUNNER_CALLS)[Name]>;

export function runnerCall<Name extends RunnerCall>(
  session: Session,
  name: Name,
  input: RunnerInput<Name>,
): RunnerResult<Name> {
  const call = RUNNER_CALLS[name] as (session: Session, input: RunnerInput<Name>) => RunnerResult<Name>;
  return call(session, input);
}
