/**
 * Makes the `external_key` of each imported task. Keys keep a repeated import from adding duplicates, and tasks of
 * different stores from being mistaken for each other.
 */
import { createHash } from 'node:crypto';
import type { Task } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { IdScope, SourceTask, Warning } from './batch.ts';
import { titleOf } from './fitting.ts';
import * as say from './wording.ts';

/** A task from the source that is being imported. */
export interface Arrival {
  source: SourceTask;
  projectId: number;
  key: string;
  /** Its id on the board: known from the start if it was imported before. */
  id: number;
  isNew: boolean;
  /** For a task of a plan that was imported before: whether the file still decides its fields and links. */
  follows?: boolean;
}

type Earlier = Pick<Task, 'id' | 'title' | 'created_at'>;

const LONGEST_ID = 300;

export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 12);

export const nameInStore = (part: string | undefined, id: string): string => (part ? `${part}/${id}` : id);

/** A name for each task that no other in the file has. A task with no id is named by its text. */
function distinctNames(tasks: readonly SourceTask[], renamed: Map<number, Warning>): string[] {
  const plain = tasks.map((task) => {
    const { id, part } = task;
    const { title, content } = task.unmasked ?? task;
    const name = nameInStore(part, id ?? digest(`${title.trim()}\n${content.trim()}`));
    return name.length > LONGEST_ID || /[\r\n]/.test(name) ? digest(name) : name.toWellFormed();
  });
  const taken = new Set(plain);
  const copies = new Map<string, number>();
  return plain.map((name, index) => {
    let copy = copies.get(name) ?? 0;
    do copy += 1;
    while (copy > 1 && taken.has(`${name}~${copy}`));
    copies.set(name, copy);
    if (copy === 1) return name;
    const { id, where } = tasks[index] as SourceTask;
    if (id !== undefined) renamed.set(index, { where, message: say.repeatedId(id, `${id}~${copy}`) });
    return `${name}~${copy}`;
  });
}

/** SQL for a task's title as it was imported, since it may have been edited on the board since. */
export const IMPORTED_TITLE = `coalesce(
  (SELECT data ->> '$.after.title' FROM events WHERE task_id = tasks.id AND kind = 'task.add' LIMIT 1), title)`;

function importedAs(db: Sql, key: string): Earlier | undefined {
  return db.get<Earlier>(`SELECT id, created_at, ${IMPORTED_TITLE} AS title FROM tasks WHERE external_key = ?`, key);
}

function isSameTask(source: SourceTask, earlier: Earlier, idScope: IdScope): boolean {
  if (idScope === 'key' || source.key || source.id === undefined) return true;
  if ([source, source.unmasked].some((one) => one && titleOf(one) === earlier.title)) return true;
  return idScope === 'global' && Math.round(source.createdAt ?? earlier.created_at) === earlier.created_at;
}

interface Store {
  format: string;
  idScope: IdScope;
  projectIdOf: (task: SourceTask) => number;
}

/** `beads:bd-7`; `csv:7@3` where the id is local, in project 3; and `csv:7@3.2` for a second store in that project. */
function keyOf({ format, idScope }: Store, task: SourceTask, name: string, projectId: number, store: number): string {
  if (idScope === 'key' && task.id !== undefined) return name;
  const place = `${idScope === 'global' && task.id !== undefined ? '' : projectId}${store > 1 ? `.${store}` : ''}`;
  return `${format}:${name}${place && `@${place}`}`;
}

/**
 * Finds which tasks are on the board already. Two stores may use the same ids, and nothing in their files tells them
 * apart: where most tasks with a known id have another title, the file is taken for another store.
 */
export function arrivalsOf(db: Sql, tasks: readonly SourceTask[], store: Store, warnings: Warning[]): Arrival[] {
  const renamed = new Map<number, Warning>();
  const names = distinctNames(tasks, renamed);
  for (let number = 1; ; number++) {
    const retitled: Warning[] = [];
    let [same, different] = [0, 0];
    const arrivals = tasks.map((source, index): Arrival => {
      const projectId = store.projectIdOf(source);
      const key = source.key ?? keyOf(store, source, names[index] ?? '', projectId, number);
      const earlier = importedAs(db, key);
      if (earlier && isSameTask(source, earlier, store.idScope)) same += 1;
      else if (earlier) different += 1;
      if (earlier && !source.key && earlier.title !== titleOf(source))
        retitled.push({ where: source.where, message: say.retitled(earlier.id, earlier.title, titleOf(source)) });
      return { source, projectId, key, id: earlier?.id ?? 0, isNew: !earlier };
    });
    if (different > 0 && different >= same) continue;
    if (number > 1 && same === 0) warnings.push({ where: tasks[0]?.where ?? '', message: say.OTHER_STORE });
    for (const [index, warning] of renamed) if (arrivals[index]?.isNew) warnings.push(warning);
    for (const warning of retitled) warnings.push(warning);
    return arrivals;
  }
}
