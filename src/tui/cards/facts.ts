/** What a card tells about its task. Each layout arranges these facts in its own way. */

import {
  ago,
  type Card,
  countdown,
  doubtsInShort,
  idList,
  isReady,
  isRequestStuck,
  isStuck,
  landingInShort,
  landingStateOf,
  MINUTE_MS,
  OPEN_STATUSES,
  type Phrase,
  questionInShort,
  reviewInShort,
  truncate,
} from '../../core/index.ts';
import type { ViewContext } from '../screen.ts';
import type { RenderContext } from '../state.ts';
import { nameOf } from '../text/names.ts';
import { safeLine } from '../text/safe-text.ts';
import type { Role } from '../theme.ts';
import { delayOf, quietOf, revertedOf } from './news.ts';
import { deferralOf, dueOf, progressOf } from './plan.ts';
import { CARD } from './wording.ts';

/** A few words that stay together, such as a holder's name or a label. They have passed through `safeLine`. */
export interface Fact {
  words: string;
  tone?: Role | undefined;
  bold?: boolean;
  /** The fact is left out rather than cut short, because a part of it would mean nothing. */
  uncut?: boolean;
  /** A bar before the words, of which `share` (0 to 1) is filled. */
  bar?: { share: number; tone: Role } | undefined;
}

const LONGEST_NAME = 18;

const present = (facts: (Fact | false | null | undefined)[]): Fact[] => facts.flatMap((fact) => fact || []);

/** Where the task stands, with the most important fact first: who has it and for how long, or what it waits for. */
export function standingOf(card: Card, ui: ViewContext): Fact[] {
  const [progress, due] = [progressOf(card, ui), dueOf(card, ui)];
  const state = [...deferralOf(card, ui), ...stateOf(card, ui)];
  // A blocked task's question goes last, because it takes all the room that is left.
  if (card.status === 'blocked') return [...due, ...state];
  const doubts = doubtsInShort(card);
  if (doubts && card.status === 'review')
    return [{ words: `${ui.symbols.high} ${ui.translate(doubts)}`, tone: 'warning', bold: true }, ...due, ...state];
  const review = reviewInShort(card);
  if (review) return [{ words: ui.translate(review) }, ...due, ...state];
  return card.status === 'doing' ? [...state, ...due] : [...progress, ...due, ...state];
}

function stateOf(card: Card, ui: ViewContext): Fact[] {
  const { translate, symbols, now } = ui;
  const say = (words: Phrase, tone: Role): Fact => ({ words: safeLine(translate(words)), tone });
  const who = (name: string | null, tone: Role): Fact | undefined =>
    name ? { words: truncate(nameOf(name, ui), LONGEST_NAME, symbols.ellipsis), tone } : undefined;
  const since = (time: number): Fact => ({ ...say(ago(time, now), 'muted'), uncut: true });
  // The progress bar already shows the open children, so "waits on" appears only if there are other prerequisites.
  const openChildren = card.progress ? card.progress.total - card.progress.done : 0;
  const waits = card.waiting_on.length > openChildren && say(CARD.waitsOn(idList(card.waiting_on, 2)), 'muted');
  const landed = landingInShort(card);
  const landingTone =
    isStuck(card) || isRequestStuck(card) ? 'danger' : landingStateOf(card).kind === 'landed' ? 'muted' : 'warning';
  const landing = landed ? say(landed, landingTone) : revertedOf(card, ui);
  switch (card.status) {
    case 'idea':
    case 'todo':
      if (card.assignee) return present([delayOf(card, ui) ?? waits, say(CARD.reservedFor(card.assignee), 'agent')]);
      return present([delayOf(card, ui) ?? (isReady(card) ? say(CARD.ready, 'success') : waits), landing]);
    case 'doing':
      if (!card.assignee) return [say(CARD.noHolder, 'muted')];
      return present([quietOf(card, ui), who(card.assignee, 'agent'), leaseOf(card, ui)]);
    case 'blocked':
      if (!card.blocked_reason) return [since(card.moved_at)];
      return [{ words: `${symbols.question} ${safeLine(questionInShort(card))}`, tone: 'warning' }];
    case 'review':
      return present([who(card.submitted_by ?? card.assignee, 'agent'), since(card.moved_at)]);
    case 'done':
      return present([landing, who(card.assignee, 'muted'), since(card.done_at ?? card.moved_at)]);
    case 'archive':
      return present([landing, since(card.moved_at)]);
  }
}

/** What goes between the facts of `standingOf`. */
export function separatorOf({ status }: Card, { symbols }: Pick<RenderContext, 'symbols'>): string {
  return status === 'doing' ? ' ' : ` ${symbols.dot} `;
}

function leaseOf({ lease_until, lease_ms }: Card, { translate, now }: RenderContext): Fact {
  if (lease_until === null) return { words: translate(CARD.noLease), tone: 'muted' };
  const leftMs = Math.max(0, lease_until - now);
  const share = Math.min(1, leftMs / (lease_ms ?? Math.max(1, leftMs)));
  const alarm = leftMs <= MINUTE_MS ? 'danger' : share < 0.25 ? 'warning' : undefined;
  const bar = { share, tone: alarm ?? 'success' } as const;
  return { words: translate(countdown(leftMs)), tone: alarm, bold: alarm === 'danger', bar };
}

/** The minor facts, such as failed attempts and labels. The last ones are dropped first when room is short. */
export function badgesOf(card: Card, { translate, symbols, shared }: ViewContext): Fact[] {
  const { checklist } = card;
  const open = OPEN_STATUSES.includes(card.status);
  return present([
    shared.scope.allProjects && { words: safeLine(card.project_name), tone: 'accent' },
    open && card.attempts > 0 && { words: translate(CARD.failed(card.attempts)), tone: 'danger' },
    open && card.lapses > 0 && { words: translate(CARD.lapsed(card.lapses)), tone: 'warning' },
    checklist && {
      words: `${symbols.tick} ${checklist.done}/${checklist.total}`,
      tone: checklist.done < checklist.total ? 'muted' : 'success',
    },
    ...card.labels
      .slice(0, 20)
      .map((label): Fact => ({ words: `[${safeLine(label)}]`, tone: open ? 'label' : 'muted' })),
  ]);
}
