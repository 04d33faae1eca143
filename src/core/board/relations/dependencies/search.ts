/** Searching the board for a way from one moment to another. `loops.ts` says what a moment is. */

import type { Sql } from '../../../store/database/sql.ts';
import { finishOf, isStart, type Loop, loopThrough, startOf, taskAt } from './loops.ts';

const PARENT = 'SELECT parent_id FROM tasks WHERE id = ? AND parent_id IS NOT NULL';
const CHILDREN = 'SELECT id FROM tasks WHERE parent_id = ? LIMIT ?';
const PREREQUISITES = 'SELECT depends_on_id FROM task_deps WHERE task_id = ? LIMIT ?';
const DEPENDENTS = 'SELECT task_id FROM task_deps WHERE depends_on_id = ? LIMIT ?';

/** Reads at most `limit` links of each kind. A limit of -1 means all. */
export function awaitedBy(db: Sql, moment: number, limit = -1): number[] {
  const id = taskAt(moment);
  return isStart(moment)
    ? [...db.column<number>(PREREQUISITES, id, limit).map(finishOf), ...db.column<number>(PARENT, id).map(startOf)]
    : [startOf(id), ...db.column<number>(CHILDREN, id, limit).map(finishOf)];
}

function waitingFor(db: Sql, moment: number, limit: number): number[] {
  const id = taskAt(moment);
  return isStart(moment)
    ? [finishOf(id), ...db.column<number>(CHILDREN, id, limit).map(startOf)]
    : [...db.column<number>(DEPENDENTS, id, limit).map(startOf), ...db.column<number>(PARENT, id).map(finishOf)];
}

/** Decides which steps a search skips. */
export type Skips = (from: number, to: number) => boolean;

/** One half of a search that grows from both ends of a proposed link. A later search can continue from it. */
export interface Front {
  root: number;
  skips: Skips;
  queue: number[];
  /** How many moments at the start of `queue` have had all their links read. */
  followed: number;
  /** How many links are read at a time. It doubles whenever a moment has at least this many. */
  limit: number;
  cameFrom: Map<number, number | null>;
}

export const frontFrom = (root: number, skips: Skips): Front => ({
  root,
  skips,
  queue: [root],
  followed: 0,
  limit: 8,
  cameFrom: new Map([[root, null]]),
});

function pathBack({ cameFrom }: Front, from: number): number[] {
  const path: number[] = [];
  for (let id: number | null = from; id !== null; id = cameFrom.get(id) ?? null) path.push(id);
  return path;
}

/**
 * The loop that would close if the root of `up` waited on the root of `down`. The side that has read fewer links takes
 * the next step, and the search stops when either side runs out. So a long chain, or a task with many links, on one
 * side costs little.
 */
export function findLoop(db: Sql, up: Front, down: Front): Loop | undefined {
  let met = [up.root, down.root].find((root) => up.cameFrom.has(root) && down.cameFrom.has(root));
  for (let upReadsAhead = 0; met === undefined; ) {
    if ([up, down].some(({ queue, followed }) => followed === queue.length)) return undefined;
    const [side, other] = upReadsAhead <= 0 ? [up, down] : [down, up];
    const moment = side.queue[side.followed] as number;
    const neighbours = (side === up ? waitingFor : awaitedBy)(db, moment, side.limit);
    upReadsAhead += (side === up ? 1 : -1) * (neighbours.length + 1);
    if (neighbours.length < side.limit) side.followed++;
    else side.limit *= 2;
    for (const next of neighbours) {
      if (side.cameFrom.has(next) || side.skips(moment, next)) continue;
      side.cameFrom.set(next, moment);
      side.queue.push(next);
      if (other.cameFrom.has(next)) met ??= next;
    }
  }
  return loopThrough([up.root, ...pathBack(down, met).reverse(), ...pathBack(up, met).slice(1)], Number);
}
