import { SECOND_MS } from '../core/index.ts';
import type { App } from './app.ts';
import type { State } from './state.ts';
import { HIGHLIGHT_MS } from './theme.ts';

const POLL_MS = 100;
/** Redrawing this often keeps times such as "12m ago" correct to the minute. */
const IDLE_TICK_MS = 30 * SECOND_MS;

/** How often the screen must be redrawn to keep its times correct, even if the database does not change. */
function tickMs({ overview, notice, trouble, now }: State): number {
  const highlighted = now - (overview?.lastEvent?.ts ?? 0) < HIGHLIGHT_MS;
  return overview?.leased || overview?.fleet.landers.length || notice || trouble || highlighted
    ? SECOND_MS
    : IDLE_TICK_MS;
}

/**
 * Refreshes when the database changes, or a time on the screen is out of date. Returns a function that stops polling.
 */
export function poll(app: App): () => void {
  let nextSearchStep: NodeJS.Immediate | undefined;
  const check = (): void => {
    const { state } = app;
    const tick = (time: number): number => Math.floor(time / tickMs(state));
    const live = app.top.kind.isLive?.(app.top.state);
    if (live || tick(app.session.clock()) !== tick(state.now) || (!state.trouble && app.isBehind())) app.refresh();
    // An unfinished filter search continues as soon as waiting keys have been handled.
    clearImmediate(nextSearchStep);
    if (app.state.overview?.filtered?.searching && !app.state.trouble) nextSearchStep = setImmediate(check);
  };
  const timer = setInterval(check, POLL_MS);
  return () => {
    clearInterval(timer);
    clearImmediate(nextSearchStep);
  };
}
