import { isT2aError, type T2aError } from '../base/errors.ts';
import { eachExplainingFaults, explainingFaults } from '../store/database/faults.ts';
import { knownFormat } from '../store/database/format.ts';
import { takeWriteLock } from '../store/database/lock.ts';
import { withPrivateCopy } from '../store/database/private-copy.ts';
import type { Sql } from '../store/database/sql.ts';
import { settleEpics } from './relations/subtasks/epics.ts';
import { notAllowed, type OwnRun, ownRun, refusePlanner } from './runs/confinement.ts';
import type { Session } from './session.ts';
import { clearEndedDeferrals, hasEndedDeferral } from './tasks/dates/deferral.ts';
import { hasLapsed, reclaimLapsed } from './workflow/lapses.ts';

/** One transaction: who is acting, and the one reading of the clock that everything in it shares. */
export interface Tx {
  db: Sql;
  now: number;
  actor: string;
  claims?: ReadonlyMap<number, string>;
  /** Set if the caller is a runner's agent. */
  ownRun?: OwnRun | undefined;
  folders?: Session['folders'];
}

/** A transaction that is already open. Calls on a session that has joined it run inside it, and do not commit. */
export interface Joined {
  tx: Tx;
  /**
   * `wrote` says whether a joined call began a write, and `onRefusal` writes what that call must keep if it is refused.
   * The code that opened the transaction acts on both.
   */
  wrote: boolean;
  onRefusal?: ((tx: Tx, refusal: T2aError) => void) | undefined;
}

/** A runner's agent acts as its worker, whatever name it gives. */
function confined({ inherited }: Session, tx: Tx): Tx {
  const run = ownRun(tx.db, inherited);
  return run ? { ...tx, actor: run.worker, ownRun: run } : tx;
}

/**
 * Refuses a runner's agent. It is for the few calls that change files, git or the board before they record an event.
 */
export function refuseRunnersAgent(session: Session): void {
  refusePlanner(session);
  const run = session.inherited && peek(session, ({ db }) => ownRun(db, session.inherited));
  if (run) throw notAllowed(run);
}

/**
 * Runs an action in one IMMEDIATE transaction. A deferred one would fail if another process wrote after its first read.
 * Lapsed claims are ended first. If the action is refused it is undone, but those endings and what `onRefusal` writes
 * stay.
 */
export function write<Result>(
  session: Session,
  action: (tx: Tx) => Result,
  onRefusal?: (tx: Tx, refusal: T2aError) => void,
  lockWaitMs = session.lockWaitMs,
): Result {
  const { store, joined } = session;
  refusePlanner(session);
  if (joined) {
    Object.assign(joined, { wrote: true, onRefusal });
    const result = action({ ...joined.tx, actor: joined.tx.ownRun?.worker ?? session.caller, claims: session.claims });
    settleEpics(joined.tx);
    return result;
  }
  return explainingFaults(store.path, () => {
    const db = store.database('write');
    takeWriteLock(db, store.busyMs, lockWaitMs);
    try {
      knownFormat(db, store.path);
      // The clock is read after the lock is taken, because a time from before the wait could revive a lease that has
      // since lapsed.
      const { caller: actor, claims, folders } = session;
      const tx = confined(session, { db, now: session.clock(), actor, claims, folders });
      clearEndedDeferrals(tx);
      reclaimLapsed(tx);
      db.run('SAVEPOINT action');
      try {
        const result = action(tx);
        settleEpics(tx);
        store.stalls.noteLockedSince(tx.now, session.clock());
        db.run('COMMIT');
        return result;
      } catch (error) {
        store.stalls.noteLockedSince(tx.now, session.clock());
        if (isT2aError(error) && db.connection.inTransaction) {
          db.run('ROLLBACK TO action');
          onRefusal?.(tx, error);
          db.run('COMMIT');
        }
        throw error;
      }
    } finally {
      store.noteChange();
      db.rollBack();
    }
  });
}

/** Runs a write on a private copy of the board, for a dry run. It does not create the database if there is none. */
export function rehearse<Result>(session: Session, action: (tx: Tx) => Result): Result {
  const { store } = session;
  return explainingFaults(store.path, () => {
    const board = store.database('read');
    const tryOn = (db: Sql): Result => rolledBack(session, db, (tx) => action(confined(session, tx)));
    return board.connection.memory ? tryOn(board) : withPrivateCopy(board, tryOn);
  });
}

/** A consistent view that never writes, so a task whose lease has lapsed still shows as claimed. */
export function peek<Result>(session: Session, query: (tx: Tx) => Result): Result {
  const { store, joined } = session;
  if (joined) return query(joined.tx);
  return explainingFaults(store.path, () => rolledBack(session, store.database('read'), query));
}

function rolledBack<Result>(session: Session, db: Sql, query: (tx: Tx) => Result): Result {
  db.run('BEGIN');
  try {
    knownFormat(db, session.store.path);
    return query({ db, now: session.clock(), actor: session.caller });
  } finally {
    db.rollBack();
  }
}

/** A consistent view, after reclaiming lapsed leases and clearing past deferrals if the write lock is free at once. */
export function read<Result>(session: Session, query: (tx: Tx) => Result): Result {
  const fresh = peek(session, (tx) => (hasLapsed(tx) || hasEndedDeferral(tx) ? undefined : { result: query(tx) }));
  if (fresh) return fresh.result;
  // A locked, full or read-only file must still be readable. The next write ends the lapsed claims instead.
  writeIfPossible(session, () => undefined, 0);
  return peek(session, query);
}

/**
 * Like `read`, for an answer that is produced piece by piece. The session can do nothing else until the iteration ends.
 */
export function* readInPieces<Piece>(session: Session, query: (tx: Tx) => Iterable<Piece>): Generator<Piece> {
  const tx = read(session, (seen) => seen);
  tx.db.run('BEGIN');
  try {
    yield* eachExplainingFaults(session.store.path, query(tx));
  } finally {
    tx.db.rollBack();
  }
}

/** Tries a write that is not essential, and carries on if the database cannot be written. */
export function writeIfPossible(session: Session, action: (tx: Tx) => void, lockWaitMs?: number): void {
  try {
    write(session, action, undefined, lockWaitMs);
  } catch (error) {
    if (!isT2aError(error)) throw error;
  }
}
