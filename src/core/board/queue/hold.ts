import type { HeldReason, Task } from '../../base/model.ts';
import { fileList } from '../../base/text/plain.ts';
import { requestWaitOf } from './state.ts';

/** Why accepted work cannot land now, when the work itself is not at fault. */
export interface Hold {
  reason: HeldReason;
  /** What the reason refers to: ids, files, a folder, or a program's output. It is not translated. */
  detail: string;
  files?: string[];
  /** The task's check command, for when the lander was given none. */
  check?: string;
}

export const inTheWay = (files: string[]): Hold => ({ reason: 'in_the_way', detail: fileList(files), files });

/**
 * Whether the task's hold lasts until a person clears it. Only two holds end by themselves: waiting for a prerequisite,
 * and waiting while another task settles a conflict in the same files.
 */
export const isStuck = ({ held_reason }: Pick<Task, 'held_reason'>): boolean =>
  held_reason !== null && held_reason !== 'prerequisite' && held_reason !== 'turn';

/** `isStuck` in SQL, for the end of a `SELECT`. */
export const FROM_STUCK =
  "FROM tasks INDEXED BY tasks_held WHERE held_reason <> 'prerequisite' AND held_reason <> 'turn'";

/** Whether a finished task's pull request will stay open until a person acts, because no agent will mend its checks. */
export const isRequestStuck = (task: Task): boolean =>
  task.status === 'done' && task.landing !== 'waiting' && requestWaitOf(task) === 'person';

/** `isRequestStuck` in SQL. */
export const FROM_STUCK_REQUESTS = `FROM tasks INDEXED BY tasks_requested WHERE pull_request ->> 'state' = 'open'
  AND status = 'done' AND landing IS NOT 'waiting' AND (pull_request ->> 'checks' IN ('failed', 'not_run')
    OR landing IS NOT 'proposed' AND pull_request ->> 'revert_reason' IS NULL)`;

/**
 * Sorts the holds that need a person first, then the tasks held for another task, and then the tasks that are not
 * held.
 */
export function byUrgency<Waiting extends Pick<Task, 'held_reason'>>(unlanded: readonly Waiting[]): Waiting[] {
  const rank = (task: Waiting): number => (task.held_reason === null ? 2 : Number(!isStuck(task)));
  return unlanded.toSorted((a, b) => rank(a) - rank(b));
}
