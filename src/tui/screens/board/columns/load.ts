import { type BoardQueries, type Card, STATUSES } from '../../../../core/index.ts';
import type { ViewContext } from '../../../screen.ts';
import { closedLane, readLane, topsOf } from '../lane.ts';
import type { BoardState } from '../state.ts';
import { type CardFace, cardFaceOf } from './card-face.ts';
import { CARD_GAP, HEADING_LINES, planColumns, textWidth } from './plan.ts';

export function loadColumns(before: BoardState, queries: BoardQueries, context: ViewContext): BoardState {
  const { counts } = queries.overview();
  const state = withCardSelected(before, queries);
  const { card } = state;
  const plan = planColumns(state, context);
  const faces = new Map<number, CardFace>();
  const faceOf = (each: Card, width: number): CardFace => {
    const face = faces.get(each.id) ?? cardFaceOf(each, textWidth(width), context);
    faces.set(each.id, face);
    return face;
  };
  const lanes = STATUSES.map((status) => {
    const column = plan.columns.find((each) => each.status === status);
    if (!column || !counts[status] || state.folded.includes(status)) return closedLane(status, counts[status]);
    return readLane(queries, {
      status,
      total: counts[status],
      top: state.tops[status],
      selected: card?.status === status ? card : undefined,
      room: plan.height - HEADING_LINES,
      minCardHeight: 2,
      // The blank line after the last card is where "n more" goes.
      heightOf: (each) => faceOf(each, column.width).height + CARD_GAP,
    });
  });
  const detail = card && plan.paneWidth ? queries.detail(card.id) : undefined;
  const details = new Map(detail && [[detail.card.id, detail]]);
  return { ...state, lanes, faces, details, tops: topsOf(lanes), firstColumn: plan.before.length, expanded: undefined };
}

/** Selects a column's first card. Only a folded column can be selected without one. */
function withCardSelected(state: BoardState, queries: BoardQueries): BoardState {
  const { selection } = state;
  if (!selection || state.card || state.folded.includes(selection.status)) return state;
  const [card] = queries.cards(selection.status, undefined, 1, 1);
  return { ...state, card, selection: { ...selection, id: card?.id } };
}
