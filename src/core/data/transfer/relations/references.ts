/** What the ids in a source's dependencies and parents stand for. */

import type { Task } from '../../../base/model.ts';
import { findTask } from '../../../board/tasks/rows.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { IdScope, SourceTask } from '../batch.ts';
import { type Arrival, nameInStore } from '../keys.ts';

/** A task that is being imported, or one that was already on the board. */
export type ReferencedTask = Pick<Arrival, 'id' | 'isNew' | 'projectId' | 'follows'> & {
  source?: SourceTask;
  /** Whether the task was cancelled on the board. It is set only for a task that is not in the file. */
  wasCancelled?: boolean;
};
export type Resolver = (from: Arrival, ref: string | SourceTask) => ReferencedTask | undefined;

const JIRA_KEY = /^[A-Z][A-Z\d_]+-\d+$/;

export const nameOf = ({ id, source }: ReferencedTask): string => source?.id ?? source?.title ?? `#${id}`;
export const nameOfRef = (ref: string | SourceTask): string => (typeof ref === 'string' ? ref : ref.title);

/** Call it before any arrival is inserted: a board id must not name a new task that happens to get that id. */
export function resolverFor(db: Sql, arrivals: readonly Arrival[], format: string, idScope: IdScope): Resolver {
  const known = new Map<string | SourceTask, Arrival>();
  const earlier = new Map<number, ReferencedTask>();
  for (const arrival of arrivals.toReversed()) {
    const { id, part } = arrival.source;
    known.set(arrival.source, arrival);
    if (id !== undefined) known.set(nameInStore(part, id), arrival);
    if (!arrival.isNew) earlier.set(arrival.id, arrival);
  }
  const lastId = db.value<number>('SELECT max(id) FROM tasks') ?? 0;
  const withKey = (key: string): Pick<Task, 'id' | 'project_id' | 'status' | 'done_at'> | undefined =>
    db.get('SELECT id, project_id, status, done_at FROM tasks WHERE external_key = ?', key);
  const onBoard = (ref: string, from: Arrival): ReferencedTask | undefined => {
    // An id such as 7 might belong to another store. Only Beads and Jira ids are looked up, since they include their
    // store's name.
    if (idScope === 'store' && format !== 'beads' && !(format === 'csv' && JIRA_KEY.test(ref))) return undefined;
    const place = idScope === 'store' ? (/@[\d.]+$/.exec(from.key)?.[0] ?? '') : '';
    const isBoardId = idScope === 'key' && /^#\d{1,15}$/.test(ref);
    const task = isBoardId ? findTask(db, ref) : withKey(idScope === 'key' ? ref : `${format}:${ref}${place}`);
    if (!task || task.id > lastId) return undefined;
    const wasCancelled = idScope !== 'key' && task.status === 'archive' && task.done_at === null;
    return earlier.get(task.id) ?? { id: task.id, isNew: false, projectId: task.project_id, wasCancelled };
  };
  return (from, ref) =>
    typeof ref === 'string' ? (known.get(nameInStore(from.source.part, ref)) ?? onBoard(ref, from)) : known.get(ref);
}
