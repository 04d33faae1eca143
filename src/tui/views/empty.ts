import type { Phrase } from '../../core/index.ts';
import { centre, fitHeight, gap, type Line, text, widthOf } from '../draw/line.ts';
import { wrap } from '../draw/wrap.ts';
import type { ViewContext } from '../screen.ts';
import { EMPTY } from './wording.ts';

/** A board with no tasks teaches the first step. */
export function emptyBoard({ translate, width, height, shared }: ViewContext): Line[] {
  const command = (words: Phrase): Line => [text('  $ ', 'muted'), text(translate(words), 'accent')];
  const spaced: Line[] = [
    [text(translate(EMPTY.title), { bold: true })],
    [],
    [text(translate(EMPTY.add))],
    command(EMPTY.addCommand),
    [],
    [text(translate(EMPTY.agent))],
    command(EMPTY.agentCommand),
    [],
    [text(translate(EMPTY.watch), 'muted')],
  ];
  const lines = spaced.length <= height ? spaced : spaced.filter((line) => line.length);
  if (shared.still) return lines.map((line) => [gap(1), ...line]);
  const left = gap(Math.floor((width - Math.max(...lines.map(widthOf))) / 2));
  return [...fitHeight([], Math.floor((height - lines.length) / 2)), ...lines.map((line) => [left, ...line])];
}

/** Says, in the middle of `height` lines, why there is nothing to show. */
export function emptyView(
  words: { empty: Phrase; emptyWhy?: Phrase },
  context: ViewContext,
  height = context.height,
): Line[] {
  const { translate, width } = context;
  const room = Math.min(48, width - 4);
  const lines = [
    ...wrap([text(translate(words.empty), { bold: true })], room),
    ...(words.emptyWhy ? wrap([text(translate(words.emptyWhy), 'muted')], room) : []),
  ];
  return [...fitHeight([], Math.floor((height - lines.length) / 2)), ...lines.map((line) => centre(line, width))];
}
