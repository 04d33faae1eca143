/** Answers a runner on another machine from this machine's board. */
import {
  asT2aError,
  localClient,
  openWorkspace,
  type RunnerCall,
  type RunnerClient,
  type RunnerInput,
  T2aError,
} from '../../../core/index.ts';
import { splitGlobals } from '../router.ts';
import type { RemoteRequest, RunnerRequest } from './protocol.ts';
import type { RunnerReply } from './runner-client.ts';
import * as say from './wording.ts';

export type RunnerServer = (id: number, request: RunnerRequest) => Promise<RunnerReply>;

/**
 * A runner of the first release names no program when it takes a task, and expects `ancestors` in the answer. With
 * `--worktree` it would merge those branches whether or not they were accepted, so it is told to update instead.
 */
async function answer(
  client: RunnerClient,
  { call, caller, input, lockWaitMs }: Extract<RunnerRequest, { call: RunnerCall }>,
): Promise<unknown> {
  if (call !== 'take' || 'program' in input) return client.call(call, caller, input, lockWaitMs);
  if ('worktree' in input && input.worktree) throw new T2aError('USAGE', say.RUNNER_TOO_OLD);
  const taken = await client.call(call, caller, input as RunnerInput<'take'>);
  return taken && { ...taken, ancestors: [] };
}

export function runnerServer({ argv, origin }: RemoteRequest): RunnerServer {
  const { db, project } = splitGlobals(argv).globals;
  let client: RunnerClient | undefined;
  return async (id, request) => {
    try {
      client ??= localClient(
        openWorkspace({ env: process.env, cwd: process.cwd(), db, project, remoteCaller: origin }),
      );
      if ('call' in request) return { id, result: await answer(client, request) };
      await client.changed(new AbortController().signal, request.watchMs);
      return { id };
    } catch (error) {
      const { code, wording, details } = asT2aError(error);
      return { id, error: { code, wording, details } };
    }
  };
}
