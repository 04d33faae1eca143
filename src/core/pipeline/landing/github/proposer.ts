/**
 * Takes one task's change through the gate onto a branch of its own, and opens a pull request for that.
 * The branch's name follows from the board, and its commits name their work, so after a kill both are found again.
 */

import type { Task } from '../../../base/model.ts';
import type { Hold } from '../../../board/queue/hold.ts';
import type { WorkAndBlockers } from '../../../board/queue/queue.ts';
import type { Proposal, Requested } from '../../../board/queue/requests.ts';
import { commitTree, commonAncestor, isAncestor, readLog, treeOf } from '../../../git/commits.ts';
import type { Merged } from '../../../git/merge.ts';
import { mergeTrees } from '../../../git/merge.ts';
import type { PushDestination } from '../../../git/remote.ts';
import { fetchBranch } from '../../../git/remote.ts';
import { markShared, mergeWithRequest } from '../../worktrees/request-work.ts';
import type { Applicant, Destination, Gate, Passage } from '../gate.ts';
import type { LanderContext } from '../lander.ts';
import { landingRevertedBy, workLandedBy } from '../messages.ts';
import type { Position, Target } from '../target.ts';
import { pushHold } from '../target.ts';
import type { LandingTrial } from '../trial.ts';
import type { ProposedTask } from './body.ts';
import { requestBody, requestTitle, withoutMentions } from './body.ts';
import type { Follower, OnOutcome } from './follower.ts';
import type { Forge } from './forge.ts';
import { forgeOf, patiently } from './forge.ts';
import { findRequest, openRequest } from './gh/requests.ts';
import { isGhError } from './gh/run.ts';

/** A branch that people keep pushing to is tried this many times in one round. */
const MOST_TRIES = 5;

export interface Offer extends Pick<Proposal, 'work' | 'revert_reason'> {
  target: Target;
  /** The target's newest commit. */
  tip: string;
  task: Task;
  applicant: Applicant;
  /** What the request's body is made of. */
  described: ProposedTask;
}

export type Offered =
  { kind: 'proposed'; task: Requested; commit: string; updated: boolean } | Exclude<Passage, { kind: 'landed' }>;

const held = (hold: Hold): Passage & Offered => ({ kind: 'held', hold });

const branchOf = ({ task }: Offer): string => task.branch ?? `t2a/${task.id}`;

/** Each later request gets a new branch, so that it carries nothing that was merged or turned down. */
function branchFor(offer: Offer, continues: boolean): string {
  const { task, revert_reason } = offer;
  const earlier = task.pull_request;
  if (earlier && continues) return earlier.branch;
  return [branchOf(offer), revert_reason !== null && 'revert', earlier?.number].filter(Boolean).join('-');
}

/** Nothing in the user's checkout moves, and a push that is not a fast-forward is refused. */
const requestBranch = (root: string, destination: PushDestination): Destination => ({
  name: destination.branch,
  destination,
  hasMovedFrom: async () => false,
  obstacleTo: async () => undefined,
  async advance({ pushed }, to, push) {
    const said = await push(destination, to);
    if (said === undefined) return undefined;
    const { commit } = await fetchBranch(root, destination);
    return commit !== undefined && commit !== pushed ? 'moved' : pushHold(said);
  },
});

export class Proposer {
  readonly #context: LanderContext;
  readonly #gate: Gate;
  readonly #trial: LandingTrial;
  readonly #follower: Follower;
  readonly #forges = new Map<string, Forge>();

  constructor(context: LanderContext, gate: Gate, trial: LandingTrial, follower: Follower) {
    this.#context = context;
    this.#gate = gate;
    this.#trial = trial;
    this.#follower = follower;
  }

  /** A lost network is waited out only once GitHub has answered, since until then the address may be what is wrong. */
  async forgeOf(target: Target): Promise<Forge> {
    const context = this.#context;
    const ask = (): Promise<Forge> => forgeOf(context.repository, target);
    const forge =
      this.#forges.get(target.name) ?? (await patiently(context, ask, context.runner ? undefined : ['rate_limit']));
    this.#forges.set(target.name, forge);
    return forge;
  }

  /** Git does not say whether the network is why it failed. So this asks GitHub, and returns whether it had to wait. */
  async waitedForNetwork(target: Target, { reason }: Hold): Promise<boolean> {
    if (reason !== 'push_failed') return false;
    const { repository, base } = await this.forgeOf(target);
    let tries = 0;
    await patiently(this.#context, () => {
      tries++;
      return findRequest(repository, { branch: base });
    });
    return tries > 1;
  }

  /**
   * Proposes a task's accepted work. If neither `applicant.decide` nor `onOutcome` is called, the task is tried again.
   */
  async proposeWork(
    target: Target,
    tip: string,
    work: WorkAndBlockers,
    applicant: Applicant,
    onOutcome: OnOutcome,
  ): Promise<void> {
    const { ask, options } = this.#context;
    const obstacle = await applicant.obstacle([]);
    const task = obstacle ? null : await ask('wholeTask', { id: work.id });
    if (!task) return applicant.decide(obstacle ?? { kind: 'withdrawn' });
    const { id, pr_url: url, pull_request: earlier } = task;
    const isOpen = earlier?.state === 'open';
    if (isOpen && earlier.revert_reason !== null)
      return applicant.decide(held({ reason: 'pull_request', detail: url ?? '' }));
    // The request may have been merged or closed since the last poll, and a closed one may have been reopened.
    const mayContinue = earlier && earlier.state !== 'merged' && earlier.revert_reason === null;
    const now = mayContinue ? await this.#follower.look(task as Requested, onOutcome) : undefined;
    if (isOpen && now?.state !== 'open') {
      const isSettled = (await ask('work', { id }))?.openRequest !== url;
      return isSettled ? undefined : applicant.decide(held({ reason: 'github', detail: url ?? '' }));
    }
    const described = { ...task, check_line: options.check ?? null };
    const offer = { target, tip, task, applicant, described, work: work.commit, revert_reason: null };
    const offered = await this.propose(offer, now?.state === 'open');
    if (offered.kind !== 'proposed') return applicant.decide(offered);
    onOutcome(task, target.name, { event: 'proposed', id, url: offered.task.pr_url, updated: offered.updated });
    if (options.autoMerge) await this.#follower.look(offered.task, onOutcome);
  }

  /** With `continues`, the work is added to the task's latest request instead of opening a new one. */
  async propose(offer: Offer, continues: boolean): Promise<Offered> {
    const context = this.#context;
    const { target, task, work, revert_reason, applicant, described } = offer;
    const { repository, base, remote, from } = await this.forgeOf(target);
    const branch = branchFor(offer, continues);
    try {
      // A killed lander may have opened a request that somebody has closed since. It is recorded, and then asks for a person.
      const found = await patiently(context, () => findRequest(repository, { branch, from }));
      const pushed = found?.state === 'closed' ? found.head : await this.#pushPatiently(offer, { remote, branch });
      if (typeof pushed !== 'string') return pushed;
      if (found?.state !== 'closed') await this.#markShared(offer, pushed);
      const title = requestTitle(applicant.message.split('\n')[0] ?? '');
      const body = requestBody(described, { repository, language: context.language });
      const { number, url } =
        found && (continues || found.state !== 'merged')
          ? found
          : await patiently(context, () =>
              openRequest(repository, { branch, from, base, title, body, commit: pushed }),
            );
      const proposal = { id: task.id, url, number, branch, into: target.name, work, revert_reason };
      const recorded = await context.ask('recordProposal', { ...proposal, check: context.options.check });
      return recorded
        ? { kind: 'proposed', task: recorded as Requested, commit: pushed, updated: continues }
        : { kind: 'withdrawn' };
    } catch (error) {
      if (!isGhError(error, 'refused')) throw error;
      return held({ reason: 'github', detail: error.detail });
    }
  }

  /**
   * Records the commit that the task and its request share (see `request-work.ts`). The work is applied to the
   * request's own base, since the task's base may be older, or have the user's unpushed commits.
   */
  async #markShared(offer: Offer, head: string): Promise<void> {
    const { repository } = this.#context;
    const fork = offer.revert_reason === null && (await commonAncestor(repository.root, [head, offer.tip]));
    if (!fork) return;
    const { tree, conflicts } = await offer.applicant.applyTo(fork);
    if (!conflicts)
      await markShared(repository.root, branchOf(offer), await commitTree(repository, tree, [fork], 'Proposed work'));
  }

  /** Returns the head of the branch once it has the work. */
  async #pushPatiently(offer: Offer, to: PushDestination): Promise<string | Exclude<Passage, { kind: 'landed' }>> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const passage = await this.#push(offer, to);
      if (passage?.kind === 'landed') return passage.commit;
      if (passage && !(passage.kind === 'held' && (await this.waitedForNetwork(offer.target, passage.hold))))
        return passage;
    }
    return { kind: 'held', hold: { reason: 'target_moving', detail: to.branch } };
  }

  /** Returns nothing if the push must be tried again, as when the request's branch has moved. */
  async #push(offer: Offer, to: PushDestination): Promise<Passage | undefined> {
    const { root } = this.#context.repository;
    const { tip, work, applicant } = offer;
    const { commit: head, failure } = await fetchBranch(root, to);
    if (failure !== undefined) return held(pushHold(failure));
    const log = head ? await readLog(root, ['--first-parent', head, `^${tip}`]) : [];
    const latest = log.map(({ message }) => workLandedBy(message) ?? landingRevertedBy(message)).find(Boolean);
    const asItIs: Passage = { kind: 'landed', commit: head ?? '', reformatted: [], ms: 0 };
    if (latest === work) return asItIs;
    const onTarget = await applicant.applyTo(tip);
    if (onTarget.conflicts) return { kind: 'conflict', files: onTarget.conflicts, tip };
    const patch = { base: tip, commit: onTarget.tree };
    const sides = head && { branch: branchOf(offer), work: patch, head, tip };
    const files = sides ? await mergeWithRequest(this.#context.repository, sides) : onTarget;
    if (files.conflicts) return { kind: 'conflict', files: files.conflicts, tip };
    const parents = head ? await this.#parentsOfFix(head, offer) : [tip];
    if ('reason' in parents) return held(parents);
    const [parent = tip, ...merges] = parents;
    // The agent found nothing to change, so the request goes back to its reviewers as it is.
    if (head && merges.length === 0 && (await treeOf(root, parent)) === files.tree) return asItIs;

    let passage: Passage | undefined;
    const alone: Applicant = {
      ...{ ...applicant, message: withoutMentions(applicant.message), merges, mergeMessage: undefined },
      applyTo: async (): Promise<Merged> => files,
      async decide(decided) {
        passage = decided;
      },
    };
    const position: Position = { local: parent, tip: parent, pushed: head, baseline: tip };
    while ((await this.#gate.pass(requestBranch(root, to), position, [alone])) === 'waited');
    return passage;
  }

  /**
   * A fix is checked on the newest target, so the branch takes that in first. That merge is a commit of its own unless it
   * conflicts, because merging a request by rebase drops its merge commits.
   */
  async #parentsOfFix(head: string, { tip, target }: Offer): Promise<string[] | Hold> {
    const { root } = this.#context.repository;
    if (await isAncestor(root, tip, head)) return [head];
    const { tree, conflicts } = await mergeTrees(root, head, tip);
    if (conflicts) return [head, tip];
    const merge = await this.#trial.commitMerge(tree, [head, tip], `Merge branch '${target.destination?.branch}'`);
    return typeof merge === 'string' ? [merge] : merge;
  }
}
