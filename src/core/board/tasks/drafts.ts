/**
 * Saves a form: a task's fields and its prerequisites in one transaction. A refusal names the field in `details.field`.
 */

import { isT2aError, T2aError } from '../../base/errors.ts';
import type { Task } from '../../base/model.ts';
import { linkAll, linkedTasks, unlinkAll } from '../relations/dependencies/edges.ts';
import { checkEpicStatus } from '../relations/subtasks/epic-rules.ts';
import { whyNotUnder } from '../relations/subtasks/parents.ts';
import type { Session } from '../session.ts';
import { type Tx, write } from '../transaction.ts';
import { idsOf } from '../workflow/bulk/selection.ts';
import { type AddInput, addTask } from './add.ts';
import { DESCRIBING_FIELDS, type FieldInput, type FieldName, parseFields, resolveFields } from './fields.ts';
import { getTask } from './rows.ts';
import { updateTask } from './update.ts';

export type DraftField = FieldName | 'waits';

interface Waits {
  /** All its prerequisites, as typed: "3, #5 8-12". Without it they stay as they are. */
  waits?: string | undefined;
}

function inField<Result>(field: DraftField, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw isT2aError(error) ? new T2aError(error.code, error.wording, { ...error.details, field }) : error;
  }
}

function validateFields(tx: Tx, input: FieldInput, task?: Task): void {
  for (const name of DESCRIBING_FIELDS) {
    inField(name, () => {
      const one = { [name]: input[name] };
      const value = { ...parseFields(one), ...resolveFields(tx, one, task) };
      if (!task) return;
      checkEpicStatus({ ...task, ...value });
      const refusal = value.parent_id && whyNotUnder(tx.db, value.parent_id, task);
      if (refusal) throw refusal;
    });
  }
}

function prerequisitesIn({ db }: Tx, typed: string): number[] {
  const items = typed.replace(/\s*([-–—~])\s*/g, '$1').split(/[\s,，、]+/);
  return items.some(Boolean) ? inField('waits', () => idsOf(db, items)) : [];
}

const joining = (session: Session, tx: Tx): Session => ({ ...session, joined: { tx, wrote: false } });

export function addDraft(session: Session, { waits = '', ...input }: AddInput & Waits): Task {
  return write(session, (tx) => {
    validateFields(tx, input);
    const prerequisites = prerequisitesIn(tx, waits);
    const { id } = addTask(joining(session, tx), input);
    inField('waits', () => linkAll(tx, { id }, prerequisites));
    return getTask(tx.db, id);
  });
}

interface Edit extends FieldInput, Waits {
  id: number;
  ifRevision: number;
  /**
   * The prerequisites that the draft began with. Links that others have added or removed since then are left as they
   * are.
   */
  waitedOn: readonly number[];
}

export function saveDraft(session: Session, { waits, waitedOn, ...input }: Edit): Task {
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    const { id } = task;
    const present = new Set(linkedTasks(tx.db, id, 'prerequisites').map((other) => other.id));
    const wanted = new Set(waits === undefined ? waitedOn : prerequisitesIn(tx, waits));
    // Old links are removed first and new ones are added last, so that a prerequisite can become the parent, or the
    // parent a prerequisite.
    const dropped = waitedOn.filter((on) => present.has(on) && !wanted.has(on));
    unlinkAll(tx, { id }, dropped);
    validateFields(tx, input, task);
    if (DESCRIBING_FIELDS.some((name) => input[name] !== undefined)) updateTask(joining(session, tx), input);
    const known = new Set([...present, ...waitedOn]);
    const added = [...wanted].filter((on) => !known.has(on));
    inField('waits', () => linkAll(tx, { id }, added));
    return getTask(tx.db, id);
  });
}
