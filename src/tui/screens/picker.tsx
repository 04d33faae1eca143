/** A dialog that chooses from a list, which typing may narrow. */

import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../core/index.ts';
import type { App } from '../app.ts';
import { Dialog, dialogRoom } from '../components/dialog.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { type Option, Picker } from '../components/picker.tsx';
import { ProblemLine, problemHeight } from '../components/problem-line.tsx';
import { type Subject, SubjectLine } from '../components/subject-line.tsx';
import { BAR_WIDTH, TextField } from '../components/text-field.tsx';
import { editField } from '../fields/edit.ts';
import { newField, type TextInput } from '../fields/field.ts';
import { scrolledToCaret } from '../fields/scroll.ts';
import type { Size } from '../geometry.ts';
import { useView } from '../hooks/use-view.ts';
import { screenKeys } from '../keys/binding.ts';
import type { ScreenContext, ScreenKind, ScreenProps, ViewContext } from '../screen.ts';
import { safeLine } from '../text/safe-text.ts';
import { abortPendingSave, beginSave, cancelDialog, type SaveCallbacks } from './saving-dialog.ts';
import { DIALOG } from './wording.ts';

export interface Choice extends Option {
  ticked: boolean;
  /** Why it cannot be chosen. */
  disabled?: Phrase | undefined;
  choose(outcome: SaveCallbacks, ticked: boolean): void | Promise<void>;
}

export interface PickerRequest {
  title: Phrase;
  subject?: Subject;
  /** The placeholder of a search field. Without one, the choices are numbered and a digit takes one. */
  search?: Phrase;
  /** Choosing ticks or unticks, and leaves the list open. */
  several?: boolean;
  /** A wider and longer list, with room below it to say why a choice is disabled. */
  large?: boolean;
  /** The footer's word for Enter. */
  verb: Phrase;
  choices(query: string): Choice[];
}

interface PickerState {
  picker: PickerRequest;
  field: TextInput;
  choices: readonly Choice[];
  index: number;
  scroll: number;
  problem?: Phrase | undefined;
}

type PickerContext = ScreenContext<PickerState>;

const ROWS = 8;
const LARGE_ROWS = 14;
const REASON_LINES = 3;

export function openPicker(app: App, picker: PickerRequest): void {
  const choices = picker.choices('');
  const index = picker.search ? 0 : choices.findIndex(({ ticked }) => ticked);
  app.push(PICKER_SCREEN, { picker, field: newField(), choices, index: Math.max(0, index), scroll: 0 });
}

const widestOf = ({ several, large }: PickerRequest): number => (several || large ? 60 : 40);

/**
 * On a short terminal, the blank line under the subject is dropped first. The subject itself is dropped before the list
 * shrinks to one row.
 */
function sizesOf(
  { picker, choices, problem }: PickerState,
  view: ViewContext,
): { heading: number; field: Size; rows: number; reason: number } {
  const room = dialogRoom(view, widestOf(picker));
  const reason = picker.large ? Math.min(REASON_LINES, Math.floor(room.height / 4)) : 0;
  const spare = room.height - reason - problemHeight(problem, room, view) - (picker.search ? 1 : 0);
  // A list that is searched keeps its height, so that the field does not jump while it is typed in.
  const wanted = picker.large ? LARGE_ROWS : picker.search ? ROWS : choices.length;
  const heading = picker.subject ? Math.min(2, Math.max(spare > 2 ? 1 : 0, spare - wanted)) : 0;
  const field = { width: room.width - BAR_WIDTH, height: 1 };
  return { heading, field, reason, rows: Math.max(1, Math.min(wanted, spare - heading)) };
}

function PickerDialog({ state }: ScreenProps<PickerState>): ReactElement {
  const view = useView();
  const { title, subject, search, several } = state.picker;
  const { heading, field, rows, reason } = sizesOf(state, view);
  const disabled = state.choices[state.index]?.disabled;
  return (
    <Dialog title={view.translate(title)} widest={widestOf(state.picker)}>
      {subject && heading > 0 && (
        <Box height={heading} flexShrink={0}>
          <SubjectLine task={subject} maxLines={1} />
        </Box>
      )}
      {search && <TextField field={state.field} placeholder={view.translate(search)} {...field} />}
      <Picker
        options={state.choices}
        index={state.index}
        scroll={state.scroll}
        height={rows}
        empty={DIALOG.noMatch}
        numbered={!search}
        several={several}
      />
      <Box height={reason} flexShrink={0} alignItems="flex-end">
        {disabled && reason > 0 && (
          <Paragraph tone="warning" maxLines={reason}>
            {`${view.symbols.high} ${safeLine(view.translate(disabled))}`}
          </Paragraph>
        )}
      </Box>
      <ProblemLine problem={state.problem} />
    </Dialog>
  );
}

function choose(context: PickerContext, index: number): void | Promise<void> {
  const { state, set } = context;
  const choice = state.choices[index];
  if (!choice) return;
  set({ index });
  if (choice.disabled) return;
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
  load(state, _queries, view) {
    const { field, rows } = sizesOf(state, view);
    const scroll = Math.max(
      0,
      state.index + 1 - rows,
      Math.min(state.scroll, state.index, state.choices.length - rows),
    );
    return { ...state, scroll, field: scrolledToCaret(state.field, field) };
  },
  View: PickerDialog,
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
    abortPendingSave(app);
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
