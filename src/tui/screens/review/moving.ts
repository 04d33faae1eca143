/** Moving the cursor: by rows, to files, hunks and matches, and with the mouse. */
import type { FileDiff } from '../../../core/index.ts';
import type { MouseInput } from '../../input/decode.ts';
import { isClick, WHEEL_LINES, wheelDirection } from '../../mouse/gestures.ts';
import type { MouseTarget } from '../../mouse/target.ts';
import type { ScreenContext } from '../../screen.ts';
import type { Row } from './rows.ts';
import { atMatch, plan, type ReviewState } from './state.ts';
import { NOT_HERE } from './wording.ts';

type Context = ScreenContext<ReviewState>;

const within = ({ rows }: ReviewState, index: number): number => Math.max(0, Math.min(index, rows.length - 1));

export function step({ state, set }: Context, rows: number): void {
  set({ cursor: within(state, state.cursor + rows) });
}

/** The text moves, and the cursor keeps its place on the screen. */
export function scrollBy({ state, set }: Context, rows: number): void {
  set({ cursor: within(state, state.cursor + rows), scroll: state.scroll + rows });
}

/** Puts a row at the top, so that as much as possible of what it starts shows. */
const jumpTo = ({ set }: Context, cursor: number): void => set({ cursor, scroll: cursor });

/** Before the first file or hunk comes the summary. */
export function jumpToNext(context: Context, kind: Row['kind'], direction: 1 | -1): void {
  const { rows, cursor } = context.state;
  let at = cursor + direction;
  while (rows[at] && rows[at]?.kind !== kind) at += direction;
  if (at < rows.length) jumpTo(context, Math.max(0, at));
  else context.app.notify(kind === 'file' ? NOT_HERE.lastFile : NOT_HERE.lastHunk, 'warning');
}

/** With no file, goes to the summary. */
export function jumpToFile(context: Context, file: FileDiff | undefined): void {
  const at = context.state.rows.findIndex((row) => row.kind === 'file' && row.file === file);
  jumpTo(context, Math.max(0, at));
}

export function nextMatch({ state, set, view }: Context, direction: 1 | -1): void {
  set(atMatch(state, state.cursor + direction, direction, plan(view).height));
}

/** A click moves the cursor, and a click on the cursor's row is Enter. The wheel over the list changes file. */
export function followMouse(input: MouseInput, target: MouseTarget | undefined, context: Context): void {
  const { app, state, set, view } = context;
  const direction = wheelDirection(input);
  if (direction && input.x < plan(view).list) jumpToNext(context, 'file', direction);
  else if (direction) scrollBy(context, direction * WHEEL_LINES);
  else if (isClick(input) && target?.kind === 'file') jumpToFile(context, state.changes?.files[target.index]);
  else if (isClick(input) && target?.kind === 'row') {
    set({ cursor: target.index });
    if (target.index === state.cursor || state.rows[target.index]?.kind === 'entry') app.press('enter');
  }
}
