/** The review screen, and the ways to it. */
import type { Card } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import type { ScreenKind } from '../../screen.ts';
import { Inquiry } from './inquiry.ts';
import { followMouse } from './moving.ts';
import { startOf } from './queue.ts';
import { Review } from './review.tsx';
import { loadReview, type ReviewState } from './state.ts';

export const REVIEW_SCREEN: ScreenKind<ReviewState> = {
  load: loadReview,
  View: Review,
  onMouse: followMouse,
  selectedTask: ({ card, isGone }) => (isGone ? undefined : card),
};

/** A review that is open beneath other screens gives way, so that going to and fro does not pile them up. */
export function openReview(app: App, card: Card): void {
  const { stack } = app.state;
  const open = stack.findIndex(({ kind }) => kind === REVIEW_SCREEN);
  if (open >= 0) app.update({ stack: stack.slice(0, open) });
  app.push(REVIEW_SCREEN, { ...startOf(app, card), inquiry: new Inquiry(app), queue: [], decided: [] });
}
