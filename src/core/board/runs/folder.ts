import { existsSync } from 'node:fs';
import os from 'node:os';
import type { Doubt, Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';

/** The private clone of the task's latest run, if that is on this host and is still there. */
export function folderOf(db: Sql, { id, branch }: Task): string | null {
  if (branch === null) return null;
  const sql = "SELECT host, folder FROM runs WHERE task_id = ? AND role <> 'review' ORDER BY id DESC LIMIT 1";
  const run = db.get<{ host: string; folder: string }>(sql, id);
  return run?.folder && run.host === os.hostname() && existsSync(run.folder) ? run.folder : null;
}

/** The result of saving a task's folder. It is null if the folder had no work that the board lacked. */
export type SavedFolder = { runId: number; doubts: Doubt[] } | null;
