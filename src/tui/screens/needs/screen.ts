/** Needs you: what waits for a person in any project, oldest first, beside the result or question to act on. */

import { screenKeys } from '../../keys/binding.ts';
import { clickRow, followRow, LIST_KEYS, OPEN_KEY, scrollToShow } from '../../keys/list.ts';
import { KEY_HINTS } from '../../keys/wording.ts';
import { isClick, scrollByWheel, wheelDirection } from '../../mouse/gestures.ts';
import { isCompact } from '../../room.ts';
import type { ScreenKind } from '../../screen.ts';
import { openReview } from '../review/screen.ts';
import { NEEDS } from '../wording.ts';
import { Needs } from './needs.tsx';
import { type NeedsState, planNeeds } from './state.ts';

export const NEEDS_SCREEN: ScreenKind<NeedsState> = {
  load(state, queries, context) {
    const needs = queries.needs();
    const count = needs.length;
    const selection = followRow(state.selection, needs, ({ id }) => id);
    const { list } = planNeeds(count, context);
    const top = scrollToShow(selection.index, state.top, count, list.height);
    const shown = needs.slice(top, top + list.height).flatMap((need) => {
      const card = queries.anyCard(need.id);
      return card ? [{ ...need, card }] : [];
    });
    const id = needs[selection.index]?.id;
    const detail = id === undefined ? undefined : queries.detail(id);
    return { ...state, selection, count, top, shown, detail, scroll: id === state.detail?.card.id ? state.scroll : 0 };
  },
  View: Needs,
  selectedTask: (state) => state.detail?.card,
  onMouse(input, target, context) {
    const overTask = target !== undefined && target.kind !== 'row';
    if (overTask) scrollByWheel(input, context);
    else if (isClick(input)) clickRow(target, context);
    else if (wheelDirection(input)) context.app.press(input.button);
  },
};

export const NEEDS_KEYS = screenKeys(NEEDS_SCREEN, NEEDS.title, [
  ...LIST_KEYS,
  {
    ...OPEN_KEY,
    help: NEEDS.open,
    hint: undefined,
    run: (context) =>
      context.task?.status === 'review' ? openReview(context.app, context.task) : OPEN_KEY.run(context, 1),
  },
  {
    keys: [']', 'space'],
    opposite: ['['],
    help: NEEDS.scroll,
    // On a phone, approving and sending back need the room.
    hint: ({ view }) => (isCompact(view) ? undefined : KEY_HINTS.scroll),
    disabled: ({ state }) => (state.detail && state.overflows ? undefined : NEEDS.fits),
    run: ({ state, set, view }, direction) =>
      set({ scroll: state.scroll + direction * Math.max(1, planNeeds(state.count, view).pane.height - 2) }),
  },
]);
