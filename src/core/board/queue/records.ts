/**
 * What a lander writes to the board. Each call names the commit that it is about, so a late or repeated one is
 * harmless.
 */

import type { HeldReason, ReturnReason, Task } from '../../base/model.ts';
import { firstLine } from '../../base/text/plain.ts';
import { addLogLine } from '../history/log-rows.ts';
import type { Session } from '../session.ts';
import { findTask, getTask } from '../tasks/rows.ts';
import { NO_ASSIGNEE, saveTask } from '../tasks/save.ts';
import { type Tx, write } from '../transaction.ts';
import { dependentsWhere } from './foundations.ts';
import { MAX_RETURNS } from './state.ts';
import * as say from './wording.ts';

interface WorkRef {
  id: number;
  commit: string;
}

/** The lander's own check, which the task keeps if its run had none. */
interface Checked extends WorkRef {
  check?: string | undefined;
}

const checkOf = (task: Task, { check }: Checked): string | null => task.check_line ?? check?.toWellFormed() ?? null;

export const REOPENED = {
  ...NO_ASSIGNEE,
  status: 'todo',
  done_at: null,
  finished_by: null,
  submitted_by: null,
} as const;

export function saveLogged(tx: Tx, task: Task, after: Task, kind: 'land' | 'return' | 'revert', remark: string): Task {
  addLogLine(tx, task.id, kind, remark);
  return saveTask(tx, task, after, `task.${kind}`, { note: firstLine(remark, 200) });
}

const endConflictTurn = ({ db }: Tx, id: number): void =>
  void db.run('UPDATE runs SET conflict_files = NULL WHERE task_id = ? AND conflict_files IS NOT NULL', id);

/** Runs `change` only if the task still waits to land this commit. */
function ifWaiting(session: Session, { id, commit }: WorkRef, change: (tx: Tx, task: Task) => Task): Task | null {
  return write(session, (tx) => {
    const task = findTask(tx.db, id);
    return task?.landing === 'waiting' && task.pending_commit === commit ? change(tx, task) : null;
  });
}

type Landing = WorkRef & { landed: string; into: string; keep: boolean; landingMs?: number; note?: string | undefined };

/**
 * Records a landing. The commit is already on the target, so it is recorded even if somebody reopened the task at the
 * last moment.
 */
export function noteLanding(tx: Tx, input: Landing): null {
  const { id, commit, landed, into } = input;
  const changed = tx.db.run(
    `UPDATE runs SET landed_commit = ?, target = ?, kept_at = ?, landing_ms = ?, work_commit = coalesce(work_commit, '')
       WHERE landed_commit IS NULL
       AND id = (SELECT max(id) FROM runs WHERE task_id = ? AND coalesce(work_commit, 'refs/heads/' || branch) = ?)`,
    ...[landed, into, input.keep ? tx.now : null, input.landingMs ?? null, id, commit],
  );
  const task = findTask(tx.db, id);
  if (!task || (changed === 0 && task.pending_commit !== commit)) return null;
  endConflictTurn(tx, id);
  if (input.note) addLogLine(tx, id, 'note', input.note);
  const pending_commit = task.pending_commit === commit ? null : task.pending_commit;
  const after = { ...task, pending_commit, landed_commit: landed, returns: 0 };
  saveLogged(tx, task, after, 'land', `${into} ${landed.slice(0, 12)}`);
  return null;
}

export function recordLanding(session: Session, input: Landing): null {
  return write(session, (tx) => noteLanding(tx, input));
}

export function recordHold(session: Session, input: Checked & { reason: HeldReason; detail: string }): Task | null {
  const { reason: held_reason, detail: held_detail } = input;
  return ifWaiting(session, input, (tx, task) =>
    // Nothing is recorded when a retry meets the same obstacle.
    task.held_reason === held_reason && task.held_detail === held_detail && task.check_line === checkOf(task, input)
      ? task
      : saveTask(tx, task, { ...task, held_reason, held_detail, check_line: checkOf(task, input) }, 'task.hold'),
  );
}

interface Return {
  reason: ReturnReason;
  error: string;
  counted: boolean;
  files?: string[];
  into?: string;
}

/**
 * Sends a task back for another attempt, and saves the other changes in `changed`. If another task's landing was the
 * cause, `counted` is false, and the return does not count towards `MAX_RETURNS`. Other tasks that change the given
 * `files` wait until this one has landed.
 */
export function returnTask(tx: Tx, task: Task, changed: Task, input: Return): Task {
  const { reason: returned, error, counted } = input;
  endConflictTurn(tx, task.id);
  const sql =
    "UPDATE runs SET conflict_files = ?, target = coalesce(?, target) WHERE id = (SELECT max(id) FROM runs WHERE task_id = ? AND role <> 'review')";
  if (input.files?.length) tx.db.run(sql, input.files.join('\n'), input.into ?? null, task.id);
  const returns = task.returns + Number(counted);
  const back: Task = { ...changed, ...REOPENED, returned, returns, last_error: error };
  const blocked = {
    status: 'blocked',
    blocked_reason: say.parkedAfterReturns(returns, firstLine(error, 500)),
  } as const;
  return saveLogged(tx, task, counted && returns >= MAX_RETURNS ? { ...back, ...blocked } : back, 'return', error);
}

export function recordReturn(session: Session, input: Checked & Return): Task | null {
  return ifWaiting(session, input, (tx, task) =>
    returnTask(tx, task, { ...task, check_line: checkOf(task, input) }, input),
  );
}

export type Reverted = Task & { revert_commit: string; landed_dependents: number[] };

export function noteRevert(tx: Tx, { id, commit, reason }: WorkRef & { reason: string }): Reverted {
  const sql =
    'UPDATE runs SET revert_commit = ? WHERE task_id = ? AND landed_commit IS NOT NULL AND revert_commit IS NULL';
  const isNew = tx.db.run(sql, commit, id) > 0;
  const task = getTask(tx.db, id);
  const after = { ...task, ...(task.done_at !== null && REOPENED), landed_commit: null, attempts: 0 };
  const saved = isNew ? saveLogged(tx, task, after, 'revert', reason) : task;
  return {
    ...saved,
    revert_commit: commit,
    landed_dependents: dependentsWhere(tx.db, [id], 'landed_commit IS NOT NULL'),
  };
}

export function recordRevert(session: Session, input: WorkRef & { reason: string }): Reverted {
  return write(session, (tx) => noteRevert(tx, input));
}

/** Fills in the commits that format 1 did not record, from the tips of the tasks' branches. */
export function recordOldRuns(session: Session, input: { tips: WorkRef[] }): null {
  return write(session, ({ db }) => {
    for (const { id, commit } of input.tips) {
      db.run("UPDATE tasks SET pending_commit = ? WHERE id = ? AND pending_commit GLOB 'refs/*'", commit, id);
      db.run(
        `UPDATE runs SET work_commit = iif(id = (SELECT max(id) FROM runs WHERE task_id = ?), ?, '')
         WHERE task_id = ? AND work_commit IS NULL`,
        ...[id, commit, id],
      );
    }
    return null;
  });
}
