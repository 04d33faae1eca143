/** Where the private clones lie that hold a task's changes in the user's own checkout. */

import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { findCheckout } from '../../store/workspace/checkout.ts';

type Named = Pick<Task, 'id' | 'code'>;

/** The path of each such clone of a task starts with this. The code tells apart the tasks of two boards. */
export const snapshotStem = (gitFolder: string, { id, code }: Named): string =>
  path.join(gitFolder, 't2a', 'changes', `${id}-${code.replace(/[^a-z\d]/gi, '').slice(0, 32)}-`);

/** Those that are on this machine. */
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
