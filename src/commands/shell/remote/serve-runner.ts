/** Answers a runner on another machine from this machine's board. */
import { asT2aError, openWorkspace } from '../../../core/index.ts';
import { type Desk, localDesk } from '../../run/client.ts';
import { splitGlobals } from '../router.ts';
import type { DeskRequest, Visit } from './protocol.ts';
import type { DeskReply } from './runner-client.ts';

export function deskServer({ argv, origin }: Visit): (id: number, request: DeskRequest) => Promise<DeskReply> {
  const { db, project } = splitGlobals(argv).globals;
  let desk: Desk | undefined;
  return async (id, request) => {
    try {
      desk ??= localDesk(openWorkspace({ env: process.env, cwd: process.cwd(), db, project, visitor: origin }));
      if ('call' in request) return { id, result: await desk.call(request.call, request.caller, request.input) };
      await desk.changed(new AbortController().signal, request.watchMs);
      return { id };
    } catch (error) {
      const { code, wording, details } = asT2aError(error);
      return { id, error: { code, wording, details } };
    }
  };
}
