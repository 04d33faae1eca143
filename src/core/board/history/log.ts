import { parseRequiredText } from '../../base/input/values.ts';
import type { ClaimEnding, LogLine, Page, TaskRef } from '../../base/model.ts';
import { plainLine } from '../../base/text/plain.ts';
import { maskOf } from '../projects/masking.ts';
import { type Paging, paged } from '../queries/paging.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { saveTask } from '../tasks/save.ts';
import { read, type Tx, write } from '../transaction.ts';
import { findClaim, latestClaim, renewedIfOwner } from '../workflow/claim-rows.ts';
import type { TaskInput } from '../workflow/transition.ts';
import { addLogLine, countLogLines, findLogLine, selectLog } from './log-rows.ts';

/**
 * A log line that was just written. `claim_ended` warns the caller that its claim on the task has ended, which it may
 * not know.
 */
export type WrittenLogLine = LogLine & { claim_ended?: ClaimEnding | 'unknown' };

function endingFor(tx: Tx, taskId: number, given: string | undefined): WrittenLogLine['claim_ended'] {
  const claimId = given ?? tx.claims?.get(taskId);
  if (claimId !== undefined) {
    const claim = findClaim(tx.db, taskId, claimId);
    return claim ? (claim.ending ?? undefined) : 'unknown';
  }
  const latest = latestClaim(tx.db, taskId);
  return latest?.agent === tx.actor && latest.ending !== 'finished' ? (latest.ending ?? undefined) : undefined;
}

/** Anyone may log on any task. */
export function logOnTask(session: Session, input: TaskInput & { content: string | undefined }): WrittenLogLine {
  const content = parseRequiredText(maskOf(session).data(input.content), 'log line');
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    const line = addLogLine(tx, task.id, 'note', content);
    saveTask(tx, task, renewedIfOwner(tx, task, input.claim), 'task.log', {
      note: plainLine(content, 200),
      track_id: line.id,
    });
    const claim_ended = endingFor(tx, task.id, input.claim);
    return { ...line, ...(claim_ended && { claim_ended }) };
  });
}

export function listLog(session: Session, input: Paging & { id: TaskRef }): Page<LogLine> {
  return read(session, ({ db }) => {
    const { id } = getTask(db, input.id);
    return paged(
      input,
      (limit, offset) => selectLog(db, id, limit, offset),
      () => countLogLines(db, id),
    );
  });
}

export function readLogLine(session: Session, input: { id: TaskRef; line: number }): LogLine | undefined {
  return read(session, ({ db }) => findLogLine(db, getTask(db, input.id).id, input.line));
}
