/** The branch that work lands on and, with `--push`, its upstream. It only ever moves forward. */
import { T2aError } from '../../base/errors.ts';
import { MINUTE_MS } from '../../base/model.ts';
import { plainLine } from '../../base/text/plain.ts';
import type { Hold } from '../../board/queue/hold.ts';
import * as say from '../../board/queue/wording.ts';
import { askGit, type GitResult, git, tryGit } from '../../git/run.ts';
import { commitAt, currentBranch, isAncestor, type Repository } from '../worktrees/repository.ts';
import { checkoutOf, fastForward, obstacleIn } from './checkout.ts';

const NETWORK = { timeoutMs: 10 * MINUTE_MS };

interface Upstream {
  remote: string;
  ref: string;
}

/** Where the target stood at one moment. */
export interface Position {
  local: string;
  /** The upstream's commit, if there is an upstream and it has the branch. */
  pushed?: string | undefined;
  /** The later of the two, which new work goes on top of. */
  tip: string;
}

export interface TargetChoice {
  /** The value of `--into`. Only such a branch is created. */
  into: string | undefined;
  /** The branch that the work started from, if that is known. */
  from?: string | undefined;
  push: boolean;
  dryRun?: boolean;
}

/** A branch that has no upstream yet goes to a branch of the same name, on `origin` or on the only remote. */
async function upstreamOf(root: string, name: string): Promise<Upstream> {
  const [remote, ref] = [
    await askGit(root, 'config', `branch.${name}.remote`),
    await askGit(root, 'config', `branch.${name}.merge`),
  ];
  if (remote && ref && remote !== '.') return { remote, ref };
  const remotes = (await git(root, 'remote')).split('\n').filter(Boolean);
  const [only, another] = remotes.includes('origin') ? ['origin'] : remotes;
  if (!only || another) throw new T2aError('USAGE', say.noUpstream(name));
  return { remote: only, ref: `refs/heads/${name}` };
}

const pushHold = ({ stderr }: GitResult): Hold => ({ reason: 'push_failed', detail: plainLine(stderr, 500) });

export class Target {
  readonly name: string;
  readonly #root: string;
  readonly #upstream: Upstream | undefined;
  /** What the branch is read from. In a dry run, that is the commit at which a new one would start. */
  #revision: string;

  private constructor(root: string, name: string, upstream: Upstream | undefined) {
    this.#root = root;
    this.name = name;
    this.#upstream = upstream;
    this.#revision = `refs/heads/${name}`;
  }

  static async open({ root }: Repository, { into, from, push, dryRun }: TargetChoice): Promise<Target> {
    const name = into ?? (from || (await currentBranch(root)));
    if (name === undefined) throw new T2aError('USAGE', say.NO_TARGET);
    const wellNamed = (await askGit(root, 'check-ref-format', '--branch', name)) === name;
    if (!wellNamed || /^t2a(\/|$)/.test(name)) throw new T2aError('USAGE', say.badTarget(name));
    const target = new Target(root, name, push ? await upstreamOf(root, name) : undefined);
    if (into === undefined || (await commitAt(root, target.#revision))) return target;

    const fetched = dryRun ? undefined : await target.#fetch();
    if (typeof fetched === 'object')
      throw new T2aError('LAND_FAILED', { message: say.whyHeld(fetched.reason, fetched.detail) });
    const start = fetched ?? (from && (await commitAt(root, `refs/heads/${from}`))) ?? '';
    if (dryRun) target.#revision = start || 'HEAD';
    else await git(root, 'branch', '--no-track', name, start || 'HEAD');
    return target;
  }

  /** The upstream's commit, if it has the branch. */
  async #fetch(): Promise<string | undefined | Hold> {
    if (!this.#upstream) return undefined;
    const { remote, ref } = this.#upstream;
    const tracking = `refs/remotes/${remote}/${ref.replace('refs/heads/', '')}`;
    const options = ['--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head'];
    const result = await tryGit(this.#root, ['fetch', ...options, '--', remote, `+${ref}:${tracking}`], NETWORK);
    // The ref is locked only when another fetch has just moved it.
    if (result.ok || result.stderr.includes('but expected')) return commitAt(this.#root, tracking);
    return result.stderr.includes("couldn't find remote ref") ? undefined : pushHold(result);
  }

  async localTip(): Promise<string> {
    const local = await commitAt(this.#root, this.#revision);
    if (!local) throw new T2aError('NOT_FOUND', say.unknownTarget(this.name));
    return local;
  }

  async position(): Promise<Position | Hold> {
    const pushed = await this.#fetch();
    if (typeof pushed === 'object') return pushed;
    const local = await commitAt(this.#root, this.#revision);
    if (!local) return { reason: 'no_target', detail: this.name };
    if (!pushed || pushed === local || (await isAncestor(this.#root, pushed, local)))
      return { local, pushed, tip: local };
    return (await isAncestor(this.#root, local, pushed))
      ? { local, pushed, tip: pushed }
      : { reason: 'diverged', detail: this.name };
  }

  /** The commit up to which work counts as landed: with `--push`, only what the upstream has. */
  landedUpTo({ local, pushed }: Position): string | undefined {
    return this.#upstream ? pushed : local;
  }

  /** Moves the target to `to`, unless it has left `from` meanwhile. Returns nothing when it has. */
  async advance(from: Position, to: string): Promise<Hold | 'moved' | undefined> {
    const { local } = from;
    // Moving the branch makes this test for itself.
    if ((this.#upstream || to === local) && (await this.localTip()) !== local) return 'moved';
    const checkout = to === local ? undefined : await checkoutOf(this.#root, this.name);
    const obstacle = checkout && (await obstacleIn(checkout, local, to));
    if (obstacle) return (await this.localTip()) === local ? obstacle : 'moved';
    // The push goes first: if it came second and was rejected, only a reset could take our commit back.
    const refusal = await this.#push(from, to);
    if (refusal || to === local) return refusal;
    const failure = checkout ? await fastForward(checkout, this.name, local, to) : await this.#moveRef(local, to);
    // Once the upstream has it the work has landed, and the next landing brings this branch along.
    return this.#upstream ? undefined : failure;
  }

  async #push(from: Position, to: string): Promise<Hold | 'moved' | undefined> {
    if (!this.#upstream || from.pushed === to) return undefined;
    const { remote, ref } = this.#upstream;
    const options = ['--quiet', '--no-follow-tags', '--recurse-submodules=no'];
    const result = await tryGit(this.#root, ['push', ...options, '--', remote, `${to}:${ref}`], NETWORK);
    if (result.ok) return undefined;
    const now = await this.#fetch();
    return typeof now === 'string' && now !== from.pushed ? 'moved' : pushHold(result);
  }

  async #moveRef(from: string, to: string): Promise<Hold | 'moved' | undefined> {
    const { ok, stderr } = await tryGit(this.#root, ['update-ref', '-m', 't2a land', this.#revision, to, from]);
    if (ok) return undefined;
    return (await this.localTip()) === from ? { reason: 'git_failed', detail: plainLine(stderr, 500) } : 'moved';
  }
}
