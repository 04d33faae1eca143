/** This is no method of `Invocation`, because every command would then load all the calls that a runner makes. */
import { localClient, type RunnerClient } from '../../core/index.ts';
import type { Invocation } from './context.ts';

/** The way to the board for a command that does its git work on this machine, wherever the board is. */
export async function runnerClientOf(invocation: Invocation): Promise<RunnerClient> {
  const { remote } = invocation;
  invocation.client ??=
    remote === undefined
      ? localClient(invocation.workspace)
      : new (await import('./remote/runner-client.ts')).RemoteClient(remote, invocation);
  return invocation.client;
}
