/** The one way in which the board writes. */
import {
  type Authority,
  asT2aError,
  type Card,
  isClaimed,
  isReserved,
  isT2aError,
  joinHints,
  type Phrase,
  retryWhileBusy,
  savingFolders,
  T2aError,
  type Task,
  type UndoStep,
  whyNot,
  withUndoRange,
} from '../../core/index.ts';
import type { App } from '../app.ts';
import { openConfirm } from '../screens/confirm.tsx';
import { OVERRIDE, SAVING } from '../screens/wording.ts';
import { type Attempt, inBoardWords } from './refusals.ts';
import { DID } from './wording.ts';

/**
 * Says which verb an action applies to which task. If a claim or a reservation is in the way, the person is then asked
 * whether to override it, instead of being refused.
 */
export interface Guard extends Attempt {
  /** The action's name in the dialog that asks whether to override, such as "release". */
  label?: Phrase;
  /** The person has been told who has claimed `task`, and has agreed. */
  agreed?: boolean;
  /** The action would mean something else in another status, so it is dropped if the task has moved. */
  pinned?: boolean;
}

export interface Action<Result> {
  guard?: Guard | undefined;
  /** Runs first, to ask the person something, and calls `proceed` if the action is to go ahead. */
  gate?: ((proceed: () => Promise<void>) => void | Promise<void>) | undefined;
  /** Calls one of the core's verbs, passing `authority` on if there is a guard. */
  run(authority: Authority): Result;
  /** The step that undo would take back. By default it is read from the audit log, as a change to one task. */
  step?(result: Result): UndoStep | undefined;
  /** What the footer says afterwards. */
  notice(result: Result): Phrase;
  /** A warning that the footer adds to the notice. */
  caveat?(result: Result): Phrase | undefined;
  onDone?(result: Result): void;
  /** Without this, a refusal is a line in the footer. */
  onRefused?(error: T2aError): void;
}

const LOCK_WAIT_MS = 5000;
const MOST_UNDO_STEPS = 50;

/** The task as it is now, in any project. */
export function currentTask(app: App, id: number): Card | undefined {
  return app.read((queries) => queries.detail(id)?.card);
}

/** For a key's `disabled`: why the board cannot write at all. */
export function whyDisabled({ state }: App): Phrase | undefined {
  return state.readOnly ? SAVING.readOnly : undefined;
}

/** A warning that names the other person or agent whose claim or reservation the action would override. */
export function overrideWarning(task: Task, caller: string): Phrase | undefined {
  if (task.assignee === null || task.assignee === caller) return undefined;
  if (isClaimed(task)) return OVERRIDE.held(task.assignee);
  return isReserved(task) ? OVERRIDE.reserved(task.assignee) : undefined;
}

/**
 * Opens a confirmation and returns true if the action would override something that the person has not agreed to
 * override. An earlier agreement does not count if the task has changed hands since.
 */
function askedForAgreement<Result>(app: App, action: Action<Result>, guard: Guard): boolean {
  const { caller, clock } = app.session;
  const task = currentTask(app, guard.task.id);
  if (!task) return false;
  const refused = (seen: Task | false): boolean => whyNot(guard.verb, task, caller, clock(), seen) !== undefined;
  if (refused(task) || !refused(guard.agreed ? guard.task : false)) {
    const moved = guard.pinned && task.status !== guard.task.status;
    if (moved) throw new T2aError('INVALID_STATUS', { message: SAVING.movedOn(task) });
    return false;
  }
  const agreed = { ...guard, task, agreed: true, pinned: true };
  openConfirm(app, {
    title: OVERRIDE.title(guard.label),
    subject: task,
    warning: overrideWarning(task, caller) ?? OVERRIDE.ownWork,
    paragraphs: [OVERRIDE.recorded],
    yes: {
      label: guard.label ? OVERRIDE.force(guard.label) : OVERRIDE.goAhead,
      run: () => perform(app, { ...action, guard: agreed }),
    },
  });
  return true;
}

function isFilteredOut(app: App, id: number): boolean {
  if (!app.state.filter || app.visible[0] !== app.state.stack[0]) return false;
  // The write has been made, so a failure to read must not lead to another try.
  return app.attempt(() => app.read((queries) => queries.isFilteredOut(id))) ?? false;
}

function runAndRecord<Result>(app: App, action: Action<Result>): { result: Result; step: UndoStep | undefined } {
  const { guard } = action;
  const run = (): Result => action.run({ onBoard: true, ...(guard?.agreed && { force: guard.task }) });
  if (action.step) {
    const result = run();
    return { result, step: action.step(result) };
  }
  const { result, undoable, span } = withUndoRange(app.session, run);
  return { result, step: undoable && { range: { steps: [undoable], last: undoable.last }, span } };
}

function tryOnce<Result>(app: App, action: Action<Result>): void {
  const { guard } = action;
  if (guard && askedForAgreement(app, action, guard)) return;
  try {
    const { result, step } = runAndRecord(app, action);
    const notice = action.notice(result);
    if (step) app.update({ past: [...app.state.past, { ...step, notice }].slice(-MOST_UNDO_STEPS) });
    const only = step?.range.steps.length === 1 ? step.range.steps[0] : undefined;
    const said = only && isFilteredOut(app, only.task_id) ? DID.hidden(notice) : notice;
    const caveat = action.caveat?.(result);
    if (caveat) app.notify(joinHints(said, caveat), 'warning');
    else app.notify(said);
    action.onDone?.(result);
  } catch (error) {
    // Somebody may have taken the task between the check and the write.
    if (!(guard && isT2aError(error, 'CONFLICT') && askedForAgreement(app, action, guard))) throw error;
  }
}

/**
 * Performs an action, and never rejects. The write is normally finished when this function returns, so the next key
 * sees its effect. It finishes later only if the database is locked or a task's folder must be saved first.
 */
export async function perform<Result>(app: App, action: Action<Result>): Promise<void> {
  const refuse = (cause: T2aError): void => {
    const error = inBoardWords(cause, action.guard);
    if (action.onRefused) action.onRefused(error);
    else app.notify(error.wording.message, 'danger');
  };
  const obstacle = whyDisabled(app) ?? (app.state.saving && SAVING.oneAtATime);
  if (obstacle) return refuse(new T2aError('USAGE', { message: obstacle }));
  try {
    if (action.gate) return await action.gate(() => perform(app, { ...action, gate: undefined }));
    const savingFolder = savingFolders(app.session, () => tryOnce(app, action));
    if (!savingFolder) return;
    app.update({ saving: new AbortController() });
    return await savingFolder.finally(() => app.update({ saving: undefined }));
  } catch (error) {
    if (action.gate || !isT2aError(error, 'BUSY')) return refuse(asT2aError(error));
  }
  const saving = new AbortController();
  app.update({ saving });
  app.notify(SAVING.waiting, 'warning');
  try {
    const patience = { signal: saving.signal, lockWaitMs: LOCK_WAIT_MS };
    await savingFolders(app.session, () => retryWhileBusy(() => tryOnce(app, action), patience));
  } catch (error) {
    app.update({ notice: undefined });
    const message = saving.signal.aborted ? SAVING.gaveUp : SAVING.locked;
    refuse(isT2aError(error, 'BUSY') ? new T2aError('BUSY', { message }) : asT2aError(error));
  } finally {
    app.update({ saving: undefined });
  }
}
