/** Moving through a list whose rows may come and go between one key and the next. */
import type { MouseTarget } from '../mouse/target.ts';
import type { ScreenContext } from '../screen.ts';
import { openTask } from '../screens/task/screen.tsx';
import { VIEW_KEYS } from '../screens/wording.ts';
import type { AnyContext, Binding, Bindings } from './binding.ts';
import { KEY_HELP, NOT_NOW } from './wording.ts';

type RowKey = number | string;

export interface SelectedRow {
  index: number;
  /**
   * Identifies the selected item, so that it can be found again after the rows change. It is absent just after a move.
   */
  key?: RowKey | undefined;
}

/** Keeps the selection on its row. If that row has gone, selects the row now in its place. */
export function followRow<T>({ index, key }: SelectedRow, rows: readonly T[], keyOf: (row: T) => RowKey): SelectedRow {
  const keys = rows.map(keyOf);
  const found = key === undefined ? -1 : keys.indexOf(key);
  const next = found >= 0 ? found : Math.max(0, Math.min(index, rows.length - 1));
  return { index: next, key: keys[next] };
}

/** Scrolls just enough to show line `y`, with a line to spare where there is room. */
export function scrollToShow(y: number, scroll: number, lineCount: number, height: number): number {
  const spare = height >= 4 ? 1 : 0;
  return Math.max(0, Math.min(y - spare, Math.max(scroll, y + 1 + spare - height), lineCount - height));
}

/** The item after or before this one, going round at the ends. */
export function cycled<T>(items: readonly T[], item: T, direction: 1 | -1): T {
  return items.at((items.indexOf(item) + direction) % items.length) ?? item;
}

type ListContext = ScreenContext<{ selection: SelectedRow }>;

function stepByIndex({ state, set }: ListContext, direction: 1 | -1, count = 1): void {
  set({ selection: { index: state.selection.index + direction * count } });
}

export function rowKeys<S>(step: (context: ScreenContext<S>, direction: 1 | -1, count?: number) => void): Bindings<S> {
  return [
    { keys: ['down', 'j'], opposite: ['up', 'k'], help: VIEW_KEYS.step, run: step },
    {
      keys: ['pagedown'],
      opposite: ['pageup'],
      help: KEY_HELP.page,
      run: (context, direction) => step(context, direction, Math.max(1, context.view.height - 3)),
    },
  ];
}

export const LIST_KEYS: Binding<ListContext>[] = [
  ...rowKeys(stepByIndex),
  {
    keys: ['home'],
    opposite: ['end'],
    help: VIEW_KEYS.ends,
    run: (context, direction) => stepByIndex(context, direction, -Number.MAX_SAFE_INTEGER),
  },
];

export const OPEN_KEY: Binding<AnyContext> = {
  keys: ['enter'],
  help: VIEW_KEYS.open,
  hint: VIEW_KEYS.openHint,
  disabled: ({ task }) => (task ? undefined : NOT_NOW.noTask),
  run: ({ app, task }) => task && openTask(app, task.id),
};

/** A click selects a row, and a click on the selected row is Enter. */
export function clickRow(target: MouseTarget | undefined, { app, state, set }: ListContext): void {
  if (target?.kind !== 'row') return;
  set({ selection: { index: target.index } });
  if (target.index === state.selection.index) app.press('enter');
}
