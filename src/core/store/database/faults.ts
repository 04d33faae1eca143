import { isT2aError, messageOf, systemCode, T2aError } from '../../base/errors.ts';
import type { Wording } from '../../base/text/phrase.ts';
import * as say from './wording.ts';

export function storageError(path: string, wording: Wording): T2aError {
  return new T2aError('STORAGE', wording, { path });
}

export function isLockError(error: unknown): boolean {
  return /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(systemCode(error));
}

export function isFullError(error: unknown): boolean {
  return /^(SQLITE_FULL|ENOSPC|EDQUOT|EFBIG)/.test(systemCode(error));
}

export function isDamageError(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(systemCode(error));
}

/**
 * Turns a failure of SQLite or the file system at `path` into a T2aError. Any other error is a bug, and passes through.
 */
export function explainFault(error: unknown, path: string): unknown {
  if (isT2aError(error)) return error;
  if (isLockError(error)) return new T2aError('BUSY', say.busy(path));
  const code = systemCode(error);
  if (isFullError(error)) return storageError(path, say.full(path));
  if (/^(SQLITE_READONLY|EROFS)/.test(code)) return storageError(path, say.readOnly(path));
  if (code === 'SQLITE_NOTADB') return storageError(path, say.notADatabase(path));
  if (code.startsWith('SQLITE_CORRUPT')) return storageError(path, say.damaged(path));
  if (code.startsWith('SQLITE_IOERR')) return storageError(path, say.ioFailed(path, code));
  if (/^(SQLITE_CANTOPEN|SQLITE_PERM|E[A-Z]+$)/.test(code)) {
    return storageError(path, say.cannotOpen(path, messageOf(error)));
  }
  return error;
}

/** Runs file work, turning the system's refusals into `STORAGE` errors about `path`. */
export function explainingFaults<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explainFault(error, path);
  }
}

/** As `explainingFaults`, for a generator, whose work runs while it is iterated. */
export function* eachExplainingFaults<Item>(path: string, items: Iterable<Item>): Generator<Item> {
  try {
    yield* items;
  } catch (error) {
    throw explainFault(error, path);
  }
}
