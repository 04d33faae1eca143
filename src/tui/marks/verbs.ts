/** What the task keys do to the marked tasks. */
import {
  approveTask,
  blockTask,
  bulkCaveat,
  claimTask,
  doneTask,
  logOnTask,
  markCommentsSent,
  moveTask,
  PRIORITIES,
  rejectTask,
  releaseTask,
  removeTask,
  STATUSES,
  type Status,
  type Task,
  tellTask,
  unblockTask,
  unsentComments,
  updateTask,
  verbForMove,
  withComments,
} from '../../core/index.ts';
import { perform } from '../actions/perform.ts';
import { ASK, CANNOT, WORDS } from '../actions/wording.ts';
import type { App } from '../app.ts';
import { MESSAGE } from '../fleet/wording.ts';
import { openPrompt, type Prompt } from '../screens/prompt.tsx';
import { type Change, onAll } from './change.ts';
import { CHANGES, type ChangeWording, MANY } from './wording.ts';

type Marked = (app: App, ids: number[]) => void | Promise<void>;
type How<Result> = Omit<Change<Result>, 'title' | 'notice'>;

export const changeOf = <Result>(changeWording: ChangeWording, ids: number[], how: How<Result>): Change<Result> => ({
  title: changeWording.asked(ids.length),
  notice: changeWording.done,
  ...how,
});

const atOnce =
  <Result>(changeWording: ChangeWording, how: How<Result>): Marked =>
  (app, ids) =>
    perform(app, onAll(app, ids, changeOf(changeWording, ids, how)));

/** Asks once for the text that every task gets. */
export const withText =
  (
    changeWording: ChangeWording,
    prompt: Omit<Prompt, 'title' | 'action'>,
    how: (text: string) => How<unknown>,
  ): Marked =>
  (app, ids) =>
    openPrompt(app, {
      ...prompt,
      title: changeWording.asked(ids.length),
      action: (text) => onAll(app, ids, changeOf(changeWording, ids, how(text))),
    });

export const finish = atOnce(CHANGES.finish, { verb: () => 'done', each: doneTask });
export const release = atOnce(CHANGES.release, { verb: () => 'release', each: releaseTask });
export const claim = atOnce(CHANGES.claim, {
  verb: () => 'claim',
  each: (session, input) => claimTask(session, { ...input, lease: 'none' }),
});
export const remove = atOnce(CHANGES.remove, {
  verb: () => 'remove',
  asks: MANY.removeIsSoft,
  each: (session, input) => removeTask(session, { ...input, confirmed: true }),
});

/** Each task's verdict takes along the comments that were written in its review. */
function verdict(app: App, ids: number[], verb: 'approve' | 'reject', reason: string): How<Task> {
  const submitted = app.read((queries) => queries.assignedOrSubmitted(ids));
  const comments = new Map(submitted.map((task) => [task.id, unsentComments(app.session, task)]));
  const give = verb === 'approve' ? approveTask : rejectTask;
  return {
    verb: () => verb,
    each: (session, input) => give(session, { ...input, reason: withComments(reason, comments.get(input.id) ?? []) }),
    onSaved() {
      for (const task of submitted) markCommentsSent(app.session, task, comments.get(task.id) ?? []);
    },
  };
}

export const approve: Marked = (app, ids) => atOnce(CHANGES.approve, verdict(app, ids, 'approve', ''))(app, ids);

export const sendBack: Marked = (app, ids) => {
  const prompt = { placeholder: ASK.rejectReason, required: ASK.rejectRequired, verb: WORDS.reject };
  return withText(CHANGES.reject, prompt, (reason) => verdict(app, ids, 'reject', reason))(app, ids);
};

const block = withText(
  CHANGES.block,
  { placeholder: ASK.blockReason, required: ASK.blockRequired, verb: WORDS.block },
  (reason) => ({ verb: () => 'block', each: (session, input) => blockTask(session, { ...input, reason }) }),
);

const answer = withText(CHANGES.unblock, { placeholder: ASK.answerText, verb: WORDS.answer }, (text) => ({
  each: (session, { id }) => unblockTask(session, { id, answer: text }),
}));

export const blockOrAnswer: Marked = (app, ids) => {
  const statuses = app.read((queries) => queries.statusesOf(ids));
  return (statuses.every((status) => status === 'blocked') ? answer : block)(app, ids);
};

export const log = withText(CHANGES.log, { placeholder: ASK.logText, required: ASK.logRequired }, (content) => ({
  each: (session, { id }) => logOnTask(session, { id, content }),
}));

export const tell = withText(
  CHANGES.tell,
  { placeholder: MESSAGE.placeholder, required: MESSAGE.required },
  (content) => ({
    each: (session, { id }) => tellTask(session, { id, content }),
  }),
);

export function moveAll(app: App, ids: number[], status: Status, keepsMarks = false): Promise<void> {
  const change = changeOf<Task>(CHANGES.move(status), ids, {
    status,
    keepsMarks,
    verb: (task) => (task.status === status ? undefined : verbForMove(task, status)),
    each: (session, input, together) => moveTask(session, { ...input, status, together, lease: 'none' }),
    caveat: (bulk) => bulkCaveat(app.session, bulk),
  });
  return perform(app, onAll(app, ids, change));
}

export function shift(app: App, ids: number[], direction: 1 | -1): void | Promise<void> {
  const [from, other] = app.read((queries) => queries.statusesOf(ids));
  if (!from || other) return app.notify(MANY.mixedStatuses, 'warning');
  const status = STATUSES[STATUSES.indexOf(from) + direction];
  return status ? moveAll(app, ids, status, true) : app.notify(CANNOT.noStatusBeyond, 'warning');
}

export function reprioritise(app: App, ids: number[], direction: 1 | -1): void | Promise<void> {
  const before = app.read((queries) => queries.prioritiesOf(ids));
  return atOnce(direction > 0 ? CHANGES.raise : CHANGES.lower, {
    keepsMarks: true,
    each(session, { id }) {
      const priority = before.get(id) ?? 'normal';
      return updateTask(session, { id, priority: PRIORITIES[PRIORITIES.indexOf(priority) - direction] ?? priority });
    },
  })(app, ids);
}

/** In the form that the command line takes. */
export function copyIds(app: App, ids: number[]): void {
  app.terminal.copy(ids.join(','));
  app.notify(MANY.copied(ids.length));
}
