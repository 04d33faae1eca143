/** Measuring and cutting one line of plain text by terminal cells. */

const PRINTABLE_ASCII = /^[ -~]*$/;

let measure: ((text: string) => number) | undefined;
let segmenter: Intl.Segmenter | undefined;

export function displayWidth(text: string): number {
  if (PRINTABLE_ASCII.test(text)) return text.length;
  // The library is loaded on first use, because it starts Intl, which takes longer than claiming a task does.
  measure ??= (require('string-width') as typeof import('string-width')).default;
  return measure(text);
}

export function graphemes(text: string): string[] {
  if (PRINTABLE_ASCII.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), (part) => part.segment);
}

export function truncate(text: string, width: number, ellipsis = '…'): string {
  if (displayWidth(text) <= width) return text;
  const mark = width >= ellipsis.length ? ellipsis : '';
  let room = width - mark.length;
  let kept = '';
  for (const grapheme of graphemes(text)) {
    room -= displayWidth(grapheme);
    if (room < 0) break;
    kept += grapheme;
  }
  return kept + mark;
}

export function padEnd(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - displayWidth(text)));
}

export function padStart(text: string, width: number): string {
  return ' '.repeat(Math.max(0, width - displayWidth(text))) + text;
}
