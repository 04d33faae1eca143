/**
 * The output and the diff that a run left for a reviewer. The original is read if it is on this machine, and otherwise
 * the copy in the database.
 */

import { existsSync, fstatSync, readSync } from 'node:fs';
import os from 'node:os';
import { withFile } from '../../base/system/files.ts';
import type { Sql } from '../../store/database/sql.ts';
import { EVIDENCE_LIMITS, type Run } from './rows.ts';

/** Whether a runner has run a task, and whether in a worktree. */
export function evidenceKinds(db: Sql, taskId: number): { output: boolean; diff: boolean } {
  const branched = db.value<number | null>("SELECT max(branch <> '') FROM runs WHERE task_id = ?", taskId) ?? null;
  return { output: branched !== null, diff: branched === 1 };
}

export function runOutputOf(db: Sql, taskId: number): RunOutput | undefined {
  const sql =
    "SELECT output_path, output, claim_id, host FROM runs WHERE task_id = ? AND role = 'work' ORDER BY id DESC LIMIT 1";
  return db.get<RunOutput>(sql, taskId);
}

export type RunOutput = Pick<Run, 'output_path' | 'output' | 'claim_id' | 'host'>;

/**
 * Whether the run's output file is on this machine. The host is compared too, because a path from another machine may
 * name a different file here.
 */
export function hasOutputFile({ host, output_path, claim_id }: RunOutput): boolean {
  return host === os.hostname() && output_path.endsWith(`${claim_id}.log`) && existsSync(output_path);
}

/**
 * The last `most` bytes of the run's output file or, without that file, the end that the database has. `earlier` says
 * that the start was cut off.
 */
export function outputEnd(run: RunOutput, most: number): { text: string; earlier: boolean } {
  if (!hasOutputFile(run)) return { text: run.output, earlier: run.output.length >= EVIDENCE_LIMITS.output };
  return withFile(run.output_path, 'r', (file) => {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, most));
    const text = bytes.toString('utf8', 0, readSync(file, bytes, 0, bytes.length, size - bytes.length));
    if (size <= most) return { text, earlier: false };
    return { text: text.replace(/^(?:[^\n]{0,2000}\n|\ufffd+)/, ''), earlier: true };
  });
}
