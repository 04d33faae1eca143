/** The order that a plan implies: each task waits on the one before it, and neighbours marked [P] run side by side. */
import type { SourceTask } from '../../batch.ts';
import { blankTask, type Entry } from './outline.ts';

/** Two groups are linked task by task up to this many edges. Past it, the later group waits on one epic. */
const MOST_EDGES_BETWEEN_GROUPS = 64;

const isParallel = ({ part }: Entry): boolean => /\[P\](?!\()/.test(part.title);
const isOpen = ({ status }: SourceTask): boolean => status !== 'done' && status !== 'archive';

/** A subheading ends a group, since spec-kit puts "Tests" before "Implementation" that way. */
function groupsOf(siblings: Entry[]): Entry[][] {
  const groups: Entry[][] = [];
  for (const entry of siblings) {
    const last = groups.at(-1)?.at(-1);
    const joins = last && isParallel(last) && isParallel(entry) && last.part.within === entry.part.within;
    if (joins) groups.at(-1)?.push(entry);
    else groups.push([entry]);
  }
  return groups;
}

function epicAround(tasks: SourceTask[]): SourceTask {
  const { where, title, parent, inPlan } = tasks[0] as SourceTask;
  const name = `[P] ${title} …`;
  const epic: SourceTask = { ...blankTask(where, name), epic: true, parent };
  epic.inPlan = { number: `group-${inPlan?.number}`, name };
  epic.status = tasks.some(isOpen) ? 'todo' : 'done';
  for (const task of tasks) task.parent = epic;
  return epic;
}

export interface Ordering {
  /** Whether the task waits on the tasks before it. */
  follows(entry: Entry): boolean;
  /** Whether the tasks after it wait on this task. */
  leads(entry: Entry): boolean;
  /** Collects the epics that were made here, each under its first child. */
  added: Map<SourceTask, SourceTask>;
}

export function putInOrder(siblings: Entry[], { follows, leads, added }: Ordering): void {
  let before: SourceTask[] = [];
  /**
   * The latest group that has work left. A task that was ticked out of order must not let later tasks start before that
   * group is done.
   */
  let unfinished = before;
  /** Open tasks that nothing waits on yet, because the task after them states its own dependencies. */
  const uncovered = new Set<SourceTask>();
  for (const group of groupsOf(siblings)) {
    const followers = group.filter(follows).map(({ task }) => task);
    if (followers.length && uncovered.size) {
      before = [...new Set([...uncovered, ...before])];
      unfinished = before;
      uncovered.clear();
    }
    const narrowed = (tasks: SourceTask[]): SourceTask[] => {
      const isWide = Math.min(tasks.length, followers.length) > 1;
      if (isWide && tasks.length * followers.length > MOST_EDGES_BETWEEN_GROUPS) {
        const epic = epicAround(tasks);
        added.set(tasks[0] as SourceTask, epic);
        tasks.splice(0, tasks.length, epic);
      }
      return tasks;
    };
    for (const task of followers) {
      const passed = unfinished !== before && isOpen(task) ? narrowed(unfinished) : [];
      task.dependsOn = [...new Set([...task.dependsOn, ...narrowed(before), ...passed])];
    }
    const leaders = group.filter(leads).map(({ task }) => task);
    if (leaders.length && !group.some((entry) => leads(entry) && follows(entry))) {
      for (const task of [...unfinished, ...before].filter(isOpen)) uncovered.add(task);
      for (const on of leaders.filter(isOpen).flatMap(({ dependsOn }) => dependsOn)) uncovered.delete(on as SourceTask);
    }
    if (leaders.length) before = leaders;
    if (leaders.some(isOpen)) unfinished = leaders;
  }
}
