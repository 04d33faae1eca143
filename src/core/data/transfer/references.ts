/** What the ids in a source's dependencies and parents stand for. */

import { findTask } from '../../board/tasks/rows.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { IdScope, SourceTask } from './batch.ts';
import { type Arrival, nameInStore } from './keys.ts';

/** A task that is being imported, or one that was already on the board. */
export type ReferencedTask = Pick<Arrival, 'id' | 'isNew' | 'projectId' | 'follows'> & { source?: SourceTask };
export type Resolver = (from: Arrival, ref: string | SourceTask) => ReferencedTask | undefined;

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
  const withKey = (key: string): { id: number; project_id: number } | undefined =>
    db.get('SELECT id, project_id FROM tasks WHERE external_key = ?', key);
  const onBoard = (ref: string): ReferencedTask | undefined => {
    // An id that is local to a store could as well be another store's.
    if (idScope === 'store') return undefined;
    const isBoardId = idScope === 'key' && /^#\d{1,15}$/.test(ref);
    const task = isBoardId ? findTask(db, ref) : withKey(idScope === 'key' ? ref : `${format}:${ref}`);
    if (!task || task.id > lastId) return undefined;
    return earlier.get(task.id) ?? { id: task.id, isNew: false, projectId: task.project_id };
  };
  return ({ source }, ref) =>
    typeof ref === 'string' ? (known.get(nameInStore(source.part, ref)) ?? onBoard(ref)) : known.get(ref);
}
