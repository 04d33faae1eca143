/** What the task keys do, to the selected task or to the marked ones. */
import {
  blockTask,
  bulkCaveat,
  claimTask,
  doneTask,
  logOnTask,
  moveTask,
  PRIORITIES,
  type Priority,
  releaseTask,
  removalCaveat,
  removeTask,
  STATUSES,
  type Status,
  tellTask,
  unblockTask,
  updateTask,
  verbForMove,
} from '../../core/index.ts';
import { MESSAGE } from '../fleet/wording.ts';
import { openConfirm } from '../screens/confirm.tsx';
import { OVERRIDE } from '../screens/wording.ts';
import { tellTmux } from '../tmux.ts';
import { overrideWarning } from './perform.ts';
import { applyTo, applyWithText, type Change, type Selection } from './selection.ts';
import { landingCaveat } from './unlanded.ts';
import { ASK, CANNOT, CHANGES, COPY, DID, MANY, WORDS } from './wording.ts';

const statusesOf = ({ app, task, ids }: Selection): Status[] =>
  task ? [task.status] : app.read((queries) => queries.statusesOf(ids));

export function claim(selection: Selection): Promise<void> {
  return applyTo(selection, {
    words: CHANGES.claim,
    verb: () => 'claim',
    each: (session, input) => claimTask(session, { ...input, lease: 'none' }),
    one: { label: WORDS.claim, notice: DID.claimed },
  });
}

export function release(selection: Selection): Promise<void> {
  const one = { label: WORDS.release, pinned: true, notice: DID.released };
  return applyTo(selection, { words: CHANGES.release, verb: () => 'release', each: releaseTask, one });
}

export function finish(selection: Selection): Promise<void> {
  const one = { label: WORDS.finish, notice: DID.finished, caveat: landingCaveat };
  return applyTo(selection, { words: CHANGES.finish, verb: () => 'done', each: doneTask, one });
}

function block(selection: Selection): void {
  const prompt = { title: ASK.block, placeholder: ASK.blockReason, required: ASK.blockRequired, verb: WORDS.block };
  applyWithText(selection, prompt, (reason) => ({
    words: CHANGES.block,
    verb: () => 'block',
    each: (session, input) => blockTask(session, { ...input, reason }),
    one: { label: WORDS.block, notice: DID.blocked },
  }));
}

function answer(selection: Selection): void {
  const quote = selection.task?.blocked_reason;
  applyWithText(selection, { title: ASK.answer, quote, placeholder: ASK.answerText, verb: WORDS.answer }, (text) => ({
    words: CHANGES.unblock,
    each: (session, { id }) => unblockTask(session, { id, answer: text }),
    one: { notice: text ? DID.unblocked : DID.unanswered },
  }));
}

export function blockOrAnswer(selection: Selection): void {
  if (statusesOf(selection).every((status) => status === 'blocked')) answer(selection);
  else block(selection);
}

export function log(selection: Selection): void {
  const { task } = selection;
  applyWithText(selection, { title: ASK.log, placeholder: ASK.logText, required: ASK.logRequired }, (content) => ({
    words: CHANGES.log,
    each: (session, { id }) => logOnTask(session, { id, content }),
    one: task && { notice: () => DID.logged(task) },
  }));
}

export function tell(selection: Selection): void {
  const { placeholder, required } = MESSAGE;
  applyWithText(selection, { title: CHANGES.tell.asked(1), placeholder, required }, (content) => ({
    words: CHANGES.tell,
    each: (session, { id }) => tellTask(session, { id, content }),
  }));
}

export function reprioritise(selection: Selection, direction: 1 | -1): void | Promise<void> {
  const { app, task, ids } = selection;
  const next = (priority: Priority = 'normal'): Priority =>
    PRIORITIES[PRIORITIES.indexOf(priority) - direction] ?? priority;
  if (task && next(task.priority) === task.priority) return app.notify(CANNOT.samePriority(task), 'warning');
  const before = task ? new Map([[task.id, task.priority]]) : app.read((queries) => queries.prioritiesOf(ids));
  return applyTo(selection, {
    words: direction > 0 ? CHANGES.raise : CHANGES.lower,
    each: (session, { id }) => updateTask(session, { id, priority: next(before.get(id)) }),
    one: { notice: DID.prioritised },
    many: { keepsMarks: true },
  });
}

export interface Destination {
  status: Status;
  /** The id of the task that the moved task is placed before, or after. */
  before?: number | undefined;
  after?: number | undefined;
}

/** Moves to another status, another place, or both. A person's claim has no lease. */
export async function moveTo(
  selection: Selection,
  { status, before, after }: Destination,
  keepsMarks = false,
): Promise<void> {
  const { app, task } = selection;
  const stays = task?.status === status;
  if (stays && before === undefined && after === undefined) return;
  return applyTo(selection, {
    words: CHANGES.move(status),
    verb: (each) => (each.status === status ? undefined : verbForMove(each, status)),
    each: (session, input, together) =>
      moveTask(session, { ...input, status: stays ? undefined : status, before, after, together, lease: 'none' }),
    one: stays
      ? { notice: ({ id }) => DID.placed(id, before, after) }
      : { label: WORDS.move, pinned: true, notice: DID.moved, caveat: landingCaveat },
    many: { status, keepsMarks, caveat: (bulk) => bulkCaveat(app.session, bulk) },
  } satisfies Change<ReturnType<typeof moveTask>>);
}

export function shift(selection: Selection, direction: 1 | -1): void | Promise<void> {
  const [from, other] = statusesOf(selection);
  if (!from || other) return selection.app.notify(MANY.mixedStatuses, 'warning');
  const status = STATUSES[STATUSES.indexOf(from) + direction];
  return status ? moveTo(selection, { status }, true) : selection.app.notify(CANNOT.noStatusBeyond, 'warning');
}

export function remove(selection: Selection): void | Promise<void> {
  const { app, task } = selection;
  const run = (): Promise<void> =>
    applyTo(selection, {
      words: CHANGES.remove,
      verb: () => 'remove',
      each: (session, input) => removeTask(session, { ...input, confirmed: true }),
      one: { label: WORDS.remove, agreed: true, notice: DID.removed, caveat: removalCaveat },
      many: { asks: MANY.removeIsSoft },
    });
  if (!task) return run();
  const warning = overrideWarning(task, app.session.caller);
  const waiting = task.done_at === null && app.read((queries) => queries.detail(task.id)?.dependentCount);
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

/**
 * Copies the ids. A terminal never confirms that it has copied, and by default tmux ignores the terminal's copy
 * sequence, so inside tmux a tmux command is used instead.
 */
export async function copyIds({ app, task, ids }: Selection): Promise<void> {
  const text = task ? String(task.id) : ids.join(',');
  if (!app.env.TMUX) {
    app.terminal.copy(text);
    return app.notify(COPY.asked(text), 'accent');
  }
  // `-w` also puts the text on the terminal's clipboard. Before version 3.2, tmux refuses that flag.
  const copied =
    (await tellTmux(app.env, ['set-buffer', '-w', text])) || (await tellTmux(app.env, ['set-buffer', text]));
  if (copied) app.notify(COPY.inTmux(text));
  else app.notify(COPY.noTmux, 'warning');
}
