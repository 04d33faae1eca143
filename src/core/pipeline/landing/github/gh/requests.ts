/** Opening a pull request, reading its state, and having it merged. */
import { type Check, checksIn, type RollupEntry } from './checks.ts';
import { pathOf, type RepositoryName, type RestRepository } from './repositories.ts';
import { api, gh, isGhError } from './run.ts';

export interface RequestName {
  repository: RepositoryName;
  number: number;
  url: string;
}

export interface RequestState {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  draft: boolean;
  /** The branch that it is to be merged into. */
  base: string;
  branch: string;
  /** The commit at the tip of its branch, which `checks` are about. */
  head: string;
  /** Once merged: the merge commit, the squashed commit, or the last of the rebased commits. */
  mergeCommit: string | undefined;
  /** False also while GitHub is still working it out. */
  conflicts: boolean;
  review: 'approved' | 'changes_requested' | 'required' | undefined;
  checks: Check[];
  /** It changes with each push, review and comment, so `readReviews` is needed only when it has. Checks leave it alone. */
  updatedAt: string;
}

const repoFlag = ({ host, owner, name }: RepositoryName): string => `--repo=${host}/${owner}/${name}`;

/** The request that a URL names, such as a task's `pr_url`. */
export function requestAt(url: string): RequestName | undefined {
  const [, host, owner, name, number] = /^https?:\/\/([\w.:-]+)\/([\w-]+)\/([\w.-]+)\/pull\/(\d+)$/.exec(url) ?? [];
  return host && owner && name ? { repository: { host, owner, name }, number: Number(number), url } : undefined;
}

export interface RequestBranch {
  branch: string;
  /** The fork that has the branch, unless the repository itself does. */
  from?: RepositoryName | undefined;
}

export interface FoundRequest extends RequestName {
  state: RequestState['state'];
  head: string;
}

interface RestRequest {
  number: number;
  html_url: string;
  state: 'open' | 'closed';
  merged_at: string | null;
  head: { sha: string };
}

const headOf = (repository: RepositoryName, { branch, from }: RequestBranch): string =>
  `${(from ?? repository).owner}:${branch}`;

const asFound = (repository: RepositoryName, request: RestRequest): FoundRequest => ({
  repository,
  number: request.number,
  url: request.html_url,
  state: request.merged_at ? 'merged' : request.state,
  head: request.head.sha,
});

/** The open request from this branch, or else the newest that was merged or closed. */
export async function findRequest(repository: RepositoryName, head: RequestBranch): Promise<FoundRequest | undefined> {
  const query = `state=all&head=${encodeURIComponent(headOf(repository, head))}`;
  const requests = await api<RestRequest[]>(repository.host, `${pathOf(repository)}/pulls?${query}`);
  const request = requests.find(({ state }) => state === 'open') ?? requests[0];
  return request && asFound(repository, request);
}

export interface NewRequest extends RequestBranch {
  base: string;
  title: string;
  body: string;
  /** The commit that was pushed. A request that was merged or closed at this very commit is found rather than repeated. */
  commit?: string;
}

/** Opens a request from a branch that has been pushed, unless there is one. So it is safe to repeat after a kill. */
export async function openRequest(repository: RepositoryName, request: NewRequest): Promise<FoundRequest> {
  const earlier = await findRequest(repository, request);
  if (earlier && (earlier.state === 'open' || earlier.head === request.commit)) return earlier;
  const { base, title, body } = request;
  const input = { head: headOf(repository, request), base, title, body };
  try {
    return asFound(repository, await api<RestRequest>(repository.host, `${pathOf(repository)}/pulls`, input));
  } catch (error) {
    // Another process may have opened it meanwhile.
    const raced = isGhError(error, 'refused') ? await findRequest(repository, request) : undefined;
    if (raced?.state !== 'open') throw error;
    return raced;
  }
}

interface ViewedRequest {
  number: number;
  url: string;
  state: 'OPEN' | 'MERGED' | 'CLOSED';
  isDraft: boolean;
  baseRefName: string;
  headRefName: string;
  headRefOid: string;
  mergeCommit: { oid: string } | null;
  mergeable: string;
  reviewDecision: string;
  statusCheckRollup: RollupEntry[] | null;
  updatedAt: string;
}

const FIELDS =
  '--json=number,url,state,isDraft,baseRefName,headRefName,headRefOid,mergeCommit,mergeable,reviewDecision,statusCheckRollup,updatedAt';

const DECISIONS: Record<string, RequestState['review']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes_requested',
  REVIEW_REQUIRED: 'required',
};

const asState = (request: ViewedRequest): RequestState => ({
  number: request.number,
  url: request.url,
  state: ({ OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const)[request.state],
  draft: request.isDraft,
  base: request.baseRefName,
  branch: request.headRefName,
  head: request.headRefOid,
  mergeCommit: request.mergeCommit?.oid,
  conflicts: request.mergeable === 'CONFLICTING',
  review: DECISIONS[request.reviewDecision],
  checks: checksIn(request.statusCheckRollup ?? []),
  updatedAt: request.updatedAt,
});

export async function viewRequest(repository: RepositoryName, number: number): Promise<RequestState> {
  const json = await gh(repository.host, ['pr', 'view', String(number), repoFlag(repository), FIELDS]);
  return asState(JSON.parse(json) as ViewedRequest);
}

/** How long to wait between polls. A poll of up to 100 quiet requests is one request to GitHub. */
export const POLL_MS = 30_000;
/** Up to this many requests, viewing each costs little more than a list. */
const FEW = 2;
/** A list has only the first so many checks of each request. */
const LISTED_CHECKS = 100;

/**
 * The present state of each of these requests. A search for branches that start with "t2a" finds the open ones together,
 * however many others the repository has. Any that it misses, because they have just been opened or closed, are viewed.
 */
export async function pollRequests(
  repository: RepositoryName,
  numbers: readonly number[],
): Promise<Map<number, RequestState>> {
  const states = new Map<number, RequestState>();
  if (numbers.length > FEW) {
    const search = ['pr', 'list', repoFlag(repository), '--state=open', '--search=head:t2a', '--limit=1000', FIELDS];
    for (const request of JSON.parse(await gh(repository.host, search)) as ViewedRequest[])
      if (numbers.includes(request.number) && (request.statusCheckRollup?.length ?? 0) < LISTED_CHECKS)
        states.set(request.number, asState(request));
  }
  for (const number of numbers) if (!states.has(number)) states.set(number, await viewRequest(repository, number));
  return states;
}

/**
 * Asks GitHub to merge this commit once its own rules are met, which is at once if they already are. It squashes, unless
 * the repository forbids that.
 */
export async function enableAutoMerge(repository: RepositoryName, number: number, head: string): Promise<void> {
  const allowed = await api<RestRepository>(repository.host, pathOf(repository));
  const method = allowed.allow_squash_merge !== false ? 'squash' : allowed.allow_merge_commit ? 'merge' : 'rebase';
  const flags = [repoFlag(repository), '--auto', `--${method}`, `--match-head-commit=${head}`];
  await gh(repository.host, ['pr', 'merge', String(number), ...flags]);
}
