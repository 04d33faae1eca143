/** Adding many tasks, with the edges between them, all or nothing. */

import { T2aError } from '../../base/errors.ts';
import { optional } from '../../base/input/values.ts';
import { LIMITS, type TaskRef } from '../../base/model.ts';
import { nearest } from '../../base/text/nearest.ts';
import type { Sql } from '../../store/database/sql.ts';
import { maskOf } from '../projects/masking.ts';
import { linksReachedFrom } from '../relations/dependencies/cycles.ts';
import { forEachDeadlock, type Loop, loopError } from '../relations/dependencies/loops.ts';
import { asChildOf, getParent, tooDeepError } from '../relations/subtasks/parents.ts';
import type { Session } from '../session.ts';
import { write } from '../transaction.ts';
import { insertTask, linkNewTask, projectForChild, taskClaimedByCaller, taskWithKey } from './add.ts';
import { aboutItem, type BatchItem, parseBatchItems } from './batch-items.ts';
import type { Dated } from './dates/wording.ts';
import { resolveFields, withDefaults } from './fields.ts';
import * as say from './wording.ts';

export interface BatchResult {
  /** The project's name. */
  project: string;
  inserted: number;
  ids: number[];
  skipped: { key: string; id: number; code: string }[];
  /** The id behind each `ref`. */
  refs: Record<string, number>;
  /** The dates as they were understood, if any item gave one. */
  dates?: Dated[];
}

/** An item, or the id of a task on the board. */
type ItemOrTaskId = BatchItem | number;

const nameOf = (item: BatchItem): string => item.ref ?? item.task.external_key ?? item.task.title;

/**
 * Items by the names that `depends_on` and `parent` may use. Two items with one key are one task, so the first stands
 * for both.
 */
export function itemsByName(items: readonly BatchItem[]): Map<string, BatchItem> {
  const named = new Map<string, BatchItem>();
  for (const item of items) {
    const key = item.task.external_key;
    if (key !== null && !named.has(key)) named.set(key, item);
  }
  const byKey = new Map(named);
  for (const item of items) {
    const { ref, number } = item;
    if (ref === undefined) continue;
    const meant = byKey.get(item.task.external_key ?? '') ?? item;
    if ((named.get(ref) ?? meant) !== meant)
      throw new T2aError('USAGE', say.repeatedRef(ref)).at(say.item(number, ref), { item: number });
    named.set(ref, meant);
  }
  return named;
}

/** Whether any item is named by a number. If so, an unknown "5" is a mistyped name, and does not mean task 5. */
export const areNumbered = (named: Map<string, BatchItem>): boolean =>
  [...named.keys()].some((name) => /^\d+$/.test(name));

const itemNamed = (named: Map<string, BatchItem>, ref: TaskRef): BatchItem | undefined =>
  typeof ref === 'string' ? named.get(ref.trim()) : undefined;

const refusalAt = (item: BatchItem, error: T2aError): T2aError =>
  error.at(say.item(item.number, nameOf(item)), { item: item.number });

function namedLoop<Node>({ cycle, nested }: Loop<Node>, name: (node: Node) => string | number): T2aError {
  return loopError({ cycle: cycle.map(name), nested: nested.map(([child, parent]) => [name(child), name(parent)]) });
}

function refuseLoopsAmong(items: readonly BatchItem[], named: Map<string, BatchItem>): void {
  const prerequisites = new Map<BatchItem, BatchItem[]>();
  const parents = new Map<BatchItem, BatchItem>();
  for (const item of items) {
    const parent = item.parent === undefined ? undefined : itemNamed(named, item.parent);
    if (parent) parents.set(item, parent);
    if (item.dependsOn.length > 0)
      prerequisites.set(
        item,
        item.dependsOn.flatMap((ref) => itemNamed(named, ref) ?? []),
      );
  }
  forEachDeadlock({ prerequisites, parents }, ({ from }, loop) => {
    throw refusalAt(from, namedLoop(loop(), nameOf));
  });
}

/**
 * A loop can include existing tasks only if one of them is the parent of a new task, since nothing else on the board
 * waits on a new task.
 */
function refuseLoopsThroughBoard(db: Sql, added: ReadonlyMap<number, BatchItem>): void {
  forEachDeadlock(linksReachedFrom(db, [...added.keys()]), (_link, members) => {
    const loop = members();
    const error = namedLoop(loop, (id) => optional(added.get(id), nameOf) ?? id);
    const [item] = loop.cycle.flatMap((id) => added.get(id) ?? []);
    throw item ? refusalAt(item, error) : error;
  });
}

function existingId(db: Sql, ref: TaskRef, names: readonly string[], namesAreNumbers: boolean): number {
  if (typeof ref === 'number') return getParent(db, ref).id;
  const keyed = taskWithKey(db, ref.trim());
  if (keyed) return keyed.id;
  if (/^(#\d+|T-\w{6})$/i.test(ref.trim()) || (/^\d+$/.test(ref.trim()) && !namesAreNumbers))
    return getParent(db, ref).id;
  throw new T2aError('NOT_FOUND', say.unknownRef(ref, nearest(ref, names.slice(0, 1000))));
}

export function addBatch(
  session: Session,
  input: { items: readonly unknown[]; project?: string | undefined },
): BatchResult {
  const items = parseBatchItems(maskOf(session).data(input.items));
  const named = itemsByName(items);
  refuseLoopsAmong(items, named);
  const names = [...named.keys()];
  const namesAreNumbers = areNumbered(named);

  return write(session, (tx) => {
    const { db } = tx;
    const about = <Result>(item: BatchItem, work: () => Result): Result => aboutItem(item.number, nameOf(item), work);
    // Thousands of items may name one task, and a look-up by key reads all its text.
    const found = new Map<TaskRef, number>();
    const lookUp = (ref: TaskRef): ItemOrTaskId => {
      const item = itemNamed(named, ref);
      if (item) return item;
      const id = found.get(ref) ?? existingId(db, ref, names, namesAreNumbers);
      found.set(ref, id);
      return id;
    };
    // Ids are looked up before any insert, so that an id cannot refer to a task of this same batch by accident.
    const targets = items.map((item) => about(item, () => item.dependsOn.map(lookUp)));
    const parents = items.map((item) => about(item, () => optional(item.parent, lookUp)));
    const onBoard = parents.find((parent) => typeof parent === 'number');
    const project = projectForChild(
      tx,
      session,
      input.project,
      optional(onBoard, (id) => getParent(db, id)),
    );
    const found_in = taskClaimedByCaller(tx, session);

    const skipped: BatchResult['skipped'] = [];
    const placed = new Map<BatchItem, number>();
    const added = new Map<number, BatchItem>();
    /** Adds an item when its id is first needed, so a parent always comes before its children. */
    const idOf = (target: ItemOrTaskId, depth = 1): number => {
      if (typeof target === 'number') return target;
      const id = placed.get(target) ?? place(target, depth);
      placed.set(target, id);
      return id;
    };
    const place = (item: BatchItem, depth: number): number => {
      const { task, fields } = item;
      const existing = taskWithKey(db, task.external_key);
      if (existing) skipped.push({ key: existing.external_key ?? '', id: existing.id, code: existing.code });
      if (existing) return existing.id;
      if (depth > LIMITS.nesting) throw refusalAt(item, tooDeepError());
      const parent = optional(parents[item.number - 1], (target) => getParent(db, idOf(target, depth + 1)));
      const resolved = about(item, () => ({
        ...resolveFields(tx, withDefaults(fields)),
        ...(parent && asChildOf(db, parent, project.id, fields)),
      }));
      const id = insertTask(tx, project.id, { ...task, ...resolved, found_in });
      added.set(id, item);
      return id;
    };
    const ids = items.flatMap((item) => (added.get(idOf(item)) === item ? [idOf(item)] : []));
    for (const [id, item] of added) {
      for (const target of targets[item.number - 1] ?? []) linkNewTask(tx, project.id, id, idOf(target));
    }
    const joinsBoard = parents.some((parent) => parent !== undefined && !added.has(idOf(parent)));
    if (joinsBoard && targets.some((list) => list.length > 0)) refuseLoopsThroughBoard(db, added);
    const refs = Object.fromEntries(items.flatMap((item) => (item.ref === undefined ? [] : [[item.ref, idOf(item)]])));
    // Ids only grow, so the tasks from the first new one on are this batch's.
    const dated =
      'SELECT id, defer_until, due_at FROM tasks WHERE id >= ? AND coalesce(defer_until, due_at) IS NOT NULL';
    const dates = tx.db.all<Dated>(dated, ids[0] ?? null);
    return { project: project.name, inserted: ids.length, ids, skipped, refs, ...(dates.length > 0 && { dates }) };
  });
}
