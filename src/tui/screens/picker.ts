/** A dialog that chooses from a list, which typing may narrow. */

import type { Phrase } from '../../core/index.ts';
import type { App } from '../app.ts';
import { fitHeight, type Line, spread, styled, text } from '../draw/line.ts';
import { box, scrolled, stacked } from '../draw/picture.ts';
import { editField } from '../fields/edit.ts';
import { newField, type TextInput } from '../fields/field.ts';
import { barred, fieldView } from '../fields/view.ts';
import { screenKeys } from '../keys/binding.ts';
import type { ScreenContext, ScreenKind, ViewContext } from '../screen.ts';
import type { Role } from '../theme.ts';
import { dialogHeight, dialogWidth, problemLines, type Subject, subjectLines } from '../views/dialog.ts';
import { beginSave, callOffSave, cancelDialog, type Outcome } from './saving-dialog.ts';
import { DIALOG } from './wording.ts';

export interface Choice {
  label: Phrase;
  role?: Role;
  /** Shown faintly at the right. */
  note?: Phrase | undefined;
  ticked: boolean;
  choose(outcome: Outcome, ticked: boolean): void | Promise<void>;
}

export interface Picker {
  title: Phrase;
  subject: Subject;
  /** The placeholder of a search field. Without one, the choices are numbered and a digit takes one. */
  search?: Phrase;
  /** Choosing ticks or unticks, and leaves the list open. */
  several?: boolean;
  /** The footer's word for Enter. */
  verb: Phrase;
  choices(query: string): Choice[];
}

interface PickerState {
  picker: Picker;
  field: TextInput;
  choices: readonly Choice[];
  index: number;
  scroll: number;
  problem?: Phrase | undefined;
}

type PickerContext = ScreenContext<PickerState>;

const ROWS = 8;

export function openPicker(app: App, picker: Picker): void {
  const choices = picker.choices('');
  const index = picker.search ? 0 : choices.findIndex(({ ticked }) => ticked);
  app.push(PICKER_SCREEN, { picker, field: newField(), choices, index: Math.max(0, index), scroll: 0 });
}

function layOut(
  { picker, choices, problem }: PickerState,
  context: ViewContext,
): { width: number; above: Line[]; rows: number; below: Line[] } {
  const width = dialogWidth(context, picker.several ? 60 : 40);
  const below = problemLines(problem, width, context);
  const room = dialogHeight(context) - below.length - (picker.search ? 1 : 0);
  // A list that is searched keeps its height, so that the field does not jump while it is typed in.
  const wanted = picker.search ? ROWS : choices.length;
  const above = [...subjectLines(picker.subject, width, context, 1), []].slice(
    0,
    Math.max(room > 2 ? 1 : 0, room - wanted),
  );
  return { width, above, rows: Math.max(1, Math.min(wanted, room - above.length)), below };
}

function choiceLines(
  { picker, choices, index }: PickerState,
  width: number,
  { translate, symbols }: ViewContext,
): Line[] {
  if (!choices.length) return [[text(`  ${translate(DIALOG.noMatch)}`, 'muted')]];
  return choices.map(({ label, role, note, ticked }, at) => {
    const left = [
      text(at === index ? `${symbols.closed} ` : '  ', 'accent'),
      ticked ? text(`${symbols.tick} `, 'success') : text(picker.several ? `${symbols.pending} ` : '  ', 'muted'),
      text(picker.search ? '' : `${at + 1} `, 'muted'),
      text(translate(label), { role, bold: at === index }),
    ];
    const line = spread(left, note ? [text(translate(note), 'muted')] : [], width, symbols.ellipsis);
    return styled(line, { fill: at === index ? 'selected' : undefined, target: { kind: 'row', index: at } });
  });
}

function choose(context: PickerContext, index: number): void | Promise<void> {
  const { state, set } = context;
  const choice = state.choices[index];
  if (!choice) return;
  set({ index });
  const outcome = beginSave(context);
  const tick = (): void => set({ choices: state.choices.with(index, { ...choice, ticked: !choice.ticked }) });
  return choice.choose(state.picker.several ? { ...outcome, onDone: tick } : outcome, choice.ticked);
}

function step({ state, set }: PickerContext, direction: 1 | -1): void {
  const count = state.choices.length;
  if (count) set({ index: (state.index + direction + count) % count });
}

const PICKER_SCREEN: ScreenKind<PickerState> = {
  overlay: true,
  modal: true,
  load(state, _queries, context) {
    const { rows } = layOut(state, context);
    return { ...state, scroll: Math.max(state.index + 1 - rows, Math.min(state.scroll, state.index)) };
  },
  view(state, context) {
    const { title, search } = state.picker;
    const { width, above, rows, below } = layOut(state, context);
    const lines = choiceLines(state, state.choices.length > rows ? width - 2 : width, context);
    const list = scrolled(lines, state.scroll, { width, height: rows }, context.symbols);
    const field = search && fieldView(state.field, { width: width - 2, height: 1 }, context.translate(search));
    const content = stacked([
      { lines: above },
      field ? barred(field, true, context) : { lines: [] },
      { lines: [...fitHeight(list, rows), ...below] },
    ]);
    return box(context.translate(title), content, width, context.symbols);
  },
  onInput(input, context) {
    const { app, state, set } = context;
    if (!state.picker.search) {
      if (input.type === 'key' && /^[1-9]$/.test(input.name))
        app.attempt(() => choose(context, Number(input.name) - 1));
      return false;
    }
    const field = editField(state.field, input);
    if (!field) return false;
    set({ field });
    if (field.value === state.field.value) return true;
    callOffSave(app);
    set({ choices: state.picker.choices(field.value.trim()), index: 0, scroll: 0, problem: undefined });
    return true;
  },
  onClick(target, context) {
    if (target?.kind === 'row') context.app.attempt(() => choose(context, target.index));
  },
};

export const PICKER_KEYS = screenKeys(PICKER_SCREEN, DIALOG.keys, [
  {
    keys: ['enter', 'space'],
    help: DIALOG.confirm,
    hint: ({ state }) => state.picker.verb,
    essential: true,
    run: (context) => choose(context, context.state.index),
  },
  {
    keys: ['down', 'j', 'tab', 'ctrl+n'],
    opposite: ['up', 'k', 'shift+tab', 'ctrl+p'],
    help: DIALOG.choose,
    hint: DIALOG.choose,
    run: step,
  },
  {
    keys: ['escape', 'q'],
    help: DIALOG.cancel,
    hint: ({ state }) => (state.picker.several ? DIALOG.close : DIALOG.cancel),
    essential: true,
    run: ({ app }) => cancelDialog(app),
  },
]);
