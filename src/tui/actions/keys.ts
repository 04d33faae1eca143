/** The keys that change a task. */
import { isClaimed, isReserved, type Phrase, STATUSES, type Verb } from '../../core/index.ts';
import { globalKeys, type TaskContext, taskKeys } from '../keys/binding.ts';
import { openEditTask, openNewTask } from '../screens/form/screen.ts';
import { editInEditor } from './editor.ts';
import { moveTo } from './move.ts';
import { whyDisabled } from './perform.ts';
import { pickAssignee, pickPrerequisites, pickStatus } from './pickers.ts';
import * as verbs from './verbs.ts';
import { ACTION_GROUP, ACTION_HELP, CANNOT, DID, WORDS } from './wording.ts';

type Reason = (context: TaskContext) => Phrase | undefined;

const writes: Reason = ({ app }) => whyDisabled(app);
const needs =
  (verb: Verb): Reason =>
  ({ app, task }) =>
    whyDisabled(app, verb, task);
const isMine = ({ app, task }: TaskContext): boolean => isClaimed(task) && task.assignee === app.session.caller;

function shift({ app, task }: TaskContext, direction: 1 | -1): void | Promise<void> {
  const status = STATUSES[STATUSES.indexOf(task.status) + direction];
  return status ? moveTo(app, task, { status }) : app.notify(CANNOT.noStatusBeyond, 'warning');
}

function reorder({ app, task }: TaskContext, direction: 1 | -1): void | Promise<void> {
  const [neighbour] = app.read((queries) => queries.cards(task.status, task.place, direction, 1));
  if (!neighbour) return app.notify(direction > 0 ? CANNOT.last : CANNOT.first, 'warning');
  if (neighbour.project_id !== task.project_id) return app.notify(CANNOT.acrossProjects, 'warning');
  return moveTo(app, task, direction > 0 ? { after: neighbour.id } : { before: neighbour.id });
}

/** First in the footer: what the selected task is waiting for a person to do. */
export const STEERING_KEYS = taskKeys(ACTION_GROUP, [
  {
    keys: ['a'],
    help: ACTION_HELP.approve,
    hint: () => WORDS.approve,
    disabled: needs('approve'),
    run: ({ app, task }) => verbs.approve(app, task),
  },
  {
    keys: ['x'],
    help: ACTION_HELP.reject,
    hint: () => WORDS.reject,
    disabled: needs('reject'),
    run: ({ app, task }) => verbs.sendBack(app, task),
  },
  {
    keys: ['b'],
    help: ACTION_HELP.block,
    hint: ({ task }) => (task.status === 'blocked' ? WORDS.answer : undefined),
    disabled: needs('block'),
    run: ({ app, task }) => (task.status === 'blocked' ? verbs.answer : verbs.block)(app, task),
  },
  {
    keys: ['c'],
    help: ACTION_HELP.claim,
    hint: ({ task }) => (task.status === 'todo' || task.status === 'idea' ? WORDS.claim : undefined),
    disabled: (context) =>
      writes(context) ?? (isMine(context) ? CANNOT.alreadyYours(context.task.id) : needs('claim')(context)),
    run: ({ app, task }) => verbs.claim(app, task),
  },
  {
    keys: ['d'],
    help: ACTION_HELP.done,
    hint: (context) => (isMine(context) ? WORDS.done : undefined),
    disabled: (context) =>
      writes(context) ??
      (context.task.status === 'done' ? CANNOT.alreadyDone(context.task.id) : needs('done')(context)),
    run: ({ app, task }) => verbs.finish(app, task),
  },
  {
    keys: ['r'],
    help: ACTION_HELP.release,
    hint: ({ task }) => (isClaimed(task) || isReserved(task) ? WORDS.release : undefined),
    disabled: needs('release'),
    run: ({ app, task }) => verbs.release(app, task),
  },
]);

export const UNDO_AND_NEW_KEYS = globalKeys(ACTION_GROUP, [
  {
    keys: ['u'],
    help: ACTION_HELP.undo,
    hint: () => WORDS.undo,
    disabled: ({ app }) =>
      whyDisabled(app) ?? app.state.cannotUndo ?? (app.state.lastAction ? undefined : CANNOT.nothingToUndo),
    run: ({ app }) => app.state.lastAction && verbs.undo(app, app.state.lastAction),
  },
  {
    keys: ['n'],
    help: ACTION_HELP.add,
    hint: () => WORDS.add,
    disabled: ({ app }) => whyDisabled(app),
    run: ({ app, task }) => openNewTask(app, task),
  },
]);

export const EDITING_KEYS = taskKeys(ACTION_GROUP, [
  {
    keys: ['e'],
    help: ACTION_HELP.edit,
    hint: () => WORDS.edit,
    disabled: writes,
    run: ({ app, task }) => openEditTask(app, task),
  },
  { keys: ['E'], help: ACTION_HELP.editor, disabled: writes, run: ({ app, task }) => editInEditor(app, task) },
  {
    keys: ['m'],
    help: ACTION_HELP.move,
    hint: () => WORDS.move,
    disabled: writes,
    run: ({ app, task }) => pickStatus(app, task),
  },
  { keys: ['L'], opposite: ['H'], help: ACTION_HELP.shift, disabled: writes, run: shift },
  {
    keys: ['J'],
    opposite: ['K'],
    help: ACTION_HELP.reorder,
    disabled: (context) => writes(context) ?? (context.task.status === 'done' ? CANNOT.doneIsByTime : undefined),
    run: reorder,
  },
  {
    keys: ['+', '='],
    opposite: ['-'],
    help: ACTION_HELP.priority,
    disabled: writes,
    run: ({ app, task }, direction) => verbs.reprioritise(app, task, direction),
  },
  {
    keys: ['o'],
    help: ACTION_HELP.log,
    hint: () => WORDS.log,
    disabled: writes,
    run: ({ app, task }) => verbs.log(app, task),
  },
  {
    keys: ['A'],
    help: ACTION_HELP.assign,
    hint: () => WORDS.assign,
    disabled: writes,
    run: ({ app, task }) => pickAssignee(app, task),
  },
  {
    keys: ['w'],
    help: ACTION_HELP.waits,
    hint: () => WORDS.waits,
    disabled: writes,
    run: ({ app, task }) => pickPrerequisites(app, task),
  },
  {
    keys: ['D'],
    help: ACTION_HELP.remove,
    hint: () => WORDS.remove,
    disabled: writes,
    run: ({ app, task }) => verbs.remove(app, task),
  },
  {
    keys: ['y'],
    help: ACTION_HELP.copy,
    run({ app, task }) {
      app.terminal.copy(String(task.id));
      app.notify(DID.copied(task.id));
    },
  },
]);
