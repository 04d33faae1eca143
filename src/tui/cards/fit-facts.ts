/** How many facts there is room for. A fact is cut only when it is too long for a line of its own. */
import { cells, cut } from '../text/cells.ts';
import type { Fact } from './facts.ts';

export const BAR_CELLS = 6;

const barWidth = ({ bar }: Fact): number => (bar ? BAR_CELLS + 1 : 0);

export function factsWidth(facts: readonly Fact[], separator = ' '): number {
  const gaps = Math.max(0, facts.length - 1) * cells(separator);
  return facts.reduce((width, fact) => width + barWidth(fact) + cells(fact.words), gaps);
}

/** As many whole facts as fit on one line, from the first. */
export function factsWithin(facts: readonly Fact[], width: number, separator = ' '): Fact[] {
  const over = facts.findIndex((_, index) => factsWidth(facts.slice(0, index + 1), separator) > width);
  return facts.slice(0, over < 0 ? undefined : over);
}

/** One line of facts, whose last may be cut short. Bars are given up before any words are. */
export function factsCutTo(facts: readonly Fact[], width: number, separator: string, ellipsis: string): Fact[] {
  if (factsWidth(facts, separator) <= width) return [...facts];
  const barless = facts.map((fact) => ({ ...fact, bar: undefined }));
  const whole = factsWithin(barless, width, separator);
  const next = barless[whole.length];
  const left = width - (whole.length ? factsWidth(whole, separator) + cells(separator) : 0);
  return next && !next.uncut && left > ellipsis.length
    ? [...whole, { ...next, words: cut(next.words, left, ellipsis) }]
    : whole;
}

/** The facts that go on each line. */
export function factsByLine(facts: readonly Fact[], width: number, separator: string, ellipsis: string): Fact[][] {
  if (!facts.length) return [];
  const count = Math.max(1, factsWithin(facts, width, separator).length);
  return [
    factsCutTo(facts.slice(0, count), width, separator, ellipsis),
    ...factsByLine(facts.slice(count), width, separator, ellipsis),
  ];
}
