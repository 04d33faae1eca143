/** Needs you: what waits for a person in any project, oldest first, beside the result or question to act on. */

import { type Card, type Need, STATUS_NAMES, span, type TaskDetail } from '../../core/index.ts';
import { cells, fit, fitHeight, gap, type Line, spread, styled, text } from '../draw/line.ts';
import { clampScroll, type Size, scrolled } from '../draw/picture.ts';
import { screenKeys } from '../keys/binding.ts';
import { clickRow, followRow, LIST_KEYS, OPEN_KEY, type SelectedRow, scrollToShow } from '../keys/list.ts';
import { KEY_HINTS } from '../keys/wording.ts';
import { isClick, scrollByWheel, wheelDirection } from '../mouse/gestures.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';
import { safeLine } from '../text/safe-text.ts';
import { titleOf } from '../views/card.ts';
import { fullDetail } from '../views/detail.ts';
import { emptyView } from '../views/empty.ts';
import { headingLine, listRow } from '../views/list.ts';
import { isCompact } from '../views/widths.ts';
import { NEEDS } from './wording.ts';

interface NeedsState {
  selection: SelectedRow;
  count: number;
  /** The index of the first of `shown`. */
  top: number;
  shown: readonly (Need & { card: Card })[];
  detail?: TaskDetail | undefined;
  scroll: number;
}

export const NEW_NEEDS: NeedsState = { selection: { index: 0 }, count: 0, top: 0, shown: [], scroll: 0 };

const SIDE_BY_SIDE = 100;
const WIDEST_TEXT = 100;

/** The list stands beside the task where there is room, and otherwise above it. */
function plan(count: number, { width, height }: Size): { beside: boolean; list: Size; pane: Size } {
  if (width >= SIDE_BY_SIDE) {
    const list = { width: Math.min(76, Math.round(width * 0.44)), height: height - 1 };
    return { beside: true, list, pane: { width: width - list.width - 2, height } };
  }
  const list = { width, height: Math.min(count, Math.max(1, Math.floor(height / 4))) };
  return { beside: false, list, pane: { width: width - 1, height: height - list.height - 2 } };
}

function paneLines({ detail, count }: NeedsState, context: ViewContext): Line[] {
  const width = Math.min(WIDEST_TEXT, plan(count, context).pane.width - 2);
  return detail ? fullDetail(detail, width, context, { outcomeFirst: true }) : [];
}

function listLines({ shown, top, selection, count }: NeedsState, width: number, context: ViewContext): Line[] {
  const { translate, symbols, now, shared } = context;
  const why = ({ status }: Card): string => translate(status === 'doing' ? NEEDS.quiet : STATUS_NAMES[status]);
  const whyWidth = Math.max(...shown.map(({ card }) => cells(why(card)))) + 1;
  const rows = shown.map(({ card, since }, y) => {
    const selected = top + y === selection.index;
    const left = [
      ...fit([text(why(card), card.status === 'doing' ? 'warning' : card.status)], whyWidth),
      text(`#${card.id} `, 'muted'),
      ...titleOf(card, context, selected),
    ];
    const elsewhere = card.project_id !== shared.overview?.projectId && width >= 48;
    const project = elsewhere ? [text(`${safeLine(card.project_name, 14)} `, 'accent')] : [];
    const right = [...project, text(translate(span(Math.max(0, now - since))), 'muted')];
    return listRow(spread(left, right, width - 2, symbols.ellipsis), top + y, selected, width, context);
  });
  const place = translate(NEEDS.place(selection.index + 1, Math.max(count, shared.overview?.needYou ?? 0)));
  return [headingLine(NEEDS.title, [text(place, 'muted')], width, context), ...rows];
}

export const NEEDS_SCREEN: ScreenKind<NeedsState> = {
  load(state, queries, context) {
    const needs = queries.needs();
    const count = needs.length;
    const selection = followRow(state.selection, needs, ({ id }) => id);
    const { list, pane } = plan(count, context);
    const top = scrollToShow(selection.index, state.top, count, list.height);
    const shown = needs.slice(top, top + list.height).flatMap((need) => {
      const card = queries.anyCard(need.id);
      return card ? [{ ...need, card }] : [];
    });
    const id = needs[selection.index]?.id;
    const next = { ...state, selection, count, top, shown, detail: id === undefined ? undefined : queries.detail(id) };
    const scroll = id === state.detail?.card.id ? state.scroll : 0;
    return { ...next, scroll: clampScroll(scroll, paneLines(next, context).length, pane.height) };
  },
  view(state, context) {
    const { symbols, width, height } = context;
    if (!state.count) return { lines: emptyView(NEEDS, context) };
    const { beside, list, pane } = plan(state.count, context);
    const rows = listLines(state, list.width, context);
    const task = fitHeight(scrolled(paneLines(state, context), state.scroll, pane, symbols), pane.height).map((line) =>
      styled(fit(line, pane.width), { target: { kind: 'pane' } }),
    );
    if (!beside) {
      const rule = [gap(1), text(symbols.rule.repeat(width - 2), 'border')];
      return { lines: [...rows, rule, ...task.map((line) => [gap(1), ...line])] };
    }
    const edge = text(`${symbols.upright} `, 'border');
    return { lines: fitHeight(rows, height).map((row, y) => [...fit(row, list.width), edge, ...(task[y] ?? [])]) };
  },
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
  { ...OPEN_KEY, hint: undefined },
  {
    keys: [']', 'space'],
    opposite: ['['],
    help: NEEDS.scroll,
    // On a phone, approving and sending back need the room.
    hint: ({ view }) => (isCompact(view) ? undefined : KEY_HINTS.scroll),
    disabled: ({ state, view }) =>
      paneLines(state, view).length > plan(state.count, view).pane.height ? undefined : NEEDS.fits,
    run: ({ state, set, view }, direction) =>
      set({ scroll: state.scroll + direction * Math.max(1, plan(state.count, view).pane.height - 2) }),
  },
]);
