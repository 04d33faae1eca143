/** Sends a message to whoever has claimed a task, or to whoever claims it next. */

import { T2aError } from '../../base/errors.ts';
import { parseRequiredText } from '../../base/input/values.ts';
import type { LogLine, Task, TaskRef } from '../../base/model.ts';
import { type Hint, joinHints } from '../../base/text/hint.ts';
import { plainLine } from '../../base/text/plain.ts';
import { maskOf } from '../projects/masking.ts';
import { findRun } from '../runs/rows.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { saveTask } from '../tasks/save.ts';
import { write } from '../transaction.ts';
import { OPEN_STATUSES } from '../workflow/rules.ts';
import { addLogLine } from './log-rows.ts';
import * as say from './wording.ts';

export interface Told {
  /**
   * `holder` is the agent that will receive it, if the task is claimed. `restarting` says that a runner was asked to
   * restart its command.
   */
  message: LogLine & { holder: string | null; restarting: boolean };
  /** Tells the sender when the message will arrive. */
  outlook: Hint;
}

export interface TellInput {
  id: TaskRef;
  content: string | undefined;
  restart?: boolean | undefined;
}

function outlookFor({ id, status }: Task, holder: string | null, restart: boolean): Hint {
  if (holder !== null) {
    const arrival = say.arrivesWithNextCall(holder);
    return restart ? joinHints(say.noRunnerToRestart(id), arrival) : arrival;
  }
  if (status === 'blocked') return say.waitsForUnblock(id);
  return status === 'review' ? say.waitsForReject(id) : say.leadsNextBrief(id);
}

export function tellTask(session: Session, input: TellInput): Told {
  const content = parseRequiredText(maskOf(session).data(input.content), 'message');
  const { restart = false } = input;
  return write(session, (tx) => {
    const task = getTask(tx.db, input.id);
    const { id, status, claim_id } = task;
    if (!OPEN_STATUSES.includes(status)) throw new T2aError('INVALID_STATUS', say.nobodyToTell(id, status), { status });
    const line = addLogLine(tx, id, 'message', content);
    const run = restart && claim_id !== null ? findRun(tx.db, id, claim_id) : undefined;
    const restarting = run?.ended_at === null;
    if (restarting) tx.db.run('UPDATE runs SET restart_at = ? WHERE id = ?', tx.now, run.id);
    saveTask(tx, task, task, 'task.log', { note: plainLine(content, 200), track_id: line.id, message: true });
    const holder = claim_id === null ? null : task.assignee;
    return {
      message: { ...line, holder, restarting },
      outlook: restarting ? say.restartsNow(id) : outlookFor(task, holder, restart),
    };
  });
}
