/** Adding many tasks, with the edges between them, all or nothing. */

import type { Sql } from '../db/sql.ts';
import { write } from '../db/transaction.ts';
import { forEachCycle } from '../dependencies/cycles.ts';
import { cycle as cycleWording } from '../dependencies/wording.ts';
import { T2aError } from '../errors.ts';
import type { TaskRef } from '../model.ts';
import { projectForAdding } from '../projects/manage.ts';
import type { Session } from '../session.ts';
import { nearest } from '../text/nearest.ts';
import { insertTask, linkNewTask, taskWithKey } from './add.ts';
import { aboutItem, type BatchItem, parseBatchItems } from './batch-items.ts';
import { resolveFields, withDefaults } from './fields.ts';
import { getTask } from './rows.ts';
import * as say from './wording.ts';

export interface BatchResult {
  /** The project's name. */
  project: string;
  inserted: number;
  ids: number[];
  skipped: { key: string; id: number; code: string }[];
  /** The id behind each `ref`. */
  refs: Record<string, number>;
}

const nameOf = (item: BatchItem): string => item.ref ?? item.task.external_key ?? item.task.title;

/** Items by the names that `depends_on` may use. Two items with one key are one task, so the first stands for both. */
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

/** Existing tasks never wait on new ones, so a cycle can only lie among the items. */
function refuseCycles(items: readonly BatchItem[], named: Map<string, BatchItem>): void {
  const edges = new Map(items.map((item) => [item, item.dependsOn.flatMap((ref) => itemNamed(named, ref) ?? [])]));
  forEachCycle(edges, (item, _to, members) => {
    const cycle = members().map(nameOf);
    throw new T2aError('INVALID_DEP', cycleWording(cycle), { cycle }).at(say.item(item.number, nameOf(item)), {
      item: item.number,
    });
  });
}

function existingId(db: Sql, ref: TaskRef, names: readonly string[], namesAreNumbers: boolean): number {
  if (typeof ref === 'number') return getTask(db, ref).id;
  const keyed = taskWithKey(db, ref.trim());
  if (keyed) return keyed.id;
  if (/^(#\d+|T-\w{6})$/i.test(ref.trim()) || (/^\d+$/.test(ref.trim()) && !namesAreNumbers))
    return getTask(db, ref).id;
  throw new T2aError('NOT_FOUND', say.unknownRef(ref, nearest(ref, names.slice(0, 1000))));
}

export function addBatch(
  session: Session,
  input: { items: readonly unknown[]; project?: string | undefined },
): BatchResult {
  const items = parseBatchItems(input.items);
  const named = itemsByName(items);
  refuseCycles(items, named);
  const names = [...named.keys()];
  const namesAreNumbers = areNumbered(named);

  return write(session, (tx) => {
    const project = projectForAdding(tx, session, input.project);
    // Thousands of items may wait on one task, and each look-up reads all its text.
    const found = new Map<TaskRef, number>();
    const lookUp = (ref: TaskRef): number => {
      const id = found.get(ref) ?? existingId(tx.db, ref, names, namesAreNumbers);
      found.set(ref, id);
      return id;
    };
    // Looked up before any insert, so that an id cannot land on a task of this same batch.
    const targets = items.map((item) =>
      aboutItem(item.number, nameOf(item), () => item.dependsOn.map((ref) => itemNamed(named, ref) ?? lookUp(ref))),
    );
    const skipped: BatchResult['skipped'] = [];
    const placed = items.map((item) => {
      const { task, fields } = item;
      const existing = taskWithKey(tx.db, task.external_key);
      if (existing) skipped.push({ key: existing.external_key ?? '', id: existing.id, code: existing.code });
      if (existing) return { id: existing.id, isNew: false };
      const resolved = aboutItem(item.number, nameOf(item), () => resolveFields(tx, withDefaults(fields)));
      return { id: insertTask(tx, project.id, { ...task, ...resolved }), isNew: true };
    });
    const idOf = (target: BatchItem | number): number =>
      typeof target === 'number' ? target : (placed[target.number - 1]?.id ?? 0);
    placed.forEach(({ id, isNew }, index) => {
      for (const target of (isNew && targets[index]) || []) linkNewTask(tx, project.id, id, idOf(target));
    });
    const ids = placed.filter(({ isNew }) => isNew).map(({ id }) => id);
    const refs = Object.fromEntries(items.flatMap((item) => (item.ref === undefined ? [] : [[item.ref, idOf(item)]])));
    return { project: project.name, inserted: ids.length, ids, skipped, refs };
  });
}
