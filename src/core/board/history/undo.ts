/** Undoes the caller's own action, using what its events recorded. The history keeps both the action and the undo. */

import { T2aError } from '../../base/errors.ts';
import type { Event, Task } from '../../base/model.ts';
import type { Wording } from '../../base/text/phrase.ts';
import type { Sql } from '../../store/database/sql.ts';
import { findProject } from '../projects/scope.ts';
import { linkAll, unlinkAll } from '../relations/dependencies/edges.ts';
import { saveRearranged } from '../relations/subtasks/rearranging.ts';
import type { Session } from '../session.ts';
import { getTask } from '../tasks/rows.ts';
import { remove, restore } from '../tasks/trash.ts';
import { peek, type Tx } from '../transaction.ts';
import { endClaim, findClaim, latestClaim, openClaim } from '../workflow/claim-rows.ts';
import { handedBack } from '../workflow/lapses.ts';
import { lastEventId, selectEvents } from './event-rows.ts';
import { addLogLine } from './log-rows.ts';
import { noticeEdit } from './messages.ts';
import * as say from './wording.ts';

/**
 * One action on one task, as a range of event ids. An action may record several events, as reopening a task and
 * claiming it does.
 */
export interface UndoRange {
  task_id: number;
  first: number;
  last: number;
}

/** A stretch of the audit log, by event id. */
export type EventSpan = Pick<UndoRange, 'first' | 'last'>;

/** The later events that do not prevent an undo. */
export interface IgnoredEvents {
  /** Events up to this one were part of the same change. */
  upTo?: number;
  /** The same person's later actions that have already been undone, together with the events that undid them. */
  cancelled?: readonly EventSpan[];
}

export interface Undone {
  /** Absent when it was the task's creation that was undone. */
  task: Task | undefined;
  /**
   * The agent whose claim the action ended. Undo does not restore the claim, because the agent may already have been
   * told to stop.
   */
  stopped: string | undefined;
}

/** An action on an epic may cause that same epic to close or reopen, which counts as part of the action. */
const isPartOfAction = (event: Event, actor: string): boolean =>
  event.actor === actor || event.data.with_children === true;

/** Runs a verb, and also returns the range of events that undoing it needs, unless it changed no task. */
export function withUndoRange<Result>(
  session: Session,
  verb: () => Result,
): { result: Result; undoable: UndoRange | undefined; span: EventSpan } {
  const mark = peek(session, ({ db }) => lastEventId(db));
  const result = verb();
  const since = peek(session, ({ db }) => selectEvents(db, 'WHERE id > ? AND task_id IS NOT NULL ORDER BY id', mark));
  const own = since.filter(({ actor }) => actor === session.caller);
  const subject = own.at(-1)?.task_id;
  const first = own.find(({ task_id }) => task_id === subject);
  const last = since.findLast((event) => event.task_id === subject && isPartOfAction(event, session.caller));
  return {
    result,
    undoable: first && last?.task_id ? { task_id: last.task_id, first: first.id, last: last.id } : undefined,
    span: { first: mark + 1, last: since.at(-1)?.id ?? mark },
  };
}

const changes = (events: readonly Event[], field: keyof Task): boolean =>
  events.some(({ data }) => data.after !== undefined && field in data.after);

/**
 * Selects the tasks that wait on a task, or on an epic that it closes: their parents, their dependents and all below
 * those.
 */
const FREED_BY_FINISHING = `WITH RECURSIVE
  closed (id, parent_id) AS (
    SELECT id, parent_id FROM tasks WHERE id = ?
    UNION SELECT t.id, t.parent_id FROM closed CROSS JOIN tasks t ON t.id = closed.parent_id WHERE t.epic),
  dependents (id) AS (
    SELECT task_id FROM closed CROSS JOIN task_deps ON depends_on_id = closed.id
    UNION SELECT t.id FROM dependents CROSS JOIN tasks t ON t.parent_id = dependents.id)
  SELECT id FROM dependents UNION ALL SELECT parent_id FROM closed`;

/** SQL for an event that is part of this actor's action in one of these spans. */
const CANCELLED = `(actor = ? OR data ->> 'with_children' IS TRUE)
  AND EXISTS (SELECT 1 FROM json_each(?) span WHERE events.id BETWEEN span.value ->> 'first' AND span.value ->> 'last')`;

/** The first later event whose effect undoing would destroy. */
function laterEvent(db: Sql, range: UndoRange, events: readonly Event[], ignored: IgnoredEvents): Event | undefined {
  const { upTo = range.last, cancelled = [] } = ignored;
  const firstOn = (tasks: string, condition: string): Event | undefined =>
    selectEvents(
      db,
      `WHERE task_id IN (${tasks}) AND id > ? AND ${condition} AND NOT (${CANCELLED}) ORDER BY id LIMIT 1`,
      ...[range.task_id, upTo, events[0]?.actor ?? '', JSON.stringify(cancelled)],
    )[0];
  // Heartbeats and log lines do not prevent an undo. The exception is an action that made a claim: they then show that
  // work has begun under that claim.
  const quiet = changes(events, 'claim_id')
    ? "kind = 'task.log' AND json_extract(data, '$.after.active_at') IS NULL"
    : "kind IN ('task.heartbeat', 'task.log') AND json_extract(data, '$.after.status') IS NULL";
  // A hold on landing does not prevent an undo either, because it changed nothing in git.
  const own = firstOn('?', `kind <> 'task.hold' AND NOT (${quiet})`);
  if (own || !(changes(events, 'done_at') || events[0]?.kind === 'task.add')) return own;
  const started = "'task.claim', 'task.done', 'task.submit'";
  return (
    firstOn('SELECT task_id FROM task_deps WHERE depends_on_id = ?', `kind IN (${started}, 'task.dep.add')`) ??
    (changes(events, 'done_at') ? firstOn(FREED_BY_FINISHING, `kind IN (${started})`) : undefined)
  );
}

/** The task with each field as it was before the first of the events that changed it. */
function earlierState(task: Task, events: readonly Event[]): Task {
  const earlier: Task = Object.assign({ ...task }, ...events.toReversed().map(({ data }) => data.before));
  for (const { data } of events) {
    // Placing the task may have shifted its old neighbours to make room, so its old position must shift with them.
    const shifted = data.shifted as { position: number; id: number; by: number } | undefined;
    if (shifted && (earlier.position - shifted.position || task.id - shifted.id) >= 0) earlier.position += shifted.by;
  }
  const lease = earlier.claim_id === task.claim_id && { lease_until: task.lease_until, active_at: task.active_at };
  return { ...earlier, ...lease, revision: task.revision, moved_at: task.moved_at };
}

function revert(tx: Tx, task: Task, events: readonly Event[]): Undone {
  const { db, actor } = tx;
  let wanted = earlierState(task, events);
  let stopped: string | undefined;
  if (wanted.claim_id !== task.claim_id) {
    const running = latestClaim(db, task.id);
    if (running?.ending === null) endClaim(tx, running, running.agent === actor ? 'finished' : 'revoked', 'release');
    const ended = wanted.claim_id === null ? undefined : findClaim(db, task.id, wanted.claim_id);
    if (ended?.agent === actor) {
      wanted = openClaim(tx, wanted, { agent: actor, origin: ended.origin, leaseMs: ended.lease_ms });
    } else if (ended) {
      wanted = handedBack(wanted);
      stopped = ended.agent;
    }
  }
  if (events.some(({ data }) => data.note)) addLogLine(tx, task.id, 'move', say.REMARK_WITHDRAWN);
  noticeEdit(tx, task, wanted);
  return { task: saveRearranged(tx, task, wanted, { undoes: events.map(({ id }) => id) }), stopped };
}

/** New links are removed first and old ones are restored last, so that no step in between creates a loop. */
function revertWithLinks(tx: Tx, id: number, events: readonly Event[]): Undone {
  const linksOf = (kind: Event['kind']): number[] =>
    events.filter((event) => event.kind === kind).map(({ data }) => Number(data.depends_on_id));
  const edits = events.filter(({ kind }) => !kind.startsWith('task.dep.'));
  unlinkAll(tx, { id }, linksOf('task.dep.add'));
  const undone = edits.length > 0 ? revert(tx, getTask(tx.db, id), edits) : undefined;
  linkAll(tx, { id }, linksOf('task.dep.rm'));
  return undone && edits.length === events.length ? undone : { task: getTask(tx.db, id), stopped: undone?.stopped };
}

function eventsOf(db: Sql, { task_id, first, last }: UndoRange): Event[] {
  return selectEvents(db, 'WHERE task_id = ? AND id BETWEEN ? AND ? ORDER BY id', task_id, first, last);
}

/**
 * If all that the action did was to end a claim, returns that claim's owner. Undo never restores a claim, so there is
 * nothing to undo.
 */
function ownerIfOnlyClaimEnded(events: readonly Event[]): string | undefined {
  const [first] = events;
  if (events.length !== 1 || first?.kind !== 'task.release') return undefined;
  const { claim_id, assignee } = (first.data.before ?? {}) as Partial<Task>;
  return claim_id && assignee && assignee !== first.actor ? assignee : undefined;
}

/** These record what happened in git, which an undo cannot take back. */
const LANDER_EVENTS: readonly string[] = ['task.land', 'task.revert', 'task.return', 'task.propose', 'task.request'];

/** Why the person who did the action could not undo it now, if they could not. */
export function whyNotUndo(db: Sql, undoable: UndoRange, ignored: IgnoredEvents = {}): T2aError | undefined {
  const conflict = (wording: Wording): T2aError => new T2aError('CONFLICT', wording);
  const events = eventsOf(db, undoable);
  const [first] = events;
  if (!first) return conflict(say.NOT_YOURS);
  if (first.kind === 'task.log') return new T2aError('USAGE', say.LOG_IS_KEPT);
  if (events.some(({ kind }) => LANDER_EVENTS.includes(kind))) return conflict(say.LANDING_STANDS);
  const stopped = ownerIfOnlyClaimEnded(events);
  if (stopped) return conflict(say.claimStaysEnded(stopped));
  const oldProjects = events.flatMap(({ data }) => data.before?.project_id ?? []);
  if (oldProjects.some((id) => !findProject(db, Number(id)))) return conflict(say.PROJECT_GONE);
  const later =
    events.find((event) => !isPartOfAction(event, first.actor)) ?? laterEvent(db, undoable, events, ignored);
  return later && conflict(later.kind === 'task.land' ? say.hasLanded(undoable.task_id) : say.movedOn(later));
}

export function checkUndo({ db, actor }: Tx, undoable: UndoRange, ignored?: IgnoredEvents): void {
  if (eventsOf(db, undoable)[0]?.actor !== actor) throw new T2aError('CONFLICT', say.NOT_YOURS);
  const refusal = whyNotUndo(db, undoable, ignored);
  if (refusal) throw refusal;
}

export function applyUndo(tx: Tx, undoable: UndoRange): Undone {
  const id = undoable.task_id;
  const events = eventsOf(tx.db, undoable);
  const [first] = events;
  switch (first?.kind) {
    case 'task.add':
    case 'task.restore':
      remove(tx, getTask(tx.db, id), {});
      return { task: undefined, stopped: undefined };
    case 'task.remove': {
      const { claim_id, assignee } = first.data.before as Partial<Task>;
      return { task: restore(tx, id), stopped: (claim_id && assignee) || undefined };
    }
    default:
      return revertWithLinks(tx, id, events);
  }
}
