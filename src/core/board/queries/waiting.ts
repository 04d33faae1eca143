/**
 * Waits for the board to change. There is no daemon to send notice, so a waiter polls a counter, which costs
 * microseconds.
 */

import { isT2aError, T2aError } from '../../base/errors.ts';
import { type Duration, parseDuration } from '../../base/input/duration.ts';
import { optional, parseStatuses, parseWhole } from '../../base/input/values.ts';
import type { Brief, Event, Status, Task, TaskRef } from '../../base/model.ts';
import { pause } from '../../base/system/pause.ts';
import { lastEventId } from '../history/event-rows.ts';
import { type EventQuery, listEvents } from '../history/events.ts';
import { resolveScope } from '../projects/scope.ts';
import { nextPauseEnd, pauseOf } from '../runs/fleet/pauses.ts';
import { LOCK_WAIT_MS, retryWhileBusy, type Session } from '../session.ts';
import { nextDeferralEnd } from '../tasks/dates/deferral.ts';
import { getTask } from '../tasks/rows.ts';
import { peek, read } from '../transaction.ts';
import { leaseOf, type NextInput, nextTask } from '../workflow/claims.ts';
import { nextLapse } from '../workflow/lapses.ts';
import { listReady, noTaskError } from './readiness.ts';
import * as say from './wording.ts';

export interface WaitLimits {
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
  /** Called once, if another process keeps the database locked for a long time during the wait. */
  onLocked?: (() => void) | undefined;
}

/** The deadline of one wait. A locked database neither shortens nor lengthens it. */
class Wait {
  /**
   * This session's writes never block on the lock, because the signal and the timeout could not be noticed meanwhile.
   */
  readonly session: Session;
  readonly signal: AbortSignal | undefined;
  readonly #deadline: number;
  #onLocked: WaitLimits['onLocked'];

  constructor(session: Session, { signal, timeoutMs = Number.POSITIVE_INFINITY, onLocked }: WaitLimits) {
    this.session = { ...session, lockWaitMs: 0 };
    this.signal = signal;
    this.#deadline = performance.now() + timeoutMs;
    this.#onLocked = onLocked;
  }

  get leftMs(): number {
    return this.#deadline - performance.now();
  }

  /**
   * Repeats a call while the database is locked. It throws `BUSY` only once the signal has aborted or the timeout has
   * passed.
   */
  outlastLock<Result>(call: () => Result): Promise<Result> {
    const goesOn = (waitedMs: number): boolean => {
      // If the lock is only passing between quick writers, our turn will come. So even a short wait tries for as long
      // as any write would.
      if (!this.session.store.stalls.isStalled && waitedMs < LOCK_WAIT_MS) return true;
      this.#onLocked?.();
      this.#onLocked = undefined;
      return this.leftMs > 0;
    };
    return retryWhileBusy(call, { signal: this.signal, goesOn });
  }
}

const POLL_MS = 100;
const EVENTS_AT_ONCE = 500;
const FOREVER = Number.POSITIVE_INFINITY;

/** Parses a time to wait into milliseconds. `forever` gives infinity. */
export function parseWait(value: Duration, field: string): number {
  return String(value).trim().toLowerCase() === 'forever' ? FOREVER : parseDuration(value, field);
}

/**
 * Resolves when anybody writes, a lease lapses or a pause or a deferral ends, and otherwise at the timeout or the
 * signal. Give the `store.version()` and the time from before your last look, so that a change since then is not
 * missed.
 */
export async function boardChanged(
  session: Session,
  limits: WaitLimits,
  since = session.store.version(),
  lookedAt = session.clock(),
): Promise<void> {
  const { signal, timeoutMs = FOREVER } = limits;
  const deadline = performance.now() + timeoutMs;
  const due = peek(session, ({ db, now }) =>
    Math.min(
      ...[nextLapse(db, now), nextPauseEnd(db, lookedAt), nextDeferralEnd(db, lookedAt)].map((time) => time ?? FOREVER),
    ),
  );
  do await pause(Math.max(0, Math.min(POLL_MS, deadline - performance.now())), signal);
  while (
    !signal?.aborted &&
    performance.now() < deadline &&
    session.clock() < due &&
    session.store.version() === since
  );
}

/** Looks now and after every change, until `look` finds something. Undefined at the timeout or the signal. */
async function until<Found>(wait: Wait, look: () => Found | undefined): Promise<Found | undefined> {
  const { session, signal } = wait;
  while (!signal?.aborted) {
    const lookedAt = session.clock();
    const [since, found] = await wait.outlastLock(() => [session.store.version(), look()] as const);
    if (found !== undefined || wait.leftMs <= 0) return found;
    await boardChanged(session, { signal, timeoutMs: wait.leftMs }, since, lookedAt);
  }
  return undefined;
}

/** `next`, waiting for a task to become ready. Once the signal has aborted, nothing is claimed. */
export async function waitForNext(given: Session, input: NextInput, limits: WaitLimits): Promise<Brief> {
  // The lease is validated now, so that a bad one is refused before the wait instead of after it.
  leaseOf(input);
  const wait = new Wait(given, limits);
  const { session, signal } = wait;
  const isClaimable = (): boolean => {
    const [first] = listReady(session, { ...input, limit: 1 }).items;
    return first !== undefined && !peek(session, (tx) => pauseOf(tx, first.project_id));
  };
  try {
    const claimed = await until(wait, () => {
      try {
        // Reading first means that an idle waiter never takes the write lock.
        return isClaimable() ? nextTask(session, input) : undefined;
      } catch (error) {
        if (isT2aError(error, 'NO_TASK')) return undefined;
        throw error;
      }
    });
    if (claimed) return claimed;
    // Try once more. If there is still no task, the error says what work is left.
    if (!signal?.aborted) return await wait.outlastLock(() => nextTask(session, input));
  } catch (error) {
    if (!isT2aError(error, 'BUSY')) throw error;
  }
  if (signal?.aborted) throw new T2aError('NO_TASK', say.WAIT_CANCELLED);
  const left = peek(session, (tx) => noTaskError(tx, resolveScope(tx.db, session, input)));
  throw isClaimable() ? new T2aError('NO_TASK', say.WAIT_LOCKED_OUT, left.details) : left;
}

export interface WaitInput {
  id: TaskRef;
  /** `done` unless given. */
  status?: string | string[] | undefined;
  timeout?: Duration | undefined;
}

/** The task, once it is in one of the statuses or has passed through one between two looks. */
export async function waitForTask(session: Session, input: WaitInput, limits: WaitLimits = {}): Promise<Task> {
  const given = parseStatuses(input.status);
  const statuses: Status[] = given.length ? given : ['done'];
  const timeoutMs = optional(input.timeout, (value) => parseWait(value, 'timeout'));
  const wait = new Wait(session, { ...limits, timeoutMs });
  const start = await wait.outlastLock(() => peek(session, ({ db }) => lastEventId(db)));
  const arrived = await until(wait, () =>
    read(session, ({ db }) => {
      const task = getTask(db, input.id);
      const entered = db.column<Status>(
        "SELECT data ->> '$.after.status' FROM events WHERE task_id = ? AND id > ?",
        task.id,
        start,
      );
      const seen = [task.status, ...entered, ...(task.done_at === null ? [] : ['done'])];
      return statuses.some((status) => seen.includes(status)) ? task : undefined;
    }),
  );
  if (arrived) return arrived;
  const task = read(session, ({ db }) => getTask(db, input.id));
  throw new T2aError('NO_TASK', say.waitTimedOut(task), { status: task.status });
}

/**
 * Every event after `query.after` or within `query.since`, or else from now on, oldest first. It ends at the signal, or
 * after `limit`.
 */
export async function* followEvents(
  session: Session,
  query: EventQuery,
  limits: WaitLimits = {},
): AsyncGenerator<Event> {
  const wait = new Wait(session, limits);
  const latest = (): number => peek(session, ({ db }) => lastEventId(db));
  let left = optional(query.limit, (limit) => parseWhole(limit, 'limit', 1)) ?? FOREVER;
  let after =
    optional(query.after, (id) => parseWhole(id, 'event id', 0)) ??
    (query.since === undefined ? await wait.outlastLock(latest) : 0);
  while (left > 0) {
    const events = await until(wait, () => {
      // Ids are given out under the write lock, so nothing can later appear at or below this one.
      const checkedTo = latest();
      const { items } = listEvents(session, {
        ...query,
        after,
        offset: 0,
        limit: Math.min(left, EVENTS_AT_ONCE),
      });
      after = items.at(-1)?.id ?? Math.max(after, checkedTo);
      return items.length ? items : undefined;
    });
    if (!events) return;
    left -= events.length;
    yield* events;
  }
}
