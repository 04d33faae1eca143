/** Tells the board what a command is doing, seldom enough that a talkative one costs few writes. */
import { type Ask, type Capture, pause, type RunRef, SECOND_MS } from '../../core/index.ts';

const BETWEEN_WRITES_MS = 5 * SECOND_MS;

export async function reportActivityUntil(over: AbortSignal, ask: Ask, ref: RunRef, capture: Capture): Promise<void> {
  let seen = 0;
  for (let waitMs = SECOND_MS; ; ) {
    await pause(waitMs, over);
    if (over.aborted) return;
    const isNew = capture.length > seen;
    seen = capture.length;
    waitMs = isNew ? BETWEEN_WRITES_MS : SECOND_MS;
    if (!isNew) continue;
    await ask('record', { ...ref, evidence: { activity: capture.lastLine } }).catch(() => {
      // A distant board is tried again next time.
      seen = 0;
    });
  }
}
