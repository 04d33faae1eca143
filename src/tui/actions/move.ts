import { moveTask, type Status, type Task, verbForMove } from '../../core/index.ts';
import type { App } from '../app.ts';
import { perform } from './perform.ts';
import { landingCaveat } from './unlanded.ts';
import { DID, WORDS } from './wording.ts';

export interface Destination {
  status?: Status | undefined;
  /** The id of the task to stand before, or after. */
  before?: number | undefined;
  after?: number | undefined;
}

/** Moves a task to another status, another place, or both. A person's claim has no lease. */
export function moveTo(app: App, task: Task, { status: wanted, before, after }: Destination): Promise<void> {
  const status = wanted === task.status ? undefined : wanted;
  if (!status && before === undefined && after === undefined) return Promise.resolve();
  return perform(app, {
    guard: status && { verb: verbForMove(task, status), task, label: WORDS.move, pinned: true },
    run: (authority) => moveTask(app.session, { ...authority, id: task.id, status, before, after, lease: 'none' }),
    notice: (moved) => (status ? DID.moved(moved) : DID.placed(task.id, before, after)),
    caveat: (moved) => status && landingCaveat(moved),
  });
}
