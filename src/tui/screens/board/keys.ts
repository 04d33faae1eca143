import type { Phrase } from '../../../core/index.ts';
import { screenKeys } from '../../keys/binding.ts';
import { KEY_GROUPS, KEY_HELP, KEY_HINTS, NOT_NOW } from '../../keys/wording.ts';
import { isWide } from '../../room.ts';
import { openTask } from '../task/screen.tsx';
import { FILTER } from '../wording.ts';
import { hasRoomForPane, inColumns, isOpen, paneShows } from './layout.ts';
import { BOARD_SCREEN } from './screen.ts';
import { acrossGroups, along, select, sideways } from './selection.ts';
import { type BoardContext, isEmpty, laneOf, type Stop, toggled } from './state.ts';

/** While one group is expanded, the cards of the others are not loaded. Moving to one must read its first card. */
function selectOrFirstCard(context: BoardContext, stop: Stop | undefined): void {
  const { app, state } = context;
  const unread = stop && stop.id === undefined && state.expanded && !state.folded.includes(stop.status);
  const [first] = unread ? app.read((queries) => queries.cards(stop.status, undefined, 1, 1)) : [];
  select(context, first ? { status: first.status, id: first.id } : stop);
}

/** Moves the selection within a column or an expanded group, and otherwise from group to group. */
export function step(context: BoardContext, direction: 1 | -1, count = 1): void {
  const { app, state, view } = context;
  const scrolls = inColumns(view) || state.expanded;
  const next = scrolls ? app.read((queries) => along(state, queries, direction, count)) : undefined;
  const stop = next ?? (inColumns(view) ? undefined : acrossGroups(state, direction, scrolls ? 1 : count));
  if (direction > 0) selectOrFirstCard(context, stop);
  else select(context, stop);
}

function page(context: BoardContext, direction: 1 | -1): void {
  const { state, view } = context;
  const shown = laneOf(state, state.selection?.status)?.cards.length ?? 1;
  step(context, direction, Math.max(1, inColumns(view) || state.expanded ? shown - 1 : view.height - 2));
}

/** The first task of the selected status, or with -1 the last. */
function toEnd(context: BoardContext, direction: 1 | -1): void {
  const { app, state, set } = context;
  const lane = laneOf(state, state.selection?.status);
  if (!lane || state.folded.includes(lane.status)) return;
  const [card] = app.read((queries) => queries.cards(lane.status, undefined, direction, 1));
  if (direction < 0 && lane.below) set({ expanded: lane.status });
  select(context, { status: lane.status, id: card?.id });
}

function fold(context: BoardContext): void {
  const { app, state, set } = context;
  const status = state.selection?.status;
  if (!status) return;
  const [first] = state.folded.includes(status) ? app.read((queries) => queries.cards(status, undefined, 1, 1)) : [];
  set({ folded: toggled(state.folded, status), selection: { status, id: first?.id } });
}

const isOnFoldedStatus = ({ state }: BoardContext): boolean =>
  state.folded.some((each) => each === state.selection?.status);

/** Opens or closes whatever is selected: a task, a folded status, or the rest of a long group. */
function toggle(context: BoardContext): void {
  const { app, state, set, task, view } = context;
  const lane = laneOf(state, state.selection?.status);
  if (isOnFoldedStatus(context)) fold(context);
  else if (task && !inColumns(view)) set({ openRows: toggled(state.openRows, task.id) });
  else if (task && hasRoomForPane(view)) set({ pane: !paneShows(state, view) });
  else if (task) openTask(app, task.id);
  else if (lane) {
    const [next] = app.read((queries) => queries.cards(lane.status, lane.cards.at(-1)?.place, 1, 1));
    set({ expanded: lane.status, selection: { status: lane.status, id: next?.id } });
  }
}

function toggleHint(context: BoardContext): Phrase {
  if (isOnFoldedStatus(context)) return KEY_HINTS.unfold;
  if (!context.task) return KEY_HINTS.showAll;
  return isOpen(context.task.id, context.state, context.view) ? KEY_HINTS.close : KEY_HINTS.open;
}

function clearsFilter(context: BoardContext): boolean {
  const { app, state, view } = context;
  const somethingOpen = inColumns(view)
    ? state.pane && paneShows(state, view)
    : state.details.size > 0 || state.expanded !== undefined;
  return app.state.filter !== undefined && (isEmpty(state) || !somethingOpen);
}

/** Each press closes one thing, starting with the innermost. */
function close(context: BoardContext): void {
  const { app, state, set, view } = context;
  if (clearsFilter(context)) app.update({ filter: undefined });
  else if (inColumns(view)) set({ pane: false });
  else if (state.details.size) set({ openRows: [] });
  else set({ expanded: undefined });
}

/** A footer narrower than this shows only the selected task's actions. */
const hasLongFooter = ({ view }: BoardContext): boolean => isWide(view);

const needsTasks = ({ state }: BoardContext): Phrase | undefined => (isEmpty(state) ? NOT_NOW.emptyBoard : undefined);

export const BOARD_KEYS = screenKeys(BOARD_SCREEN, KEY_GROUPS.board, [
  { keys: ['down', 'j'], opposite: ['up', 'k'], help: KEY_HELP.step, run: step },
  {
    keys: ['right', 'l'],
    opposite: ['left', 'h'],
    help: KEY_HELP.sideways,
    run: (context, direction) =>
      selectOrFirstCard(context, sideways(context.state, direction, inColumns(context.view))),
  },
  { keys: ['pagedown'], opposite: ['pageup'], help: KEY_HELP.page, run: page },
  { keys: ['home'], opposite: ['end'], help: KEY_HELP.ends, run: toEnd },
  {
    keys: ['enter', 'space'],
    help: KEY_HELP.toggle,
    hint: toggleHint,
    essential: true,
    disabled: needsTasks,
    run: toggle,
  },
  {
    keys: ['escape'],
    help: KEY_HELP.close,
    hint: (context) => (clearsFilter(context) ? FILTER.clearHint : context.state.expanded && KEY_HINTS.back),
    run: close,
  },
  {
    keys: [']'],
    opposite: ['['],
    help: KEY_HELP.scrollPane,
    hint: KEY_HINTS.scroll,
    disabled: ({ state, view }) => (paneShows(state, view) ? undefined : NOT_NOW.noPane),
    run: ({ state, set, view }, direction) =>
      set({ paneScroll: state.paneScroll + direction * Math.ceil(view.height / 2) }),
  },
  {
    keys: ['z'],
    help: KEY_HELP.fold,
    hint: (context) => (isOnFoldedStatus(context) || !hasLongFooter(context) ? undefined : KEY_HINTS.fold),
    disabled: needsTasks,
    run: fold,
  },
  {
    keys: ['v'],
    help: KEY_HELP.layout,
    hint: (context) => (isEmpty(context.state) || !hasLongFooter(context) ? undefined : KEY_HINTS.layout),
    run: ({ app, view }) =>
      app.update({ settings: { ...app.state.settings, layout: inColumns(view) ? 'groups' : 'columns' } }),
  },
]);
