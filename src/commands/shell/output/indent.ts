import { breakLine, displayWidth, plainText } from '../../../core/index.ts';
import type { Screen } from './screen.ts';

/** A long ASCII word is a path or a URL, and must stay whole, even with Chinese punctuation around it. */
const isAddress = (word: string): boolean => /^[ -~\p{P}]+$/u.test(word);

/** Wraps to a terminal, with `lead` before the first line and as much space before the others. */
export function wrapIndented({ width }: Screen, lead: string, text: string, leadWidth = lead.length): string {
  let body = plainText(text).trimEnd().replaceAll('\t', '    ');
  if (width && width - leadWidth >= 20) {
    const room = width - leadWidth;
    const wrapLine = (line: string): string =>
      displayWidth(line) > room ? breakLine(line, room, { keepWhole: isAddress }).join('\n') : line;
    body = body.split('\n').map(wrapLine).join('\n');
  }
  return lead + body.replace(/\n(?=.)/g, `\n${' '.repeat(leadWidth)}`);
}
