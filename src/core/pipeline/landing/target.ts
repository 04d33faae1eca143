/** The branch that work lands on and, with `--push`, its copy on the remote. It only ever moves forward. */

import { T2aError } from '../../base/errors.ts';
import { fileList, firstLine, plainLine } from '../../base/text/plain.ts';
import type { Hold } from '../../board/queue/hold.ts';
import * as say from '../../board/queue/wording.ts';
import { commitAt, isAncestor, readLog } from '../../git/commits.ts';
import { changeRefs, currentBranch, isBranchName } from '../../git/refs.ts';
import type { PushDestination } from '../../git/remote.ts';
import { fetchBranch, pushDestinationOf, upstreamOf } from '../../git/remote.ts';
import type { Ask } from '../client.ts';
import type { Repository } from '../worktrees/repository.ts';
import { taskCodeIn } from './messages.ts';
import { checkoutOf, fastForward, mendUnfinishedMove, obstacleIn } from './users-checkout.ts';

/** Where the target stood at one moment. */
export interface Position {
  local: string;
  /** The remote's commit, if the target is pushed and the remote has the branch. */
  pushed?: string | undefined;
  /** The later of the two, which new work goes on top of. */
  tip: string;
  /** The commit that must pass the check before a failure is blamed on the work. It is `tip` unless given. */
  baseline?: string;
}

export interface TargetChoice {
  /** The value of `--into`. Only such a branch is created. */
  into: string | undefined;
  /** The branch that the work started from, if that is known. */
  from?: string | undefined;
  push: boolean;
  /** The target is the remote's branch alone, which only pull requests change. */
  pr?: boolean | undefined;
  dryRun?: boolean;
}

/** Pushes one commit. Returns what git or a hook said, if it failed. */
export type Push = (to: PushDestination, commit: string) => Promise<string | undefined>;

export const pushHold = (said: string): Hold => ({ reason: 'push_failed', detail: plainLine(said.slice(-1500), 500) });

export class Target {
  readonly name: string;
  readonly destination: PushDestination | undefined;
  /** Set if work reaches it by pull request: the remote that the requests' branches are pushed to. */
  readonly requestRemote: string | undefined;
  readonly #root: string;
  /**
   * The ref from which the branch's commit is read. In a dry run for a branch that does not exist, it is the commit at
   * which the branch would start.
   */
  #revision: string;

  private constructor(root: string, name: string, destination: PushDestination | undefined, requestRemote?: string) {
    this.#root = root;
    this.name = name;
    this.destination = destination;
    this.requestRemote = requestRemote;
    this.#revision = requestRemote ? `refs/remotes/${this.pushedTo}` : `refs/heads/${name}`;
  }

  static async open(repository: Repository, { into, from, push, pr, dryRun }: TargetChoice): Promise<Target> {
    const { root } = repository;
    const name = into ?? (from || (await currentBranch(root)));
    if (name === undefined) throw new T2aError('USAGE', say.NO_TARGET);
    if (!(await isBranchName(root, name)) || /^t2a(\/|$)/.test(name)) throw new T2aError('USAGE', say.badTarget(name));
    if (pr) {
      const upstream = upstreamOf(repository, name);
      if (!upstream) throw new T2aError('USAGE', say.noUpstream(name));
      return new Target(root, name, upstream, upstream.pushRemote);
    }
    const destination = push ? await pushDestinationOf(repository, name, into !== undefined) : undefined;
    if (destination && 'refused' in destination) throw new T2aError('USAGE', say.pushRefused(name, destination));
    const target = new Target(root, name, destination);
    if (into === undefined || (await commitAt(root, target.#revision))) return target;

    const fetched = destination && !dryRun ? await fetchBranch(root, destination) : {};
    if (fetched.failure !== undefined)
      throw new T2aError('LAND_FAILED', { message: say.whyHeld('push_failed', fetched.failure) });
    const start = fetched.commit ?? ((from && (await commitAt(root, `refs/heads/${from}`))) || 'HEAD');
    if (dryRun) target.#revision = start;
    else await changeRefs(root, [{ ref: target.#revision, to: start, from: null }]);
    return target;
  }

  /** Such as "origin/main". */
  get pushedTo(): string | undefined {
    return this.destination && `${this.destination.remote}/${this.destination.branch}`;
  }

  async localTip(): Promise<string> {
    const local = await commitAt(this.#root, this.#revision);
    if (!local) throw new T2aError('NOT_FOUND', say.unknownTarget(this.name));
    return local;
  }

  async hasMovedFrom({ local }: Position): Promise<boolean> {
    return (await commitAt(this.#root, this.#revision)) !== local;
  }

  async position(): Promise<Position | Hold> {
    const { commit: pushed, failure } = this.destination ? await fetchBranch(this.#root, this.destination) : {};
    if (failure !== undefined) return pushHold(failure);
    const local = this.requestRemote ? pushed : await commitAt(this.#root, this.#revision);
    if (!local) return { reason: 'no_target', detail: this.name };
    if (!pushed || (await isAncestor(this.#root, pushed, local))) return { local, pushed, tip: local };
    if (!(await isAncestor(this.#root, local, pushed))) return { reason: 'diverged', detail: this.name };
    // If the disk filled up after a push, that work has landed, and no later move may come to mend the checkout.
    const checkout = await checkoutOf(this.#root, this.name);
    if (checkout) await mendUnfinishedMove(checkout);
    return { local, pushed, tip: pushed };
  }

  /** The commit up to which work counts as landed: with `--push`, only what the remote has. */
  landedUpTo({ local, pushed }: Position): string | undefined {
    return this.destination ? pushed : local;
  }

  /** A push would publish every commit that the remote lacks, so they must all be t2a's. An amended one is the user's. */
  async unpushedHold({ tip, pushed }: Position, ask: Ask): Promise<Hold | undefined> {
    if (!this.destination || tip === pushed) return undefined;
    const published = [...(pushed ? [pushed] : []), `--remotes=${this.destination.remote}`];
    const log = await readLog(this.#root, ['--first-parent', '--max-count=1000', tip, '--not', ...published]);
    const recorded = await ask('recordedCommits', { commits: log.map(({ commit }) => commit) });
    const own = log.filter(({ commit, message }) => !taskCodeIn(message) || !recorded.includes(commit));
    const names = own.map(({ commit, message }) => `${commit.slice(0, 8)} "${firstLine(message, 50)}"`);
    return own.length > 0 ? { reason: 'unpushed', detail: fileList(names, 3) } : undefined;
  }

  /** What in the user's checkout keeps the target from moving to `to`. */
  async obstacleTo(from: Position, to: string): Promise<Hold | undefined> {
    const checkout = await checkoutOf(this.#root, this.name);
    return checkout && obstacleIn(checkout, from.local, to);
  }

  /** Moves the target to `to`, unless it has left `from` meanwhile. Returns nothing when that has succeeded. */
  async advance(from: Position, to: string, push: Push): Promise<Hold | 'moved' | undefined> {
    const { local } = from;
    const checkout = await checkoutOf(this.#root, this.name);
    const obstacle = checkout && (await obstacleIn(checkout, local, to));
    // This test is needed only before a push or a hold. Moving the branch fails by itself if the branch has moved
    // meanwhile.
    if ((obstacle || this.destination) && (await this.hasMovedFrom(from))) return 'moved';
    // The push goes first: if it came second and was rejected, only a reset could take our commit back.
    const refusal = obstacle ?? (await this.#push(from, to, push));
    if (refusal) return refusal;
    const failure = checkout ? await fastForward(checkout, this.name, local, to) : await this.#moveRef(from, to);
    // Once the remote has it the work has landed, and the next landing brings this branch along.
    return this.destination ? undefined : failure;
  }

  /** Brings the branch up to what the remote already has. If something is in the way, the next landing does it. */
  async catchUp(from: Position): Promise<void> {
    await this.advance(from, from.tip, async () => undefined);
  }

  async #push(from: Position, to: string, push: Push): Promise<Hold | 'moved' | undefined> {
    if (!this.destination) return undefined;
    const said = await push(this.destination, to);
    // This fetch updates the user's remote-tracking branch, and shows whether a failed push lost a race with somebody
    // else's.
    const { commit: now } = await fetchBranch(this.#root, this.destination);
    if (said === undefined) return undefined;
    return now !== undefined && now !== from.pushed ? 'moved' : pushHold(said);
  }

  async #moveRef(from: Position, to: string): Promise<Hold | 'moved' | undefined> {
    try {
      return void (await changeRefs(this.#root, [{ ref: this.#revision, to, from: from.local }], 't2a land'));
    } catch (error) {
      if (await this.hasMovedFrom(from)) return 'moved';
      throw error;
    }
  }
}
