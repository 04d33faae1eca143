/** What surrounds every screen: the header above, and the last event and the keys below. */

import { describeEvent, type Event, moment } from '../../core/index.ts';
import { clip, gap, join, joinWithin, type Line, spread, text, widthOf } from '../draw/line.ts';
import type { Size } from '../draw/picture.ts';
import { safeLine } from '../draw/safe-text.ts';
import type { Hint } from '../keys/hints.ts';
import type { ViewContext } from '../screen.ts';
import { FILTER } from '../screens/wording.ts';
import type { RenderContext, State } from '../state.ts';
import { isCompact } from './widths.ts';
import { HEADER } from './wording.ts';

/** Short terminals give up the rules first, and then the last event. */
const hasRules = ({ size }: State): boolean => size.height >= 18;
const hasEventLine = ({ size }: State): boolean => size.height >= 13;

export function bodySize(state: State): Size {
  const { width, height } = state.size;
  return { width, height: height - 2 - (hasRules(state) ? 2 : 0) - (hasEventLine(state) ? 1 : 0) };
}

function rule({ shared, symbols, width }: ViewContext): Line[] {
  return hasRules(shared) ? [[text(symbols.rule.repeat(width), 'border')]] : [];
}

export function headerLines(context: ViewContext): Line[] {
  const { shared, translate, symbols, width } = context;
  const { overview } = shared;
  const name = shared.scope.allProjects ? translate(HEADER.allProjects) : safeLine(overview?.projectName ?? '');
  const logo =
    !isCompact(context) || !name
      ? [text(shared.still ? 't2a' : ' t2a ', { role: 'accent', bold: true, inverse: true }), gap(1)]
      : [];
  const filter = filterLine(context);
  const left = [
    gap(1),
    ...logo,
    ...clip([text(name, { bold: true })], filter.length ? Math.floor(width / 5) : width, symbols.ellipsis),
    ...filter,
  ];

  const working = overview?.counts.doing ? [text(translate(HEADER.working(overview.counts.doing)), 'doing')] : [];
  const needYou = overview?.needYou
    ? [text(translate(HEADER.needYou(overview.needYou)), { role: 'warning', bold: true })]
    : [];
  const readOnly = shared.readOnly ? [text(translate(HEADER.readOnly), 'muted')] : [];
  const room = width - 2 - Math.min(widthOf(left), filter.length ? width : Math.floor(width / 3));
  const choices = [[working, needYou, readOnly, liveness(context)], [working, needYou], [needYou], [working]];
  const right = choices
    .map((parts) => join(parts, text(` ${symbols.dot} `, 'muted')))
    .find((line) => line.length && widthOf(line) <= room);
  return [spread(left, right ?? [], width - 1, symbols.ellipsis), ...rule(context)];
}

function filterLine({ shared: { filter, overview }, translate, symbols, width }: ViewContext): Line {
  if (!filter || !overview?.filtered) return [];
  const { of, searching } = overview.filtered;
  const passing = Object.values(overview.counts).reduce((sum, count) => sum + count);
  const words = text(`/${safeLine(filter)}`, { role: 'accent', bold: true });
  const count = text(` ${translate(FILTER.passing(passing, of))}${searching ? symbols.ellipsis : ''}`, 'muted');
  return [gap(2), ...clip([words], Math.floor(width / 3), symbols.ellipsis), count];
}

function liveness({ shared, translate, symbols }: ViewContext): Line {
  if (shared.still) return [];
  if (shared.trouble) return [text(translate(HEADER.stale), 'danger')];
  return [text(`${symbols.live} `, 'success'), text(translate(HEADER.live), 'muted')];
}

export function footerLines(hints: readonly Hint[], context: ViewContext): Line[] {
  const { shared, symbols, width } = context;
  const notice = noticeLine(context);
  const keys = shared.still ? [] : keysLine(hints, width - 2);
  const event = shared.overview?.lastEvent;
  const lines = hasEventLine(shared) ? [notice ?? (event ? eventLine(event, context) : []), keys] : [notice ?? keys];
  return [...rule(context), ...lines.map((line) => [gap(1), ...clip(line, width - 2, symbols.ellipsis)])];
}

function noticeLine({ shared, translate, symbols }: ViewContext): Line | undefined {
  const notice = shared.notice ?? (shared.trouble && { message: shared.trouble, tone: 'danger' as const });
  if (!notice) return undefined;
  const mark = { accent: symbols.right, success: symbols.tick, warning: symbols.high, danger: symbols.high }[
    notice.tone
  ];
  return [text(`${mark} ${safeLine(translate(notice.message))}`, notice.tone)];
}

function eventLine(event: Event, { translate, now }: RenderContext): Line {
  return [
    text(`${moment(event.ts, now)} `, 'muted'),
    text(safeLine(event.actor), 'agent'),
    text(event.task_id === null ? '' : ` #${event.task_id}`, { target: { kind: 'link', id: event.task_id ?? 0 } }),
    text(` ${safeLine(translate(describeEvent(event)))}`, 'muted'),
  ];
}

/** Drops hints from the end until the rest fit, the essential ones last. */
function keysLine(hints: readonly Hint[], width: number): Line {
  const kept = [...hints];
  const lines = (): Line[] => kept.map((hint) => hint.line);
  while (widthOf(join(lines(), gap(2))) > width) {
    const index = kept.findLastIndex((hint) => !hint.essential);
    if (index < 0) break;
    kept.splice(index, 1);
  }
  return joinWithin(lines(), gap(2), width);
}
