/** In some tools a parent's status also applies to its subtasks. In t2a it does not, so it is copied to them. */
import type { Status } from '../../../base/model.ts';
import { oneWarningFor, type SourceBatch, type SourceTask } from '../batch.ts';
import { followedParent } from './wording.ts';

function takesParentsStatus(child: Status, parent: Status): boolean {
  return parent === 'idea' ? child === 'todo' : child !== 'done' && child !== 'archive';
}

/** Groups the tasks by their `parent`, which is either an id or the parent task itself. */
export function byParent(tasks: readonly SourceTask[]): Map<SourceTask['parent'], SourceTask[]> {
  const children = new Map<SourceTask['parent'], SourceTask[]>();
  for (const task of tasks) if (!children.get(task.parent)?.push(task)) children.set(task.parent, [task]);
  return children;
}

/** Gives each of these statuses to the open tasks below a task that has it. */
export function passStatusesDown(batch: SourceBatch, statuses: readonly Status[]): void {
  const children = byParent(batch.tasks);
  for (const status of statuses) {
    const places: string[] = [];
    // The set grows as it is walked, and takes no task twice.
    const parents = new Set<SourceTask>(batch.tasks.filter((task) => task.status === status));
    for (const parent of parents) {
      for (const child of [parent, parent.id ?? ''].flatMap((name) => children.get(name) ?? [])) {
        parents.add(child);
        if (!takesParentsStatus(child.status, status)) continue;
        child.extras.push(['status', child.status]);
        child.status = status;
        places.push(child.where);
      }
    }
    batch.warnings.push(...oneWarningFor(places, (count) => followedParent(count, status)));
  }
}
