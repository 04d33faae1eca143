import { type BoardQueries, type Card, describeLander, describePause, type Phrase } from '../../../core/index.ts';
import { followRow, type SelectedRow, scrollToShow } from '../../keys/list.ts';
import type { ViewContext } from '../../screen.ts';
import { breakLines } from '../../text/break-lines.ts';
import { safeLine } from '../../text/safe-text.ts';
import type { Role } from '../../theme.ts';

export interface FleetState {
  selection: SelectedRow;
  /** The place in the queue of the first of `shown`. */
  top: number;
  shown: readonly Card[];
}

export const NEW_FLEET: FleetState = { selection: { index: 0 }, top: 0, shown: [] };

export interface Note {
  words: string;
  tone: Role;
  height: number;
}

interface Plan {
  width: number;
  /** A pause, what each lander is doing, and the latest landing or revert from this board. */
  notes: Note[];
  runnerRows: number;
  queueRows: number;
  /** Between the parts. */
  gap: number;
}

export const QUEUE_ROW_HEIGHT = 2;
const WIDEST = 110;
const HEADINGS = 2;
const ROOMY_HEIGHT = 14;
const JOB_TONES = { running: 'accent', succeeded: 'success', failed: 'danger' } as const;
const JOB_MARKS = { running: 'right', succeeded: 'tick', failed: 'high' } as const;

/** The notes and the runners each take up to a third of the height, and the queue has the rest. */
export function planFleet({ shared, translate, symbols, now, ...room }: ViewContext): Plan {
  const { paused, runners = [], landers = [] } = shared.overview?.fleet ?? {};
  // A lander's own note says more than that the board's job is running.
  const backgroundJob =
    landers.length > 0 && shared.backgroundJob?.state === 'running' ? undefined : shared.backgroundJob;
  const width = Math.min(WIDEST, room.width);
  const third = Math.max(1, Math.floor(room.height / 3));
  const note = (mark: string, message: Phrase, tone: Role, most: number): Note => {
    const words = `${mark} ${safeLine(translate(message), 2000)}`;
    return { words, tone, height: Math.min(most, breakLines(words, width - 2).length) };
  };
  const notes = [
    paused && note(symbols.high, describePause(paused, now), 'warning', Math.ceil(third / 3)),
    ...landers
      .slice(0, third)
      .map((lander) => note(symbols.right, describeLander(lander, now), 'accent', Math.ceil(third / landers.length))),
    backgroundJob &&
      note(symbols[JOB_MARKS[backgroundJob.state]], backgroundJob.message, JOB_TONES[backgroundJob.state], third),
  ].flatMap((each) => each ?? []);
  const gap = Number(room.height >= ROOMY_HEIGHT);
  const runnerRows = Math.max(1, Math.min(third, runners.length));
  const above = notes.reduce((sum, { height }) => sum + height, notes.length && gap) + HEADINGS + runnerRows + gap;
  return {
    width,
    notes,
    runnerRows,
    gap,
    queueRows: Math.max(1, Math.floor((room.height - above) / QUEUE_ROW_HEIGHT)),
  };
}

export function loadFleet(state: FleetState, queries: BoardQueries, view: ViewContext): FleetState {
  const { fleet } = queries.overview();
  const queue = [...fleet.queue, ...fleet.requests];
  const { queueRows } = planFleet(view);
  const selection = followRow(state.selection, queue, ({ id }) => id);
  const top = scrollToShow(selection.index, state.top, queue.length, queueRows);
  return { selection, top, shown: queue.slice(top, top + queueRows).flatMap(({ id }) => queries.anyCard(id) ?? []) };
}
