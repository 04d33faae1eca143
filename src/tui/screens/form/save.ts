/** Saving a form. Whatever goes wrong, the draft stays, and the next Enter has somewhere to go. */
import { addTask, type T2aError, type Task, updateTask } from '../../../core/index.ts';
import { currentTask, perform } from '../../actions/perform.ts';
import { DID } from '../../i18n/actions.ts';
import { FORM } from '../../i18n/form.ts';
import type { ScreenContext } from '../../screen.ts';
import { selectOnBoard } from '../board/select-task.ts';
import { differences, draftOf, type FormState, type Values, valuesOf } from './state.ts';

type FormContext = ScreenContext<FormState>;

export function saveForm(context: FormContext): void | Promise<void> {
  const { base } = context.state;
  context.set({ problem: undefined });
  return base ? saveEdit(context, base) : saveNew(context);
}

function saveNew({ app, state, set }: FormContext): void | Promise<void> {
  const screen = app.top;
  return perform<Task>(app, {
    run: () => addTask(app.session, { ...valuesOf(state), status: state.status, project: state.project }),
    notice: DID.added,
    onDone(task) {
      app.pop(screen);
      selectOnBoard(app, task);
    },
    onRefused: (error) => set({ problem: error.wording.message }),
  });
}

function saveEdit(context: FormContext, base: Task): void | Promise<void> {
  const { app, state, set } = context;
  const screen = app.top;
  const mine = differences(valuesOf(state), base);
  if (!Object.keys(mine).length) return app.pop();
  return perform(app, {
    run: () => updateTask(app.session, { id: base.id, ...mine, ifRevision: base.revision }),
    notice: DID.saved,
    onDone: () => app.pop(screen),
    onRefused: (error) => set(afterRefusal(context, base, mine, error)),
  });
}

function afterRefusal({ app }: FormContext, base: Task, mine: Partial<Values>, error: T2aError): Partial<FormState> {
  if (error.code === 'NOT_FOUND') return { base: undefined, problem: FORM.deleted(base.id) };
  const theirs = error.code === 'CONFLICT' ? currentTask(app, base.id) : undefined;
  if (!theirs) return { problem: error.wording.message };
  // The draft becomes the person's changes on top of the task as it is now.
  const changed = Object.keys(differences(theirs, base)) as (keyof Values)[];
  const clashing = changed.filter((name) => name in mine);
  const problem = clashing.length ? FORM.clash(clashing) : FORM.merged(changed);
  return { ...draftOf({ ...theirs, ...mine }), base: theirs, problem: changed.length ? problem : FORM.touched };
}
