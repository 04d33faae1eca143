/** What a card tells about the fleet's work on its task. */
import { type Card, causeOfFailure, idList, moment, SECOND_MS, span } from '../../core/index.ts';
import { NEWS } from '../fleet/wording.ts';
import type { RenderContext } from '../state.ts';
import { cells, cut } from '../text/cells.ts';
import { safeLine } from '../text/safe-text.ts';
import type { Fact } from './facts.ts';
import { factsCutTo, factsWidth } from './fit-facts.ts';
import { CARD } from './wording.ts';

/** The agent's activity gets at least this many cells before other facts may share its line. */
const LEAST_ACTIVITY = 20;

/**
 * Says how long the agent has been silent. The lease cannot show a hung agent, because the runner keeps renewing it.
 */
export function quietOf({ news: { quiet } }: Card, { translate, now }: RenderContext): Fact | undefined {
  return quiet && now >= quiet.from
    ? { words: translate(CARD.quiet(span(now - quiet.since))), tone: 'warning' }
    : undefined;
}

/** Why no runner starts this `todo` task, in the cases where "ready" or "waits on" would mislead. */
export function delayOf({ news: { abandoned, retryAt } }: Card, { translate, now }: RenderContext): Fact | undefined {
  if (abandoned.length) return { words: translate(NEWS.stranded(idList(abandoned, 2))), tone: 'warning' };
  if (retryAt === null || retryAt <= now) return undefined;
  return { words: translate(NEWS.retryAt(moment(retryAt, now))), tone: 'warning' };
}

export function revertedOf({ news }: Card, { translate }: RenderContext): Fact | undefined {
  return news.reverted ? { words: translate(NEWS.reverted), tone: 'warning' } : undefined;
}

function messageOf({ news: { message } }: Card, { translate }: RenderContext): Fact[] {
  return message
    ? [{ words: translate(NEWS.message[message]), tone: message === 'waiting' ? 'accent' : 'success' }]
    : [];
}

function ageOf(card: Card, ui: RenderContext): Fact[] {
  const { activityAt } = card.news;
  if (activityAt === null || quietOf(card, ui)) return [];
  return [{ words: ui.translate(NEWS.ago(span(Math.max(SECOND_MS, ui.now - activityAt)))), tone: 'muted' }];
}

/**
 * The lines that say what the agent is doing, or why the last attempt failed, and whether a message has reached the
 * agent. Most cards have no such lines.
 */
export function newsLines(card: Card, width: number, ui: RenderContext): { facts: Fact[]; separator: string }[] {
  const { news } = card;
  if (!news.activity && !news.message && news.retryAt === null) return [];
  const { dot, ellipsis } = ui.symbols;
  const separator = ` ${dot} `;
  const words = safeLine(news.retryAt === null ? news.activity : causeOfFailure(card));
  const [age, message] = [ageOf(card, ui), messageOf(card, ui)];
  const roomBeside = (others: Fact[]): number => width - factsWidth([{ words: '' }, ...others], separator);
  const beside =
    [[...age, ...message], age].find((others) => roomBeside(others) >= Math.min(cells(words), LEAST_ACTIVITY)) ?? [];
  const first: Fact[] = words ? [{ words: cut(words, roomBeside(beside), ellipsis), tone: 'muted' }, ...beside] : [];
  const second = factsCutTo(
    message.filter((fact) => !first.includes(fact)),
    width,
    separator,
    ellipsis,
  );
  return [first, second].filter((facts) => facts.length).map((facts) => ({ facts, separator }));
}
