/** The keys that change a task. */
import { isClaimed, isReserved, type Verb } from '../../core/index.ts';
import {
  type AnyContext,
  type Binding,
  globalKeys,
  type KeyGroup,
  type TaskContext,
  taskKeys,
} from '../keys/binding.ts';
import { openEditTask, openNewTask } from '../screens/form/screen.ts';
import { SAVING } from '../screens/wording.ts';
import { editInEditor } from './editor.ts';
import { whyDisabled } from './perform.ts';
import { pickAssignee, pickPrerequisites, pickStatus } from './pickers.ts';
import { planFromBoard, whyNoPlan } from './plan.ts';
import { whyRefused } from './refusals.ts';
import { takeOver } from './take.ts';
import { undo } from './undo.ts';
import * as verbs from './verbs.ts';
import { approve, sendBack } from './verdicts.ts';
import { ACTION_GROUP, ACTION_HELP, APART, CANNOT, PLAN, TAKE, WORDS } from './wording.ts';

/** Keys that write, and so are all off on a read-only board. */
function writingKeys(bindings: Binding<TaskContext>[]): KeyGroup {
  const guarded = bindings.map((binding) => ({
    ...binding,
    disabled: (context: TaskContext) => whyDisabled(context.app) ?? binding.disabled?.(context),
  }));
  return taskKeys(ACTION_GROUP, guarded);
}

const needs = (verb: Verb) => (context: TaskContext) => whyRefused(context, verb);
const isMine = ({ app, task }: TaskContext): boolean => isClaimed(task) && task.assignee === app.session.caller;

function reorder({ app, task }: TaskContext, direction: 1 | -1): void | Promise<void> {
  const [neighbour] = app.read((queries) => queries.cards(task.status, task.place, direction, 1));
  if (!neighbour) return app.notify(direction > 0 ? CANNOT.last : CANNOT.first, 'warning');
  if (neighbour.project_id !== task.project_id) return app.notify(CANNOT.acrossProjects, 'warning');
  return verbs.moveTo({ app, task }, { status: task.status, [direction > 0 ? 'after' : 'before']: neighbour.id });
}

/** First in the footer: what the selected task is waiting for a person to do. */
export const STEERING_KEYS = writingKeys([
  {
    keys: ['a'],
    help: ACTION_HELP.approve,
    hint: WORDS.approve,
    disabled: needs('approve'),
    run: (context) => approve(context),
  },
  {
    keys: ['x'],
    help: ACTION_HELP.reject,
    hint: WORDS.reject,
    disabled: needs('reject'),
    run: (context) => sendBack(context),
  },
  {
    keys: ['b'],
    help: ACTION_HELP.block,
    hint: ({ task }) => (task.status === 'blocked' ? WORDS.answer : undefined),
    disabled: needs('block'),
    run: verbs.blockOrAnswer,
  },
  {
    keys: ['c'],
    help: ACTION_HELP.claim,
    hint: ({ task }) => (task.status === 'todo' || task.status === 'idea' ? WORDS.claim : undefined),
    disabled: (context) => (isMine(context) ? CANNOT.alreadyYours(context.task.id) : whyRefused(context, 'claim')),
    run: verbs.claim,
  },
  {
    keys: ['d'],
    help: ACTION_HELP.done,
    hint: (context) => (isMine(context) ? WORDS.done : undefined),
    disabled: (context) =>
      context.task.status === 'done' ? CANNOT.alreadyDone(context.task.id) : whyRefused(context, 'done'),
    run: verbs.finish,
  },
  {
    keys: ['r'],
    help: ACTION_HELP.release,
    hint: ({ task }) => (isClaimed(task) || isReserved(task) ? WORDS.release : undefined),
    disabled: needs('release'),
    run: verbs.release,
  },
]);

export const UNDO_KEY: Binding<AnyContext> = {
  keys: ['u'],
  help: ACTION_HELP.undo,
  hint: ({ app }) => (app.state.cannotUndo ? undefined : WORDS.undo),
  disabled: ({ app }) =>
    whyDisabled(app) ??
    (app.state.saving && SAVING.oneAtATime) ??
    (app.state.past.length ? undefined : CANNOT.nothingToUndo),
  run: ({ app }) => undo(app),
};

export const UNDO_AND_NEW_KEYS = globalKeys(ACTION_GROUP, [
  UNDO_KEY,
  {
    keys: ['n'],
    help: ACTION_HELP.add,
    hint: WORDS.add,
    disabled: ({ app }) => whyDisabled(app),
    run: (context) => openNewTask(context),
  },
  { keys: ['B'], help: PLAN.help, disabled: ({ app }) => whyNoPlan(app), run: planFromBoard },
]);

export const EDITING_KEYS = writingKeys([
  { keys: ['C'], help: TAKE.help, disabled: needs('claim'), run: takeOver },
  { keys: ['e'], help: ACTION_HELP.edit, hint: WORDS.edit, run: openEditTask },
  { keys: ['E'], help: ACTION_HELP.editor, run: editInEditor },
  { keys: ['m'], help: ACTION_HELP.move, hint: WORDS.move, run: pickStatus },
  { keys: ['L'], opposite: ['H'], help: ACTION_HELP.shift, apart: APART.shift, run: verbs.shift },
  {
    keys: ['J'],
    opposite: ['K'],
    help: ACTION_HELP.reorder,
    apart: APART.reorder,
    disabled: ({ task }) => (task.status === 'done' ? CANNOT.doneIsByTime : undefined),
    run: reorder,
  },
  { keys: ['+', '='], opposite: ['-'], help: ACTION_HELP.priority, apart: APART.priority, run: verbs.reprioritise },
  { keys: ['o'], help: ACTION_HELP.log, hint: WORDS.log, run: verbs.log },
  { keys: ['A'], help: ACTION_HELP.assign, hint: WORDS.assign, run: pickAssignee },
  { keys: ['w'], help: ACTION_HELP.waits, hint: WORDS.waits, run: pickPrerequisites },
  { keys: ['D'], help: ACTION_HELP.remove, hint: WORDS.remove, run: verbs.remove },
]);

export const COPY_KEYS = taskKeys(ACTION_GROUP, [{ keys: ['y'], help: ACTION_HELP.copy, run: verbs.copyIds }]);
