/** A dialog with one text field. */

import type { Phrase } from '../../core/index.ts';
import { type Action, perform } from '../actions/perform.ts';
import type { App } from '../app.ts';
import { type Line, text } from '../draw/line.ts';
import { box, type Size, stacked } from '../draw/picture.ts';
import { safeLine } from '../draw/safe-text.ts';
import { wrap } from '../draw/wrap.ts';
import { editField } from '../fields/edit.ts';
import { newField, type TextInput } from '../fields/field.ts';
import { barred, fieldView, scrolledToCaret } from '../fields/view.ts';
import { screenKeys } from '../keys/binding.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';
import { dialogHeight, dialogWidth, problemLines, type Subject, subjectLines } from '../views/dialog.ts';
import { beginSave, callOffSave, cancelKey, newLineKey } from './saving-dialog.ts';
import { DIALOG } from './wording.ts';

export interface Prompt<Result = unknown> {
  title: Phrase;
  subject?: Subject;
  /** A user's text that is being replied to. */
  quote?: string;
  placeholder: Phrase;
  oneLine?: boolean;
  /** What to say instead of saving a blank field. Without it, blank is allowed. */
  required?: Phrase;
  /** The footer's word for Enter. */
  verb?: Phrase;
  /** What to write, given the trimmed text. Success closes the dialog, unless the action has its own `onDone`. */
  action(value: string): Action<Result>;
}

interface PromptState {
  prompt: Prompt;
  field: TextInput;
  problem?: Phrase | undefined;
}

const MULTILINE_ROWS = 4;
const MOST_QUOTED_ROWS = 6;

export function openPrompt<Result>(app: App, prompt: Prompt<Result>): void {
  app.push(PROMPT_SCREEN, { prompt, field: newField('', !prompt.oneLine) });
}

/** On a short terminal the field and the problem come first, and the heading gets what is left. */
function layOut(
  { prompt, field, problem }: PromptState,
  context: ViewContext,
): { above: Line[]; size: Size; below: Line[] } {
  const width = dialogWidth(context);
  const below = problemLines(problem, width, context);
  const room = dialogHeight(context) - below.length;
  const height = field.multiline ? Math.max(1, Math.min(MULTILINE_ROWS, room - 3)) : 1;
  const quote = [text(safeLine(prompt.quote ?? '', 1000), 'warning')];
  const heading = [
    ...(prompt.subject ? subjectLines(prompt.subject, width, context) : []),
    ...(prompt.quote ? wrap(quote, width, MOST_QUOTED_ROWS, context.symbols.ellipsis) : []),
  ];
  const above = heading.length ? [...heading, []].slice(0, Math.max(0, room - height)) : [];
  return { above, size: { width: width - 2, height }, below };
}

const PROMPT_SCREEN: ScreenKind<PromptState> = {
  overlay: true,
  modal: true,
  load: (state, _queries, context) => ({ ...state, field: scrolledToCaret(state.field, layOut(state, context).size) }),
  view(state, context) {
    const { title, placeholder } = state.prompt;
    const { above, size, below } = layOut(state, context);
    const field = barred(fieldView(state.field, size, context.translate(placeholder)), true, context);
    const content = stacked([{ lines: above }, field, { lines: below }]);
    return box(context.translate(title), content, dialogWidth(context), context.symbols);
  },
  onInput(input, { app, state, set, view }) {
    const field = editField(state.field, input, dialogWidth(view) - 2);
    if (!field) return false;
    callOffSave(app);
    set(field.value.trim() && state.problem === state.prompt.required ? { field, problem: undefined } : { field });
    return true;
  },
};

export const PROMPT_KEYS = screenKeys(PROMPT_SCREEN, DIALOG.keys, [
  {
    keys: ['enter'],
    help: DIALOG.save,
    hint: ({ state }) => state.prompt.verb ?? DIALOG.save,
    essential: true,
    run(context) {
      const { prompt, field } = context.state;
      const value = field.value.trim();
      if (prompt.required && !value) return context.set({ problem: prompt.required });
      return perform(context.app, { ...beginSave(context), ...prompt.action(value) });
    },
  },
  newLineKey(({ field }) => field.multiline),
  cancelKey(({ field }) => field.value.trim() !== ''),
]);
