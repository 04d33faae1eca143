/** The parts that `status` and `digest` share: lists under headings, which divide one screen between them. */
import {
  describeEnd,
  describeLander,
  describePause,
  displayWidth,
  type EndedRunner,
  endedBadly,
  type LanderInfo,
  type Pause,
  type Phrase,
  plainLine,
  truncate,
} from '../../../core/index.ts';
import { andMore } from '../../wording.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';
import { type Column, table } from './table.ts';

export interface Section {
  size: number;
  /** Draws the section's heading, and at most this many lines under it. */
  text: (lines: number) => string;
}

export function section<Row>(screen: Screen, name: Phrase, rows: readonly Row[], columns: Column<Row>[]): Section {
  const { paint, translate } = screen;
  const text = (lines: number): string => {
    const shown = rows.length > lines ? rows.slice(0, lines - 1) : rows;
    const more = shown === rows ? [] : [`  ${paint.dim(translate(andMore(rows.length - shown.length)))}`];
    return [paint.bold(translate(name)), table(screen, shown, columns, '  '), ...more].join('\n');
  };
  return { size: rows.length, text };
}

/** A section gets room for at least one row, and for the line that counts its other rows. */
const FEWEST_LINES = 2;

/** Each section's text, or "" for an empty one. A heading and the gap before it take two lines of the room. */
export function fitSections(sections: readonly Section[], room: number, mostLines = room): string[] {
  const shares = sections.map(({ size, text }) => ({ size, text, lines: Math.min(size, FEWEST_LINES) }));
  let left = shares.reduce((rest, { lines }) => rest - (lines && lines + 2), room);
  for (let round = FEWEST_LINES; round < mostLines; round++) {
    for (const share of shares) if (share.lines < share.size && left-- > 0) share.lines++;
  }
  return shares.map(({ text, lines }) => (lines ? text(lines) : ''));
}

export type Item = readonly [text: string, colour: (text: string) => string];

/** Items in a row, wrapped only between them. */
export function inRow(screen: Screen, items: readonly Item[]): string {
  const lines: { width: number; parts: string[] }[] = [];
  for (const [text, colour] of items) {
    const last = lines.at(-1);
    const width = displayWidth(text);
    if (last && last.width + 3 + width <= (screen.width ?? Number.POSITIVE_INFINITY)) {
      last.width += 3 + width;
      last.parts.push(colour(text));
    } else lines.push({ width, parts: [colour(text)] });
  }
  return lines.map(({ parts }) => parts.join('   ')).join('\n');
}

/** A line that describes the pause, or no line if there is no pause. */
export function pauseLines({ paint, translate, now, width }: Screen, paused: Pause | null): string[] {
  if (!paused) return [];
  const text = translate(describePause(paused, now));
  return [paint.yellow(width ? truncate(text, width) : text)];
}

/** These lines are wrapped rather than cut, because the time at their end is what shows that a queue is stuck. */
export function landerLines(screen: Screen, landers: readonly LanderInfo[]): string[] {
  return landers.map((lander) => wrapIndented(screen, '', screen.translate(describeLander(lander, screen.now))));
}

const MOST_ENDINGS = 2;

/** How detached runners ended, bad ends first. The log's path is never wrapped, so that it can be copied. */
export function endingLines(screen: Screen, runners: readonly EndedRunner[]): string[] {
  const { paint, translate, now } = screen;
  const badFirst = runners.toSorted((a, b) => Number(endedBadly(b)) - Number(endedBadly(a)));
  return badFirst.slice(0, MOST_ENDINGS).flatMap((runner) => {
    const words = wrapIndented(screen, '', translate(describeEnd(runner, now)));
    return endedBadly(runner) ? [paint.red(words), paint.dim(plainLine(runner.log))] : paint.dim(words);
  });
}
