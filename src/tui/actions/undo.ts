/** Undoes the person's own actions, the latest first. */
import { type T2aError, undoStep } from '../../core/index.ts';
import type { App } from '../app.ts';
import { selectOnBoard } from '../screens/board/selection.ts';
import { openConfirm } from '../screens/confirm.tsx';
import type { PastAction } from '../state.ts';
import { isLarge, withProgressNotice } from './large.ts';
import { perform } from './perform.ts';
import { CANNOT, DID, LARGE, WORDS } from './wording.ts';

function forget(app: App, action: PastAction): void {
  app.update({ past: app.state.past.filter((each) => each !== action), cannotUndo: undefined });
}

/**
 * Trying again may help after a lock or a full disk. Any other refusal is final, so the action is dropped from the
 * history, and the older actions can still be undone.
 */
function refuse(app: App, action: PastAction, { code, wording }: T2aError): void {
  const final = code !== 'BUSY' && code !== 'STORAGE';
  if (final) forget(app, action);
  app.notify(final && app.state.past.length ? CANNOT.skipped(wording.message) : wording.message, 'warning');
}

function takeBack(app: App, action: PastAction): Promise<void> {
  return perform(app, {
    run: () => undoStep(app.session, action, app.state.cancelled),
    step: () => undefined,
    notice: ({ undone }) => DID.undone(action.notice, undone),
    onDone({ undone, cancelled }) {
      forget(app, action);
      app.update({ cancelled: app.state.past.length ? cancelled : [] });
      const task = undone.length === 1 && undone[0]?.task;
      if (task) selectOnBoard(app, task);
      if (undone.some(({ stopped }) => stopped)) app.notify(DID.undone(action.notice, undone), 'warning');
    },
    onRefused: (error) => refuse(app, action, error),
  });
}

export function undo(app: App): void | Promise<void> {
  const action = app.state.past.at(-1);
  if (!action) return;
  const count = action.range.steps.length;
  if (!isLarge(count) || app.state.cannotUndo) return takeBack(app, action);
  openConfirm(app, {
    title: LARGE.undo(count),
    paragraphs: [action.notice, LARGE.othersWait],
    yes: { label: WORDS.undo, run: () => withProgressNotice(app, count, () => takeBack(app, action)) },
  });
}
