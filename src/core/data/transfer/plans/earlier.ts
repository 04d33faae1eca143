/**
 * Finds the tasks that earlier imports of a plan added. It reads only the tasks' keys and the audit log, so it also
 * works for tasks that an older release imported.
 */
import type { Task } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';

/** The fields that a file decides, besides the status and the links. */
export const IMPORTED_FIELDS = ['title', 'content', 'priority', 'labels', 'epic', 'due_at', 'defer_until'] as const;
export type ImportedFields = Pick<Task, (typeof IMPORTED_FIELDS)[number] | 'status'>;

export interface EarlierTask extends Pick<Task, 'id' | 'status' | 'parent_id'> {
  key: string;
  /** The task as its file last gave it. */
  written: ImportedFields;
  /** Whether anyone has started it, or edited it on the board. A log line is neither. */
  isTouched: boolean;
}

/** What an `import` event says of the file. The path is "" for a stream. */
export interface Origin {
  plan: string;
  path: string;
  format: string;
  /** Whether the caller chose the format. */
  named: boolean;
}

/**
 * SQL for an event that does not count as an edit on the board. An import marks its edits with `imported`. Its
 * dependency events have no mark, and are recognised by having no `after`, since they leave `updated_at` alone.
 */
const IS_AUTOMATIC = `(kind IN ('task.add', 'task.log') OR data ->> 'imported' IS TRUE OR data ->> 'with_children' IS TRUE
  OR kind IN ('task.dep.add', 'task.dep.rm') AND data -> 'after' IS NULL
  OR kind = 'task.update' AND data -> '$.before' = '{"parent_id":null}')`;

/**
 * SQL for the keys that start with `word:`. It is a range, which can use the index, because `;` sorts just after `:`.
 */
export const keyHasPrefix = (word: string): string => `external_key > '${word}:' AND external_key < '${word};'`;

/**
 * The ids of a project's tasks by the plan that they came from, with those that were since moved to another project.
 * Older releases did not say which checklist an item came from, so those items are all under "".
 */
export function earlierPlans(db: Sql, projectId: number): Map<string, number[]> {
  const plans = new Map<string, number[]>();
  const sql = `SELECT id, external_key AS key FROM tasks WHERE (${keyHasPrefix('plan')} OR ${keyHasPrefix('markdown')})
    AND (+project_id = ? OR external_key LIKE ?)`;
  for (const { id, key } of db.each<{ id: number; key: string }>(sql, projectId, `%@${projectId}`)) {
    const [, first = '', more] = key.split(':');
    const plan = more === undefined ? '' : first;
    if (!plans.get(plan)?.push(id)) plans.set(plan, [id]);
  }
  return plans;
}

export function earlierTasks(db: Sql, ids: readonly number[] = []): EarlierTask[] {
  const rows = db.all<Omit<EarlierTask, 'written' | 'isTouched'> & { title: string; touched: number }>(
    `SELECT t.id, external_key AS key, status, parent_id, title,
       EXISTS (SELECT 1 FROM events WHERE task_id = t.id AND NOT ${IS_AUTOMATIC}) AS touched
     FROM json_each(?) j CROSS JOIN tasks t ON t.id = j.value ORDER BY position, t.id`,
    JSON.stringify(ids),
  );
  return rows.map(({ title, touched, ...row }) => {
    const sql = `SELECT data -> 'after' FROM events WHERE task_id = ? AND (kind = 'task.add' OR data ->> 'imported') ORDER BY id`;
    const [added, ...edits] = db.column<string>(sql, row.id).map((after): Partial<Task> => JSON.parse(after));
    const blank = { title, content: '', labels: [], epic: false, due_at: null, defer_until: null };
    // A task that was merged in from another board's export has its revision, but not the history behind it.
    const isTouched = Boolean(touched) || !added || added.revision !== undefined;
    return { ...row, written: Object.assign(blank, added, ...edits), isTouched };
  });
}

/** Where each plan was last imported from. The latest comes last. */
export function origins(db: Sql, projectId: number): Origin[] {
  const sql = `SELECT data FROM events INDEXED BY events_by_task
    WHERE task_id IS NULL AND kind = 'import' AND project_id = ? AND data ->> 'plan' IS NOT NULL ORDER BY id`;
  const latest = new Map<string, Origin>();
  for (const origin of db.column<string>(sql, projectId).map((data): Origin => JSON.parse(data))) {
    latest.delete(origin.plan);
    latest.set(origin.plan, origin);
  }
  return [...latest.values()];
}
