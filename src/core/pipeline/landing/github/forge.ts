/** The GitHub repository behind a target, and waiting for GitHub when it cannot answer. */

import { T2aError } from '../../../base/errors.ts';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../../base/model.ts';
import type { Clock } from '../../../base/system/clock.ts';
import type { Language } from '../../../base/text/phrase.ts';
import { noUpstream } from '../../../board/queue/wording.ts';
import type { PushDestination } from '../../../git/remote.ts';
import type { LandingEvent } from '../../events.ts';
import type { Repository } from '../../worktrees/repository.ts';
import type { Target } from '../target.ts';
import { findRepository, type RepositoryName } from './gh/repositories.ts';
import { type GhTrouble, isGhError } from './gh/run.ts';
import * as say from './wording.ts';

const FIRST_WAIT_MS = 5 * SECOND_MS;
const LONGEST_WAIT_MS = 5 * MINUTE_MS;

export interface Waiter {
  clock: Clock;
  stop: AbortSignal;
  language: Language;
  emit: (event: LandingEvent) => void;
  runner?: { endsAt: number };
}

/** Repeats the call for as long as it meets one of these troubles, but not past the time that a runner was given. */
export async function patiently<Result>(
  { clock, stop, language, emit, runner }: Waiter,
  call: () => Promise<Result>,
  troubles: GhTrouble[] = ['rate_limit', 'network'],
): Promise<Result> {
  for (let tries = 0; ; tries++) {
    try {
      return await call();
    } catch (error) {
      const leftMs = (runner?.endsAt ?? Number.POSITIVE_INFINITY) - clock.now();
      if (!isGhError(error, ...troubles) || leftMs <= 0) throw error;
      const growing = Math.min((error.trouble === 'network' ? FIRST_WAIT_MS : MINUTE_MS) * 2 ** tries, LONGEST_WAIT_MS);
      // This machine's clock may be ahead of GitHub's, so a reset that has passed is no reason to ask again at once.
      const untilReset =
        error.resetAt && Math.max(error.resetAt - clock.now(), Math.min(SECOND_MS * 2 ** tries, growing));
      const ms = Math.min(untilReset || growing, HOUR_MS, leftMs);
      emit({ event: 'caution', message: say.waitingForGitHub(error.wording.message, ms)[language] });
      await clock.sleep(ms, stop);
      stop.throwIfAborted();
    }
  }
}

export interface Forge {
  repository: RepositoryName;
  /** The target's name there. */
  base: string;
  /** The remote that the requests' branches go to, and its repository. */
  remote: string;
  from: RepositoryName;
}

/** Refuses a target for which no request could be opened. */
export async function forgeOf(repository: Repository, target: Target): Promise<Forge> {
  const upstream = target.destination as PushDestination;
  const remote = target.requestRemote as string;
  const found = await findRepository(repository, upstream.remote);
  const from = await findRepository(repository, remote, 'push');
  if (!from.canPush) throw new T2aError('USAGE', say.cannotPush(remote));
  const position = await target.position();
  if ('reason' in position && position.reason === 'no_target') throw new T2aError('USAGE', noUpstream(target.name));
  return { repository: found, base: upstream.branch, remote, from };
}
