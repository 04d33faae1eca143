/**
 * Asks GitHub what has become of the open pull requests, and tells the board. Its state in memory only saves repeated
 * questions, and is safe to lose.
 */

import type { PullRequest, Task, TaskRef } from '../../../base/model.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { fileList, plainLine } from '../../../base/text/plain.ts';
import type { Requested, RequestNews } from '../../../board/queue/requests.ts';
import { conflicted } from '../../../board/queue/wording.ts';
import { commitsPresent } from '../../../git/commits.ts';
import { mergeTrees } from '../../../git/merge.ts';
import { fetchBranch, upstreamOf } from '../../../git/remote.ts';
import type { LanderContext } from '../lander.ts';
import { othersInFiles } from '../queue-reader.ts';
import type { LandingOutcome } from '../result.ts';
import type { Item } from './feedback.ts';
import { checkItem, checkKey, feedbackFrom, reviewItems } from './feedback.ts';
import { patiently } from './forge.ts';
import { type Check, readFailure } from './gh/checks.ts';
import type { RepositoryName } from './gh/repositories.ts';
import { enableAutoMerge, POLL_MS, pollRequests, type RequestState, requestAt, viewRequest } from './gh/requests.ts';
import { readReviews, requestedReviewers } from './gh/reviews.ts';
import { isGhError } from './gh/run.ts';
import * as say from './wording.ts';

/** The overall state of a request's checks is the first of these states that any one check has. */
const CHECKS_BY_WEIGHT = ['failed', 'pending', 'not_run', 'passed'] as const;

export type OnOutcome = (task: Pick<Task, 'title'>, into: string, outcome: LandingOutcome) => void;

const repositoryOf = ({ pr_url }: Requested): RepositoryName | undefined => requestAt(pr_url)?.repository;

export class Follower {
  /** When the next poll is due, by the steady clock. */
  dueAt = Number.NEGATIVE_INFINITY;
  readonly #context: LanderContext;
  /** Each request's `updatedAt` when its reviews were last read and had nothing to send back. */
  readonly #quietAt = new Map<string, string>();
  /** Each request's `updatedAt` when its reviewers were last read. */
  readonly #reviewersAt = new Map<string, string>();
  /** The addresses of failed checks that turned out never to have run. */
  readonly #neverRan = new Set<string>();
  readonly #refusedMerges = new Set<string>();
  readonly #cautions = new Set<string>();

  constructor(context: LanderContext) {
    this.#context = context;
  }

  /** With no ids, every open request of the project. Does nothing until a poll is due. */
  async follow(ids: TaskRef[], onOutcome: OnOutcome): Promise<void> {
    const { ask, clock } = this.#context;
    if (clock.steady() < this.dueAt) return;
    const byRepository = new Map<string, Requested[]>();
    for (const task of await ask('openRequests', { ids })) {
      const key = JSON.stringify(repositoryOf(task));
      byRepository.get(key)?.push(task) ?? byRepository.set(key, [task]);
    }
    for (const tasks of byRepository.values()) {
      const first = tasks[0] as Requested;
      const numbers = tasks.map(({ pull_request }) => pull_request.number);
      const states = await this.#asking(first, (repository) => pollRequests(repository, numbers));
      for (const task of tasks) await this.look(task, onOutcome, states?.get(task.pull_request.number));
    }
    this.dueAt = clock.steady() + POLL_MS;
  }

  /** Acts on one request, and returns its state. The state is fetched from GitHub unless it is `given`. */
  look(task: Requested, onOutcome: OnOutcome, given?: RequestState): Promise<RequestState | undefined> {
    let known = given;
    return this.#asking(task, async (repository) => {
      const seen = known;
      // If this has to be repeated after a wait, the request may have changed.
      known = undefined;
      const state = seen ?? (await viewRequest(repository, task.pull_request.number));
      const outcome = await this.#actOn(task, repository, state);
      if (outcome) onOutcome(task, task.pull_request.into, outcome);
      return state;
    });
  }

  /** A request that GitHub refuses to show must not keep the others from being followed. */
  async #asking<Result>(
    task: Requested,
    call: (repository: RepositoryName) => Promise<Result>,
  ): Promise<Result | undefined> {
    const repository = repositoryOf(task);
    this.#context.stop.throwIfAborted();
    try {
      return repository && (await patiently(this.#context, () => call(repository)));
    } catch (error) {
      if (!isGhError(error, 'refused')) throw error;
      return this.#caution(say.cannotFollow(task.pr_url, error.detail));
    }
  }

  #caution(why: Phrase): undefined {
    const message = why[this.#context.language];
    if (!this.#cautions.has(message)) this.#context.emit({ event: 'caution', message });
    this.#cautions.add(message);
  }

  async #actOn(task: Requested, repository: RepositoryName, state: RequestState): Promise<LandingOutcome | undefined> {
    const { id, pr_url: url } = task;
    if (state.state === 'merged') return this.#recordMerge(task, state);
    if (state.state === 'closed') {
      const closed = await this.#context.ask('recordClosing', { id, url });
      if (closed?.returned !== 'closed') return undefined;
      return { event: 'returned', id, reason: 'closed', files: [], with: [], detail: url, blocked: true };
    }
    const returned = task.landing === 'proposed' ? await this.#sendBack(task, repository, state) : undefined;
    const news = await this.#newsOf(repository, state);
    await this.#recordNews(task, news);
    if (returned || news.checks === 'failed' || !(await this.#askToMerge(task, repository, state))) return returned;
    // GitHub merges at once if its rules are already met.
    const after = await viewRequest(repository, state.number);
    return after.state === 'merged' ? this.#recordMerge(task, after) : undefined;
  }

  async #newsOf(
    repository: RepositoryName,
    { url, number, checks, review, updatedAt }: RequestState,
  ): Promise<RequestNews> {
    const reviewers =
      this.#reviewersAt.get(url) === updatedAt ? undefined : await requestedReviewers(repository, number);
    this.#reviewersAt.set(url, updatedAt);
    const stateOf = (check: Check): Check['state'] => (this.#neverRan.has(check.url) ? 'not_run' : check.state);
    const bad = checks.filter(({ state }) => state === 'failed' || state === 'not_run');
    return {
      checks: CHECKS_BY_WEIGHT.find((weight) => checks.some((check) => stateOf(check) === weight)) ?? 'none',
      failed_checks: bad.map(({ name }) => plainLine(name, 200)),
      review: review ?? 'none',
      ...(reviewers && { reviewers: reviewers.map((name) => plainLine(name, 200)) }),
    };
  }

  /** Writes only if something has changed, so that a poll with no news does not take the board's write lock. */
  async #recordNews({ id, pr_url: url, pull_request }: Requested, news: RequestNews): Promise<void> {
    if (JSON.stringify({ ...pull_request, ...news }) !== JSON.stringify(pull_request))
      await this.#context.ask('recordRequestNews', { id, url, news });
  }

  /** The tip of the branch that the request is to be merged into, or of its own branch, fetched now. */
  async #fetch({ into }: PullRequest, side: 'remote' | 'pushRemote', branch: string): Promise<string | undefined> {
    const { repository } = this.#context;
    const remote = upstreamOf(repository, into)?.[side];
    return remote && (await fetchBranch(repository.root, { remote, branch })).commit;
  }

  /** The merge is fetched before it is recorded, because the task's dependents start as soon as it is. */
  async #recordMerge(task: Requested, { base, mergeCommit }: RequestState): Promise<LandingOutcome | undefined> {
    const { ask, repository, options } = this.#context;
    const { id, pr_url: url, pull_request: request } = task;
    await this.#fetch(request, 'remote', base);
    const [landed] = mergeCommit ? await commitsPresent(repository.root, [mergeCommit]) : [];
    if (!landed) return this.#caution(say.mergeNotFetched(url));
    // Somebody may have pointed the request at another branch.
    const into = upstreamOf(repository, request.into)?.branch === base ? request.into : base;
    const merged = await ask('recordMerge', { id, url, landed, into, keep: options.keep });
    if (merged && request.revert_reason !== null) return this.#caution(say.revertMerged(id, url));
    return merged ? { event: 'landed', id, commit: landed } : undefined;
  }

  /** Asks GitHub to merge the request automatically, and returns whether GitHub has just agreed to do so. */
  async #askToMerge(
    task: Requested,
    repository: RepositoryName,
    { number, head, draft }: RequestState,
  ): Promise<boolean> {
    const { auto_merge, revert_reason } = task.pull_request;
    const isReady = (task.landing === 'proposed' || revert_reason !== null) && !draft;
    if (!this.#context.options.autoMerge || auto_merge || !isReady || this.#refusedMerges.has(head)) return false;
    try {
      await enableAutoMerge(repository, number, head);
    } catch (error) {
      if (!isGhError(error, 'refused')) throw error;
      this.#refusedMerges.add(head);
      this.#caution(say.noAutoMerge(task.pr_url, error.detail));
      return false;
    }
    await this.#recordNews(task, { auto_merge: true });
    return true;
  }

  async #sendBack(
    task: Requested,
    repository: RepositoryName,
    state: RequestState,
  ): Promise<LandingOutcome | undefined> {
    const context = this.#context;
    const { id, pr_url: url, pull_request: request } = task;
    const { head, updatedAt } = state;
    const isNew = (key: string): boolean => !request.delivered.includes(key);
    const failed = state.checks.filter(
      (check) => check.state === 'failed' && isNew(checkKey(head, check)) && !this.#neverRan.has(check.url),
    );
    const conflictKey = `conflict ${head}`;
    const mayConflict = state.conflicts && isNew(conflictKey);
    // For a moment after a push, GitHub still reports on the commit before it.
    const isCurrent =
      (failed.length > 0 || mayConflict) && (await this.#fetch(request, 'pushRemote', request.branch)) === head;
    const items: Item[] = [];
    for (const check of isCurrent ? failed : []) {
      const { ran, log } = await readFailure(repository, head, check);
      if (ran) items.push(checkItem(head, check, log, context.language));
      else this.#neverRan.add(check.url);
    }
    const tip = isCurrent && mayConflict ? await this.#fetch(request, 'remote', state.base) : undefined;
    const files = (tip && (await mergeTrees(context.repository.root, tip, head)).conflicts) || [];
    const others = tip && files.length ? await othersInFiles(context, { code: task.code, base: head }, tip, files) : [];
    if (files.length > 0) {
      const text = conflicted(request.into, files, others)[context.language];
      items.push({ key: conflictKey, reason: 'conflict', name: fileList(files), text, sendsBack: true });
    }
    if (items.length > 0 || this.#quietAt.get(url) !== updatedAt) {
      const remarks = reviewItems(await readReviews(repository, state.number), context.language);
      items.unshift(...remarks.filter(({ key }) => isNew(key)));
    }
    const feedback = feedbackFrom(items, context.language);
    if (!feedback) return void this.#quietAt.set(url, updatedAt);
    const { reason, detail } = feedback;
    const counted = reason !== 'conflict' || others.length === 0;
    const back = await context.ask('recordFeedback', { id, url, work: request.work, counted, ...feedback });
    return back
      ? { event: 'returned', id, reason, files, with: others, detail, blocked: back.status === 'blocked' }
      : undefined;
  }
}
