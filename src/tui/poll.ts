import { SECOND_MS } from '../core/index.ts';
import type { App } from './app.ts';

const POLL_MS = 100;

/** Refreshes when the database has changed, and once a second for the clocks. Returns how to stop. */
export function poll(app: App): () => void {
  const second = (time: number): number => Math.floor(time / SECOND_MS);
  const timer = setInterval(() => {
    const ticked = second(app.session.clock()) !== second(app.state.now);
    if (ticked || (!app.state.trouble && app.isBehind())) app.refresh();
  }, POLL_MS);
  return () => clearInterval(timer);
}
