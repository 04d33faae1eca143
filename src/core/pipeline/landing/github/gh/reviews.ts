/** The reviews of a pull request, and who has yet to give one. */
import { pathOf, type RepositoryName } from './repositories.ts';
import { api, apiList, isGhError } from './run.ts';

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
