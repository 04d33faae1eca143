import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { isDecided, verdictOn } from '../../src/core/pipeline/verdict.ts';
import { simulated } from './simulated.ts';

const words = core.phrase('words', '文字');
const failure = { summary: words, output: 'output' };
const factsWith = ({ board = {}, settings = {}, ...findings }) => ({
  board: { claim: 'active', reported: null, lastReview: null, ...board },
  settings,
  doubts: [],
  ...findings,
});

/** In the order of the table, each with the least that makes it apply. */
const ROWS = [
  ['taken_away', 'none', { board: { claim: 'lost' } }],
  ['handed_back', 'none', { board: { claim: 'handed back' } }],
  ['restart_asked', 'release', { board: { restartAsked: true } }],
  ['stopped', 'release', { stopped: words }],
  ['runner_fault', 'release', { runnerFault: new core.T2aError('RUN_FAILED', { message: words }) }],
  ['rate_limited', 'release', { agent: { limit: { cause: '429' } } }],
  ['over_budget', 'release', { agent: { overBudget: true } }],
  ['unread_message', 'release', { board: { hasUnreadMessage: true } }],
  ['broken_worktree', 'block', { taskFault: words }],
  ['permission_refused', 'block', { agent: { question: 'May I?' } }],
  ['agent_failed', 'fail', { agent: { failure } }],
  ['unfit_work', 'fail', { work: { unfit: words } }],
  ['check_failed', 'fail', { check: { passed: false, failure } }],
  ['for_reviewer', 'submit', { settings: { reviewer: {} } }],
  ['review_asked', 'submit', { settings: { submit: true } }],
  ['left_out', 'submit', { work: { leftOut: { message: words, files: ['big'] } } }],
  ['doubted', 'submit', { doubts: [{ kind: 'secret', message: 'words', files: [] }] }],
  ['approved_before', 'submit', { board: { lastReview: 'approve' } }],
  ['rejected_and_unchanged', 'submit', { board: { lastReview: 'reject' }, work: { changed: false } }],
  ['reported_done', 'done', { board: { reported: 'done' } }],
  ['exit_trusted', 'done', { settings: { trustExit: true } }],
  ['changed_nothing', 'submit', { work: { changed: false } }],
  ['check_passed', 'done', { check: { passed: true } }],
  ['only_exited', 'submit', {}],
];

const together = (later, earlier) =>
  Object.fromEntries(
    Object.entries({ ...later, ...earlier }).map(([key, value]) => [
      key,
      Object.getPrototypeOf(value) === Object.prototype ? { ...later[key], ...value } : value,
    ]),
  );

test.for(ROWS)('%s gives %s, whatever later row applies too', ([rule, verb, facts]) => {
  for (const [, , later] of ROWS.slice(ROWS.findIndex(([name]) => name === rule)))
    expect(verdictOn(factsWith(together(later, facts)), 'en')).toMatchObject({ rule, verb });
});

test('work that goes to review anyway keeps its doubts, the gravest first', () => {
  const doubts = ['undoes', 'secret'].map((kind) => ({ kind, message: 'words', files: [] }));
  const work = { changed: false, leftOut: { message: words, files: ['big'] } };
  const verdict = verdictOn(factsWith({ settings: { submit: true }, doubts, work }), 'en');
  expect(verdict.doubts.map(({ kind }) => kind)).toEqual(['secret', 'undoes', 'left_out', 'unchanged']);
});

const REVIEW_ROWS = [
  ['taken_away', 'none', { board: { claim: 'lost' } }],
  ['handed_back', 'fail', { board: { claim: 'handed back' } }],
  ['reviewer_rejected', 'reject', { board: { reported: 'reject' } }],
  ['reviewer_asked', 'block', { board: { reported: 'block' } }],
  ['stopped', 'release', { stopped: words }],
  ['runner_fault', 'release', { runnerFault: new core.T2aError('RUN_FAILED', { message: words }) }],
  ['rate_limited', 'release', { agent: { limit: { cause: '429' } } }],
  ['over_budget', 'release', { agent: { overBudget: true } }],
  ['broken_worktree', 'fail', { taskFault: words }],
  ['reviewer_failed', 'fail', { agent: { failure } }],
  ['reviewer_approved', 'approve', { board: { reported: 'approve' } }],
  ['no_answer', 'fail', {}],
] as const;

test.for(REVIEW_ROWS)('in a review, %s gives %s, whatever later row applies too', ([rule, verb, facts]) => {
  for (const [, , later] of REVIEW_ROWS.slice(REVIEW_ROWS.findIndex(([name]) => name === rule)))
    expect(verdictOn({ ...factsWith(together(later, facts)), isReview: true }, 'en')).toMatchObject({ rule, verb });
});

test('no step is skipped for work that may still be accepted', () => {
  const accepted = ROWS.filter(([, verb]) => verb === 'done' || verb === 'submit');
  expect(accepted.filter(([, , facts]) => isDecided(factsWith(facts)))).toEqual([]);
  // Somebody else may read the message before the run is settled, and the check must have run by then.
  expect(isDecided(factsWith({ board: { hasUnreadMessage: true } }))).toBe(false);
});

const done = ({ id, session }) => void core.doneTask(session, { id, result: 'said' });
const hang = ({ sleep }) => sleep(core.DAY_MS);
const both = (first, second) => (run) => first(run) ?? second(run);
const exit =
  (code: number, text = '', stream = 'stdout') =>
  ({ print }) =>
    print(text, stream) ?? code;
const failedWith = (text) => ({ status: 'blocked', attempts: 1, last_error: expect.stringMatching(text) });

test.for([
  ['only_exited', {}, exit(0, 'may I'), { status: 'review', result: 'may I' }],
  ['exit_trusted', { trustExit: true }, exit(0, 'ok'), { status: 'done', result: 'ok' }],
  ['reported_done', {}, done, { status: 'done', result: 'said' }],
  ['reported_done', { timeout: '1m' }, both(done, hang), { status: 'done' }],
  ['reported_done', {}, both(done, exit(75)), { status: 'done' }],
  ['check_passed', { check: exit(0) }, exit(0), { status: 'done' }],
  ['review_asked', { submit: true, check: exit(0) }, done, { status: 'review' }],
  ['check_failed', { check: exit(1, 'red') }, done, failedWith(/check exited with code 1: red$/)],
  ['check_failed', { check: exit(1), timeout: '1m' }, both(done, hang), failedWith(/check exited/)],
  ['check_failed', { check: hang, timeout: '1m' }, done, failedWith(/check timed out after 1m/)],
  ['agent_failed', {}, exit(7, 'bad key', 'stderr'), failedWith(/code 7: bad key$/)],
  ['agent_failed', { timeout: '1m' }, hang, failedWith(/timed out/)],
  [
    'handed_back',
    { trustExit: true },
    ({ id, session }) => void core.blockTask(session, { id, reason: 'which' }),
    { blocked_reason: 'which' },
  ],
  [
    'handed_back',
    {},
    ({ id, session }) => core.failTask(session, { id, error: 'no', retry: false }) && 1,
    failedWith(/^no$/),
  ],
  [
    'handed_back',
    { trustExit: true },
    ({ id, session }) => void core.releaseTask(session, { id }),
    { status: 'todo', attempts: 0 },
  ],
])('a run ends by %s (%#)', async ([rule, flags, agent, task]) => {
  const board = simulated('one');
  const { endings, error } = await board.run({ max: '1', ...flags }, agent);
  expect([endings, board.task()]).toMatchObject([[`1 ${rule}`], task]);
  expect(error?.details).toEqual(task.attempts === 1 ? { failed: [1] } : undefined);
});

test.for([0, 1])('an agent that exits %i past a message runs again with it, uncharged', async (code) => {
  const board = simulated('one');
  const { endings } = await board.run({ trustExit: true, backoff: '1h' }, ({ brief }) =>
    /Messages for you.*\[ann\] Use Redis/s.test(brief)
      ? 0
      : core.tellTask(board.ann, { id: 1, content: 'Use Redis' }) && code,
  );
  expect([endings, board.task().attempts]).toEqual([['1 unread_message', '1 exit_trusted'], 0]);
});

test('a message that arrives during the check has the task run again', async () => {
  const board = simulated('one');
  board.after(500, () => core.tellTask(board.ann, { id: 1, content: 'Use Redis' }));
  const { endings } = await board.run({ check: ({ sleep }) => sleep(1000) }, done);
  expect(endings).toEqual(['1 unread_message', '1 reported_done']);
});

/** The first tries at settling meet these troubles. A link can drop after the write has been made. */
const troubled = (codes: string[]) => (name, call) => {
  const code = name === 'settle' ? codes.shift() : undefined;
  const result = !code || code === 'REMOTE' ? call() : undefined;
  if (code) throw new core.T2aError(code, core.wording(code, code));
  return result;
};

test.for([[Array(100).fill('BUSY')], [['REMOTE']]])(
  'a finish outlasts trouble %#, and counts once',
  async ([codes]) => {
    const board = simulated('one');
    const { endings } = await board.run({ trustExit: true }, exit(0, 'work'), troubled(codes));
    expect([endings, board.task().tracks.map(({ kind }) => kind)]).toEqual([['1 exit_trusted'], ['done']]);
  },
);

test.for([[['REMOTE', 'REMOTE', 'REMOTE']], [['STORAGE']]])('a finish is given up after %s', async ([codes]) => {
  const board = simulated('one');
  const left = [...codes, 'never met'];
  const { error } = await board.run({ trustExit: true }, exit(0), troubled(left));
  expect([error.code, board.task().status, left]).toEqual([
    codes[0],
    codes[0] === 'REMOTE' ? 'done' : 'doing',
    ['never met'],
  ]);
});
