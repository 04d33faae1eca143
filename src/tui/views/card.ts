/** The facts that a card tells, as parts that each layout arranges in its own way. */
import {
  ago,
  type Card,
  countdown,
  idList,
  isQuiet,
  isReady,
  landingInShort,
  MINUTE_MS,
  OPEN_STATUSES,
  questionInShort,
  STATUS_NAMES,
  type Status,
  span,
} from '../../core/index.ts';
import { clip, gap, type Line, type Span, text } from '../draw/line.ts';
import type { ViewContext } from '../screen.ts';
import type { RenderContext } from '../state.ts';
import { safeLine } from '../text/safe-text.ts';
import type { Role } from '../theme.ts';
import { CARD } from './wording.ts';

const BAR_CELLS = 6;
const LONGEST_NAME = 18;

export function statusName(status: Status, { translate }: RenderContext): Span {
  return text(translate(STATUS_NAMES[status]), { role: status, bold: true });
}

/** The title after its priority mark. */
export function titleOf(card: Card, { symbols }: RenderContext, bold = false): Line {
  const finished = !OPEN_STATUSES.includes(card.status);
  const title = text(safeLine(card.title, 1000), { role: finished && !bold ? 'muted' : undefined, bold });
  if (finished || card.priority === 'normal') return [title];
  const high = card.priority === 'high';
  return [high ? text(`${symbols.high} `, { role: 'danger', bold: true }) : text(`${symbols.low} `, 'muted'), title];
}

/** Where the task stands, most telling part first: who has it and for how long, or what it is waiting for. */
export function stateLinesOf(card: Card, ui: RenderContext): Line[] {
  const { translate, symbols, now } = ui;
  const who = (name: string | null, role: Role): Line =>
    name ? clip([text(safeLine(name), role)], LONGEST_NAME, symbols.ellipsis) : [];
  const since = (time: number): Line => [text(translate(ago(time, now)), 'muted')];
  const waits = card.waiting_on.length ? [text(translate(CARD.waitsOn(idList(card.waiting_on, 2))), 'muted')] : [];
  const standing = landingInShort(card);
  const landing = standing
    ? [[text(safeLine(translate(standing)), card.landing === 'landed' ? 'muted' : 'warning')]]
    : [];
  switch (card.status) {
    case 'idea':
    case 'todo':
      if (card.assignee) return [waits, [text(translate(CARD.reservedFor(safeLine(card.assignee))), 'agent')]];
      return [isReady(card) ? [text(translate(CARD.ready), 'success')] : waits, ...landing];
    case 'doing':
      if (!card.assignee) return [[text(translate(CARD.noHolder), 'muted')]];
      return [quietOf(card, ui), who(card.assignee, 'agent'), leaseOf(card, ui)];
    case 'blocked':
      return [
        card.blocked_reason
          ? [text(`${symbols.question} ${safeLine(questionInShort(card))}`, 'warning')]
          : since(card.moved_at),
      ];
    case 'review':
      return [who(card.submitted_by ?? card.assignee, 'agent'), since(card.moved_at)];
    case 'done':
      return [...landing, who(card.assignee, 'muted'), since(card.done_at ?? card.moved_at)];
    case 'archive':
      return [...landing, since(card.moved_at)];
  }
}

/** The separator between the facts of a card. */
export function standingSeparator({ status }: Card, { symbols }: RenderContext): Span {
  return status === 'doing' ? gap(1) : text(` ${symbols.dot} `, 'muted');
}

function quietOf(card: Card, { translate, now }: RenderContext): Line {
  if (!isQuiet(card, now)) return [];
  return [text(translate(CARD.quiet(span(now - (card.active_at ?? card.moved_at)))), 'warning')];
}

function leaseOf({ lease_until, lease_ms }: Card, { translate, symbols, now }: RenderContext): Line {
  if (lease_until === null) return [text(translate(CARD.noLease), 'muted')];
  const leftMs = Math.max(0, lease_until - now);
  const share = Math.min(1, leftMs / (lease_ms ?? Math.max(1, leftMs)));
  const alarm = leftMs <= MINUTE_MS ? 'danger' : share < 0.25 ? 'warning' : undefined;
  const full = Math.ceil(share * BAR_CELLS);
  return [
    text(symbols.barFull.repeat(full), alarm ?? 'success'),
    text(symbols.barEmpty.repeat(BAR_CELLS - full), 'border'),
    text(` ${translate(countdown(leftMs))}`, { role: alarm, bold: alarm === 'danger' }),
  ];
}

/** The smaller facts, in the order in which they deserve room. */
export function badgesOf(card: Card, { translate, symbols, shared }: ViewContext): Line[] {
  const { checklist } = card;
  const open = OPEN_STATUSES.includes(card.status);
  const badges = [
    shared.scope.allProjects && text(safeLine(card.project_name), 'accent'),
    open && card.attempts > 0 && text(translate(CARD.failed(card.attempts)), 'danger'),
    open && card.lapses > 0 && text(translate(CARD.lapsed(card.lapses)), 'warning'),
    checklist &&
      text(
        `${symbols.tick} ${checklist.done}/${checklist.total}`,
        checklist.done < checklist.total ? 'muted' : 'success',
      ),
    ...card.labels.slice(0, 20).map((label) => text(`[${safeLine(label)}]`, open ? 'label' : 'muted')),
  ];
  return badges.flatMap((badge) => (badge ? [[badge]] : []));
}
