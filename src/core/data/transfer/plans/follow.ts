/** Makes the board follow an edited plan or checklist, for the tasks that nobody has started or edited there. */
import { about } from '../../../base/errors.ts';
import type { Status, Task } from '../../../base/model.ts';
import { recordEvent } from '../../../board/history/event-rows.ts';
import { isOpen, parentOf, selfAndAncestors } from '../../../board/relations/subtasks/family.ts';
import { resolveFields } from '../../../board/tasks/fields.ts';
import { lastPosition, POSITION_STEP } from '../../../board/tasks/positions.ts';
import { getTask } from '../../../board/tasks/rows.ts';
import { saveTask } from '../../../board/tasks/save.ts';
import type { Tx } from '../../../board/transaction.ts';
import { transition } from '../../../board/workflow/transition.ts';
import type { Change, Edition, SourceTask, Warning } from '../batch.ts';
import { asNewTask } from '../fitting.ts';
import type { Arrival } from '../keys.ts';
import { isCancelled, prerequisitesOf } from '../relations/edges.ts';
import type { Parents } from '../relations/parents.ts';
import type { Resolver } from '../relations/references.ts';
import { type EarlierTask, IMPORTED_FIELDS, type ImportedFields } from './earlier.ts';
import * as say from './wording.ts';

/** This mark on an event keeps it from counting as an edit on the board. */
const IMPORTED = { imported: true };

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/**
 * The indexes of a longest increasing subsequence. Given the tasks' positions, these are the tasks that need not move.
 */
function longestRising(values: readonly (number | undefined)[]): Set<number> {
  const ends: { index: number; value: number }[] = [];
  const previous = new Map<number, number | undefined>();
  for (const [index, value] of values.entries()) {
    if (value === undefined) continue;
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle]?.value ?? 0) < value) low = middle + 1;
      else high = middle;
    }
    previous.set(index, ends[low - 1]?.index);
    ends[low] = { index, value };
  }
  const run = new Set<number>();
  for (let index = ends.at(-1)?.index; index !== undefined; index = previous.get(index)) run.add(index);
  return run;
}

/** Call `dropOldLinks` once the new tasks are in, then make the file's links, and then call `finish`. */
export class EditFollower {
  readonly #tx: Tx;
  readonly #edition: Edition;
  readonly #arrivals: readonly Arrival[];
  readonly #warnings: Warning[];
  readonly #changed = new Map<number, Set<string>>();
  readonly #oldPrerequisites = new Map<number, number[]>();
  /** The tasks that this import must not change, although the file now gives them different dependencies. */
  readonly #relinked = new Set<Arrival>();

  constructor(tx: Tx, edition: Edition, arrivals: readonly Arrival[], warnings: Warning[]) {
    this.#tx = tx;
    this.#edition = edition;
    this.#arrivals = arrivals;
    this.#warnings = warnings;
    for (const arrival of arrivals.filter(({ isNew }) => !isNew)) {
      const known = edition.pairs.get(arrival.source);
      arrival.follows = known !== undefined && !known.isTouched && !edition.borrowed.has(known);
    }
  }

  /** Old links are removed before new ones are made, so that two tasks can swap places without forming a cycle. */
  dropOldLinks(parents: Parents, resolve: Resolver): void {
    const tx = this.#tx;
    const byId = new Map(this.#arrivals.map((arrival) => [arrival.id, arrival]));
    const missing = new Set(this.#edition.isWhole ? this.#edition.missing.map(({ id }) => id) : []);
    const isFilesOwn = (id: number): boolean => byId.has(id) || missing.has(id);
    for (const arrival of this.#arrivals.filter(({ isNew }) => !isNew)) {
      const { id, projectId, source } = arrival;
      const awaited = source.dependsOn.flatMap((ref) => resolve(arrival, ref) ?? []);
      const wanted = new Set(awaited.filter((to) => !isCancelled(to)).map((to) => to.id));
      const old = prerequisitesOf(tx.db, id);
      const stale = old.filter((on) => {
        const other = byId.get(on);
        // Format 1 made a parent depend on each child. That must stay where the child cannot be given its parent.
        const standsForChild = other?.follows === false && parents.get(other) === arrival;
        return isFilesOwn(on) && !wanted.has(on) && !standsForChild;
      });
      if (!arrival.follows) {
        if (stale.length || awaited.some(({ isNew }) => isNew)) this.#relinked.add(arrival);
        continue;
      }
      this.#oldPrerequisites.set(id, old);
      for (const on of stale) {
        tx.db.run('DELETE FROM task_deps WHERE task_id = ? AND depends_on_id = ?', id, on);
        recordEvent(tx, 'task.dep.rm', { task_id: id, project_id: projectId }, { depends_on_id: on });
      }
      const parent = parentOf(tx.db, id);
      if (parent && parent !== parents.get(arrival)?.id && isFilesOwn(parent)) this.#save(id, { parent_id: null });
    }
  }

  finish(): Change[] {
    const { db } = this.#tx;
    const moves = new Map<number, Status>();
    for (const arrival of this.#arrivals) {
      const known = this.#edition.pairs.get(arrival.source);
      if (!known) continue;
      const wanted = about(arrival.source.where, () => this.#asWritten(arrival.source, known));
      if (!arrival.follows) this.#warnIfDifferent(arrival, known, wanted);
      else if (this.#rewrite(known, wanted)) moves.set(known.id, wanted.status);
    }
    const dropped = this.#dropped();
    // An epic is archived before its children. Otherwise archiving its last open child would mark it done.
    for (const id of dropped) this.#move(id, 'archive', true);
    for (const [id, status] of moves) this.#move(id, status, false);
    for (const [id, status] of [...moves, ...dropped.map((one) => [one, 'archive'] as const)])
      if (status === 'archive') this.#warnOfDependents(id);
    this.#reorder();
    return [...this.#changed]
      .sort(([a], [b]) => a - b)
      .map(([id, fields]) => ({
        ...(db.get('SELECT id, title, status FROM tasks WHERE id = ?', id) as Omit<Change, 'fields'>),
        fields: [...fields],
      }));
  }

  #note(id: number, ...fields: string[]): void {
    this.#changed.set(id, new Set([...(this.#changed.get(id) ?? []), ...fields]));
  }

  #warn(message: Warning['message'], where = this.#arrivals[0]?.source.where ?? ''): void {
    this.#warnings.push({ where, message });
  }

  #save(id: number, fields: Partial<Task>): void {
    const task = getTask(this.#tx.db, id);
    saveTask(this.#tx, task, { ...task, ...fields }, 'task.update', IMPORTED);
  }

  #asWritten(source: SourceTask, { written }: EarlierTask): ImportedFields {
    const { now } = this.#tx;
    const wanted = {
      ...asNewTask(source, '', now, () => {}),
      ...resolveFields(this.#tx, source.typed ?? {}),
    } as ImportedFields;
    // A date such as "friday" means what it meant when it was first imported.
    const isAsBefore = (typed: unknown): boolean => typeof typed === 'string' && written.content.includes(typed);
    if (isAsBefore(source.typed?.due)) wanted.due_at = written.due_at ?? wanted.due_at;
    if (isAsBefore(source.typed?.defer)) wanted.defer_until = written.defer_until ?? wanted.defer_until;
    return wanted;
  }

  /** Saves the new wording, and returns whether the task's status must change too. */
  #rewrite({ id, written, status, parent_id }: EarlierTask, wanted: ImportedFields): boolean {
    const { db } = this.#tx;
    const fields = IMPORTED_FIELDS.filter((field) => !same(written[field], wanted[field]));
    // An epic cannot have every status, so a task that is becoming one takes its new status first.
    if (wanted.epic && !written.epic) this.#move(id, wanted.status, false);
    if (fields.length) {
      this.#save(id, Object.fromEntries(fields.map((field) => [field, wanted[field]])));
      this.#note(id, ...fields);
    }
    if (parentOf(db, id) !== parent_id) this.#note(id, 'parent_id');
    if (!same(prerequisitesOf(db, id), this.#oldPrerequisites.get(id))) this.#note(id, 'depends_on');
    const goesByChildren = wanted.epic && [status, wanted.status].every((one) => one === 'todo' || one === 'done');
    const hasChildren = (): boolean => db.value('SELECT children > 0 FROM tasks WHERE id = ?', id) === 1;
    return status !== wanted.status && !(goesByChildren && hasChildren());
  }

  /**
   * A tick in the file records work that was done elsewhere, so this move ignores prerequisites and needs no review.
   */
  #move(id: number, status: Status, staysFinished: boolean): void {
    const stored = getTask(this.#tx.db, id);
    if (stored.status === status) return;
    const done_at = status === 'done' ? (stored.done_at ?? this.#tx.now) : staysFinished ? stored.done_at : null;
    transition(this.#tx, 'move', stored, {}, (task) => ({
      after: { ...task, status, done_at, finished_by: done_at === null ? null : task.finished_by },
      event: 'task.update',
      data: IMPORTED,
    }));
    this.#note(id, 'status');
  }

  #warnIfDifferent(arrival: Arrival, known: EarlierTask, wanted: ImportedFields): void {
    const edited = [...IMPORTED_FIELDS, 'status' as const].filter(
      (field) => !same(known.written[field], wanted[field]),
    );
    if (!edited.length && !this.#relinked.has(arrival)) return;
    const task = getTask(this.#tx.db, known.id);
    const isSettled = task.done_at !== null && wanted.status === 'done' && !edited.includes('title');
    if (isSettled || (!this.#relinked.has(arrival) && edited.every((field) => same(task[field], wanted[field]))))
      return;
    const { where } = arrival.source;
    this.#warn((this.#edition.borrowed.has(known) ? say.notThisFiles : say.leftAlone)(task.id, task.title), where);
    if (edited.includes('title')) this.#warn(say.takenFor(wanted.title, task.id), where);
  }

  /** Returns the tasks to archive, parents first. A task that has left the file but must be kept gets a warning. */
  #dropped(): number[] {
    const { db } = this.#tx;
    const { missing, isWhole } = this.#edition;
    if (!isWhole) {
      if (missing.length) this.#warn(say.missingFromStream(missing.map(({ id }) => id)));
      return [];
    }
    const leaving = new Set(missing.filter(({ isTouched }) => !isTouched).map(({ id }) => id));
    const openChildren = `SELECT id FROM tasks c WHERE parent_id = ? AND ${isOpen('c')}`;
    const needed = [...leaving].filter((id) => db.column<number>(openChildren, id).some((one) => !leaving.has(one)));
    for (const id of needed.flatMap((one) => [one, ...selfAndAncestors(db, one)])) leaving.delete(id);
    for (const { id, written } of missing) if (!leaving.has(id)) this.#warn(say.goneButKept(id, written.title));
    const depths = new Map([...leaving].map((id) => [id, selfAndAncestors(db, id).length]));
    return [...leaving].sort((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0));
  }

  #warnOfDependents(id: number): void {
    const waiting = this.#tx.db.column<number>(
      `SELECT t.id FROM tasks p CROSS JOIN task_deps d ON d.depends_on_id = p.id CROSS JOIN tasks t ON t.id = d.task_id
       WHERE p.id = ? AND p.done_at IS NULL AND ${isOpen('t')}`,
      id,
    );
    if (waiting.length) this.#warn(say.stillAwaited(id, waiting));
  }

  /** Puts the tasks in the file's order, moving as few as it can. */
  #reorder(): void {
    const { db } = this.#tx;
    const { projectId } = this.#edition;
    const positionOf = ({ id, isNew }: Arrival): number | undefined =>
      isNew ? undefined : db.value('SELECT position FROM tasks WHERE id = ? AND project_id = ?', id, projectId);
    const positions = this.#arrivals.map(positionOf);
    const staying = longestRising(positions);
    let run: Arrival[] = [];
    let low: number | undefined;
    const spread = (from: number, to: number): void => {
      for (const [index, { id, isNew }] of run.entries()) {
        this.#save(id, { position: from + Math.floor(((to - from) * (index + 1)) / (run.length + 1)) });
        if (!isNew) this.#note(id, 'position');
      }
      run = [];
    };
    for (const [index, arrival] of this.#arrivals.entries()) {
      const high = positions[index];
      // Where the gap before a task is too small for those that go there, that task moves as well.
      if (high !== undefined && staying.has(index) && (low === undefined || high - low > run.length)) {
        spread(low ?? high - Math.max(POSITION_STEP, run.length + 1), high);
        low = high;
      } else if (arrival.isNew || arrival.follows) run.push(arrival);
    }
    // New tasks are at the end already.
    if (run.every(({ isNew }) => isNew)) return;
    const last = lastPosition(db, projectId);
    spread(last, last + (run.length + 1) * POSITION_STEP);
  }
}
