/** A runner's or a lander's only way to the board, so that the board may be on another machine. */

import { boardChanged } from '../board/queries/waiting.ts';
import { type RunnerCall, type RunnerInput, type RunnerResult, runnerCall } from '../board/runs/calls.ts';
import { outputFolderOf } from '../board/runs/output-files.ts';
import { openSession, retryWhileBusy } from '../board/session.ts';
import { refuseRunnersAgent } from '../board/transaction.ts';
import type { Workspace } from '../store/workspace/workspace.ts';

/** A client's `call`, made under one name. */
export type Ask = <Name extends RunnerCall>(name: Name, input: RunnerInput<Name>) => Promise<RunnerResult<Name>>;

export const askAs =
  (client: RunnerClient, caller: string): Ask =>
  (name, input) =>
    client.call(name, caller, input);

export interface RunnerClient {
  /** `BUSY` if the board stays locked for `lockWaitMs`. */
  call<Name extends RunnerCall>(
    name: Name,
    caller: string,
    input: RunnerInput<Name>,
    lockWaitMs?: number,
  ): Promise<RunnerResult<Name>>;
  /** Resolves once the board has changed since this last resolved, or at the timeout or the signal. */
  changed(signal: AbortSignal, timeoutMs: number): Promise<void>;
  /** The variables with which a command reaches the same board. */
  childEnv: Record<string, string>;
  /** Where commands' output goes. Unset, it is `~/.t2a/runs` on this machine. */
  outputFolder?: string | undefined;
  close(): void;
}

/** Short, since waiting for the lock inside SQLite would stall every worker's pipes and timers. */
const BUSY_MS = 20;

export function localClient(workspace: Workspace): RunnerClient {
  const session = openSession(workspace, { caller: 'run', busyMs: BUSY_MS });
  const database = workspace.database.value;
  let seen: ReturnType<typeof session.store.version> | undefined;
  let seenAt = 0;
  return {
    call: (name, caller, input, lockWaitMs) =>
      retryWhileBusy(
        () => {
          refuseRunnersAgent(session);
          return runnerCall({ ...session, caller, claims: new Map() }, name, input);
        },
        { lockWaitMs },
      ),
    async changed(signal: AbortSignal, timeoutMs: number): Promise<void> {
      if (seen !== undefined) await boardChanged(session, { signal, timeoutMs }, seen, seenAt);
      seen = session.store.version();
      seenAt = session.clock();
    },
    childEnv: { T2A_DB: database },
    outputFolder: outputFolderOf(database),
    close: () => session.store.close(),
  };
}
