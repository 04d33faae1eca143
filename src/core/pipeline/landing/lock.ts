/** One lander at a time in a repository. */
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { isLockError } from '../../store/database/faults.ts';
import { connect } from '../../store/database/native.ts';
import type { Repository } from '../worktrees/repository.ts';

/**
 * Returns how to unlock, or nothing if another lander has the lock. It is SQLite's lock on an empty database, because
 * the system frees that the moment its process dies, and Node has no such lock of its own.
 */
export function tryLock({ gitFolder }: Repository): (() => void) | undefined {
  mkdirSync(path.join(gitFolder, 't2a'), { recursive: true });
  const db = connect(path.join(gitFolder, 't2a', 'lander'), { timeout: 0 });
  try {
    db.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return () => db.close();
  } catch (error) {
    db.close();
    if (isLockError(error)) return undefined;
    throw error;
  }
}
