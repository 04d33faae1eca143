/** How the form shares out the room in its dialog. */
import { dialogRoom } from '../../components/dialog.tsx';
import { problemHeight } from '../../components/problem-line.tsx';
import { BAR_WIDTH } from '../../components/text-field.tsx';
import type { Size } from '../../geometry.ts';
import type { ViewContext } from '../../screen.ts';
import { cells } from '../../text/cells.ts';
import { type FormState, ROWS, type RowName, rowsOf } from './state.ts';

export interface FormLayout {
  /** The width of the column of labels; 0 where each stands above its field instead. */
  labelWidth: number;
  gap: number;
  /** The height of all the rows, and of the part that shows. */
  total: number;
  height: number;
  /** The state's `scroll`, moved just enough to show the focused row. */
  scroll: number;
  sizeOf(name: RowName): Size;
}

export const WIDEST = 72;
const LABELS_BESIDE_FROM = 50;
const MOST_TEXT_LINES = 10;

const isLong = (name: RowName): boolean => ROWS[name].kind === 'text';

/** Spare lines go first to labels above the fields or gaps between them, and then to the long texts. */
export function formLayout(state: FormState, view: ViewContext): FormLayout {
  const room = dialogRoom(view, WIDEST);
  const names = rowsOf(state);
  const height = Math.max(1, room.height - problemHeight(state.problem, room, view));
  const spare = height - names.length;
  const above = room.width < LABELS_BESIDE_FROM && spare >= names.length;
  const gap = !above && spare >= names.length + 3 ? 1 : 0;
  const labelWidth = above ? 0 : Math.max(...names.map((name) => cells(view.translate(ROWS[name].label)))) + 1;
  const share = Math.floor((spare - (above || gap ? names.length : 0)) / names.filter(isLong).length);
  const sizeOf = (name: RowName): Size => ({
    // A form that scrolls leaves a column for the scroll bar.
    width: room.width - labelWidth - BAR_WIDTH - (spare < 0 ? 1 : 0),
    height: isLong(name) ? Math.max(1, Math.min(MOST_TEXT_LINES, 1 + share)) : 1,
  });
  const total = names.reduce((sum, name) => sum + sizeOf(name).height + Number(above) + gap, -gap);
  // By the time the form has to scroll, every row is down to one line.
  const y = names.indexOf(state.focus);
  const scroll = Math.max(0, y + 1 - height, Math.min(state.scroll, y, total - height));
  return { labelWidth, gap, total, height: Math.min(total, height), scroll, sizeOf };
}
