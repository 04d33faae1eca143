import { colourCode, fillCode, type Theme } from '../theme.ts';
import type { Line, Span } from './line.ts';

/** Each attribute's SGR parameters when it is on ("" when off), and the one that turns it off. */
const ATTRIBUTES: readonly { on: (span: Span, theme: Theme) => string; off: string }[] = [
  { on: (span, theme) => fillCode(theme, span.fill), off: '49' },
  { on: (span, theme) => colourCode(theme, span.role), off: '39' },
  { on: (span) => (span.bold ? '1' : ''), off: '22' },
  { on: (span) => (span.italic ? '3' : ''), off: '23' },
  { on: (span) => (span.underline ? '4' : ''), off: '24' },
  { on: (span) => (span.inverse ? '7' : ''), off: '27' },
  { on: (span) => (span.strike ? '9' : ''), off: '29' },
];

const isInvisible = (span: Span): boolean => !span.fill && !span.inverse && span.text.trim() === '';

/** A line as terminal text. Ink's work grows with characters and style changes, so this emits few of both. */
export function paint(line: Line, theme: Theme): string {
  const active = ATTRIBUTES.map(() => '');
  const switchTo = (span: Span): string =>
    ATTRIBUTES.reduce((codes, { on, off }, index) => {
      const code = on(span, theme);
      if (code === active[index]) return codes;
      active[index] = code;
      return `${codes}\x1b[${code || off}m`;
    }, '');
  const shown = line.slice(0, line.findLastIndex((span) => !isInvisible(span)) + 1);
  return shown.map((span) => (span.text ? switchTo(span) + span.text : '')).join('') + switchTo({ text: '' });
}
