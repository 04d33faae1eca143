/** Saving a form. After any refusal the draft is kept, in a state that the next Enter can save. */

import { addTask, type FieldName, type T2aError, type Task, updateTask } from '../../../core/index.ts';
import { currentTask, perform } from '../../actions/perform.ts';
import { DID } from '../../actions/wording.ts';
import type { ScreenContext } from '../../screen.ts';
import { selectOnBoard } from '../board/selection.ts';
import { beginSave } from '../saving-dialog.ts';
import { differences, draftOf, type FormState, inputOf, type Values, valuesOf, valuesOfTask } from './state.ts';
import { FORM } from './wording.ts';

type FormContext = ScreenContext<FormState>;

export function saveForm(context: FormContext): void | Promise<void> {
  const { base } = context.state;
  return base ? saveEdit(context, base) : saveNew(context);
}

function saveNew(context: FormContext): Promise<void> {
  const { app, state } = context;
  const { onDone, onRefused } = beginSave(context);
  const input = { ...valuesOf(state), status: inputOf(state, 'status').value, project: state.project };
  return perform<Task>(app, {
    run: () => addTask(app.session, input),
    notice: DID.added,
    onDone(task) {
      onDone();
      selectOnBoard(app, task);
    },
    onRefused,
  });
}

function saveEdit(context: FormContext, base: Task): void | Promise<void> {
  const { app, state, set } = context;
  const { onDone } = beginSave(context);
  const mine = differences(valuesOf(state), base);
  if (!Object.keys(mine).length) return onDone();
  return perform(app, {
    run: () => updateTask(app.session, { id: base.id, ...mine, ifRevision: base.revision }),
    notice: DID.saved,
    onDone,
    onRefused: (error) => set(afterRefusal(context, base, mine, error)),
  });
}

function afterRefusal({ app }: FormContext, base: Task, mine: Values, error: T2aError): Partial<FormState> {
  if (error.code === 'NOT_FOUND') return { base: undefined, problem: FORM.deleted(base.id) };
  const theirs = error.code === 'CONFLICT' ? currentTask(app, base.id) : undefined;
  if (!theirs) return { problem: error.wording.message };
  // The draft becomes the person's changes on top of the task as it is now.
  const changed = Object.keys(differences(valuesOfTask(theirs), base)) as FieldName[];
  const clashing = changed.filter((name) => name in mine);
  const problem = clashing.length ? FORM.clash(clashing) : FORM.merged(changed);
  return { draft: draftOf(theirs, mine), base: theirs, problem: changed.length ? problem : FORM.touched };
}
