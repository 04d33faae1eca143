/** What a card tells about the fleet's work on its task. */
import { type Card, causeOfFailure, idList, MINUTE_MS, moment, span } from '../../core/index.ts';
import { NEWS } from '../fleet/wording.ts';
import type { RenderContext } from '../state.ts';
import { cells, cut } from '../text/cells.ts';
import { safeLine } from '../text/safe-text.ts';
import type { Fact } from './facts.ts';
import { factsCutTo, factsWidth } from './fit-facts.ts';
import { CARD } from './wording.ts';

/** A build or a test suite may print nothing for this long. */
const USUAL_SILENCE_MS = 5 * MINUTE_MS;
/** What the agent is doing gets this much of its line before anything else does. */
const LEAST_ACTIVITY = 24;

function silenceOf({ news }: Card, now: number): number | undefined {
  return news.heardAt === null ? undefined : Math.max(0, now - news.heardAt);
}

/** A hung agent's lease looks healthy, since its runner renews it. */
export function quietOf(card: Card, { translate, now }: RenderContext): Fact | undefined {
  const silentMs = silenceOf(card, now) ?? 0;
  return silentMs < USUAL_SILENCE_MS ? undefined : { words: translate(CARD.quiet(span(silentMs))), tone: 'warning' };
}

/** Why no runner starts a task that is to do, where "ready" or "waits on" would mislead. */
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

function ageOf(card: Card, { translate, now }: RenderContext): Fact[] {
  const silentMs = silenceOf(card, now) ?? USUAL_SILENCE_MS;
  // A longer silence is told by `quietOf`.
  return silentMs < USUAL_SILENCE_MS ? [{ words: translate(NEWS.ago(span(silentMs))), tone: 'muted' }] : [];
}

/** What its agent is doing or why the last one failed, and how a message to it has fared. Most cards have none of it. */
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
