/** A dialog with one text field. */
import type { Phrase, T2aError } from '../../core/index.ts';
import type { App } from '../app.ts';
import { type Line, text } from '../draw/line.ts';
import { box, type Size } from '../draw/picture.ts';
import { safeLine } from '../draw/safe-text.ts';
import { wrap } from '../draw/wrap.ts';
import { editField } from '../fields/edit.ts';
import { type Field, newField } from '../fields/field.ts';
import { fieldView, scrolledToCaret } from '../fields/view.ts';
import { DIALOG } from '../i18n/dialogs.ts';
import { FORM } from '../i18n/form.ts';
import { screenKeys } from '../keys/binding.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';
import {
  barred,
  dialogHeight,
  dialogWidth,
  problemLines,
  type Subject,
  stacked,
  subjectLines,
} from '../views/dialog.ts';
import { openConfirm } from './confirm.ts';

/** How a save ends a dialog: spread it into an `Action`. A refusal leaves the dialog open with its draft. */
export interface Outcome {
  onDone(): void;
  onRefused(error: T2aError): void;
}

export interface Prompt {
  title: Phrase;
  subject?: Subject;
  /** A user's text that is being replied to. */
  quote?: string;
  placeholder?: Phrase;
  value?: string;
  multiline?: boolean;
  /** What to say instead of saving a blank field. Without it, blank is allowed. */
  required?: Phrase;
  /** The footer's word for Enter. */
  verb?: Phrase;
  submit(value: string, outcome: Outcome): void | Promise<void>;
}

interface PromptState {
  prompt: Prompt;
  field: Field;
  problem?: Phrase | undefined;
}

const MULTILINE_ROWS = 4;
const MOST_QUOTED_ROWS = 6;

export function openPrompt(app: App, prompt: Prompt): void {
  app.push(PROMPT_SCREEN, { prompt, field: newField(prompt.value, prompt.multiline) });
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
    const field = barred(fieldView(state.field, size, placeholder && context.say(placeholder)), true, context);
    const content = stacked([{ lines: above }, field, { lines: below }]);
    return box(context.say(title), content, dialogWidth(context), context.symbols);
  },
  onInput(input, { app, state, set, view }) {
    const field = editField(state.field, input, dialogWidth(view) - 2);
    if (!field) return false;
    // A save that is still waiting would close the dialog on what is being typed now.
    app.state.saving?.abort();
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
    run({ app, state, set }) {
      const screen = app.top;
      const { required } = state.prompt;
      if (required && !state.field.value.trim()) return set({ problem: required });
      set({ problem: undefined });
      return state.prompt.submit(state.field.value, {
        onDone: () => app.pop(screen),
        onRefused: (error) => set({ problem: error.wording.message }),
      });
    },
  },
  {
    keys: ['ctrl+j'],
    help: DIALOG.newLine,
    hint: ({ state }) => (state.field.multiline ? DIALOG.newLine : undefined),
    // The field takes the key itself; this is for a tap on the hint.
    run: ({ state, set }) => set({ field: editField(state.field, { type: 'key', name: 'ctrl+j' }) ?? state.field }),
  },
  {
    keys: ['escape'],
    help: DIALOG.cancel,
    hint: () => DIALOG.cancel,
    essential: true,
    run: ({ app, state }) => cancelDraft(app, state.field.value.trim() !== (state.prompt.value ?? '').trim()),
  },
]);

/** Closes the top dialog, but asks first if that would lose what was typed. */
export function cancelDraft(app: App, changed: boolean): void {
  app.state.saving?.abort();
  const yes = { label: FORM.discard, run: () => cancelDialog(app) };
  if (changed) openConfirm(app, { title: FORM.discardTitle, paragraphs: [FORM.unsaved], yes, no: FORM.keepEditing });
  else app.pop();
}

/** Closes the top dialog, and gives up a save that is still waiting for the database. */
export function cancelDialog(app: App): void {
  app.state.saving?.abort();
  app.pop();
}
