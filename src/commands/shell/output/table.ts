import { displayWidth, type Phrase, padEnd, padStart, plainLine, truncate } from '../../../core/index.ts';
import type { Screen } from './screen.ts';

export interface Column<Row> {
  heading?: Phrase;
  text: (row: Row) => string;
  colour?: (text: string, row: Row) => string;
  alignRight?: boolean;
  /** On a narrow terminal the column may be cut to this width. If this is not set, the column is never cut. */
  least?: number;
  /** Whether the column may be dropped to make room. The last optional column is dropped first. */
  optional?: boolean;
}

const GAP = 2;
/** In a pipe nothing is cut, but one long cell does not push every other row out. */
const WIDEST_PADDING = 120;
/** Optional columns are dropped before any column is cut to less than its `least` times this factor. */
const COMFORTABLE_WIDTH_FACTOR = 1.6;

interface Sized<Row> {
  column: Column<Row>;
  heading: string;
  cells: string[];
  width: number;
}

function fit<Row>(columns: Sized<Row>[], room: number): Sized<Row>[] {
  const total = (kept: Sized<Row>[], widthOf: (one: Sized<Row>) => number): number =>
    kept.reduce((sum, one) => sum + widthOf(one) + GAP, -GAP);
  const comfortable = ({ column, width }: Sized<Row>): number =>
    Math.min(width, (column.least ?? width) * COMFORTABLE_WIDTH_FACTOR);
  const spare = columns.findLast(({ column }) => column.optional);
  const others = columns.filter((one) => one !== spare);
  if (spare && total(columns, comfortable) > room) return fit(others, room);

  for (let excess = total(columns, ({ width }) => width) - room; excess > 0; excess--) {
    const slack = ({ column, width }: Sized<Row>): number => (column.least ? width / column.least : 0);
    const loosest = columns.reduce((best, one) => (slack(one) > slack(best) ? one : best));
    if (!loosest.column.least || loosest.width <= 4) break;
    loosest.width -= 1;
  }
  return columns;
}

/** Rows aligned by display width, and fitted to a terminal. A column that is empty in every row is left out. */
export function table<Row>(screen: Screen, rows: readonly Row[], columns: readonly Column<Row>[], indent = ''): string {
  const room = screen.width && screen.width - indent.length;
  const sized = columns.flatMap((column) => {
    const cells = rows.map((row) => plainLine(column.text(row)));
    const heading = column.heading ? screen.translate(column.heading) : '';
    const widest = cells.reduce((most, cell) => Math.max(most, displayWidth(cell)), 0);
    const width = Math.min(Math.max(widest, displayWidth(heading)), room ?? WIDEST_PADDING);
    return widest === 0 ? [] : [{ column, heading, cells, width }];
  });
  const shown = room ? fit(sized, room) : sized;
  const line = (texts: string[], colour: (text: string, column: Column<Row>) => string): string => {
    const cells = shown.map(({ column, width }, at) => {
      const text = room ? truncate(texts[at] ?? '', width) : (texts[at] ?? '');
      const padded = (column.alignRight ? padStart : padEnd)(text, width);
      return text ? padded.replace(text, () => colour(text, column)) : padded;
    });
    return indent + cells.join(' '.repeat(GAP)).trimEnd();
  };
  const headings = shown.map(({ heading }) => heading);
  const header = headings.some(Boolean) ? [line(headings, (text) => screen.paint.dim(text))] : [];
  const body = rows.map((row, index) => {
    const texts = shown.map(({ cells }) => cells[index] ?? '');
    return line(texts, (text, column) => column.colour?.(text, row) ?? text);
  });
  return [...header, ...body].join('\n');
}
