/**
 * The command line, the board and MCP wrap this round a call that may hand a task in. Git is loaded only if such a task
 * has a folder.
 */

import { FolderNotSaved } from '../../board/runs/by-hand.ts';
import type { SavedFolder } from '../../board/runs/folder.ts';
import type { Session } from '../../board/session.ts';
import { inheritedClaim } from '../../store/workspace/caller.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { cloneAround } from '../../store/workspace/state-folder.ts';

/** Taking a task over and saving its folder are a bundle of their own. */
export const loadByHand = (): Promise<typeof import('./main.ts')> => import('../by-hand/main.ts');

/**
 * Makes the call. Each time that it stops at a task's folder, the folder is saved and the call is made again.
 * A call that is synchronous stays so, unless there is a folder to save.
 */
export function savingFolders<Result>(
  session: Session,
  call: () => Result | Promise<Result>,
  saved: Map<number, SavedFolder> = new Map(),
): Result | Promise<Result> {
  const leave = (): void => {
    if (session.folders === saved) session.folders = undefined;
  };
  const saveAndRepeat = (error: unknown): Promise<Result> => {
    if (!(error instanceof FolderNotSaved)) throw error;
    return loadByHand()
      .then(({ saveBeforeVerb }) => saveBeforeVerb(session, error.taskId, error.verb))
      .then((found) => savingFolders(session, call, saved.set(error.taskId, found)));
  };
  session.folders = saved;
  try {
    const result = call();
    if (result instanceof Promise) return result.finally(leave).catch(saveAndRepeat);
    leave();
    return result;
  } catch (error) {
    leave();
    return saveAndRepeat(error);
  }
}

/** A board on another machine cannot save a folder on this one. A runner saves its own agent's folder, wherever the board is. */
export async function refuseUnsavedFolder(
  { cwd, env }: { cwd: string; env: Environment },
  host: string,
): Promise<void> {
  const clone = inheritedClaim(env) ? undefined : cloneAround(cwd);
  if (clone) await (await loadByHand()).refuseIfUnsaved(clone.checkout, clone.top, host);
}
