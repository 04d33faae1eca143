/** The order of tasks in a project. Positions leave gaps, so that placing a task seldom touches any other. */

import { T2aError } from '../../base/errors.ts';
import * as say from '../../base/input/wording.ts';
import type { EventData, Task, TaskRef } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { Tx } from '../transaction.ts';
import { renewedIfOwner } from '../workflow/claim-rows.ts';
import { getTask } from './rows.ts';
import { saveTask } from './save.ts';

export const POSITION_STEP = 1024;

export interface Placement {
  top?: boolean | undefined;
  before?: TaskRef | undefined;
  after?: TaskRef | undefined;
  /**
   * How many tasks are still to be put in this place, including this one. Placing the first makes room for them all.
   */
  together?: number | undefined;
}

interface Slot {
  position: number;
  id: number;
}

export function parsePlacement({ top, before, after, together }: Placement): Placement | undefined {
  const given = [top || undefined, before, after].filter((value) => value !== undefined).length;
  if (given > 1) throw new T2aError('USAGE', say.notTogether(['--top', '--before', '--after']));
  return given ? { top, before, after, together } : undefined;
}

export function lastPosition(db: Sql, projectId: number): number {
  return (
    (db.value<number | null>('SELECT max(position) FROM tasks WHERE project_id = ?', projectId) ?? 0) + POSITION_STEP
  );
}

function neighbour(db: Sql, task: Task, from: Slot, side: '<' | '>'): Slot | undefined {
  const order = side === '<' ? 'DESC' : 'ASC';
  return db.get<Slot>(
    `SELECT position, id FROM tasks WHERE project_id = ? AND id <> ? AND (position, id) ${side} (?, ?)
     ORDER BY position ${order}, id ${order} LIMIT 1`,
    ...[task.project_id, task.id, from.position, from.id],
  );
}

/** The two tasks that it should stand between. */
function gapFor(db: Sql, task: Task, { before, after }: Placement): [Slot | undefined, Slot | undefined] {
  const ref = before ?? after;
  if (ref === undefined) return [undefined, neighbour(db, task, { position: Number.MIN_SAFE_INTEGER, id: 0 }, '>')];
  const other = getTask(db, ref);
  if (other.project_id !== task.project_id || other.id === task.id) {
    throw new T2aError('USAGE', say.otherProject(task.id, other.id));
  }
  return before === undefined ? [other, neighbour(db, task, other, '>')] : [neighbour(db, task, other, '<'), other];
}

export function place(tx: Tx, task: Task, placement: Placement, claimId: string | undefined): Task {
  const [low, high] = gapFor(tx.db, task, placement);
  const data: EventData = {};
  let position = task.position;
  if (low && high) {
    let room = high.position - low.position;
    const { together = 1 } = placement;
    if (room <= together) {
      const by = Math.max(POSITION_STEP, together);
      tx.db.run(
        'UPDATE tasks SET position = position + ? WHERE project_id = ? AND id <> ? AND (position, id) >= (?, ?)',
        ...[by, task.project_id, task.id, high.position, high.id],
      );
      data.shifted = { position: high.position, id: high.id, by };
      room += by;
    }
    // Halving the gap for each of many tasks would use it up after ten, so they are packed together from its far end.
    const packed = placement.before === undefined ? room - 1 : 1;
    position = low.position + (together > 1 ? packed : Math.floor(room / 2));
  } else if (low) position = low.position + POSITION_STEP;
  else if (high) position = high.position - POSITION_STEP;
  if (position === task.position && !data.shifted) return task;
  return saveTask(tx, task, { ...renewedIfOwner(tx, task, claimId), position }, 'task.update', data);
}
