/** What the one-key actions do. */
import {
  approveTask,
  blockTask,
  claimTask,
  doneTask,
  logOnTask,
  PRIORITIES,
  rejectTask,
  releaseTask,
  removeTask,
  type Task,
  unblockTask,
  undoRange,
  updateTask,
} from '../../core/index.ts';
import type { App } from '../app.ts';
import { selectOnBoard } from '../screens/board/select-task.ts';
import { openConfirm } from '../screens/confirm.ts';
import { openPrompt } from '../screens/prompt.ts';
import { OVERRIDE } from '../screens/wording.ts';
import type { LastAction } from '../state.ts';
import { overrideWarning, perform } from './perform.ts';
import { ASK, CANNOT, DID, WORDS } from './wording.ts';

export function claim(app: App, task: Task): Promise<void> {
  return perform(app, {
    guard: { verb: 'claim', task, label: WORDS.claim },
    run: (authority) => claimTask(app.session, { ...authority, id: task.id, lease: 'none' }),
    notice: DID.claimed,
  });
}

export function release(app: App, task: Task): Promise<void> {
  return perform(app, {
    guard: { verb: 'release', task, label: WORDS.release, pinned: true },
    run: (authority) => releaseTask(app.session, { ...authority, id: task.id }),
    notice: DID.released,
  });
}

export function finish(app: App, task: Task): Promise<void> {
  return perform(app, {
    guard: { verb: 'done', task, label: WORDS.finish },
    run: (authority) => doneTask(app.session, { ...authority, id: task.id }),
    notice: DID.finished,
  });
}

export function approve(app: App, task: Task): Promise<void> {
  return perform(app, {
    guard: { verb: 'approve', task, label: WORDS.approve },
    run: (authority) => approveTask(app.session, { ...authority, id: task.id }),
    notice: DID.finished,
  });
}

export function sendBack(app: App, task: Task): void {
  openPrompt(app, {
    title: ASK.reject,
    subject: task,
    placeholder: ASK.rejectReason,
    required: ASK.rejectRequired,
    multiline: true,
    verb: WORDS.reject,
    submit: (reason, outcome) =>
      perform(app, {
        ...outcome,
        guard: { verb: 'reject', task, label: WORDS.reject },
        run: (authority) => rejectTask(app.session, { ...authority, id: task.id, reason }),
        notice: DID.rejected,
      }),
  });
}

export function block(app: App, task: Task): void {
  openPrompt(app, {
    title: ASK.block,
    subject: task,
    placeholder: ASK.blockReason,
    required: ASK.blockRequired,
    multiline: true,
    verb: WORDS.block,
    submit: (reason, outcome) =>
      perform(app, {
        ...outcome,
        guard: { verb: 'block', task, label: WORDS.block },
        run: (authority) => blockTask(app.session, { ...authority, id: task.id, reason }),
        notice: DID.blocked,
      }),
  });
}

export function answer(app: App, task: Task): void {
  openPrompt(app, {
    title: ASK.answer,
    subject: task,
    quote: task.blocked_reason,
    placeholder: ASK.answerText,
    multiline: true,
    verb: WORDS.answer,
    submit: (text, outcome) =>
      perform(app, {
        ...outcome,
        run: () => unblockTask(app.session, { id: task.id, answer: text }),
        notice: text ? DID.unblocked : DID.unanswered,
      }),
  });
}

export function log(app: App, task: Task): void {
  openPrompt(app, {
    title: ASK.log,
    subject: task,
    placeholder: ASK.logText,
    required: ASK.logRequired,
    multiline: true,
    submit: (content, outcome) =>
      perform(app, {
        ...outcome,
        run: () => logOnTask(app.session, { id: task.id, content }),
        notice: () => DID.logged(task),
      }),
  });
}

export function reprioritise(app: App, task: Task, direction: 1 | -1): void | Promise<void> {
  const priority = PRIORITIES[PRIORITIES.indexOf(task.priority) - direction];
  if (!priority) return app.notify(CANNOT.samePriority(task), 'warning');
  return perform(app, { run: () => updateTask(app.session, { id: task.id, priority }), notice: DID.prioritised });
}

export function remove(app: App, task: Task): void {
  const warning = overrideWarning(task, app.session.caller);
  const waiting = task.done_at === null && app.read((queries) => queries.detail(task.id)?.dependentCount);
  const run = (): Promise<void> =>
    perform(app, {
      guard: { verb: 'remove', task, label: WORDS.remove, agreed: true },
      run: (authority) => removeTask(app.session, { ...authority, id: task.id, confirmed: true }),
      notice: DID.removed,
    });
  openConfirm(app, {
    title: ASK.remove,
    subject: task,
    warning,
    paragraphs: [
      ...(warning ? [OVERRIDE.recorded] : []),
      ...(waiting ? [ASK.removeFrees(waiting)] : []),
      ASK.removeIsSoft,
    ],
    yes: { label: WORDS.remove, run },
  });
}

export function undo(app: App, { undoable, notice }: LastAction): Promise<void> {
  return perform(app, {
    run: () => undoRange(app.session, undoable),
    notice: (undone) => DID.undone(notice, undone),
    onDone(undone) {
      app.update({ lastAction: undefined, cannotUndo: CANNOT.onlyTheLast });
      if (undone.task) selectOnBoard(app, undone.task);
      if (undone.stopped) app.notify(DID.undone(notice, undone), 'warning');
    },
  });
}
