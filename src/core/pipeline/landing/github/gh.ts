/**
 * Every question to GitHub, as a named function that works with gh 2.23 and later. Each throws a `GhError` if it fails.
 * Names, comments and logs come back as others wrote them, so make them plain before showing them.
 */
import { settingIn } from '../../../git/config.ts';
import type { GitRepository } from '../../../git/repository.ts';
import { askGit } from '../../../git/run.ts';
import { api, apiList, GhError, gh, isGhError, tryGh } from './run-gh.ts';

export type { GhTrouble } from './run-gh.ts';
export { GhError, isGhError } from './run-gh.ts';

export interface RepositoryName {
  host: string;
  owner: string;
  name: string;
}

export interface GitHubRepository extends RepositoryName {
  defaultBranch: string;
  canPush: boolean;
  /** The repository that this one is a fork of. */
  parent?: RepositoryName;
}

export interface RequestName {
  repository: RepositoryName;
  number: number;
  url: string;
}

/** `not_run` ended with no verdict on the code: it was cancelled, could not start, or waits for somebody's approval. */
export type CheckState = 'passed' | 'pending' | 'failed' | 'not_run';

export interface Check {
  /** With its workflow's name in front, if it has one. */
  name: string;
  state: CheckState;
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

const pathOf = ({ owner, name }: RepositoryName): string => `repos/${owner}/${name}`;
const repoFlag = ({ host, owner, name }: RepositoryName): string => `--repo=${host}/${owner}/${name}`;

/** The request that a URL names, such as a task's `pr_url`. */
export function requestAt(url: string): RequestName | undefined {
  const [, host, owner, name, number] = /^https?:\/\/([\w.:-]+)\/([\w-]+)\/([\w.-]+)\/pull\/(\d+)$/.exec(url) ?? [];
  return host && owner && name ? { repository: { host, owner, name }, number: Number(number), url } : undefined;
}

async function hostBehindSshAlias(alias: string): Promise<string> {
  const { execFile } = await import('node:child_process');
  return new Promise((resolve) => {
    execFile('ssh', ['-G', '--', alias], { timeout: 5000 }, (_, settings) =>
      resolve(/^hostname (\S+)$/m.exec(settings)?.[1] ?? alias),
    );
  });
}

/**
 * Whether gh is set up for this host. Tokens in the environment are ignored, because gh would offer them to any host at
 * all.
 */
async function isKnownHost(host: string): Promise<boolean> {
  if (host === 'github.com' || host === process.env.GH_HOST?.toLowerCase()) return true;
  const noTokens = { GH_TOKEN: '', GITHUB_TOKEN: '', GH_ENTERPRISE_TOKEN: '', GITHUB_ENTERPRISE_TOKEN: '' };
  return (await tryGh(['auth', 'token', `--hostname=${host}`], '', noTokens)).code === 0;
}

const REMOTE_URL = /^(?:([a-z+]+):\/\/)?(?:[^/]*@)?(\w[\w.-]*)(?::\d+\/|:\/?|\/)([\w-]+)\/([\w.-]+?)(?:\.git)?\/?$/i;

async function repositoryAt(url: string): Promise<RepositoryName | undefined> {
  const [, scheme = 'ssh', written, owner, name] = REMOTE_URL.exec(url) ?? [];
  if (!written || !owner || !name || !url.includes(':')) return undefined;
  const known = async (address: string): Promise<RepositoryName | undefined> => {
    const host = address.toLowerCase().replace(/^(ssh|www)\.(?=github\.com$)/, '');
    return (await isKnownHost(host)) ? { host, owner, name } : undefined;
  };
  return (await known(written)) ?? (scheme.includes('ssh') ? known(await hostBehindSshAlias(written)) : undefined);
}

interface RestRepository {
  name: string;
  owner: { login: string };
  default_branch: string;
  permissions?: { push: boolean };
  parent?: RestRepository;
  allow_squash_merge?: boolean;
  allow_merge_commit?: boolean;
}

/**
 * The repository behind a remote, under its present name. It also proves that gh is installed and signed in.
 * With `use` set to `push`, it is the one that a push to that remote reaches.
 */
export async function findRepository(
  { root, config }: Pick<GitRepository, 'root' | 'config'>,
  remote: string,
  use: 'fetch' | 'push' = 'fetch',
): Promise<GitHubRepository> {
  const pushUrl = use === 'push' ? settingIn(config, `remote.${remote}.pushurl`) : undefined;
  // Git's `insteadOf` may turn an address on GitHub into a mirror's, or a short name into an address on GitHub.
  const rewritten = await askGit(root, 'remote', 'get-url', ...(use === 'push' ? ['--push'] : []), '--', remote);
  const named =
    (await repositoryAt(rewritten ?? '')) ??
    (await repositoryAt(pushUrl ?? settingIn(config, `remote.${remote}.url`) ?? ''));
  if (!named) throw new GhError('not_github', remote);
  const found = await api<RestRepository>(named.host, pathOf(named));
  const nameOf = ({ owner, name }: RestRepository): RepositoryName => ({ host: named.host, owner: owner.login, name });
  return {
    ...nameOf(found),
    defaultBranch: found.default_branch,
    canPush: found.permissions?.push ?? true,
    ...(found.parent && { parent: nameOf(found.parent) }),
  };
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

/** A check run has a `name` and a `conclusion`, which is empty until it ends. A commit status has a `context` and a `state`. */
interface RollupEntry {
  name?: string;
  workflowName?: string;
  conclusion?: string;
  detailsUrl?: string;
  context?: string;
  state?: string;
  targetUrl?: string;
  startedAt?: string;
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

const CHECK_STATES: Record<string, CheckState> = {
  SUCCESS: 'passed',
  NEUTRAL: 'passed',
  SKIPPED: 'passed',
  FAILURE: 'failed',
  ERROR: 'failed',
  TIMED_OUT: 'failed',
  CANCELLED: 'not_run',
  STALE: 'not_run',
  STARTUP_FAILURE: 'not_run',
  ACTION_REQUIRED: 'not_run',
};

const DECISIONS: Record<string, RequestState['review']> = {
  APPROVED: 'approved',
  CHANGES_REQUESTED: 'changes_requested',
  REVIEW_REQUIRED: 'required',
};

/** A check that was run again is listed again, and only its newest run counts. One that has not started is the newest. */
function checksIn(rollup: RollupEntry[]): Check[] {
  const started = (entry: RollupEntry): number =>
    entry.conclusion || entry.state ? Date.parse(entry.startedAt ?? '') || 0 : Number.MAX_SAFE_INTEGER;
  const checks = [...rollup]
    .sort((one, other) => started(one) - started(other))
    .map(
      (entry): Check => ({
        name: [entry.workflowName, entry.name ?? entry.context].filter(Boolean).join(' / '),
        state: CHECK_STATES[entry.conclusion ?? entry.state ?? ''] ?? 'pending',
        url: entry.detailsUrl ?? entry.targetUrl ?? '',
      }),
    );
  return [...new Map(checks.map((check) => [check.name, check])).values()];
}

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

export interface CheckFailure {
  /** False for a job that failed before its first step, as when billing stops it. No change to the code would mend that. */
  ran: boolean;
  /** The end of its log, or else what it said of itself. It may be empty. */
  log: string;
}

const LOG_LINES = 80;
const LOG_CHARACTERS = 8000;

/** A job goes on to clean up after its error, so the log is cut at the last error. */
function endOfLog(log: string): string {
  const error = log.lastIndexOf('##[error]');
  const lineEnd = error < 0 ? -1 : log.indexOf('\n', error);
  return (lineEnd < 0 ? log.trimEnd() : log.slice(0, lineEnd))
    .split(/\r?\n/)
    .slice(-LOG_LINES)
    .map((line) => line.replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /, ''))
    .join('\n')
    .trimEnd()
    .slice(-LOG_CHARACTERS);
}

/** Newer versions of gh print a log that has colours only with a flag, which older versions do not know. */
async function jobLog(host: string, job: string): Promise<string> {
  const flag = '--allow-escape-sequences';
  const hasFlag = (await tryGh(['api', '--help'])).stdout.includes(flag);
  return gh(host, ['api', '--hostname', host, ...(hasFlag ? [flag] : []), `${job}/logs`]);
}

/** What a check of another service than GitHub Actions says of itself. */
async function summaryOf(repository: RepositoryName, commit: string, check: Check): Promise<string> {
  const path = `${pathOf(repository)}/commits/${commit}`;
  type Runs = { check_runs: { output: Record<'title' | 'summary' | 'text', string | null> }[] };
  const runs = await api<Runs>(repository.host, `${path}/check-runs?check_name=${encodeURIComponent(check.name)}`);
  const output = runs.check_runs[0]?.output;
  if (output) return [output.title, output.summary, output.text].filter(Boolean).join('\n');
  type Statuses = { statuses: { context: string; description: string | null }[] };
  const { statuses } = await api<Statuses>(repository.host, `${path}/status?per_page=100`);
  return statuses.find(({ context }) => context === check.name)?.description ?? '';
}

/** Why a `failed` check of this commit failed. Ask before waking an agent: only this tells whether it ran. */
export async function readFailure(repository: RepositoryName, commit: string, check: Check): Promise<CheckFailure> {
  const id = /\/actions\/runs\/\d+\/jobs?\/(\d+)/.exec(check.url)?.[1];
  try {
    if (!id) return { ran: true, log: (await summaryOf(repository, commit, check)).slice(0, LOG_CHARACTERS) };
    const job = `${pathOf(repository)}/actions/jobs/${id}`;
    const { steps } = await api<{ steps?: unknown[] }>(repository.host, job);
    return steps?.length ? { ran: true, log: endOfLog(await jobLog(repository.host, job)) } : { ran: false, log: '' };
  } catch (error) {
    // A log expires, and a token may not be allowed to read it. The check has failed all the same.
    if (isGhError(error, 'refused')) return { ran: true, log: '' };
    throw error;
  }
}

interface Remark {
  id: number;
  author: string;
  /** Whether the author may push to the repository. Nobody else's words may reach an agent. */
  canWrite: boolean;
  body: string;
  url: string;
}

export interface Review extends Remark {
  state: 'approved' | 'changes_requested' | 'commented' | 'dismissed';
  /** The commit that was reviewed. */
  commit: string;
}

export interface LineComment extends Remark {
  reviewId: number | undefined;
  /** The comment that started its thread, if it is a reply. */
  replyTo: number | undefined;
  path: string;
  /** Absent for a comment on a whole file. If the line has changed since, it is the number that it had then. */
  line: number | undefined;
  /** The part of the diff that ends at that line. */
  hunk: string;
}

interface RestRemark {
  id: number;
  user: { login: string } | null;
  author_association: string;
  body: string | null;
  html_url: string;
}

interface RestReview extends RestRemark {
  state: string;
  commit_id: string | null;
}

interface RestComment extends RestRemark {
  pull_request_review_id: number | null;
  in_reply_to_id?: number;
  path: string;
  line?: number | null;
  original_line?: number | null;
  diff_hunk: string;
}

/** An author's association proves nothing: a member or a collaborator may be allowed only to read. */
async function mayWrite(repository: RepositoryName, { user, author_association }: RestRemark): Promise<boolean> {
  if (!user) return false;
  if (author_association === 'OWNER') return true;
  try {
    const path = `${pathOf(repository)}/collaborators/${encodeURIComponent(user.login)}/permission`;
    const { permission } = await api<{ permission: string }>(repository.host, path);
    return permission === 'admin' || permission === 'write';
  } catch (error) {
    if (isGhError(error, 'refused')) return false;
    throw error;
  }
}

/** All submitted reviews and their line comments, oldest first. Reviews and comments are numbered apart. */
export async function readReviews(
  repository: RepositoryName,
  number: number,
): Promise<{ reviews: Review[]; comments: LineComment[] }> {
  const path = `${pathOf(repository)}/pulls/${number}`;
  // Reviews are read first, so that none is seen without its comments. The user's own unsent review is listed too.
  const reviews = (await apiList<RestReview>(repository.host, `${path}/reviews`)).filter(
    ({ state }) => state !== 'PENDING',
  );
  const submitted = new Set([null, ...reviews.map(({ id }) => id)]);
  const comments = (await apiList<RestComment>(repository.host, `${path}/comments`)).filter((comment) =>
    submitted.has(comment.pull_request_review_id),
  );
  const writers = new Map<string | undefined, boolean>();
  for (const remark of [...reviews, ...comments])
    if (!writers.has(remark.user?.login)) writers.set(remark.user?.login, await mayWrite(repository, remark));
  const asRemark = ({ id, user, body, html_url }: RestRemark): Remark => ({
    id,
    author: user?.login ?? 'ghost',
    canWrite: writers.get(user?.login) === true,
    body: body ?? '',
    url: html_url,
  });
  return {
    reviews: reviews.map((review) => ({
      ...asRemark(review),
      state: review.state.toLowerCase() as Review['state'],
      commit: review.commit_id ?? '',
    })),
    comments: comments.map((comment) => ({
      ...asRemark(comment),
      reviewId: comment.pull_request_review_id ?? undefined,
      replyTo: comment.in_reply_to_id,
      path: comment.path,
      line: comment.line ?? comment.original_line ?? undefined,
      hunk: comment.diff_hunk,
    })),
  };
}

/** The people and teams who have been asked for a review, and have yet to give it. A token may not be allowed to see them. */
export async function requestedReviewers(repository: RepositoryName, number: number): Promise<string[]> {
  type Requested = { users: { login: string }[]; teams: { slug: string }[] };
  try {
    const path = `${pathOf(repository)}/pulls/${number}/requested_reviewers`;
    const { users, teams } = await api<Requested>(repository.host, path);
    return [...users.map(({ login }) => login), ...teams.map(({ slug }) => `${repository.owner}/${slug}`)];
  } catch (error) {
    if (isGhError(error, 'refused')) return [];
    throw error;
  }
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
