/**
 * Finds a task's snapshots: the private clones that record what the task changed when it ran in the user's own
 * checkout.
 */

import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { findCheckout } from '../../store/workspace/checkout.ts';

type Named = Pick<Task, 'id' | 'code'>;

/** The start of the path of each of a task's snapshots. The task's code tells apart the tasks of two boards. */
export const snapshotStem = (gitFolder: string, { id, code }: Named): string =>
  path.join(gitFolder, 't2a', 'changes', `${id}-${code.replace(/[^a-z\d]/gi, '').slice(0, 32)}-`);

/** The paths of the task's snapshots on this machine. */
export function snapshotsOf(db: Sql, task: Named): string[] {
  const sql = "SELECT DISTINCT repository FROM runs WHERE task_id = ? AND repository <> ''";
  return db.column<string>(sql, task.id).flatMap((root) => {
    const gitFolder = findCheckout(root)?.gitFolder;
    if (!gitFolder) return [];
    const stem = snapshotStem(gitFolder, task);
    const folder = path.dirname(stem);
    const clones = existsSync(folder) ? readdirSync(folder).map((name) => path.join(folder, name)) : [];
    return clones.filter((clone) => clone.startsWith(stem));
  });
}
