/** How the form, the prompt and the picker end: by a save that may wait or be refused, or by being cancelled. */
import type { Phrase, T2aError } from '../../core/index.ts';
import type { App } from '../app.ts';
import type { Binding } from '../keys/binding.ts';
import type { ScreenContext } from '../screen.ts';
import { openConfirm } from './confirm.tsx';
import { FORM } from './form/wording.ts';
import { DIALOG } from './wording.ts';

/** These callbacks are meant to be spread into an `Action`. */
export interface SaveCallbacks {
  onDone(): void;
  onRefused(error: T2aError): void;
}

/** Success closes this dialog, whatever is on top by then. A refusal leaves it open, with its draft and the reason. */
export function beginSave({ app, set }: ScreenContext<{ problem?: Phrase | undefined }>): SaveCallbacks {
  const screen = app.top;
  set({ problem: undefined });
  return { onDone: () => app.pop(screen), onRefused: (error) => set({ problem: error.wording.message }) };
}

/** Aborts a save that still waits for the database, since it would close the dialog and lose what was typed since. */
export function abortPendingSave(app: App): void {
  app.state.saving?.abort();
}

/** Closes the top dialog, but asks first if that would lose what was typed. */
export function cancelDialog(app: App, hasDraft = false): void {
  abortPendingSave(app);
  const yes = { label: FORM.discard, run: () => app.pop() };
  if (hasDraft) openConfirm(app, { title: FORM.discardTitle, paragraphs: [FORM.unsaved], yes, no: FORM.keepEditing });
  else app.pop();
}

export function cancelKey<S>(hasDraft: (state: S) => boolean): Binding<ScreenContext<S>> {
  return {
    keys: ['escape'],
    help: DIALOG.cancel,
    hint: DIALOG.cancel,
    essential: true,
    run: ({ app, state }) => cancelDialog(app, hasDraft(state)),
  };
}

/** This binding only shows a hint. The text field handles the key itself, and a click on the hint too. */
export function newLineKey<S>(isMultiline: (state: S) => boolean): Binding<ScreenContext<S>> {
  return {
    keys: ['ctrl+j'],
    help: DIALOG.newLine,
    hint: ({ state }) => (isMultiline(state) ? DIALOG.newLine : undefined),
    run: () => {},
  };
}
