import { displayWidth } from '../../core/index.ts';

const MOST_WIDTHS_KEPT = 10_000;
const widths = new Map<string, number>();

/** The width of plain text. Remembered, because measuring anything but ASCII is slow and frames repeat themselves. */
export function cells(content: string): number {
  let width = widths.get(content);
  if (width === undefined) {
    if (widths.size >= MOST_WIDTHS_KEPT) widths.clear();
    width = displayWidth(content);
    widths.set(content, width);
  }
  return width;
}
