/** The keys that mark tasks, and what the task keys do while some are marked. */
import type { Phrase } from '../../core/index.ts';
import { whyDisabled } from '../actions/perform.ts';
import { pickAssignee, pickField, pickPrerequisites, pickStatus } from '../actions/pickers.ts';
import * as verbs from '../actions/verbs.ts';
import { approve, sendBack } from '../actions/verdicts.ts';
import { WORDS } from '../actions/wording.ts';
import type { App } from '../app.ts';
import type { AnyContext, Binding, KeyGroup } from '../keys/binding.ts';
import { NOT_NOW } from '../keys/wording.ts';
import { isWide } from '../room.ts';
import { marking, marksOn, unmarking } from './marks.ts';
import { MARK, MARKED_HELP } from './wording.ts';

export function toggleMark({ app, task }: AnyContext): void {
  if (!task) return;
  const { marks } = app.state;
  app.update({ marks: marks?.ids.has(task.id) ? unmarking(marks, [task.id]) : marking(app.state, [task.id], task.id) });
}

function markRange({ app, state, task }: AnyContext): void {
  const anchor = app.state.marks?.anchor;
  const range = anchor && app.read((queries) => app.top.kind.marking?.range(state, queries, anchor));
  if (range) app.update({ marks: marking(app.state, range, task?.id) });
  else app.notify(MARK.noAnchor, 'warning');
}

export function markAll({ app, state }: AnyContext): void {
  const ids = app.read((queries) => app.top.kind.marking?.all(state, queries)) ?? [];
  if (ids.length) app.update({ marks: marking(app.state, ids) });
  else app.notify(MARK.nothing, 'warning');
}

const needsTask = ({ task }: AnyContext): Phrase | undefined => (task ? undefined : NOT_NOW.noTask);

export const MARK_KEYS: KeyGroup = {
  title: MARK.title,
  appliesTo: ({ kind }) => kind.marking !== undefined,
  bindings: [
    {
      keys: ['s'],
      help: MARK.one,
      hint: ({ app, view }) => (app.state.marks || isWide(view) ? MARK.oneHint : undefined),
      disabled: needsTask,
      run: toggleMark,
    },
    {
      keys: ['X'],
      help: MARK.range,
      hint: ({ app }) => app.state.marks && MARK.rangeHint,
      disabled: needsTask,
      run: markRange,
    },
    {
      keys: ['*'],
      help: MARK.all,
      hint: ({ app }) => (app.onBoard && app.state.filter ? MARK.allHint : undefined),
      run: markAll,
    },
  ],
};

type MarkedBinding = Omit<Binding<AnyContext>, 'run'> & {
  run(marked: { app: App; ids: number[] }, direction: 1 | -1): void | Promise<void>;
};

const onMarked = (binding: MarkedBinding): Binding<AnyContext> => ({
  disabled: ({ app }) => whyDisabled(app),
  ...binding,
  run: ({ app }, direction) => binding.run({ app, ids: [...(app.state.marks?.ids ?? [])] }, direction),
});

/** The selected task is usually one of the marked, so its status says which verbs are worth a hint. */
const inReview = (word: Phrase) => (context: AnyContext) => (context.task?.status === 'review' ? word : undefined);

const BINDINGS: MarkedBinding[] = [
  { keys: ['a'], help: MARKED_HELP.approve, hint: inReview(WORDS.approve), run: (marked) => approve(marked) },
  { keys: ['x'], help: MARKED_HELP.reject, hint: inReview(WORDS.reject), run: (marked) => sendBack(marked) },
  { keys: ['m'], help: MARKED_HELP.move, hint: WORDS.move, essential: true, run: pickStatus },
  { keys: ['e'], help: MARKED_HELP.edit, hint: WORDS.edit, essential: true, run: pickField },
  { keys: ['A'], help: MARKED_HELP.assign, hint: WORDS.assign, run: pickAssignee },
  { keys: ['D'], help: MARKED_HELP.remove, hint: WORDS.remove, run: verbs.remove },
  { keys: ['b'], help: MARKED_HELP.block, run: verbs.blockOrAnswer },
  { keys: ['c'], help: MARKED_HELP.claim, run: verbs.claim },
  { keys: ['d'], help: MARKED_HELP.done, run: verbs.finish },
  { keys: ['r'], help: MARKED_HELP.release, run: verbs.release },
  { keys: ['L'], opposite: ['H'], help: MARKED_HELP.shift, apart: MARKED_HELP.shiftApart, run: verbs.shift },
  {
    keys: ['+', '='],
    opposite: ['-'],
    help: MARKED_HELP.priority,
    apart: MARKED_HELP.priorityApart,
    run: verbs.reprioritise,
  },
  { keys: ['o'], help: MARKED_HELP.log, run: verbs.log },
  { keys: ['M'], help: MARKED_HELP.tell, run: verbs.tell },
  { keys: ['w'], help: MARKED_HELP.waits, run: pickPrerequisites },
  { keys: ['y'], help: MARKED_HELP.copy, disabled: () => undefined, run: verbs.copyIds },
  {
    keys: ['escape'],
    help: MARK.clear,
    hint: MARK.clearHint,
    essential: true,
    disabled: () => undefined,
    run: ({ app }) => app.update({ marks: undefined }),
  },
];

/** While tasks are marked, these take the keys that otherwise act on the selected task. */
export const MARKED_KEYS: KeyGroup = {
  title: MARK.markedTitle,
  actsOnTask: true,
  appliesTo: (screen, state) => marksOn(screen, state) !== undefined,
  bindings: BINDINGS.map(onMarked),
};
