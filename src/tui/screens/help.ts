import type { App } from '../app.ts';
import { cells, fit, gap, hang, type Line, spaced, text } from '../draw/line.ts';
import { BOX_MARGIN, box, clampScroll, type Size, scrolled } from '../draw/picture.ts';
import { wrap } from '../draw/wrap.ts';
import { type AnyContext, activeGroups, type Binding, backKey, type KeyGroup, screenKeys } from '../keys/binding.ts';
import { keyLabel } from '../keys/hints.ts';
import { SCROLL_KEYS } from '../keys/scrolling.ts';
import { KEY_GROUPS } from '../keys/wording.ts';
import { isClick, scrollByWheel } from '../mouse/gestures.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';

interface HelpState {
  /** The keys of the screen that help was asked for on. */
  groups: readonly KeyGroup[];
  scroll: number;
}

const COLUMN_WIDTH = 50;
const COLUMN_GAP = 3;

export function openHelp(app: App): void {
  app.push(HELP_SCREEN, { groups: activeGroups(app.keymap, app.top), scroll: 0 });
}

/** "↓ j / ↑ k". */
function keysLabel({ keys, opposite }: Binding<AnyContext>, context: ViewContext): string {
  const label = (names: readonly string[]): string => names.map((name) => keyLabel(name, context)).join(' ');
  return opposite?.length ? `${label(keys)} / ${label(opposite)}` : label(keys);
}

/** Groups that share a title share a heading. */
function sections(groups: readonly KeyGroup[], width: number, context: ViewContext): Line[][] {
  const labels = groups.flatMap((group) => group.bindings).map((binding) => cells(keysLabel(binding, context)));
  const labelWidth = Math.min(Math.max(...labels), Math.floor(width / 2) - 2) + 2;
  const row = (binding: Binding<AnyContext>): Line[] => {
    const label = fit([text(keysLabel(binding, context), 'accent')], labelWidth - 1, context.symbols.ellipsis);
    return hang([...label, gap(1)], wrap([text(context.translate(binding.help))], width - labelWidth));
  };
  return [...new Set(groups.map((group) => group.title))].map((title) => [
    [text(context.translate(title), { bold: true })],
    ...groups.filter((group) => group.title === title).flatMap((group) => group.bindings.flatMap(row)),
  ]);
}

/** One column if that shows everything, else two where there is room. */
function layOut({ groups }: HelpState, context: ViewContext): { lines: Line[]; room: Size } {
  const width = Math.min(COLUMN_WIDTH, context.width - BOX_MARGIN.width);
  const height = context.height - BOX_MARGIN.height;
  const column = spaced(sections(groups, width - 1, context));
  const double = 2 * width + COLUMN_GAP;
  if (column.length <= height || double + BOX_MARGIN.width > context.width)
    return { lines: column, room: { width, height } };
  const half = Math.ceil(column.length / 2);
  const boundary = column.findIndex((line, y) => y >= half - 3 && !line.length);
  const [left, right] =
    boundary < 0
      ? [column.slice(0, half), column.slice(half)]
      : [column.slice(0, boundary), column.slice(boundary + 1)];
  const lines = Array.from({ length: Math.max(left.length, right.length) }, (_, y) => [
    ...fit(left[y] ?? [], width + COLUMN_GAP),
    ...(right[y] ?? []),
  ]);
  return { lines, room: { width: double, height } };
}

const HELP_SCREEN: ScreenKind<HelpState> = {
  overlay: true,
  modal: true,
  onMouse: (input, _target, context) => (isClick(input) ? context.app.pop() : scrollByWheel(input, context)),
  load(state, _queries, context) {
    const { lines, room } = layOut(state, context);
    return { ...state, scroll: clampScroll(state.scroll, lines.length, room.height) };
  },
  view(state, context) {
    const { lines, room } = layOut(state, context);
    const content = { lines: scrolled(lines, state.scroll, room, context.symbols) };
    return box(context.translate(KEY_GROUPS.help), content, room.width, context.symbols);
  },
};

export const HELP_KEYS = screenKeys(HELP_SCREEN, KEY_GROUPS.help, [
  ...SCROLL_KEYS,
  backKey('escape', 'q', '?', 'enter'),
]);
