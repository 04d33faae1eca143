/** The form for a new task, and for editing one. */

import { listDependencies } from '../../../core/index.ts';
import { editField } from '../../fields/edit.ts';
import { newField } from '../../fields/field.ts';
import { scrolledToCaret } from '../../fields/scroll.ts';
import { type AnyContext, screenKeys, type TaskContext } from '../../keys/binding.ts';
import { cycled } from '../../keys/list.ts';
import { isClick } from '../../mouse/gestures.ts';
import type { ScreenContext, ScreenKind } from '../../screen.ts';
import { abortPendingSave, cancelKey, newLineKey } from '../saving-dialog.ts';
import { DIALOG } from '../wording.ts';
import { formLayout } from './layout.ts';
import { saveForm } from './save.ts';
import {
  draftOf,
  type FormState,
  formatWaits,
  inputOf,
  isEdited,
  isTyped,
  ROWS,
  rowsOf,
  type Values,
  withInput,
} from './state.ts';
import { TaskForm } from './task-form.tsx';

type FormContext = ScreenContext<FormState>;

/** A new task goes beside the selected one: in its project, and among the ideas if it is one. */
export function openNewTask({ app, task: beside }: AnyContext, given: Values = {}): void {
  const project = app.state.scope.allProjects ? beside?.project_name : app.state.overview?.projectName;
  const status = beside?.status === 'idea' ? 'idea' : 'todo';
  app.push(FORM_SCREEN, {
    draft: draftOf(undefined, { status, ...given }),
    given,
    waitedOn: [],
    project,
    focus: 'title',
    scroll: 0,
  });
}

export function openEditTask({ app, task }: TaskContext): void {
  const waitedOn = listDependencies(app.session, { id: task.id }).items.map(({ id }) => id);
  const draft = draftOf(task, { waits: formatWaits(waitedOn) });
  app.push(FORM_SCREEN, { draft, waitedOn, base: task, project: task.project_name, focus: 'title', scroll: 0 });
}

function changeOption({ app, state, set }: FormContext, direction: 1 | -1): void {
  abortPendingSave(app);
  const { choices } = ROWS[state.focus];
  if (!choices) return;
  const next = cycled(Object.keys(choices), inputOf(state, state.focus).value, direction);
  set(withInput(state, state.focus, newField(next)));
}

function moveFocus({ state, set }: FormContext, direction: 1 | -1): void {
  set({ focus: cycled(rowsOf(state), state.focus, direction) });
}

const FORM_SCREEN: ScreenKind<FormState> = {
  overlay: true,
  modal: true,
  load(state, _queries, view) {
    const { focus } = state;
    const { scroll, sizeOf } = formLayout(state, view);
    if (!isTyped(focus)) return { ...state, scroll };
    return { ...state, scroll, ...withInput(state, focus, scrolledToCaret(inputOf(state, focus), sizeOf(focus))) };
  },
  View: TaskForm,
  onInput(input, { app, state, set, view }) {
    const { focus } = state;
    const field =
      isTyped(focus) && editField(inputOf(state, focus), input, formLayout(state, view).sizeOf(focus).width);
    if (!field) return false;
    abortPendingSave(app);
    set(withInput(state, focus, field));
    return true;
  },
  onMouse(input, target, context) {
    const focus = isClick(input) && target?.kind === 'row' && rowsOf(context.state)[target.index];
    if (focus === context.state.focus) changeOption(context, 1);
    else if (focus) context.set({ focus });
  },
};

export const FORM_KEYS = screenKeys(FORM_SCREEN, DIALOG.keys, [
  { keys: ['enter', 'ctrl+s'], help: DIALOG.save, hint: DIALOG.save, essential: true, run: saveForm },
  {
    keys: ['right', 'l', 'space'],
    opposite: ['left', 'h'],
    help: DIALOG.choose,
    hint: ({ state }) => (isTyped(state.focus) ? undefined : DIALOG.choose),
    run: changeOption,
  },
  { keys: ['tab', 'down'], help: DIALOG.nextField, hint: DIALOG.nextField, run: (context) => moveFocus(context, 1) },
  { keys: ['shift+tab', 'up'], help: DIALOG.previousField, run: (context) => moveFocus(context, -1) },
  newLineKey((state) => ROWS[state.focus].kind === 'text'),
  cancelKey(isEdited),
]);
