/** A change to very many tasks is one transaction, during which the board cannot draw. */
import { pause } from '../../core/index.ts';
import type { App } from '../app.ts';
import { LARGE } from './wording.ts';

const LARGE_FROM = 100;
/** Long enough for a frame to reach the terminal. */
const FRAME_MS = 100;

export const isLarge = (count: number): boolean => count >= LARGE_FROM;

/** Shows a notice before a large change, since the board freezes during it. A small change is made at once. */
export async function withProgressNotice(app: App, count: number, change: () => Promise<void>): Promise<void> {
  if (!isLarge(count)) return change();
  const saving = new AbortController();
  app.update({ saving });
  app.notify(LARGE.working(count), 'warning');
  await pause(FRAME_MS, saving.signal);
  app.update({ saving: undefined, notice: undefined });
  if (!saving.signal.aborted) await change();
}
