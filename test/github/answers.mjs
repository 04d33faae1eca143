// The API of the fake GitHub. The shapes follow GitHub's REST reference, and the queries that gh builds.
import { ADDRESS } from './fake.mjs';

const timeOf = (tick) => new Date(Date.UTC(2026, 0, 1) + tick * 1000).toISOString().replace('.000', '');
const urlOf = ({ number }) => `${ADDRESS}/pull/${number}`;
const refusal = (status, message, more) => ({ status, body: { message, ...more } });
const NOT_FOUND = refusal(404, 'Not Found');

const restRequest = (request) => ({
  number: request.number,
  html_url: urlOf(request),
  state: request.state === 'OPEN' ? 'open' : 'closed',
  merged_at: request.state === 'MERGED' ? timeOf(request.updated) : null,
  head: { sha: request.head, ref: request.branch },
});

const restRemark = (state, request, { id, author, body }) => ({
  id,
  body,
  user: { login: author },
  author_association: author in state.permissions ? 'MEMBER' : 'NONE',
  html_url: `${urlOf(request)}#r${id}`,
});

function page(items, query) {
  const size = Math.min(100, Number(query.get('per_page') ?? 30));
  const start = (Number(query.get('page') ?? 1) - 1) * size;
  return { body: items.slice(start, start + size) };
}

function createRequest({ state, input: { head, base, title, body } }) {
  const branch = head.replace(/^acme:/, '');
  const invalid = (message) => refusal(422, 'Validation Failed', { errors: [{ code: 'custom', message }] });
  if (!state.tips[branch] || !state.tips[base]) return invalid('No such branch');
  if (!title || title.length > 256 || body.length > 65_536) return invalid('The title or the body has a wrong length');
  if (state.requests.some((one) => one.branch === branch && one.state === 'OPEN'))
    return invalid(`A pull request already exists for ${head}.`);
  const number = state.requests.length + 1;
  const request = { number, title, body, base, branch, head: state.tips[branch], state: 'OPEN' };
  state.requests.push({ ...request, updated: ++state.lastId, reviews: [], comments: [] });
  return { status: 201, body: restRequest(request) };
}

function jobLog({ log }) {
  const lines = ['\x1b[36;1mnpm test\x1b[0m', ...log.split('\n'), '##[error]Process completed with exit code 1.'];
  const cleanup = Array(100).fill('Cleaning up');
  return [...lines, ...cleanup].map((line) => `2026-01-01T00:00:00.0000000Z ${line}\n`).join('');
}

const checkWith = (state, id) => state.checks.find((check) => check.id === Number(id));

/** The paths are under the repository's own. */
const REST = {
  'GET ': () => ({
    body: {
      name: 'shop',
      owner: { login: 'acme' },
      default_branch: 'main',
      permissions: { push: true },
      allow_squash_merge: true,
      allow_merge_commit: true,
    },
  }),
  'GET /pulls': ({ state, query }) => {
    const found = state.requests.filter(({ branch }) => `acme:${branch}` === query.get('head'));
    return page(found.reverse().map(restRequest), query);
  },
  'POST /pulls': createRequest,
  'GET /pulls/(\\d+)/requested_reviewers': ({ state }, number) => ({
    body: { users: (state.requests[number - 1].reviewers ?? []).map((login) => ({ login })), teams: [] },
  }),
  'GET /pulls/(\\d+)/reviews': ({ state, query }, number) => {
    const request = state.requests[number - 1];
    const shown = (one) => ({ ...restRemark(state, request, one), state: one.state, commit_id: one.commit });
    return page(request.reviews.map(shown), query);
  },
  'GET /pulls/(\\d+)/comments': ({ state, query }, number) => {
    const request = state.requests[number - 1];
    const shown = (one) => ({
      ...restRemark(state, request, one),
      pull_request_review_id: one.review,
      path: one.path,
      line: one.line,
      original_line: one.line,
      diff_hunk: '@@ -0,0 +1 @@',
    });
    return page(request.comments.map(shown), query);
  },
  'GET /collaborators/([^/]+)/permission': ({ state }, login) => ({
    body: { permission: state.permissions[login] ?? 'read' },
  }),
  'GET /actions/jobs/(\\d+)': ({ state }, id) => ({
    body: { steps: checkWith(state, id).ran ? [{ name: 'Test', conclusion: 'failure' }] : [] },
  }),
  'GET /actions/jobs/(\\d+)/logs': ({ state }, id) =>
    checkWith(state, id).ran ? { body: jobLog(checkWith(state, id)) } : NOT_FOUND,
  'GET /commits/(\\w+)/check-runs': () => ({ body: { check_runs: [] } }),
  'GET /commits/(\\w+)/status': ({ state }, commit) => {
    const checks = state.checks.filter((check) => check.commit === commit && check.service === 'status');
    return { body: { statuses: checks.map(({ name, log }) => ({ context: name, description: log })) } };
  },
};

function checkNode({ id, name, conclusion, service }) {
  if (service === 'status')
    return {
      __typename: 'StatusContext',
      context: name,
      state: conclusion || 'PENDING',
      targetUrl: '',
      createdAt: timeOf(id),
    };
  return {
    __typename: 'CheckRun',
    name,
    checkSuite: { workflowRun: { workflow: { name: 'CI' } } },
    status: conclusion ? 'COMPLETED' : 'IN_PROGRESS',
    conclusion: conclusion || null,
    startedAt: timeOf(id),
    detailsUrl: `${ADDRESS}/actions/runs/1/job/${id}`,
  };
}

function reviewDecision(state, { reviews }) {
  const counted = reviews.filter(
    (one) => state.permissions[one.author] === 'write' && ['APPROVED', 'CHANGES_REQUESTED'].includes(one.state),
  );
  const verdicts = [...new Map(counted.map((one) => [one.author, one.state])).values()];
  return verdicts.includes('CHANGES_REQUESTED') ? 'CHANGES_REQUESTED' : (verdicts[0] ?? 'REVIEW_REQUIRED');
}

function requestNode(state, request) {
  const nodes = state.checks.filter(({ commit }) => commit === request.head).map(checkNode);
  const statusCheckRollup = nodes.length ? { contexts: { nodes, pageInfo: { hasNextPage: false } } } : null;
  const decision = reviewDecision(state, request);
  return {
    id: `PR_${request.number}`,
    number: request.number,
    url: urlOf(request),
    title: request.title,
    state: request.state,
    isDraft: false,
    baseRefName: request.base,
    headRefName: request.branch,
    headRefOid: request.head,
    headRepositoryOwner: { login: 'acme' },
    mergeCommit: request.mergeCommit ? { oid: request.mergeCommit } : null,
    mergeable: request.conflicts ? 'CONFLICTING' : 'MERGEABLE',
    mergeStateStatus: request.conflicts ? 'DIRTY' : decision === 'APPROVED' ? 'CLEAN' : 'BLOCKED',
    reviewDecision: decision,
    commits: { nodes: [{ commit: { oid: request.head } }] },
    statusCheckRollup: { nodes: [{ commit: { statusCheckRollup } }] },
    updatedAt: timeOf(request.updated),
  };
}

function requestToMerge(state, { pullRequestId, expectedHeadOid }) {
  const request = state.requests[pullRequestId.replace('PR_', '') - 1];
  if (expectedHeadOid !== request.head) throw new Error('Head branch was modified. Review and try the merge again.');
  return request;
}

const GRAPHQL = {
  PullRequestByNumber({ state }, { pr_number: number }) {
    if (!state.requests[number - 1])
      throw new Error(`Could not resolve to a PullRequest with the number of ${number}.`);
    return { repository: { pullRequest: requestNode(state, state.requests[number - 1]) } };
  },
  PullRequestSearch({ state }, { q, limit, endCursor }) {
    const prefix = /head:(\S+)/.exec(q)[1];
    const found = state.requests.filter((one) => one.state === 'OPEN' && one.branch.startsWith(prefix));
    const start = Number(endCursor ?? 0);
    const nodes = found.slice(start, start + limit).map((request) => requestNode(state, request));
    const pageInfo = { hasNextPage: start + limit < found.length, endCursor: String(start + limit) };
    return { search: { issueCount: found.length, nodes, pageInfo } };
  },
  PullRequestAutoMerge({ state }, { input }) {
    requestToMerge(state, input).autoMerge = input.mergeMethod.toLowerCase();
    return { enablePullRequestAutoMerge: { clientMutationId: '' } };
  },
  PullRequestMerge({ state, github }, { input }) {
    github.mergeRequest(requestToMerge(state, input), input.mergeMethod.toLowerCase());
    return { mergePullRequest: { clientMutationId: '' } };
  },
  // With these, gh asks which features the server has.
  PullRequest_fields: () => ({ PullRequest: { fields: [] } }),
  PullRequest_fields2: () => ({ WorkflowRun: { fields: [] } }),
  SearchType_enumValues: () => ({ SearchType: { enumValues: [{ name: 'ISSUE' }] } }),
};

function troubled({ kind, reset }, isGraphql) {
  const message = 'API rate limit exceeded for user ID 1.';
  const headers = { 'X-Ratelimit-Remaining': '0', 'X-Ratelimit-Reset': String(reset) };
  return {
    network: { lost: true },
    outage: refusal(502, 'Server Error'),
    signed_out: refusal(401, 'Bad credentials'),
    secondary_limit: { ...refusal(403, 'You have exceeded a secondary rate limit.'), headers: { 'Retry-After': '60' } },
    rate_limit: isGraphql
      ? { body: { errors: [{ type: 'RATE_LIMITED', message }] }, headers }
      : { ...refusal(403, message), headers },
  }[kind];
}

function route(github, state, method, address, input) {
  const { pathname, searchParams: query } = new URL(address.replace(/^\/api(\/v3)?/, ''), 'http://api.invalid');
  const operation = pathname === '/graphql' && /\b(?:query|mutation) (\w+)/.exec(input.query)[1];
  state.calls.push(operation || `${method} ${pathname}`);
  const { trouble } = state;
  if (pathname === '/meta') return { body: { installed_version: '3.17.0' } };
  if (pathname === '/rate_limit' && trouble?.kind !== 'network') {
    const allowance = { remaining: trouble?.kind === 'rate_limit' ? 0 : 5000, reset: trouble?.reset ?? 0 };
    return { body: { resources: { core: allowance, graphql: allowance } } };
  }
  if (trouble) return troubled(trouble, operation);
  if (operation) {
    try {
      if (!GRAPHQL[operation]) throw new Error(`The fake GitHub has no operation ${operation}`);
      return { body: { data: GRAPHQL[operation]({ state, github }, input.variables) } };
    } catch ({ message }) {
      return { body: { errors: [{ message }] } };
    }
  }
  for (const [pattern, handle] of Object.entries(REST)) {
    const found = new RegExp(`^${pattern.replace(' ', ' /repos/acme/shop')}$`).exec(`${method} ${pathname}`);
    if (found) return handle({ state, query, input }, ...found.slice(1));
  }
  return NOT_FOUND;
}

/** Answers one request with its `status`, `headers` and `body`, or with `lost` if the connection is to break. */
export const answer = (github, method, address, input) => ({
  status: 200,
  headers: {},
  ...github.change((state) => route(github, state, method, address, input)),
});
