/** The parents and dependencies of an export must be ones that the board itself would have allowed. */

import { neighboursIn } from '../../dependencies/graph.ts';
import { forEachDeadlock } from '../../dependencies/loops.ts';
import { T2aError } from '../../errors.ts';
import { LIMITS } from '../../model.ts';
import { EPIC_STATUSES } from '../../subtasks/epic-rules.ts';
import { tooDeepError } from '../../subtasks/parents.ts';
import { notForEpic, otherProject } from '../../subtasks/wording.ts';
import type { Snapshot } from './format.ts';
import * as say from './wording.ts';

type Refuse = (line: number, error: T2aError) => never;

function checkReferences({ task, removed_task, counter }: Snapshot, refuse: Refuse): void {
  const live = new Map(task.map(({ record }) => [record.id, record]));
  for (const { line, record } of task) {
    if (record.parent_id === null) continue;
    const parent = live.get(record.parent_id);
    if (!parent) refuse(line, new T2aError('USAGE', say.dangling('parent_id', record.parent_id, 'task')));
    if (parent.project_id !== record.project_id)
      refuse(line, new T2aError('USAGE', { message: otherProject(parent.id, undefined).message }));
  }
  // These may name a task of another project, or one that is gone, but not an id that was never given out.
  const all = [...task, ...removed_task];
  const counted = counter.find(({ record }) => record.of === 'task')?.record.last_id ?? 0;
  const lastId = all.reduce((last, { record }) => Math.max(last, record.id), counted);
  for (const { line, record } of all) {
    for (const name of ['found_in', 'parent_id'] as const) {
      const id = record[name] ?? 0;
      if (id > lastId) refuse(line, new T2aError('USAGE', say.dangling(name, id, 'task')));
    }
    if (record.epic && !EPIC_STATUSES.includes(record.status))
      refuse(line, new T2aError('USAGE', { message: notForEpic(record.status).message }));
  }
}

export function checkLinks(snapshot: Snapshot, refuse: Refuse): void {
  checkReferences(snapshot, refuse);
  const { task, dependency } = snapshot;
  const edges = dependency.map(({ record }) => record);
  const parents = new Map<number, number>();
  for (const { record } of task) if (record.parent_id !== null) parents.set(record.id, record.parent_id);
  forEachDeadlock({ prerequisites: neighboursIn(edges, 'prerequisites'), parents }, ({ kind, from, to }, loop) => {
    const { cycle } = loop();
    const closing =
      kind === 'parent'
        ? task.find(({ record }) => record.id === from)
        : dependency.find(({ record }) => record.task_id === from && record.depends_on_id === to);
    const wording = kind === 'parent' ? say.parentCycle(cycle) : say.cycle(cycle);
    refuse(closing?.line ?? 1, new T2aError('INVALID_DEP', wording, { cycle }));
  });
  for (const { line, record } of task) {
    let depth = 0;
    for (let id: number | undefined = record.id; id !== undefined; id = parents.get(id)) {
      if (++depth > LIMITS.nesting) refuse(line, tooDeepError());
    }
  }
}
