/** One task on the whole screen, from which its prerequisites and dependents can be reached. */
import type { TaskDetail } from '../../core/index.ts';
import type { App } from '../app.ts';
import { gap, type Line, text } from '../draw/line.ts';
import { clampScroll, scrolled } from '../draw/picture.ts';
import { wrap } from '../draw/wrap.ts';
import { screenKeys } from '../keys/binding.ts';
import { SCROLL_KEYS } from '../keys/scrolling.ts';
import { KEY_GROUPS, KEY_HELP, KEY_HINTS, NOT_NOW } from '../keys/wording.ts';
import { scrollByWheel } from '../mouse/gestures.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';
import { fullDetail } from '../views/detail.ts';
import { DETAIL } from '../views/wording.ts';

interface TaskState {
  id: number;
  /** Absent once the task has been removed. */
  detail?: TaskDetail | undefined;
  scroll: number;
  /** The linked task that Enter goes to. */
  picked?: number | undefined;
}

/** Longer lines are hard to read. */
const WIDEST = 100;

export function openTask(app: App, id: number): void {
  app.push(TASK_SCREEN, { id, scroll: 0 });
}

function linesOf({ id, detail, picked }: TaskState, context: ViewContext): Line[] {
  const width = Math.min(WIDEST, context.width - 3);
  const margin = gap(Math.floor((context.width - width) / 2));
  const lines = detail
    ? fullDetail(detail, width, context, { picked })
    : wrap([text(context.translate(DETAIL.gone(id)), 'warning')], width);
  return lines.map((line) => [margin, ...line]);
}

function linkedIds({ detail }: TaskState): number[] {
  return detail ? [...detail.deps, ...detail.dependents].map((dep) => dep.id) : [];
}

const TASK_SCREEN: ScreenKind<TaskState> = {
  load(state, queries, context) {
    const next = { ...state, detail: queries.detail(state.id) };
    const picked = linkedIds(next).find((id) => id === state.picked);
    return { ...next, picked, scroll: clampScroll(state.scroll, linesOf(next, context).length, context.height) };
  },
  view: (state, context) => ({ lines: scrolled(linesOf(state, context), state.scroll, context, context.symbols) }),
  onMouse: (input, _target, context) => scrollByWheel(input, context),
  selectedTask: (state) => state.detail?.card,
};

export const TASK_SCREEN_KEYS = screenKeys(TASK_SCREEN, KEY_GROUPS.reading, [
  ...SCROLL_KEYS,
  {
    keys: ['tab'],
    help: KEY_HELP.pickLink,
    hint: KEY_HINTS.links,
    disabled: ({ state }) => (linkedIds(state).length ? undefined : NOT_NOW.noLinks),
    run({ state, set, view }) {
      const ids = linkedIds(state);
      const picked = ids[(ids.indexOf(state.picked ?? 0) + 1) % ids.length];
      const y = linesOf(state, view).findIndex((line) =>
        line.some(({ target }) => target?.kind === 'link' && target.id === picked),
      );
      set({ picked, scroll: Math.min(y, Math.max(state.scroll, y + 2 - view.height)) });
    },
  },
  {
    keys: ['enter'],
    help: KEY_HELP.followLink,
    hint: KEY_HINTS.follow,
    disabled: ({ state }) => (state.picked === undefined ? NOT_NOW.noLinkPicked : undefined),
    run: ({ app, state }) => openTask(app, state.picked ?? state.id),
  },
  { keys: ['f'], help: KEY_HELP.back, run: ({ app }) => app.pop() },
]);
