/** Answers a runner on another machine from this machine's board. */
import { asT2aError, localClient, openWorkspace, type RunnerClient, T2aError, VERSION } from '../../../core/index.ts';
import { splitGlobals } from '../router.ts';
import type { RemoteRequest, RunnerRequest } from './protocol.ts';
import type { RunnerReply } from './runner-client.ts';
import * as say from './wording.ts';

export type RunnerServer = (id: number, request: RunnerRequest) => Promise<RunnerReply>;

export function runnerServer({ argv, origin, repository, release }: RemoteRequest): RunnerServer {
  const { db, project } = splitGlobals(argv).globals;
  let client: RunnerClient | undefined;
  return async (id, request) => {
    try {
      // The releases must match, since a runner's calls may change with any release. The error's code is not REMOTE,
      // because a runner retries after that code.
      if (release !== VERSION) throw new T2aError('USAGE', say.otherRelease(VERSION));
      client ??= localClient(
        openWorkspace({
          env: process.env,
          cwd: process.cwd(),
          db,
          project,
          remoteCaller: origin,
          remoteRepository: repository,
        }),
      );
      if ('call' in request)
        return { id, result: await client.call(request.call, request.caller, request.input, request.lockWaitMs) };
      await client.changed(new AbortController().signal, request.watchMs);
      return { id };
    } catch (error) {
      const { code, wording, details } = asT2aError(error);
      return { id, error: { code, wording, details } };
    }
  };
}
