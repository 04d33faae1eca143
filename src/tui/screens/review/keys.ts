import type { Card, Phrase } from '../../../core/index.ts';
import { UNDO_KEY } from '../../actions/keys.ts';
import { whyDisabled } from '../../actions/perform.ts';
import { whyRefused } from '../../actions/refusals.ts';
import { approve, sendBack, type Verdict } from '../../actions/verdicts.ts';
import { ACTION_HELP, WORDS } from '../../actions/wording.ts';
import { type Binding, screenKeys, taskKeys } from '../../keys/binding.ts';
import { KEY_GROUPS, KEY_HELP, KEY_HINTS, NOT_NOW } from '../../keys/wording.ts';
import type { ScreenContext } from '../../screen.ts';
import { commentAtCursor, editComment, removeComment } from './commenting.ts';
import { jumpToFile, jumpToNext, nextMatch, scrollBy, step } from './moving.ts';
import { moveBack, moveOn, skip } from './queue.ts';
import { openReview, REVIEW_SCREEN } from './screen.ts';
import { openSearch } from './search.tsx';
import { openShell } from './shell.ts';
import { plan, type ReviewState } from './state.ts';
import { HELP, HINTS, NOT_HERE, REVIEW } from './wording.ts';

type Context = ScreenContext<ReviewState>;

function verdictKey(key: string, verb: 'approve' | 'reject', verdict: Verdict): Binding<Context> {
  return {
    keys: [key],
    help: ACTION_HELP[verb],
    hint: WORDS[verb],
    essential: true,
    disabled: ({ task, ...context }) =>
      whyDisabled(context.app) ?? (task ? whyRefused({ ...context, task }, verb) : NOT_NOW.noTask),
    run(context) {
      const { app, state } = context;
      const screen = app.top;
      // A key that is pressed twice must not approve the next task unseen.
      if (verb === 'approve' && !state.changes) return app.notify(NOT_HERE.reading, 'warning');
      return verdict({ ...context, task: state.card }, () => moveOn(context, screen));
    },
  };
}

const needsFiles = ({ state: { changes } }: Context): Phrase | undefined =>
  !changes ? NOT_HERE.reading : changes.files.length ? undefined : NOT_HERE.noFiles;

export const REVIEW_KEYS = screenKeys(REVIEW_SCREEN, REVIEW.title, [
  verdictKey('a', 'approve', approve),
  verdictKey('x', 'reject', sendBack),
  {
    keys: ['c'],
    help: HELP.comment,
    hint: ({ state }) => (commentAtCursor(state)?.text ? HINTS.edit : HINTS.comment),
    essential: true,
    disabled: ({ app, state }) => whyDisabled(app) ?? (commentAtCursor(state) ? undefined : NOT_HERE.noLine),
    run: editComment,
  },
  {
    keys: ['delete', 'backspace'],
    help: HELP.removeComment,
    disabled: ({ app, state }) => whyDisabled(app) ?? (commentAtCursor(state)?.text ? undefined : NOT_HERE.noComment),
    run: removeComment,
  },
  {
    keys: ['n'],
    opposite: ['N'],
    help: HELP.match,
    hint: HINTS.match,
    disabled: ({ state }) => (!state.query ? NOT_HERE.noSearch : state.matches.length ? undefined : NOT_HERE.noMatch),
    run: nextMatch,
  },
  {
    keys: ['s'],
    help: HELP.since,
    hint: ({ state }) => (state.since ? HINTS.whole : REVIEW.since),
    disabled: ({ state }) => (state.submission?.sentBack ? undefined : NOT_HERE.firstAttempt),
    run: ({ state, set }) => set({ since: !state.since }),
  },
  {
    keys: [']'],
    opposite: ['['],
    help: HELP.file,
    hint: HINTS.file,
    disabled: needsFiles,
    run: (context, direction) => jumpToNext(context, 'file', direction),
  },
  { keys: ['/'], help: HELP.search, hint: HINTS.search, run: openSearch },
  {
    keys: ['}'],
    opposite: ['{'],
    help: HELP.hunk,
    hint: HINTS.hunk,
    disabled: needsFiles,
    run: (context, direction) => jumpToNext(context, 'hunk', direction),
  },
  {
    keys: ['!'],
    help: HELP.shell,
    hint: HINTS.shell,
    disabled: ({ state }) => (state.submission?.attempt ? undefined : NOT_HERE.noWorktree),
    run: openShell,
  },
  {
    keys: ['tab'],
    opposite: ['shift+tab'],
    help: HELP.skip,
    disabled: ({ state }) => (state.queue.some((id) => id !== state.card.id) ? undefined : NOT_HERE.noOther),
    run: skip,
  },
  { keys: ['down', 'j'], opposite: ['up', 'k'], help: HELP.line, run: step },
  {
    keys: ['pagedown', 'space'],
    opposite: ['pageup'],
    help: KEY_HELP.page,
    run: (context, direction) => scrollBy(context, direction * Math.max(1, plan(context.view).height - 2)),
  },
  {
    keys: ['home'],
    opposite: ['end'],
    help: KEY_HELP.scrollEnds,
    run: (context, direction) => step(context, -direction * context.state.rows.length),
  },
  {
    keys: ['enter'],
    help: HELP.enter,
    run(context) {
      const row = context.state.rows[context.state.cursor];
      return row?.kind === 'entry' ? jumpToFile(context, row.opens) : context.app.press('c');
    },
  },
  {
    ...UNDO_KEY,
    async run(context, direction) {
      await UNDO_KEY.run(context, direction);
      moveBack(context);
    },
  },
  {
    keys: ['escape'],
    help: HELP.clearSearch,
    hint: KEY_HINTS.back,
    essential: true,
    run: ({ app, state, set }) => (state.query ? set({ query: '' }) : app.pop()),
  },
]);

const hasWork = ({ status, result, evidence }: Card): boolean => evidence.diff || status === 'review' || result !== '';

export const OPEN_REVIEW_KEYS = taskKeys(KEY_GROUPS.task, [
  {
    keys: ['V'],
    help: HELP.open,
    hint({ app, task }) {
      if (app.top.kind === REVIEW_SCREEN) return undefined;
      return task.status === 'review' ? HINTS.review : task.evidence.diff ? HINTS.diff : undefined;
    },
    disabled: ({ task }) => (hasWork(task) ? undefined : NOT_HERE.nothing),
    run: ({ app, task }) => (app.top.kind === REVIEW_SCREEN ? app.pop() : openReview(app, task)),
  },
]);
