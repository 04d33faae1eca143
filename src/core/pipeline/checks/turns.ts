/**
 * Checks take turns in a repository. Workers' first tries run side by side. A check that decides, which is the lander's
 * or a second try, runs alone, so that another task's server on a fixed port can neither pass it nor fail it.
 */

import type { Unlock } from '../locks.ts';
import { waitForLock } from '../locks.ts';
import type { Repository } from '../worktrees/repository.ts';
import { repositoryLock } from '../worktrees/repository.ts';

type Place = Pick<Repository, 'gitFolder'>;

/**
 * Every check first takes the `check-entrance` lock, and holds it while it waits for its turn. So no new check can start
 * while one is waiting to run alone, which could otherwise wait for ever.
 */
export async function waitToCheck(
  repository: Place,
  how: 'beside others' | 'alone',
  stop: AbortSignal,
  onWait?: () => unknown,
): Promise<Unlock> {
  const leaveEntrance = await waitForLock(repositoryLock(repository, 'check-entrance'), 'exclusive', stop, onWait);
  try {
    return await waitForLock(
      repositoryLock(repository, 'checks'),
      how === 'alone' ? 'exclusive' : 'shared',
      stop,
      onWait,
    );
  } finally {
    leaveEntrance();
  }
}
