/** Saving a form. After any refusal the draft is kept, in a state that the next Enter can save. */

import {
  addDraft,
  datesUnderstood,
  type FieldName,
  joinHints,
  type Phrase,
  saveDraft,
  type T2aError,
  type Task,
} from '../../../core/index.ts';
import { currentTask, perform } from '../../actions/perform.ts';
import { DID } from '../../actions/wording.ts';
import type { ScreenContext } from '../../screen.ts';
import { selectOnBoard } from '../board/selection.ts';
import { beginSave } from '../saving-dialog.ts';
import {
  changedWaits,
  differences,
  draftOf,
  type FormState,
  inputOf,
  isEdited,
  ROWS,
  type RowName,
  type Values,
  valuesOf,
  valuesOfTask,
} from './state.ts';
import { FORM } from './wording.ts';

type FormContext = ScreenContext<FormState>;

export function saveForm(context: FormContext): void | Promise<void> {
  const { base } = context.state;
  return base ? saveEdit(context, base) : saveNew(context);
}

/** Focuses the field that was refused, and names it. The error's hint is added unless it suggests a shell command. */
function problemOf(error: T2aError): Partial<FormState> {
  const focus = error.details?.field as RowName | undefined;
  if (!focus) return { problem: error.wording.message };
  const { message, hint } = error.at(ROWS[focus].label).wording;
  return { focus, problem: hint && !('parts' in hint) ? joinHints(message, hint) : message };
}

/** The notice repeats each typed date with its weekday, so that the person notices if it was misunderstood. */
const withDates = (notice: Phrase, task: Task, given: Values): Phrase =>
  datesUnderstood(task, given).reduce(joinHints, notice);

function saveNew(context: FormContext): Promise<void> {
  const { app, state, set } = context;
  const { onDone } = beginSave(context);
  const [status, waits] = [inputOf(state, 'status').value, inputOf(state, 'waits').value];
  const input = { ...valuesOf(state), status, waits, project: state.project };
  return perform<Task>(app, {
    run: () => addDraft(app.session, input),
    notice: (task) => withDates(DID.added(task), task, input),
    onDone(task) {
      onDone();
      selectOnBoard(app, task);
    },
    onRefused: (error) => set(problemOf(error)),
  });
}

function saveEdit(context: FormContext, base: Task): void | Promise<void> {
  const { app, state, set } = context;
  const { onDone } = beginSave(context);
  if (!isEdited(state)) return onDone();
  const mine = differences(valuesOf(state), base);
  const links = { waits: changedWaits(state), waitedOn: state.waitedOn };
  return perform(app, {
    run: () => saveDraft(app.session, { id: base.id, ...mine, ...links, ifRevision: base.revision }),
    notice: (task) => withDates(DID.saved(task), task, mine),
    onDone,
    onRefused: (error) => set(error.details?.field ? problemOf(error) : afterRefusal(context, base, mine, error)),
  });
}

function afterRefusal({ app, state }: FormContext, base: Task, mine: Values, error: T2aError): Partial<FormState> {
  if (error.code === 'NOT_FOUND') return { base: undefined, problem: FORM.deleted(base.id) };
  const theirs = error.code === 'CONFLICT' ? currentTask(app, base.id) : undefined;
  if (!theirs) return { problem: error.wording.message };
  // The draft becomes the person's changes on top of the task as it is now.
  const changed = Object.keys(differences(valuesOfTask(theirs), base)) as FieldName[];
  const clashing = changed.filter((name) => name in mine);
  const problem = clashing.length ? FORM.clash(clashing) : FORM.merged(changed);
  const draft = draftOf(theirs, { ...mine, waits: inputOf(state, 'waits').value });
  return { draft, base: theirs, problem: changed.length ? problem : FORM.touched };
}
