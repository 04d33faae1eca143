/** The wide layout: the statuses side by side, and the selected task in a pane. */

import type { Card, Status } from '../../../core/index.ts';
import { cells, clip, fit, fitHeight, gap, join, type Line, spread, styled, text, widthOf } from '../../draw/line.ts';
import { scrolled } from '../../draw/picture.ts';
import { flow, wrap } from '../../draw/wrap.ts';
import { NOT_NOW } from '../../keys/wording.ts';
import type { ViewContext } from '../../screen.ts';
import { badgesOf, standingSeparator, stateLinesOf, statusName, titleOf } from '../../views/card.ts';
import { fullDetail } from '../../views/detail.ts';
import { emphasisOf, marked } from '../../views/emphasis.ts';
import { LANE } from '../../views/wording.ts';
import { type ColumnsPlan, planColumns } from './columns-plan.ts';
import { countLabel } from './lane.ts';
import { type BoardState, type Lane, laneOf } from './state.ts';

export const HEADING_LINES = 2;

/** One cell is for the selection mark. All but the narrowest columns also leave a margin on the right. */
const textWidth = (columnWidth: number): number => columnWidth - (columnWidth >= 26 ? 3 : columnWidth >= 16 ? 2 : 1);

export function cardLines(card: Card, selected: boolean, columnWidth: number, context: ViewContext): Line[] {
  const { ellipsis } = context.symbols;
  const width = textWidth(columnWidth);
  const standing = stateLinesOf(card, context);
  return [
    ...wrap([text(`#${card.id} `, 'muted'), ...titleOf(card, context, selected)], width, 2, ellipsis),
    ...(card.status === 'blocked'
      ? wrap(standing.flat(), width, 2, ellipsis)
      : flow(standing, standingSeparator(card, context), width, ellipsis)),
    ...flow(badgesOf(card, context), gap(1), width, ellipsis).slice(0, 2),
  ];
}

function column(lane: Lane, width: number, height: number, state: BoardState, context: ViewContext): Line[] {
  const { translate, symbols, shared } = context;
  const { status, total, above, below } = lane;
  const active = state.selection?.status === status && !shared.still;
  const name = statusName(status, context);
  const heading = [gap(1), total ? name : text(name.text, 'muted'), text(` ${total}`, 'muted')];
  const up = above
    ? [text(` ${symbols.up} ${countLabel(above)}`, { role: 'muted', target: { kind: 'more', status, direction: -1 } })]
    : [];
  const stroke = (active ? symbols.heavyRule : symbols.rule).repeat(Math.max(0, textWidth(width) - widthOf(up)));
  const lines: Line[] = [heading, [gap(1), text(stroke, active ? status : 'border'), ...up]];

  for (const card of lane.cards) {
    const selected = active && card.id === state.selection?.id;
    const target = { kind: 'card', id: card.id, status } as const;
    const emphasis = emphasisOf(card, selected, context);
    const drawn = cardLines(card, selected, width, context);
    lines.push(...drawn.map((line, row) => styled(marked(line, emphasis, width, context, row), { target })), []);
  }
  if (total && state.folded.includes(status)) {
    lines.push(marked([text(translate(LANE.folded), 'muted')], active ? 'selected' : undefined, width, context));
  } else if (below) {
    const more = `${symbols.down} ${translate(LANE.more(countLabel(below)))}`;
    const words = cells(more) < width ? more : `${symbols.down} ${countLabel(below)}`;
    lines[height - 1] = [gap(1), text(words, { role: 'muted', target: { kind: 'more', status, direction: 1 } })];
  }
  return fitHeight(lines, height).map((line) => styled(fit(line, width), { target: { kind: 'lane', status } }));
}

/** Names the columns that are out of sight, or counts them where their names do not fit. */
function scrollLine({ before, after, width }: ColumnsPlan, context: ViewContext): Line {
  const { symbols, shared } = context;
  const named = (statuses: Status[]): Line =>
    join(
      statuses.map((status) =>
        styled([text(statusName(status, context).text, status), text(` ${shared.overview?.counts[status]}`, 'muted')], {
          target: { kind: 'lane', status },
        }),
      ),
      gap(2),
    );
  const fitting = widthOf(named(before)) + widthOf(named(after)) + 7 <= width;
  const side = (statuses: Status[]): Line => (fitting ? named(statuses) : [text(`+${statuses.length}`, 'muted')]);
  const left = before.length ? [text(` ${symbols.left} `, 'accent'), ...side(before)] : [];
  const right = after.length ? [...side(after), text(` ${symbols.right}`, 'accent')] : [];
  const pressing = (key: string, line: Line): Line => styled(line, { target: { kind: 'key', key } });
  return spread(pressing('left', left), pressing('right', right), width);
}

export function paneLines({ card, details }: BoardState, { paneWidth }: ColumnsPlan, context: ViewContext): Line[] {
  if (!paneWidth) return [];
  const detail = card && details.get(card.id);
  return detail ? fullDetail(detail, paneWidth - 4, context) : [[text(context.translate(NOT_NOW.noTask), 'muted')]];
}

export function columnsView(state: BoardState, context: ViewContext): Line[] {
  const { symbols, height } = context;
  const plan = planColumns(state, context);
  const columns = plan.columns.flatMap(({ status, width }) => {
    const lane = laneOf(state, status);
    return lane ? [column(lane, width, plan.height, state, context)] : [];
  });
  const lines: Line[] = Array.from({ length: plan.height }, (_, y) => columns.flatMap((each) => each[y] ?? []));
  if (context.shared.still) lines.length = lines.findLastIndex((line) => line.some((span) => span.text.trim())) + 1;
  if (plan.height < height) lines.push(scrollLine(plan, context));
  if (!plan.paneWidth) return lines;

  const room = { width: plan.paneWidth - 2, height };
  const pane = scrolled(paneLines(state, plan, context), state.paneScroll, room, symbols);
  return lines.map((line, y) => [
    ...clip(line, plan.width),
    text(` ${symbols.upright} `, 'border'),
    ...styled(fit(pane[y] ?? [], room.width), { target: { kind: 'pane' } }),
  ]);
}
