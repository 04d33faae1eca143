/** Answers a runner on another machine from this machine's board. */
import { asT2aError, localClient, openWorkspace, type RunnerClient } from '../../../core/index.ts';
import { splitGlobals } from '../router.ts';
import type { RemoteRequest, RunnerRequest } from './protocol.ts';
import type { RunnerReply } from './runner-client.ts';

export type RunnerServer = (id: number, request: RunnerRequest) => Promise<RunnerReply>;

export function runnerServer({ argv, origin }: RemoteRequest): RunnerServer {
  const { db, project } = splitGlobals(argv).globals;
  let client: RunnerClient | undefined;
  return async (id, request) => {
    try {
      client ??= localClient(
        openWorkspace({ env: process.env, cwd: process.cwd(), db, project, remoteCaller: origin }),
      );
      if ('call' in request) return { id, result: await client.call(request.call, request.caller, request.input) };
      await client.changed(new AbortController().signal, request.watchMs);
      return { id };
    } catch (error) {
      const { code, wording, details } = asT2aError(error);
      return { id, error: { code, wording, details } };
    }
  };
}
