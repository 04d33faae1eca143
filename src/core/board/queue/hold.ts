import type { HeldReason, Task } from '../../base/model.ts';
import { fileList } from '../../base/text/plain.ts';

/** Why work cannot land now, through no fault of its own. */
export interface Hold {
  reason: HeldReason;
  /** What the reason is about, in no one language: ids, files, a folder, or what a program printed. */
  detail: string;
  files?: string[];
  /** The check that the work was put under, when the lander has none. */
  check?: string;
}

export const inTheWay = (files: string[]): Hold => ({ reason: 'in_the_way', detail: fileList(files), files });

/** Waiting for a prerequisite ends by itself. Every other hold lasts until a person clears it. */
export const isStuck = ({ held_reason }: Pick<Task, 'held_reason'>): boolean =>
  held_reason !== null && held_reason !== 'prerequisite';

/** `isStuck` in SQL, for the end of a `SELECT`. */
export const FROM_STUCK = "FROM tasks INDEXED BY tasks_held WHERE held_reason <> 'prerequisite'";

/** What a person must clear comes first, then what waits behind it. */
export function byUrgency<Waiting extends Pick<Task, 'held_reason'>>(unlanded: readonly Waiting[]): Waiting[] {
  const rank = (task: Waiting): number => (task.held_reason === null ? 2 : Number(!isStuck(task)));
  return unlanded.toSorted((a, b) => rank(a) - rank(b));
}
