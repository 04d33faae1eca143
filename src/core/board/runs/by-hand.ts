/** The board's side of work that a person does in a task's folder. It is recorded as a run with the role `hand`. */

import { existsSync } from 'node:fs';
import os from 'node:os';
import type { Sql } from '../../store/database/sql.ts';
import type { Tx } from '../transaction.ts';
import type { Ruling, Verb } from '../workflow/rules.ts';

/**
 * Interrupts a verb whose task has a folder. Git is too slow to run inside a transaction, so `savingFolders` catches
 * this, saves the folder and repeats the call. It is no `T2aError`, because nothing has been refused.
 */
export class FolderNotSaved extends Error {
  readonly taskId: number;
  readonly verb: Verb;

  constructor(taskId: number, verb: Verb) {
    super(`the folder of task ${taskId} has not been saved`);
    this.taskId = taskId;
    this.verb = verb;
  }
}

const ACCEPTING: readonly Verb[] = ['done', 'submit', 'approve'];
const GIVING_BACK: readonly Verb[] = ['release', 'block', 'fail'];

export const acceptsWork = (verb: Verb): boolean => ACCEPTING.includes(verb);

interface LastRun {
  host: string;
  folder: string;
  role: string;
  worker: string;
  ended_at: number | null;
}

function lastRunOnBranch(db: Sql, taskId: number): LastRun | undefined {
  const sql = `SELECT host, folder, role, worker, ended_at FROM runs
    WHERE task_id = ? AND branch <> '' ORDER BY id DESC LIMIT 1`;
  return db.get<LastRun>(sql, taskId);
}

/**
 * Throws `FolderNotSaved` if the verb would hand the task on before its folder has been saved. Every verb comes through
 * here, so a person's edits always stay with their task.
 */
export function requireSavedFolder(tx: Tx, verb: Verb, { task, repeat }: Ruling): void {
  const { db, folders } = tx;
  if (!folders || tx.ownRun || folders.has(task.id) || repeat || task.branch === null) return;
  if (!acceptsWork(verb) && !GIVING_BACK.includes(verb)) return;
  const run = lastRunOnBranch(db, task.id);
  if (!run?.folder || run.host !== os.hostname() || !existsSync(run.folder)) return;
  // During a run, the runner saves the folder. It is not saved for a reviewing agent either, whose answer covers only
  // the patch that it read.
  const isRunners = db.value('SELECT 1 FROM runs WHERE task_id = ? AND claim_id = ?', task.id, task.claim_id);
  if (isRunners || (run.ended_at === null && tx.actor === run.worker)) return;
  if (acceptsWork(verb) || run.role === 'hand') throw new FolderNotSaved(task.id, verb);
}
