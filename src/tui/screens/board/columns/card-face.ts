import type { Card, Status } from '../../../../core/index.ts';
import { landingStateOf, requestWaitOf } from '../../../../core/index.ts';
import { badgesOf, type Fact, separatorOf, standingOf } from '../../../cards/facts.ts';
import { factsByLine } from '../../../cards/fit-facts.ts';
import { newsLines } from '../../../cards/news.ts';
import { markWidth, type Title, titleOf } from '../../../cards/title.tsx';
import type { ViewContext } from '../../../screen.ts';
import { clampLines } from '../../../text/break-lines.ts';

/** What a card has room to say. `load` reads its height, to know how many cards fit, and `Card` draws it. */
export interface CardFace {
  id: number;
  status: Status;
  title: Title;
  /** Each takes one line under the title. */
  lines: { facts: Fact[]; separator?: string }[];
  height: number;
}

/** The title, the question and the badges each get at most this many lines. */
const MOST_LINES = 2;

export function cardFaceOf(card: Card, width: number, view: ViewContext): CardFace {
  const { ellipsis } = view.symbols;
  const title = titleOf(card, view.shared.marks);
  // Stands in for the id and the mark, which share the title's first line.
  const lead = '#'.repeat(`#${card.id}`.length + markWidth(title));
  const titleLines = clampLines(`${lead} ${title.words}`, width, MOST_LINES, ellipsis);
  const words = titleLines.join('\n').slice(lead.length).replace(/^ /, '');

  const separator = separatorOf(card, view);
  const standing = standingOf(card, view);
  const wrapped = (fact: Fact): Fact[][] =>
    clampLines(fact.words, width, MOST_LINES, ellipsis).map((line) => [{ ...fact, words: line }]);
  // A question, or the reason why work cannot land, is a sentence, so it is wrapped instead of cut to one line.
  const sentences =
    card.status === 'blocked' || landingStateOf(card).kind === 'held' || (card.status === 'done' && requestWaitOf(card))
      ? 1
      : 0;
  const standingLines = [
    ...standing.slice(0, sentences).flatMap(wrapped),
    ...factsByLine(standing.slice(sentences), width, separator, ellipsis),
  ];
  const badgeLines = factsByLine(badgesOf(card, view), width, ' ', ellipsis).slice(0, MOST_LINES);
  const lines = [
    ...standingLines.map((facts) => ({ facts, separator })),
    ...newsLines(card, width, view),
    ...badgeLines.map((facts) => ({ facts })),
  ];
  return {
    id: card.id,
    status: card.status,
    title: { ...title, words },
    lines,
    height: titleLines.length + lines.length,
  };
}
