/** The other tasks that a brief names, and as much of their text as there is room for. */

import type { Dep, Task } from '../../../base/model.ts';
import { type Room, sentBytes } from '../../../base/text/room.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { lineOf } from '../../relations/subtasks/family.ts';

/** A task's row in a list, apart from its title. */
const ROW_BYTES = 100;

const DEP = 't.id, t.code, t.title, t.status';
const LISTS = {
  children: 'FROM tasks t WHERE t.parent_id = ? ORDER BY t.position, t.id',
  dependents: 'FROM task_deps d JOIN tasks t ON t.id = d.task_id WHERE d.depends_on_id = ? ORDER BY d.task_id',
};

/** The first items of a list. More are added each time that it is offered room. */
export class BriefList {
  readonly rows: Dep[] = [];
  readonly #db: Sql;
  readonly #id: number;
  readonly #from: string;
  #whole = false;

  constructor(db: Sql, id: number, name: keyof typeof LISTS) {
    this.#db = db;
    this.#id = id;
    this.#from = LISTS[name];
  }

  grow(room: Room): void {
    if (this.#whole) return;
    for (const row of this.#db.each<Dep>(`SELECT ${DEP} ${this.#from} LIMIT -1 OFFSET ?`, this.#id, this.rows.length)) {
      if (!room.take(ROW_BYTES + sentBytes(row.title))) return;
      this.rows.push(row);
    }
    this.#whole = true;
  }

  get leftOut(): number {
    if (this.#whole) return 0;
    return (this.#db.value<number>(`SELECT count(*) ${this.#from}`, this.#id) ?? 0) - this.rows.length;
  }
}

/** A prerequisite with its result, or an ancestor with its content. `text` is undefined until it has been given room. */
export interface Source {
  task: Dep;
  field: 'result' | 'content';
  bytes: number;
  text?: string;
}

/** Every ancestor, the top one first, and then every prerequisite. Each gets its row, even if there is no room. */
export function sourcesOf(db: Sql, { id, parent_id }: Task, room: Room): Source[] {
  const select = (field: Source['field'], from: string, key: number): Source[] =>
    db
      .all<Dep & { bytes: number }>(`SELECT ${DEP}, octet_length(t.${field}) AS bytes ${from}`, key)
      .map(({ bytes, ...task }) => ({ task, field, bytes }));
  const prerequisites = 'FROM task_deps d JOIN tasks t ON t.id = d.depends_on_id WHERE d.task_id = ?';
  const sources = [
    ...lineOf(db, parent_id)
      .reverse()
      .flatMap((ancestor) => select('content', 'FROM tasks t WHERE t.id = ?', ancestor)),
    ...select('result', `${prerequisites} ORDER BY d.depends_on_id`, id),
  ];
  room.left -= sources.length * ROW_BYTES;
  return sources;
}

/** Returns how many titles there was no room for. Those become empty. */
export function keepTitles(sources: readonly Source[], room: Room): number {
  const untitled = sources.filter(({ task }) => !room.take(sentBytes(task.title)));
  for (const { task } of untitled) task.title = '';
  return untitled.length;
}

/** A text is kept whole or not at all. The shortest go first, so that one long text cannot push out many. */
export function keepTexts(db: Sql, sources: readonly Source[], room: Room): void {
  for (const source of sources.toSorted((a, b) => a.bytes - b.bytes)) {
    if (source.bytes === 0) source.text = '';
    else if (source.bytes <= room.left) {
      const text = db.value<string>(`SELECT ${source.field} FROM tasks WHERE id = ?`, source.task.id) ?? '';
      if (!room.take(sentBytes(text))) return;
      source.text = text;
    }
  }
}
