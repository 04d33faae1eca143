import { T2aError } from '../../../base/errors.ts';
import type { Dep, Edge, Page, Task, TaskRef } from '../../../base/model.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { type Paging, paged } from '../../queries/paging.ts';
import type { Session } from '../../session.ts';
import { getTask, getTaskId } from '../../tasks/rows.ts';
import { saveTask } from '../../tasks/save.ts';
import { read, type Tx, write } from '../../transaction.ts';
import { renewedIfOwner } from '../../workflow/claim-rows.ts';
import type { TaskInput } from '../../workflow/transition.ts';
import { isOpen } from '../subtasks/family.ts';
import { cycleFinder, type FindCycle } from './cycles.ts';
import { type Direction, ENDS } from './graph.ts';
import { loopError } from './loops.ts';
import * as say from './wording.ts';

/** The columns of a `Dep`, for a task named `t`. */
export const DEP = 't.id, t.code, t.title, t.status';

/** The SQL that follows `SELECT …` to list one task's own prerequisites or dependents as `t`, by id. */
export function fromLinked(direction: Direction): string {
  const [own, other] = ENDS[direction];
  return `FROM task_deps d JOIN tasks t ON t.id = d.${other} WHERE d.${own} = ? ORDER BY d.${other}`;
}

/** The tasks whose ids are in its `waiting_on`. */
export function awaitedTasks(db: Sql, { waiting_on }: Task): Dep[] {
  return db.all(`SELECT ${DEP} FROM json_each(?) j CROSS JOIN tasks t ON t.id = j.value`, JSON.stringify(waiting_on));
}

/** A task's own prerequisites or dependents, by id. A limit of -1 means all. */
export function linkedTasks(db: Sql, id: number, direction: Direction, limit = -1, offset = 0): Dep[] {
  return db.all(`SELECT ${DEP} ${fromLinked(direction)} LIMIT ? OFFSET ?`, id, limit, offset);
}

export function countLinked(db: Sql, id: number, direction: Direction): number {
  return db.value<number>(`SELECT count(*) FROM task_deps WHERE ${ENDS[direction][0]} = ?`, id) ?? 0;
}

/**
 * The open tasks that have nothing left to wait on, now that this one is finished. They are looked for among its
 * dependents, the dependents of the epics that it closed, the tasks below those, and its nearest ancestor that is not
 * an epic.
 */
export function freedBy(db: Sql, id: number): number[] {
  return db.column(
    `WITH RECURSIVE finished(id, parent_id) AS (
       SELECT id, parent_id FROM tasks WHERE id = ? UNION
       SELECT t.id, t.parent_id FROM finished JOIN tasks t ON t.id = finished.parent_id
       AND t.epic AND t.done_at IS NOT NULL),
     freed(id) AS (
       SELECT d.task_id FROM finished CROSS JOIN task_deps d ON d.depends_on_id = finished.id UNION
       SELECT c.id FROM freed CROSS JOIN tasks t USING (id) CROSS JOIN tasks c ON c.parent_id = t.id
       WHERE t.waiting = t.open_children)
     SELECT t.id FROM (SELECT id FROM freed UNION SELECT parent_id FROM finished) CROSS JOIN tasks t USING (id)
     WHERE t.waits = 0 AND ${isOpen('t')} ORDER BY t.id`,
    id,
  );
}

/** Returns false if the edge was there already. The caller has ruled out a cycle. */
export function insertEdge(db: Sql, { task_id, depends_on_id }: Edge, createdAt: number): boolean {
  return db.run('INSERT INTO task_deps VALUES (?, ?, ?) ON CONFLICT DO NOTHING', task_id, depends_on_id, createdAt) > 0;
}

export interface EdgeInput extends TaskInput {
  /** The prerequisite. */
  on: TaskRef;
}

function saveEdgeChange(tx: Tx, task: Task, kind: 'add' | 'rm', edge: Edge, claimId: string | undefined): Task {
  return saveTask(tx, task, renewedIfOwner(tx, task, claimId), `task.dep.${kind}`, {
    depends_on_id: edge.depends_on_id,
  });
}

export function refuseCycle(findCycle: FindCycle, edge: Edge): void {
  const loop = findCycle(edge);
  if (loop) throw loopError(loop);
}

/** The task is read once, because reading it lists all that it waits on. Calls in a row may share one `findCycle`. */
export function linkAll(
  tx: Tx,
  input: TaskInput,
  prerequisites: readonly TaskRef[],
  findCycle = cycleFinder(tx.db),
): Edge[] {
  let task = getTask(tx.db, input.id);
  return prerequisites.map((on) => {
    const edge = { task_id: task.id, depends_on_id: getTaskId(tx.db, on) };
    refuseCycle(findCycle, edge);
    if (!insertEdge(tx.db, edge, tx.now)) throw new T2aError('EXISTS', say.edgeExists(task.id, edge.depends_on_id));
    task = saveEdgeChange(tx, task, 'add', edge, input.claim);
    return edge;
  });
}

export function unlinkAll(tx: Tx, input: TaskInput, prerequisites: readonly TaskRef[]): Edge[] {
  let task = getTask(tx.db, input.id);
  return prerequisites.map((on) => {
    const edge = { task_id: task.id, depends_on_id: getTaskId(tx.db, on) };
    if (!tx.db.run('DELETE FROM task_deps WHERE task_id = ? AND depends_on_id = ?', task.id, edge.depends_on_id)) {
      throw new T2aError('NOT_FOUND', say.noSuchEdge(task.id, edge.depends_on_id));
    }
    task = saveEdgeChange(tx, task, 'rm', edge, input.claim);
    return edge;
  });
}

export function addDependency(session: Session, input: EdgeInput): Edge {
  return write(session, (tx) => linkAll(tx, input, [input.on])[0] as Edge);
}

export function removeDependency(session: Session, input: EdgeInput): Edge {
  return write(session, (tx) => unlinkAll(tx, input, [input.on])[0] as Edge);
}

export function listDependencies(session: Session, input: Paging & { id: TaskRef }): Page<Dep> {
  return read(session, ({ db }) => {
    const { id } = getTask(db, input.id);
    return paged(
      input,
      (limit, offset) => linkedTasks(db, id, 'prerequisites', limit, offset),
      () => countLinked(db, id, 'prerequisites'),
    );
  });
}
