import { colourCode, fillCode, type Theme } from '../theme.ts';
import type { Line, Span } from './line.ts';

/** Each attribute's SGR parameters when it is on ("" when off), and the one that turns it off. */
const ATTRIBUTES: readonly [on: (span: Span, theme: Theme) => string, off: string][] = [
  [(span, theme) => fillCode(theme, span.fill), '49'],
  [(span, theme) => colourCode(theme, span.role), '39'],
  [(span) => (span.bold ? '1' : ''), '22'],
  [(span) => (span.italic ? '3' : ''), '23'],
  [(span) => (span.underline ? '4' : ''), '24'],
  [(span) => (span.inverse ? '7' : ''), '27'],
  [(span) => (span.strike ? '9' : ''), '29'],
];

const isInvisible = (span: Span): boolean => !span.fill && !span.inverse && span.text.trim() === '';

/** A line as terminal text. Ink's work grows with characters and style changes, so this emits few of both. */
export function paint(line: Line, theme: Theme): string {
  const active = ATTRIBUTES.map(() => '');
  const switchTo = (span: Span): string =>
    ATTRIBUTES.map(([on, off], index) => {
      const code = on(span, theme);
      if (code === active[index]) return '';
      active[index] = code;
      return `\x1b[${code || off}m`;
    }).join('');
  const shown = line.slice(0, line.findLastIndex((span) => !isInvisible(span)) + 1);
  return shown.map((span) => (span.text ? switchTo(span) + span.text : '')).join('') + switchTo({ text: '' });
}
