/** Ending a run on the board. */

import { isT2aError } from '../../base/errors.ts';
import type { LogKind, Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { isMessage, undelivered } from '../history/messages.ts';
import type { Session } from '../session.ts';
import { findTask, getTask, selectTasks } from '../tasks/rows.ts';
import { type Tx, write } from '../transaction.ts';
import { findClaim } from '../workflow/claim-rows.ts';
import { fail, finish, keepRefusedResult } from '../workflow/outcomes.ts';
import { block, release } from '../workflow/remark-verbs.ts';
import { type RunFacts, verbForRun } from '../../pipeline/verdict.ts';
import { type Evidence, findRun, type Run, saveEvidence } from './rows.ts';
import * as say from './wording.ts';

export interface RunRef {
  id: number;
  claim: string;
}

/** `returned`: the command itself failed, blocked or released the task. `lost`: somebody else took it away. */
export type ClaimState = 'held' | 'returned' | 'lost';

export function claimStateOf(db: Sql, { id, claim: claimId }: RunRef): ClaimState {
  const ending = findClaim(db, id, claimId)?.ending;
  if (!findTask(db, id)) return 'lost';
  return ending === null || ending === 'lapsed' ? 'held' : ending === 'finished' ? 'returned' : 'lost';
}

/** `restart`: it is held, and a message has asked for its command to be stopped and run again. */
export type JobState = ClaimState | 'restart';

export function jobStateOf(db: Sql, ref: RunRef): JobState {
  const state = claimStateOf(db, ref);
  return state === 'held' && findRun(db, ref.id, ref.claim)?.restart_at ? 'restart' : state;
}

export interface Judgement extends Omit<RunFacts, 'reported' | 'lastVerdict'> {
  kind: 'judge';
  stdout: string;
  error: string;
  max: number;
  /** What a reviewer must be told. It sends the task to review, and leads its result. */
  flagged?: string | undefined;
}

export type RunEnding = { kind: 'release' | 'block'; reason: string } | Judgement;

export interface Settled {
  /** Null if it has been removed. */
  task: Task | null;
  outcome: 'done' | 'review' | 'failed' | 'blocked' | 'released' | 'lost';
  /** It was released only so that it can run again at once, with a message. */
  again?: boolean;
}

/** An approval bears on a run only when the lander has returned the approved work. */
function lastVerdictOn(db: Sql, task: Task): RunFacts['lastVerdict'] {
  const sql =
    "SELECT kind FROM task_tracks WHERE task_id = ? AND kind IN ('done', 'approve', 'reject') ORDER BY id DESC";
  const kind = db.value<LogKind>(sql, task.id);
  return kind === 'reject' || (kind === 'approve' && task.returned) ? kind : undefined;
}

/** A run that is released anyway keeps its own reason, such as a rate limit. */
function mustRunAgain(db: Sql, run: Run, ending: RunEnding): boolean {
  return run.restart_at !== null || (ending.kind !== 'release' && undelivered(db, run.task_id).some(isMessage));
}

/** A reported result is on the task already. What the command only printed would be lost. */
function releaseForMessage(tx: Tx, task: Task, run: Run, ending: RunEnding): void {
  if (!run.result && ending.kind === 'judge' && ending.command === 'succeeded')
    keepRefusedResult(tx, task.id, ending.stdout);
  release(tx, task, { claim: run.claim_id }, say.AGAIN_WITH_MESSAGE);
}

function endHeld(tx: Tx, task: Task, run: Run, ending: RunEnding): void {
  const authority = { claim: run.claim_id };
  if (ending.kind !== 'judge') return void { release, block }[ending.kind](tx, task, authority, ending.reason);
  const { flagged } = ending;
  const alwaysSubmit = ending.alwaysSubmit || Boolean(flagged);
  const verb = verbForRun({ ...ending, alwaysSubmit, reported: run.reported, lastVerdict: lastVerdictOn(tx.db, task) });
  if (verb === 'fail') return void fail(tx, task, authority, ending.error, ending.max);
  const result = [flagged, run.result || ending.stdout].filter(Boolean).join('\n\n');
  try {
    finish(tx, verb, task, authority, result);
  } catch (error) {
    if (!isT2aError(error, 'DEP_NOT_READY') && !isT2aError(error, 'CONFLICT')) throw error;
    keepRefusedResult(tx, task.id, result);
    release(tx, task, authority, error.message);
  }
}

/** Nothing would renew or finish the other tasks that the command claimed. */
function releaseOthers(tx: Tx, run: Run): void {
  const tail = `INDEXED BY tasks_by_status WHERE t.status = 'doing' AND t.assignee = ? AND t.claimed_at >= ?
    AND NOT EXISTS (SELECT 1 FROM runs WHERE task_id = t.id AND claim_id = t.claim_id)`;
  for (const task of selectTasks(tx.db, tail, run.worker, run.started_at)) {
    release(tx, task, { claim: task.claim_id ?? undefined }, say.claimedOnTheSide(run.task_id));
  }
}

function outcomeOf(db: Sql, ref: RunRef, task: Task | null): Settled['outcome'] {
  if (claimStateOf(db, ref) === 'lost') return 'lost';
  const verb = findClaim(db, ref.id, ref.claim)?.ended_verb;
  if (verb === 'done' || verb === 'submit') return task?.status === 'done' ? 'done' : 'review';
  return verb === 'fail' ? 'failed' : verb === 'block' ? 'blocked' : 'released';
}

/** Ends a run. What the command or a person has already done with the task stands, so a repeat is harmless. */
export function settle(session: Session, input: RunRef & { ending: RunEnding; evidence: Partial<Evidence> }): Settled {
  return write(session, (tx) => {
    const { db } = tx;
    const { id, ending } = input;
    const run = findRun(db, id, input.claim);
    let again = false;
    if (run?.ended_at === null) {
      saveEvidence(tx, run, input.evidence);
      const checked = ending.kind === 'judge' && ending.check !== 'none' ? ending.check : null;
      db.run('UPDATE runs SET ended_at = ?, checked = ? WHERE id = ?', tx.now, checked, run.id);
      const state = claimStateOf(db, input);
      again = state === 'held' && mustRunAgain(db, run, ending);
      if (again) releaseForMessage(tx, getTask(db, id), run, ending);
      else if (state === 'held') endHeld(tx, getTask(db, id), run, ending);
      else if (state === 'lost') {
        const succeeded = ending.kind === 'judge' && ending.command === 'succeeded';
        keepRefusedResult(tx, id, run.result || (succeeded ? ending.stdout : ''));
      }
      releaseOthers(tx, run);
    }
    const task = findTask(db, id) ?? null;
    return { task, outcome: outcomeOf(db, input, task), ...(again && { again }) };
  });
}
