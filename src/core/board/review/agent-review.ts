/**
 * The board's rules for reviewing agents. Work waits for a reviewer in the status `review`, and the review is an
 * ordinary claim and run. So if a runner dies, the work goes back to `review`, where it cannot land.
 */

import type { AgentReview, Task } from '../../base/model.ts';
import { MAX_LAPSES, needsPerson } from '../../base/model.ts';
import { cutAt } from '../../base/text/plain.ts';
import type { Sql } from '../../store/database/sql.ts';
import { Conditions } from '../../store/database/sql.ts';
import { needsApproval } from '../projects/scope.ts';
import { withAnyLabel } from '../queries/readiness.ts';
import type { Run } from '../runs/rows.ts';
import { getTask, selectTasks } from '../tasks/rows.ts';
import { saveTask } from '../tasks/save.ts';
import type { Tx } from '../transaction.ts';
import { latestClaim } from '../workflow/claim-rows.ts';
import { approve, reject, release } from '../workflow/remark-verbs.ts';
import type { Attempt } from './submission.ts';
import { readSubmission } from './submission.ts';

/**
 * A task keeps only this many characters of the findings, because every list of tasks includes them. Its log has them
 * in full.
 */
const MOST_FINDINGS = 4000;

/** An SQL condition on `task_tracks`: the line was written by one of the task's reviewing agents. */
const BY_REVIEWER = "actor IN (SELECT worker FROM runs WHERE runs.task_id = task_tracks.task_id AND role = 'review')";

/** Which reviews a runner can do. It needs the work's commits, so the work must come from its own repository. */
export interface ReviewsWanted {
  host: string;
  repository: string;
  /** Only these tasks, if it is given. */
  ids?: number[] | undefined;
}

/** What a reviewer is to read. */
export interface ReviewOrder {
  attempt: Attempt;
  /** The commit that was handed in. Null if the work changed nothing. */
  commit: string | null;
  /** The check that this work passed, if it ran under one. */
  passedCheck: string | null;
  /** For a second review: what the first found, and the attempt that it read. */
  earlier: { findings: string; attempt: Attempt | null } | null;
}

/** The task that has waited longest for a reviewing agent. */
export function dueReview(
  db: Sql,
  projectIds: readonly number[],
  labels: readonly string[],
  { host, repository, ids }: ReviewsWanted,
  skip: readonly number[],
): Task | undefined {
  const where = new Conditions()
    .add("t.status = 'review' AND t.agent_review ->> 'state' = 'due' AND t.waiting = 0 AND t.wakes_at IS NULL")
    // A review that keeps killing its runner is left to a person.
    .add('t.lapses < ?', MAX_LAPSES)
    .add(
      "(?, ?) = (SELECT host, repository FROM runs WHERE task_id = t.id AND branch <> '' ORDER BY id DESC)",
      host,
      repository,
    );
  const tail = `INDEXED BY tasks_by_status WHERE ${withAnyLabel(where, labels).sql} ORDER BY t.moved_at, t.id`;
  return selectTasks(db, tail, ...where.params).find(
    ({ id, project_id }) => projectIds.includes(project_id) && !skip.includes(id) && (ids?.includes(id) ?? true),
  );
}

/** Gathers what the reviewer needs. The task must be one that `dueReview` returned. */
export function reviewOrderFor(db: Sql, task: Task): ReviewOrder {
  const { attempt, commit, sentBack, check } = readSubmission(db, task);
  const last = db.get<{ content: string; isOwnRejection: number }>(
    `SELECT content, kind = 'reject' AND ${BY_REVIEWER} AS isOwnRejection FROM task_tracks
     WHERE task_id = ? AND kind IN ('done', 'approve', 'reject') ORDER BY id DESC`,
    task.id,
  );
  const earlier = last?.isOwnRejection ? { findings: last.content, attempt: sentBack ?? null } : null;
  return { attempt: attempt as Attempt, commit, passedCheck: check.state === 'passed' ? check.line : null, earlier };
}

/**
 * Whether a person must decide, so that the reviewer's approval is only advice. This is worked out when the review
 * ends, so a label that was added during the review counts.
 */
function isForPerson(db: Sql, task: Task): boolean {
  const { id } = task;
  const hasLine = (condition: string, ...params: number[]): boolean =>
    db.value(`SELECT 1 FROM task_tracks WHERE task_id = ? AND ${condition}`, id, ...params) !== undefined;
  const handedIn = "(SELECT max(id) FROM task_tracks WHERE task_id = ? AND kind = 'submit')";
  return (
    task.agent_review?.advisory === true ||
    needsApproval(db, task) ||
    task.doubts.some(needsPerson) ||
    // The author asked for a person.
    db.value("SELECT 1 FROM runs WHERE task_id = ? AND reported = 'submit'", id) !== undefined ||
    // An agent does not overrule a person who has judged this task, nor stand in for them.
    hasLine(`kind IN ('approve', 'reject') AND NOT ${BY_REVIEWER}`) ||
    // The author never saw what was said or edited after it handed the work in.
    hasLine(`kind IN ('message', 'edit') AND id > ${handedIn}`, id)
  );
}

export interface ReviewEnding {
  /** `due` means that the review was cut short, and is to be done again. */
  state: AgentReview['state'];
  /** Why there is no answer. It comes before whatever the reviewer reported. */
  text: string;
  /** The commit that was read. */
  commit: string | null;
}

/** Acts on the end of a review run, whose claim nobody has taken away. Returns nothing if the review is still due. */
export function concludeReview(tx: Tx, run: Run, ending: ReviewEnding): AgentReview | undefined {
  const { db } = tx;
  const stored = getTask(db, run.task_id);
  const claim = latestClaim(db, stored.id);
  if (claim?.id !== run.claim_id) return undefined;
  const authority = { claim: run.claim_id };
  const remark = [ending.text, run.result].filter(Boolean).join('\n\n').toWellFormed();
  const giveBack = (task: Task): void => {
    if (claim.ending !== 'finished') release(tx, task, authority, remark);
  };
  // An answer covers only the patch that was read.
  const state = stored.pending_commit === ending.commit ? ending.state : 'due';
  if (state === 'due' || stored.agent_review?.state !== 'due') return void giveBack(stored);

  const sentBackBefore = `SELECT 1 FROM task_tracks WHERE task_id = ? AND kind = 'reject' AND ${BY_REVIEWER}`;
  const sendsBack = state === 'rejected' && db.value(sentBackBefore, stored.id) === undefined;
  const accepts = state === 'approved' && !isForPerson(db, stored);
  const findings = cutAt(remark, MOST_FINDINGS);
  const agent_review = { state, by: run.worker, findings, advisory: !accepts && !sendsBack };
  const task = saveTask(tx, stored, { ...stored, agent_review }, 'task.review');
  if (accepts) approve(tx, task, authority, remark);
  else if (sendsBack) reject(tx, task, authority, remark);
  else giveBack(task);
  return agent_review;
}
