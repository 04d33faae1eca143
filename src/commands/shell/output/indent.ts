import { displayWidth, plainText } from '../../../core/index.ts';
import type { Screen } from './screen.ts';

/** Wraps to a terminal, with `lead` before the first line and as much space before the others. */
export function wrapIndented({ width }: Screen, lead: string, text: string, leadWidth = lead.length): string {
  let body = plainText(text).trimEnd().replaceAll('\t', '    ');
  if (width && width - leadWidth >= 20) {
    // Loaded only here: an answer in JSON never pays for it.
    const wrap = (require('wrap-ansi') as typeof import('wrap-ansi')).default;
    const room = width - leadWidth;
    // Chinese has no spaces to break at. A long ASCII word is a path or an address, and must stay whole.
    const wrapLine = (line: string): string =>
      displayWidth(line) > room ? wrap(line, room, { hard: /[^ -~]/.test(line) }) : line;
    body = body.split('\n').map(wrapLine).join('\n');
  }
  return lead + body.replace(/\n(?=.)/g, `\n${' '.repeat(leadWidth)}`);
}
