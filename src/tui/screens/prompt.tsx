/** A dialog with one text field. */

import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Phrase } from '../../core/index.ts';
import { type Action, perform } from '../actions/perform.ts';
import type { App } from '../app.ts';
import { Dialog, dialogRoom } from '../components/dialog.tsx';
import { Paragraph } from '../components/paragraph.tsx';
import { ProblemLine, problemHeight } from '../components/problem-line.tsx';
import { type Subject, SubjectLine } from '../components/subject-line.tsx';
import { BAR_WIDTH, TextField } from '../components/text-field.tsx';
import { editField } from '../fields/edit.ts';
import { newField, type TextInput } from '../fields/field.ts';
import { scrolledToCaret } from '../fields/scroll.ts';
import type { Size } from '../geometry.ts';
import { useView } from '../hooks/use-view.ts';
import { screenKeys } from '../keys/binding.ts';
import type { ScreenKind, ScreenProps, ViewContext } from '../screen.ts';
import { safeLine } from '../text/safe-text.ts';
import { abortPendingSave, beginSave, cancelKey, newLineKey } from './saving-dialog.ts';
import { DIALOG } from './wording.ts';

export interface Prompt<Result = unknown> {
  title: Phrase;
  subject?: Subject;
  /** A user's text that is being replied to. */
  quote?: string;
  /** What the field starts with. */
  initial?: string;
  placeholder: Phrase;
  oneLine?: boolean;
  /** What to say instead of saving a blank field. Without it, blank is allowed. */
  required?: Phrase;
  /** The footer's word for Enter. */
  verb?: Phrase;
  /** What to write, given the trimmed text. Success closes the dialog, unless the action has its own `onDone`. */
  action(value: string): Action<Result>;
  /** Called after a successful save, once `onDone` has run. */
  onSaved?(): void;
}

interface PromptState {
  prompt: Prompt;
  field: TextInput;
  problem?: Phrase | undefined;
}

const MULTILINE_ROWS = 4;
/** A field of several rows leaves this many for what is above it. */
const HEADING_ROWS = 3;
const MOST_QUOTED_ROWS = 6;

export function openPrompt<Result>(app: App, prompt: Prompt<Result>): void {
  app.push(PROMPT_SCREEN, { prompt, field: newField(prompt.initial, !prompt.oneLine) });
}

function fieldSize({ field, problem }: PromptState, view: ViewContext): Size {
  const room = dialogRoom(view);
  const spare = room.height - problemHeight(problem, room, view) - HEADING_ROWS;
  return { width: room.width - BAR_WIDTH, height: field.multiline ? Math.max(1, Math.min(MULTILINE_ROWS, spare)) : 1 };
}

/** On a short terminal the field and the problem come first, and the heading gets what is left. */
function PromptDialog({ state }: ScreenProps<PromptState>): ReactElement {
  const view = useView();
  const { title, subject, quote, placeholder } = state.prompt;
  return (
    <Dialog title={view.translate(title)}>
      {(subject || quote) && (
        <Box flexDirection="column" overflowY="hidden">
          {subject && <SubjectLine task={subject} />}
          {quote && (
            <Paragraph tone="warning" maxLines={MOST_QUOTED_ROWS}>
              {safeLine(quote, 1000)}
            </Paragraph>
          )}
          <Box height={1} />
        </Box>
      )}
      <TextField field={state.field} placeholder={view.translate(placeholder)} {...fieldSize(state, view)} />
      <ProblemLine problem={state.problem} />
    </Dialog>
  );
}

const PROMPT_SCREEN: ScreenKind<PromptState> = {
  overlay: true,
  modal: true,
  load: (state, _queries, view) => ({ ...state, field: scrolledToCaret(state.field, fieldSize(state, view)) }),
  View: PromptDialog,
  onInput(input, { app, state, set, view }) {
    const field = editField(state.field, input, fieldSize(state, view).width);
    if (!field) return false;
    abortPendingSave(app);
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
      const action = { ...beginSave(context), ...prompt.action(value) };
      return perform(context.app, {
        ...action,
        onDone(result) {
          action.onDone(result);
          prompt.onSaved?.();
        },
      });
    },
  },
  newLineKey(({ field }) => field.multiline),
  cancelKey(({ field, prompt }) => field.value.trim() !== (prompt.initial ?? '')),
]);
