/**
 * Delivers messages. The reply to a call about a task carries its undelivered messages, if the caller has claimed the
 * task.
 */

import { isT2aError } from '../../base/errors.ts';
import type { LogLine, TaskRef } from '../../base/model.ts';
import type { Session } from '../session.ts';
import { findTask } from '../tasks/rows.ts';
import { peek, type Tx, writeIfPossible } from '../transaction.ts';
import { latestClaim } from '../workflow/claim-rows.ts';
import { isHolder, nextMessages, takeMessages } from './messages.ts';

/**
 * Returns the messages that the reply must carry, and marks them delivered. Pass it the call's error, if there was one.
 */
export type Deliver = (error?: unknown) => LogLine[];

/**
 * A face calls this before an agent's call about a task, and calls the returned function just before it replies. The
 * claim is looked up beforehand, because a call that ends it, such as `release`, must still deliver the messages.
 */
export function expectMessages(session: Session, input: { id: TaskRef; claim?: string | undefined }): Deliver {
  const look = <Found>(query: (tx: Tx) => Found): Found | undefined => {
    try {
      return peek(session, (tx) => query({ ...tx, claims: session.claims }));
    } catch (error) {
      // The call itself reports a wrong id or a broken board.
      if (isT2aError(error)) return undefined;
      throw error;
    }
  };
  const before = look((tx) => {
    const task = findTask(tx.db, input.id);
    const claim = task && latestClaim(tx.db, task.id);
    return task && { id: task.id, ownClaimId: isHolder(tx, claim, input.claim) ? claim.id : undefined };
  });

  return (error) => {
    if (isT2aError(error, 'UNREAD')) return error.details?.messages as LogLine[];
    if (!before) return [];
    const isDue = (tx: Tx): boolean => {
      const claim = latestClaim(tx.db, before.id);
      return (claim?.ending === 'finished' && claim.id === before.ownClaimId) || isHolder(tx, claim, input.claim);
    };
    let lines = look((tx) => (isDue(tx) ? nextMessages(tx.db, before.id) : [])) ?? [];
    if (lines.length === 0) return lines;
    // If the messages cannot be marked as delivered, they are shown now and again later, which is better than losing
    // them.
    writeIfPossible(session, (tx) => {
      lines = isDue(tx) ? takeMessages(tx, before.id) : [];
    });
    return lines;
  };
}
