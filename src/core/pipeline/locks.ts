/**
 * Locks between processes. Each is SQLite's lock on an empty database, because the system frees that the moment its
 * process dies, and Node has no such lock of its own.
 */

import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { pause } from '../base/system/pause.ts';
import { isLockError } from '../store/database/faults.ts';
import { connect } from '../store/database/native.ts';

const POLL_MS = 40;

export type Unlock = () => void;

/** Nothing if somebody else has the lock. Any number may hold it as `shared` at once. */
export function tryLock(file: string, mode: 'exclusive' | 'shared' = 'exclusive'): Unlock | undefined {
  mkdirSync(path.dirname(file), { recursive: true });
  const db = connect(file, { timeout: 0 });
  try {
    db.exec(mode === 'shared' ? 'BEGIN; PRAGMA schema_version' : 'PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return () => db.close();
  } catch (error) {
    db.close();
    if (isLockError(error)) return undefined;
    throw error;
  }
}

/** Rejects with the reason of `stop`. `onWait` is called once, if the lock is not free at the first try. */
export async function waitForLock(
  file: string,
  mode: 'exclusive' | 'shared',
  stop: AbortSignal,
  onWait?: () => unknown,
): Promise<Unlock> {
  for (let tries = 0; ; tries++) {
    stop.throwIfAborted();
    const unlock = tryLock(file, mode);
    if (unlock) return unlock;
    if (tries === 0) await onWait?.();
    await pause(POLL_MS, stop);
  }
}
