/** Which tasks a bulk change is about: a list such as `3,5,8-12`, or a filter. */

import { T2aError } from '../../../base/errors.ts';
import { parseTaskRef } from '../../../base/input/values.ts';
import type { TaskRef } from '../../../base/model.ts';
import { nearest } from '../../../base/text/nearest.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { parseWhere } from '../../queries/filter/parse.ts';
import { KEYS, termsOf } from '../../queries/filter/terms.ts';
import { idsWhere } from '../../queries/listing.ts';
import type { Session } from '../../session.ts';
import { findRemoved, getTask, getTaskId } from '../../tasks/rows.ts';
import type { Tx } from '../../transaction.ts';
import * as say from './wording.ts';

export type IdList = string | readonly TaskRef[];

/** Exactly one of `ids` and `where`. */
export interface Selection {
  ids?: IdList | undefined;
  where?: string | undefined;
  /** The project that `where` looks in, if not the current one. */
  project?: string | undefined;
}

const COMMA = /[,，、]/;
const RANGE = /^(#?\d+)\s*[-–—~]\s*(#?\d+)$/;

const plain = (ref: TaskRef): string => String(ref).normalize('NFKC').trim();

/** Whether the ids are written as a list. If so the answer is a list too, however many tasks they name. */
export const isIdList = (text: string): boolean => COMMA.test(text) || RANGE.test(plain(text));

/**
 * Ids are shared by all projects, so a range includes only the project of its two ends. An end beyond the last id is
 * taken as a typing mistake.
 */
function idsInRange(db: Sql, text: string, from: string, to: string): number[] {
  if (Number(parseTaskRef(from)) > Number(parseTaskRef(to))) throw new T2aError('USAGE', say.backwards(text, from, to));
  const [first, last] = [findRemoved(db, from) ?? getTask(db, from), findRemoved(db, to) ?? getTask(db, to)];
  if (first.project_id !== last.project_id) throw new T2aError('USAGE', say.acrossProjects(text));
  const ids = db.column<number>(
    'SELECT id FROM tasks NOT INDEXED WHERE id BETWEEN ? AND ? AND project_id = ? ORDER BY id',
    ...[first.id, last.id, first.project_id],
  );
  if (ids.length === 0) throw new T2aError('NOT_FOUND', say.emptyRange(text));
  return ids;
}

/** In the order given, without repeats. */
export function idsOf(db: Sql, list: IdList): number[] {
  const items = [list].flat().flatMap((item) => String(item).split(COMMA).map(plain));
  const ids = new Set<number>();
  for (const item of new Set(items.filter(Boolean))) {
    const [, from, to] = RANGE.exec(item) ?? [];
    for (const id of from && to ? idsInRange(db, item, from, to) : [getTaskId(db, item)]) ids.add(id);
  }
  if (ids.size === 0) throw new T2aError('USAGE', say.WHICH_TASKS);
  return [...ids];
}

/**
 * A mistyped key such as `-stauts:done` would be read as a negated word that no task has, and so would select every
 * task.
 */
function refuseMistypedKeys(where: string): void {
  for (const { kind, negated, quotes, value } of termsOf(where)) {
    const [, key] = /^(\w+)[:：]/.exec(value) ?? [];
    const meant = key && kind === 'word' && negated && quotes === 'none' && nearest(key, KEYS);
    if (meant) throw new T2aError('USAGE', say.mistypedKey(value, meant));
  }
}

export function selectIds(tx: Tx, session: Session, { ids, where, project }: Selection): number[] {
  if (ids !== undefined && where === undefined) return idsOf(tx.db, ids);
  if (ids !== undefined || where === undefined) throw new T2aError('USAGE', say.WHICH_TASKS);
  refuseMistypedKeys(where);
  return idsWhere(tx, session, { project }, parseWhere(where));
}
