import { displayWidth, truncate } from '../../core/index.ts';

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

/** `truncate`, for text that is drawn again and again and usually fits. It leaves no space before the mark. */
export function cut(content: string, width: number, ellipsis: string): string {
  if (cells(content) <= width) return content;
  if (width <= ellipsis.length) return truncate(content, width, '');
  return truncate(content, width - ellipsis.length, '').trimEnd() + ellipsis;
}

/** Exactly `width` wide, for a column of text. */
export function padded(content: string, width: number, ellipsis = ''): string {
  const kept = cut(content, width, ellipsis);
  return kept + ' '.repeat(Math.max(0, width - cells(kept)));
}
