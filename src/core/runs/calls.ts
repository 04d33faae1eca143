/** All that a runner asks of the board. Inputs and results are plain JSON, so that a call can cross to another host. */

import type { Sql } from '../db/sql.ts';
import { read, type Tx, write } from '../db/transaction.ts';
import { isT2aError } from '../errors.ts';
import type { Brief, Task } from '../model.ts';
import { resolveScope } from '../projects/scope.ts';
import { briefOf } from '../queries/brief.ts';
import { countRemaining, type Remaining } from '../queries/counts.ts';
import type { Session } from '../session.ts';
import { findTask, getTask } from '../tasks/rows.ts';
import { findClaim } from '../workflow/claim-rows.ts';
import { claim, heartbeatTask, leaseOf } from '../workflow/claims.ts';
import { fail, finish, keepRefusedResult } from '../workflow/outcomes.ts';
import { block, release } from '../workflow/remark-verbs.ts';
import { isReady } from '../workflow/rules.ts';
import { type Ancestor, ancestorsOf } from './ancestors.ts';
import { choose, type Retry, type Wanted } from './choice.ts';
import { type RunFacts, verbForRun } from './ending.ts';
import { type Evidence, findRun, type Run, saveEvidence } from './rows.ts';

export type { Ancestor } from './ancestors.ts';
export { doubledWait, type Retry } from './choice.ts';

export interface RunRef {
  id: number;
  claim: string;
}

/** `returned`: the command itself failed, blocked or released the task. `lost`: somebody else took it away. */
export type ClaimState = 'held' | 'returned' | 'lost';

function claimStateOf(db: Sql, { id, claim: claimId }: RunRef): ClaimState {
  const ending = findClaim(db, id, claimId)?.ending;
  if (!findTask(db, id)) return 'lost';
  return ending === null || ending === 'lapsed' ? 'held' : ending === 'finished' ? 'returned' : 'lost';
}

interface TakeInput extends Wanted {
  lease: string;
  host: string;
  folder: string;
  worktree?: boolean;
}

export interface Taken {
  brief: Brief;
  claim: string;
  /** Empty unless `worktree` was asked for. */
  ancestors: Ancestor[];
}

function take(session: Session, input: TakeInput): Taken | null {
  const leaseMs = leaseOf(input);
  // Looking first keeps an idle runner off the write lock.
  if (!read(session, (tx) => choose(tx, session, input).task)) return null;
  return write(session, (tx) => {
    const { db, actor: worker, now } = tx;
    const ready = choose(tx, session, input).task;
    if (!ready) return null;
    const brief = briefOf(db, claim(tx, ready, {}, `${input.host}:${input.folder}`, leaseMs));
    const claimId = brief.claim_id ?? '';
    db.insert('runs', { task_id: brief.id, claim_id: claimId, worker, host: input.host, started_at: now });
    return { brief, claim: claimId, ancestors: input.worktree ? ancestorsOf(db, brief.id) : [] };
  });
}

/** Never writes. */
function standings(session: Session, input: { runs: RunRef[] }): ClaimState[] {
  return read(session, ({ db }) => input.runs.map((run) => claimStateOf(db, run)));
}

/** `active` says that the command has printed something since the last renewal. */
function renew(session: Session, input: RunRef & { active: boolean }): null {
  heartbeatTask(session, { id: input.id, claim: input.claim, automatic: !input.active });
  return null;
}

function record(session: Session, input: RunRef & { evidence: Partial<Evidence> }): null {
  return write(session, ({ db }) => {
    const run = findRun(db, input.id, input.claim);
    if (run) saveEvidence(db, run.id, input.evidence);
    return null;
  });
}

export type RunEnding =
  | { kind: 'release' | 'block'; reason: string }
  | ({ kind: 'judge'; stdout: string; error: string; max: number } & Omit<RunFacts, 'reported'>);

export interface Settled {
  /** Null if it has been removed. */
  task: Task | null;
  outcome: 'done' | 'review' | 'failed' | 'blocked' | 'released' | 'lost';
}

function endHeld(tx: Tx, task: Task, run: Run, ending: RunEnding): void {
  const authority = { claim: run.claim_id };
  if (ending.kind !== 'judge') return void { release, block }[ending.kind](tx, task, authority, ending.reason);
  const verb = verbForRun({ ...ending, reported: run.reported });
  if (verb === 'fail') return void fail(tx, task, authority, ending.error, ending.max);
  const result = run.result || ending.stdout;
  try {
    finish(tx, verb, task, authority, result);
  } catch (error) {
    if (!isT2aError(error, 'DEP_NOT_READY') && !isT2aError(error, 'CONFLICT')) throw error;
    keepRefusedResult(tx, task.id, result);
    release(tx, task, authority, error.message);
  }
}

function outcomeOf(db: Sql, ref: RunRef, task: Task | null): Settled['outcome'] {
  if (claimStateOf(db, ref) === 'lost') return 'lost';
  const verb = findClaim(db, ref.id, ref.claim)?.ended_verb;
  if (verb === 'done' || verb === 'submit') return task?.status === 'done' ? 'done' : 'review';
  return verb === 'fail' ? 'failed' : verb === 'block' ? 'blocked' : 'released';
}

/** Ends a run. What the command or a person has already done with the task stands, so a repeat is harmless. */
function settle(session: Session, input: RunRef & { ending: RunEnding; evidence: Partial<Evidence> }): Settled {
  return write(session, (tx) => {
    const { db } = tx;
    const { id, ending } = input;
    const run = findRun(db, id, input.claim);
    if (run?.ended_at === null) {
      saveEvidence(db, run.id, input.evidence);
      db.run('UPDATE runs SET ended_at = ? WHERE id = ?', tx.now, run.id);
      const standing = claimStateOf(db, input);
      if (standing === 'held') endHeld(tx, getTask(db, id), run, ending);
      else if (standing === 'lost') {
        const succeeded = ending.kind === 'judge' && ending.command === 'succeeded';
        keepRefusedResult(tx, id, run.result || (succeeded ? ending.stdout : ''));
      }
    }
    const task = findTask(db, id) ?? null;
    return { task, outcome: outcomeOf(db, input, task) };
  });
}

export interface Backlog extends Remaining {
  /** Leases still running in the project. Each may end by making a task ready. */
  leases: number;
  /** Which of the ids asked about are ready, and which are blocked. */
  ready_ids: number[];
  blocked_ids: number[];
  /** Whether `take` would find a task. */
  takeable: boolean;
  /** If it would not: the failed task that it will find first. */
  retry: Retry | null;
}

function remaining(session: Session, input: Wanted & { ids: number[] }): Backlog {
  return read(session, (tx) => {
    const { db } = tx;
    const { projectIds } = resolveScope(db, session, {});
    const leased = db.column<number>('SELECT project_id FROM tasks WHERE lease_until IS NOT NULL');
    const asked = input.ids.flatMap((id) => findTask(db, id) ?? []);
    const chosen = choose(tx, session, input);
    return {
      ...countRemaining(db, projectIds, tx.actor),
      leases: leased.filter((id) => projectIds.includes(id)).length,
      ready_ids: asked.filter(isReady).map(({ id }) => id),
      blocked_ids: asked.filter(({ status }) => status === 'blocked').map(({ id }) => id),
      takeable: chosen.task !== undefined,
      retry: chosen.retry ?? null,
    };
  });
}

const RUNNER_CALLS = { take, standings, renew, record, settle, remaining };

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
