/** What the board knows about a run that is under way, and recording how it ended. The runner decides how. */

import { isT2aError } from '../../base/errors.ts';
import type { AgentReview, Doubt, LogKind, Task } from '../../base/model.ts';
import { DEFAULT_MAX_ATTEMPTS } from '../../base/model.ts';
import type { Sql } from '../../store/database/sql.ts';
import { isMessage, undelivered } from '../history/messages.ts';
import { concludeReview } from '../review/agent-review.ts';
import type { Session } from '../session.ts';
import { findTask, getTask, isPurged } from '../tasks/rows.ts';
import type { Tx } from '../transaction.ts';
import { write } from '../transaction.ts';
import { findClaim, latestClaim } from '../workflow/claim-rows.ts';
import { fail, finish, keepRefusedResult } from '../workflow/outcomes.ts';
import { block, release } from '../workflow/remark-verbs.ts';
import type { Evidence, Run } from './rows.ts';
import { findRun, saveEvidence } from './rows.ts';

export interface RunRef {
  id: number;
  claim: string;
}

export interface RunState {
  /** `handed back`: the agent itself failed, blocked or released the task. `lost`: somebody else took it away. */
  claim: 'active' | 'handed back' | 'lost';
  /** Somebody has claimed the task since, so its branch is theirs. */
  superseded: boolean;
  reported: Run['reported'];
  /** A message has asked for the agent to be stopped and started again. */
  restartAsked: boolean;
  hasUnreadMessage: boolean;
  /** The latest approval or rejection of the task's work, if it still matters to this run. */
  lastReview: 'approve' | 'reject' | null;
}

function claimStateOf(db: Sql, { id, claim: claimId }: RunRef): RunState['claim'] {
  const ending = findClaim(db, id, claimId)?.ending;
  if (!findTask(db, id)) return 'lost';
  return ending === null || ending === 'lapsed' ? 'active' : ending === 'finished' ? 'handed back' : 'lost';
}

/** An approval matters to a run only when the lander has sent the approved work back. */
function lastReviewOf(db: Sql, id: number): RunState['lastReview'] {
  const sql =
    "SELECT kind FROM task_tracks WHERE task_id = ? AND kind IN ('done', 'approve', 'reject') ORDER BY id DESC";
  const kind = db.value<LogKind>(sql, id);
  return kind === 'reject' || (kind === 'approve' && findTask(db, id)?.returned) ? kind : null;
}

export function runStateOf(db: Sql, ref: RunRef): RunState {
  const sql = 'SELECT reported, restart_at FROM runs WHERE task_id = ? AND claim_id = ?';
  const run = db.get<Pick<Run, 'reported' | 'restart_at'>>(sql, ref.id, ref.claim);
  return {
    claim: claimStateOf(db, ref),
    superseded: latestClaim(db, ref.id)?.id !== ref.claim,
    reported: run?.reported ?? null,
    restartAsked: Boolean(run?.restart_at),
    hasUnreadMessage: undelivered(db, ref.id).some(isMessage),
    lastReview: lastReviewOf(db, ref.id),
  };
}

export interface RunEnding {
  verb: 'none' | 'release' | 'block' | 'fail' | 'submit' | 'done' | 'approve' | 'reject';
  /** The reason, question or error. For `submit` and `done`, it is a note that leads the result. */
  text: string;
  /** What a successful agent printed or last said. It is the result, unless the agent reported one. */
  lastWords?: string | undefined;
  /** Logs the agent's last words although the task is only released, because they would otherwise be lost. */
  keepsLastWords?: boolean;
  checked?: Run['checked'];
  doubts?: Doubt[];
  /** With `submit`: a reviewing agent is to read the work. */
  forReviewer?: Pick<AgentReview, 'advisory'> | undefined;
  /** For a review run: the commit that was read. */
  reviewed?: string | null | undefined;
  /** The number of attempts at which `fail` blocks the task. */
  maxAttempts?: number;
}

export interface SettleInput extends RunRef {
  ending: RunEnding;
  evidence: Partial<Evidence>;
  /**
   * What the runner knew when it decided. If that is no longer so, nothing is recorded and the runner decides again.
   */
  basedOn?: RunState;
}

export type RunOutcome = 'done' | 'review' | 'failed' | 'blocked' | 'released' | 'lost';

export interface Settled {
  /** Null if it has been removed. */
  task: Task | null;
  outcome: RunOutcome;
  /** What a review run has just concluded. */
  review?: AgentReview | undefined;
}

/** What the verbs mean at the end of a review. With any other, the review is still due. */
const REVIEW_STATES: Partial<Record<RunEnding['verb'], AgentReview['state']>> = {
  approve: 'approved',
  reject: 'rejected',
  block: 'asked',
  fail: 'unanswered',
};

function applyEnding(tx: Tx, run: Run, ending: RunEnding): void {
  const { verb, text, lastWords = '', maxAttempts = DEFAULT_MAX_ATTEMPTS } = ending;
  if (verb === 'none' || verb === 'approve' || verb === 'reject') return;
  const task = getTask(tx.db, run.task_id);
  const authority = { claim: run.claim_id };
  if (ending.keepsLastWords && !run.result) keepRefusedResult(tx, task.id, lastWords);
  if (verb === 'release' || verb === 'block') return void { release, block }[verb](tx, task, authority, text);
  if (verb === 'fail') return void fail(tx, task, authority, text, maxAttempts);
  // The commit that lands describes the work in the agent's words alone, without t2a's note.
  if (!run.result && !isPurged(tx.db, task.id))
    tx.db.run('UPDATE runs SET result = ? WHERE id = ?', lastWords.toWellFormed(), run.id);
  const result = [text, run.result || lastWords].filter(Boolean).join('\n\n');
  const { doubts, forReviewer } = ending;
  const agent_review: AgentReview | null = forReviewer
    ? { state: 'due', by: null, findings: '', ...forReviewer }
    : null;
  try {
    finish(tx, verb, task, { ...authority, handedIn: { doubts, agent_review } }, result);
  } catch (error) {
    if (!isT2aError(error, 'DEP_NOT_READY') && !isT2aError(error, 'CONFLICT')) throw error;
    keepRefusedResult(tx, task.id, result);
    release(tx, task, authority, error.message);
  }
}

function outcomeOf(db: Sql, ref: RunRef, task: Task | null): RunOutcome {
  if (claimStateOf(db, ref) === 'lost') return 'lost';
  const verb = findClaim(db, ref.id, ref.claim)?.ended_verb;
  if (verb === 'done' || verb === 'submit' || verb === 'approve') return task?.status === 'done' ? 'done' : 'review';
  return verb === 'fail' ? 'failed' : verb === 'block' ? 'blocked' : 'released';
}

/**
 * Records the end of a run. It never overrides what the agent or a person has already done with the task, so calling it
 * twice is harmless.
 */
export function settle(session: Session, input: SettleInput): Settled | { outdated: RunState } {
  return write(session, (tx) => {
    const { db } = tx;
    const { id, ending, basedOn } = input;
    const run = findRun(db, id, input.claim);
    let review: AgentReview | undefined;
    if (run?.ended_at === null) {
      const state = runStateOf(db, input);
      if (basedOn && JSON.stringify(basedOn) !== JSON.stringify(state)) return { outdated: state };
      saveEvidence(tx, run, input.evidence);
      db.run('UPDATE runs SET ended_at = ?, checked = ? WHERE id = ?', tx.now, ending.checked ?? null, run.id);
      if (run.role === 'review' && state.claim !== 'lost') {
        const { verb, text, reviewed = null } = ending;
        review = concludeReview(tx, run, { state: REVIEW_STATES[verb] ?? 'due', text, commit: reviewed });
      } else if (state.claim === 'active') applyEnding(tx, run, ending);
      if (state.claim === 'lost') keepRefusedResult(tx, id, run.result || (ending.lastWords ?? ''));
    }
    const task = findTask(db, id) ?? null;
    return { task, outcome: outcomeOf(db, input, task), ...(review && { review }) };
  });
}
