/** Which conversation with an agent a task may carry on. */

import type { Usage } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { programIn } from './assignment.ts';
import type { Run } from './rows.ts';
import { UNKNOWN_USAGE, USAGE_SUMS } from './usage.ts';

export interface Conversation {
  id: string;
  /** The usage that has already been recorded for this conversation's earlier runs. */
  usage: Usage;
}

/**
 * The conversation of the task's latest run, if the same program ran it on this machine, with any model. After a
 * failure there is none, because the conversation may be what went wrong.
 */
export function conversationOf(db: Sql, taskId: number, host: string, agent: string): Conversation | null {
  const last = db.get<Pick<Run, 'conversation' | 'host' | 'program'> & { ended_verb: string | null }>(
    `SELECT r.conversation, r.host, r.program, c.ended_verb FROM runs r
     LEFT JOIN claims c ON c.task_id = r.task_id AND c.id = r.claim_id
     WHERE r.task_id = ? AND r.role = 'work' ORDER BY r.id DESC LIMIT 1`,
    taskId,
  );
  if (!last?.conversation || last.host !== host || last.ended_verb === 'fail') return null;
  if (programIn(last.program) !== programIn(agent)) return null;
  const sql = `SELECT ${USAGE_SUMS} FROM runs WHERE task_id = ? AND conversation = ?`;
  return { id: last.conversation, usage: db.get<Usage>(sql, taskId, last.conversation) ?? UNKNOWN_USAGE };
}
