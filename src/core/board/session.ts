import { isT2aError } from '../base/errors.ts';
import { parseName } from '../base/input/values.ts';
import { SECOND_MS } from '../base/model.ts';
import { pause } from '../base/system/pause.ts';
import { retryDelay } from '../store/database/lock.ts';
import { Store } from '../store/database/store.ts';
import { type InheritedClaim, inheritedClaim } from '../store/workspace/caller.ts';
import type { Workspace } from '../store/workspace/workspace.ts';
import { type CallersMask, callersMask } from './callers-mask.ts';
import { type CallersRepository, callersRepository } from './projects/callers-repository.ts';
import type { SavedFolder } from './runs/folder.ts';
import type { Joined } from './transaction.ts';

/** How long a caller waits for the write lock before giving up with `BUSY`. */
export const LOCK_WAIT_MS = 15 * SECOND_MS;

/** Who is calling, on which database. A copy with another `caller` acts as someone else on the same connection. */
export interface Session {
  store: Store;
  caller: string;
  /** Where the caller works, as `host:folder`. */
  origin: string;
  /** The config file, whose aliases correct the names that a caller types. */
  configPath: string;
  /** The project for calls that name none, when the environment chose one. */
  project: string | undefined;
  /** The repository that the caller works in, which chooses the project when nothing names one. */
  repository: CallersRepository | undefined;
  /** The claim ids that the caller is known to have, by task id. They are used when a call gives none. */
  claims: Map<number, string>;
  /** The claim that the caller was started with. If it is a run's, the caller may act on that task only. */
  inherited?: InheritedClaim | undefined;
  /** The caller is the agent of `t2a plan`, which may read the board and change nothing. */
  isPlanner?: boolean;
  /** The caller's secrets. Every call masks its text with `maskOf`, before checking, shortening or storing it. */
  mask: CallersMask;
  clock: () => number;
  /** Set by `savingFolders`: the tasks whose folders have been saved for the call under way. */
  folders?: ReadonlyMap<number, SavedFolder> | undefined;
  /** How long its writes wait for the lock, if that differs from the store's default. */
  lockWaitMs?: number | undefined;
  /** Set while its calls are part of a bulk change. */
  joined?: Joined | undefined;
  /**
   * For a caller on another machine: maps the output path that it asked for to the place where the file is written on
   * this machine.
   */
  divertFile?: ((path: string) => string) | undefined;
}

export interface SessionOptions {
  caller: string;
  /**
   * How long to wait for a locked database. This wait blocks the event loop, so a long-running face passes only a few
   * milliseconds and uses `retryWhileBusy`.
   */
  busyMs?: number;
  clock?: () => number;
}

export function openSession(workspace: Workspace, options: SessionOptions): Session {
  const { caller, busyMs = LOCK_WAIT_MS, clock = Date.now } = options;
  const inherited = inheritedClaim(workspace.env);
  return {
    store: new Store(workspace.database.value, busyMs, clock),
    caller: parseName(caller, 'agent'),
    origin: workspace.origin,
    configPath: workspace.configPath,
    project: workspace.project?.value,
    repository: callersRepository(workspace),
    claims: new Map(inherited && [[inherited.id, inherited.claim]]),
    inherited,
    isPlanner: Boolean(workspace.env.T2A_PLAN_FILE),
    mask: callersMask(workspace.env, workspace.cwd),
    clock,
  };
}

/** Finding the database locked again this soon after a wait means that many processes are competing for it. */
const CONTENTION_MS = 250;
let wokeAt = Number.NEGATIVE_INFINITY;

interface RetryOptions {
  signal?: AbortSignal | undefined;
  lockWaitMs?: number | undefined;
  /** Decides after each failed try whether to try again. If it is given, `lockWaitMs` is ignored. */
  goesOn?: (waitedMs: number) => boolean;
}

/**
 * Repeats a call that found the database locked, leaving the event loop free meanwhile. That is safe, because a call
 * that throws `BUSY` has written nothing.
 */
export async function retryWhileBusy<Result>(
  call: () => Result,
  { signal, lockWaitMs = LOCK_WAIT_MS, goesOn = (waitedMs): boolean => waitedMs < lockWaitMs }: RetryOptions = {},
): Promise<Result> {
  const started = performance.now();
  const contended = started - wokeAt < CONTENTION_MS;
  for (;;) {
    try {
      return call();
    } catch (error) {
      const waitedMs = performance.now() - started;
      if (!isT2aError(error, 'BUSY') || !goesOn(waitedMs)) throw error;
      await pause(retryDelay(waitedMs, contended), signal);
      wokeAt = performance.now();
      if (signal?.aborted) throw error;
    }
  }
}
