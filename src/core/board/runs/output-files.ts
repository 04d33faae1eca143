/**
 * The output files that runners keep beside the database. They are found by listing that folder, and never by a run's
 * `output_path`, which may have come from an import and name any file at all.
 */
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { realFolderOf } from '../../store/database/links.ts';
import type { Sql } from '../../store/database/sql.ts';

export interface OutputFile {
  path: string;
  task_id: number;
  claim_id: string;
  size: number;
  written_at: number;
}

export const outputFolderOf = (database: string): string => path.join(realFolderOf(database), 'runs');

/**
 * Matches a run's output file, and the files that a killed runner can leave behind: its fingerprints of secrets, and
 * the partial copy of an output file that it was shortening.
 */
const FILE_NAME = /^(\d+)-(\w+)\.(?:mask|log(?:\.\d+\.partial)?)$/;

/**
 * SQL for whether a file's claim is from this board, since databases in one folder share the `runs` folder. The audit
 * log is searched too, because it still has the claims of removed projects.
 */
const IS_OWN = `SELECT 1 FROM runs WHERE task_id = ? AND claim_id = ?
  UNION ALL SELECT 1 FROM events WHERE task_id = ? AND kind = 'task.claim' AND data ->> '$.after.claim_id' = ?`;

/** This board's files, or only those of one task. */
export function outputFiles(db: Sql, database: string, taskId?: number): OutputFile[] {
  const folder = outputFolderOf(database);
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const [, id, claim_id] = FILE_NAME.exec(name) ?? [];
    const task_id = Number(id);
    if (claim_id === undefined || task_id !== (taskId ?? task_id)) return [];
    const file = path.join(folder, name);
    const found = lstatSync(file, { throwIfNoEntry: false });
    if (!found?.isFile() || !db.value(IS_OWN, task_id, claim_id, task_id, claim_id)) return [];
    return { path: file, task_id, claim_id, size: found.size, written_at: found.mtimeMs };
  });
}
