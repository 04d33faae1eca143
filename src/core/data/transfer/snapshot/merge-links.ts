/** The links of an export's tasks, by the ids that those tasks have on this board. */

import { parentOf } from '../../../board/relations/subtasks/family.ts';
import type { Tx } from '../../../board/transaction.ts';
import type { Warning } from '../batch.ts';
import { type End, makeLinks, setFoundIn, type WantedLink } from '../links.ts';
import type { Snapshot } from './snapshot.ts';
import * as say from './wording.ts';

/** The task on this board that stands for a task of the file. */
export interface LocalTask {
  id: number;
  project_id: number;
  state: 'added' | 'present' | 'removed';
}

const asEnd = ({ id, project_id, state }: LocalTask): End => ({ id, projectId: project_id, isNew: state === 'added' });

/** A link is made where either of its tasks is new. Returns how many dependencies were added. */
export function mergeLinks(tx: Tx, snapshot: Snapshot, locals: Map<number, LocalTask>, warnings: Warning[]): number {
  const links: WantedLink[] = [];
  const want = (kind: WantedLink['kind'], ids: [number, number], line: number, createdAt = tx.now): void => {
    const [from, to] = ids.map((id) => locals.get(id)) as [LocalTask, LocalTask];
    const where = `${snapshot.file}:${line}`;
    if (from.state !== 'added' && to.state !== 'added') return;
    if (from.state === 'removed' || to.state === 'removed') {
      warnings.push({ where, message: (kind === 'parent' ? say.parentLeftOut : say.edgeToRemoved)(from.id, to.id) });
    } else if (kind === 'dependency' || parentOf(tx.db, from.id) === null) {
      links.push({ kind, from: asEnd(from), to: asEnd(to), where, createdAt });
    }
  };
  for (const { line, ...record } of snapshot.fields('task', ['id', 'parent_id', 'found_in'])) {
    if (record.parent_id !== null) want('parent', [record.id, record.parent_id], line);
    const [task, origin] = [locals.get(record.id), locals.get(record.found_in ?? 0)];
    if (task?.state === 'added' && origin) setFoundIn(tx, task.id, origin.id);
  }
  for (const { line, record } of snapshot.records('dependency')) {
    want('dependency', [record.task_id, record.depends_on_id], line, record.created_at);
  }
  return makeLinks(tx, links, ({ kind, from, to, where }) => {
    warnings.push({ where, message: (kind === 'parent' ? say.parentLeftOut : say.edgeClosesCycle)(from.id, to.id) });
  });
}
