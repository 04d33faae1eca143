/** What the one-key actions do. */
import {
  type Authority,
  blockTask,
  claimTask,
  doneTask,
  logOnTask,
  type Phrase,
  PRIORITIES,
  releaseTask,
  removalCaveat,
  removeTask,
  type Session,
  unblockTask,
  updateTask,
} from '../../core/index.ts';
import type { TaskContext } from '../keys/binding.ts';
import { openConfirm } from '../screens/confirm.tsx';
import { openPrompt } from '../screens/prompt.tsx';
import { OVERRIDE } from '../screens/wording.ts';
import { type Guard, overrideWarning, perform } from './perform.ts';
import { landingCaveat } from './unlanded.ts';
import { ASK, CANNOT, DID, WORDS } from './wording.ts';

/** An action that needs no dialog, unless somebody's claim or reservation is in its way. */
function atOnce<Result>(
  guard: Omit<Guard, 'task'>,
  change: (session: Session, input: Authority & { id: number }) => Result,
  notice: (result: Result) => Phrase,
  caveat: (result: Result) => Phrase | undefined = () => undefined,
): (context: TaskContext) => Promise<void> {
  return ({ app, task }) => {
    const run = (authority: Authority): Result => change(app.session, { ...authority, id: task.id });
    return perform(app, { guard: { ...guard, task }, run, notice, caveat });
  };
}

const claimWithoutLease: typeof claimTask = (session, input) => claimTask(session, { ...input, lease: 'none' });

export const claim = atOnce({ verb: 'claim', label: WORDS.claim }, claimWithoutLease, DID.claimed);
export const release = atOnce({ verb: 'release', label: WORDS.release, pinned: true }, releaseTask, DID.released);
export const finish = atOnce({ verb: 'done', label: WORDS.finish }, doneTask, DID.finished, landingCaveat);

export function block({ app, task }: TaskContext): void {
  openPrompt(app, {
    title: ASK.block,
    subject: task,
    placeholder: ASK.blockReason,
    required: ASK.blockRequired,
    verb: WORDS.block,
    action: (reason) => ({
      guard: { verb: 'block', task, label: WORDS.block },
      run: (authority) => blockTask(app.session, { ...authority, id: task.id, reason }),
      notice: DID.blocked,
    }),
  });
}

export function answer({ app, task }: TaskContext): void {
  openPrompt(app, {
    title: ASK.answer,
    subject: task,
    quote: task.blocked_reason,
    placeholder: ASK.answerText,
    verb: WORDS.answer,
    action: (text) => ({
      run: () => unblockTask(app.session, { id: task.id, answer: text }),
      notice: text ? DID.unblocked : DID.unanswered,
    }),
  });
}

export function log({ app, task }: TaskContext): void {
  openPrompt(app, {
    title: ASK.log,
    subject: task,
    placeholder: ASK.logText,
    required: ASK.logRequired,
    action: (content) => ({
      run: () => logOnTask(app.session, { id: task.id, content }),
      notice: () => DID.logged(task),
    }),
  });
}

export function reprioritise({ app, task }: TaskContext, direction: 1 | -1): void | Promise<void> {
  const priority = PRIORITIES[PRIORITIES.indexOf(task.priority) - direction];
  if (!priority) return app.notify(CANNOT.samePriority(task), 'warning');
  return perform(app, { run: () => updateTask(app.session, { id: task.id, priority }), notice: DID.prioritised });
}

export function remove({ app, task }: TaskContext): void {
  const warning = overrideWarning(task, app.session.caller);
  const waiting = task.done_at === null && app.read((queries) => queries.detail(task.id)?.dependentCount);
  const run = (): Promise<void> =>
    perform(app, {
      guard: { verb: 'remove', task, label: WORDS.remove, agreed: true },
      run: (authority) => removeTask(app.session, { ...authority, id: task.id, confirmed: true }),
      notice: DID.removed,
      caveat: removalCaveat,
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
