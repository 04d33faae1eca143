/** The parents and dependencies of an export must be ones that the board itself would have allowed. */

import { T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { neighboursIn } from '../../../board/relations/dependencies/graph.ts';
import { forEachDeadlock } from '../../../board/relations/dependencies/loops.ts';
import { EPIC_STATUSES } from '../../../board/relations/subtasks/epic-rules.ts';
import { tooDeepError } from '../../../board/relations/subtasks/parents.ts';
import { notForEpic, otherProject } from '../../../board/relations/subtasks/wording.ts';
import type { Snapshot } from './snapshot.ts';
import * as say from './wording.ts';

type Refuse = (line: number, error: T2aError) => never;

type Child = { line: number; id: number; parent_id: number; project_id: number; parents_project: number | null };

function childrenIn({ db }: Snapshot): Child[] {
  return db.all(`SELECT c.line, c.id, c.parent_id, c.project_id, p.project_id AS parents_project
    FROM tasks c LEFT JOIN tasks p ON p.id = c.parent_id WHERE c.parent_id IS NOT NULL ORDER BY c.line`);
}

function checkReferences(snapshot: Snapshot, children: readonly Child[], refuse: Refuse): void {
  for (const { line, parent_id, project_id, parents_project } of children) {
    if (parents_project === null) refuse(line, new T2aError('USAGE', say.dangling('parent_id', parent_id, 'task')));
    if (parents_project !== project_id)
      refuse(line, new T2aError('USAGE', { message: otherProject(parent_id, undefined).message }));
  }
  // `found_in` and `parent_id` may name a task that is not in the export, but not an id that was never given out.
  const [counted] = snapshot.fields('counter', ['last_id'], "of = 'task'");
  const lastId = Math.max(counted?.last_id ?? 0, snapshot.db.value<number | null>('SELECT max(id) FROM any_task') ?? 0);
  for (const task of snapshot.fields('any_task', ['found_in', 'parent_id'], 'found_in OR parent_id')) {
    for (const name of ['found_in', 'parent_id'] as const) {
      const id = task[name] ?? 0;
      if (id > lastId) refuse(task.line, new T2aError('USAGE', say.dangling(name, id, 'task')));
    }
  }
  for (const { line, status } of snapshot.fields('any_task', ['status'], 'epic')) {
    if (!EPIC_STATUSES.includes(status)) refuse(line, new T2aError('USAGE', { message: notForEpic(status).message }));
  }
}

export function checkLinks(snapshot: Snapshot, refuse: Refuse): void {
  const children = childrenIn(snapshot);
  checkReferences(snapshot, children, refuse);
  const edges = [...snapshot.fields('dependency', ['task_id', 'depends_on_id'])];
  const parents = new Map(children.map(({ id, parent_id }) => [id, parent_id]));
  forEachDeadlock({ prerequisites: neighboursIn(edges, 'prerequisites'), parents }, ({ kind, from, to }, loop) => {
    const { cycle } = loop();
    const closing =
      kind === 'parent'
        ? children.find(({ id }) => id === from)
        : edges.find(({ task_id, depends_on_id }) => task_id === from && depends_on_id === to);
    const wording = kind === 'parent' ? say.parentCycle(cycle) : say.cycle(cycle);
    refuse(closing?.line ?? 1, new T2aError('INVALID_DEP', wording, { cycle }));
  });
  for (const child of children) {
    let depth = 0;
    for (let id: number | undefined = child.id; id !== undefined; id = parents.get(id)) {
      if (++depth > LIMITS.nesting) refuse(child.line, tooDeepError());
    }
  }
}
