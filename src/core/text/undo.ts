/** Why something cannot be undone. */
import type { Event } from '../model.ts';
import { describeEvent } from './history.ts';
import { phrase, type Wording, wording } from './phrase.ts';

export const NOT_YOURS = wording(phrase('Only your own actions can be undone.', '只能撤销自己的操作。'));

export const LOG_IS_KEPT = wording(phrase('A log line cannot be taken back.', '日志写下后无法撤销。'));

export const PROJECT_GONE = wording(
  phrase('Too late to undo: the project that it was in has been removed.', '无法撤销：它原先所在的项目已被删除。'),
);

export const claimStaysEnded = (agent: string): Wording =>
  wording(
    phrase(`${agent}'s claim stays ended; it can claim the task again.`, `${agent} 的认领无法恢复，但可以重新认领。`),
  );

/** Left in the log, so that the next claimer does not act on a reason or an answer that was withdrawn. */
export const NOTE_WITHDRAWN = 'undone, and the note that came with it is withdrawn';

export function movedOn(event: Event): Wording {
  const { en, zh } = describeEvent(event);
  return wording(
    phrase(
      `Too late to undo: #${event.task_id} has moved on (${event.actor} ${en}).`,
      `无法撤销：#${event.task_id} 已有新的进展（${event.actor} ${zh}）。`,
    ),
  );
}
