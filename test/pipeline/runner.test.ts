import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { simulated } from './simulated.ts';

const { MINUTE_MS, HOUR_MS } = core;
const TRUST = { trustExit: true };
const hang = ({ sleep }) => sleep(core.DAY_MS);
/** The first runs do as these stand-ins do, and the later ones succeed. */
const atFirst =
  (...agents) =>
  (run) =>
    agents.shift()?.(run);
const exit = (code: number) => () => code;
const times = (events) => events.map(({ at }) => at);

test('8 workers drain 60 tasks once each, in dependency order', async () => {
  const board = simulated();
  const prerequisites = (id: number) => [...new Set([id >> 1, id - 13])].filter((other) => other > 0);
  const ids = Array.from({ length: 60 }, (_, index) => index + 1);
  for (const id of ids)
    core.addTask(board.ann, { title: `t${id}`, priority: id % 3 ? 'low' : 'high', dependsOn: prerequisites(id) });
  const { named } = await board.run({ ...TRUST, workers: '8' }, ({ id, sleep }) => sleep(100 + (id % 7) * 50));
  const when = (name, id) => named(name).find(({ task }) => task.id === id).at;
  expect(named('finished')).toMatchObject([{ runs: 60, done: 60, remaining: { finished: true } }]);
  expect(new Set(named('ended').map(({ worker }) => worker)).size).toBe(8);
  expect(ids.filter((id) => prerequisites(id).some((on) => when('ended', on) > when('started', id)))).toEqual([]);
});

test('a failed task waits while others go first, for twice as long each time', async () => {
  const { named, endings } = await simulated('one', 'two').run(TRUST, atFirst(exit(1), exit(0), exit(1)));
  expect(endings).toEqual(['1 agent_failed', '2 exit_trusted', '1 agent_failed', '1 exit_trusted']);
  expect(times(named('started'))).toEqual([0, 0, 30_000, 90_000]);
});

test('a second runner waits out the backoff, and says so once', async () => {
  const board = simulated('one');
  await board.run({ once: true }, exit(1));
  const { named } = await board.run({ ...TRUST, backoff: '10m' }, exit(0));
  expect(named('retry due')).toMatchObject([{ retry: { id: 1, in_ms: 10 * MINUTE_MS } }]);
  expect(times(named('started'))).toEqual([10 * MINUTE_MS]);
});

test('three different tasks failing in a row stop a runner', async () => {
  const { error } = await simulated('a', 'b', 'c', 'd').run({}, exit(1));
  expect(error).toMatchObject({ code: 'RUN_FAILED', details: { failed: [1, 2, 3] } });
});

test('under --watch they pause it instead, for longer each time', async () => {
  const board = simulated('a', 'b', 'c', 'd');
  board.after(2 * MINUTE_MS, board.stop);
  const { named, error } = await board.run({ watch: true }, exit(1));
  expect([named('paused').map(({ pause_ms }) => pause_ms), error]).toEqual([[60_000, 120_000], undefined]);
});

test('being stopped releases the tasks uncharged, and is a failure without --watch', async () => {
  const board = simulated('one');
  board.after(1000, board.stop);
  const { endings, error } = await board.run({}, hang);
  expect([endings, error.code, board.task().status, board.task().attempts]).toEqual([
    ['1 stopped'],
    'RUN_FAILED',
    'todo',
    0,
  ]);
});

test('the lease is renewed for as long as the agent works', async () => {
  const board = simulated('one');
  await board.run({ ...TRUST, lease: '1m' }, ({ sleep }) => sleep(10 * MINUTE_MS));
  expect(board.task()).toMatchObject({ status: 'done', lapses: 0 });
});

test('a runner sleeps through a pause, and wakes when its time is up', async () => {
  const board = simulated('one');
  core.pauseWork(board.ann, { for: '10m' });
  const { names, named } = await board.run(TRUST, exit(0));
  expect([names, times(named('started'))]).toEqual([
    ['suspended', 'resumed', 'started', 'ended', 'finished'],
    [10 * MINUTE_MS],
  ]);
});

test('pause --now releases the tasks uncharged, and resume starts them again', async () => {
  const board = simulated('one');
  const seen = [];
  board.after(500, () => seen.push(...core.overview(board.ann, {}).runners));
  board.after(1000, () => core.pauseWork(board.ann, { now: true, reason: 'Wrong branch' }));
  board.after(MINUTE_MS, () => core.resumeWork(board.ann, {}));
  const { endings, named } = await board.run(TRUST, atFirst(hang));
  expect([endings, times(named('started'))]).toEqual([
    ['1 stopped', '1 exit_trusted'],
    [0, MINUTE_MS],
  ]);
  expect([board.task().attempts, board.task().tracks[0].content]).toEqual([0, expect.stringContaining('Wrong branch')]);
  expect([seen, core.overview(board.ann, {}).runners]).toMatchObject([[{ program: 'agent', workers: 1, busy: 1 }], []]);
});

test('a task that a person takes away is left alone for the backoff', async () => {
  const board = simulated('one', 'two');
  board.after(1000, () => core.releaseTask(board.ann, { id: 1, force: true }));
  const { endings, named } = await board.run(TRUST, atFirst(hang));
  expect([endings, times(named('started'))]).toEqual([
    ['1 taken_away', '2 exit_trusted', '1 exit_trusted'],
    [0, 1000, 31_000],
  ]);
});

test("the runner's renewals deliver no message, and --restart starts the agent again at once", async () => {
  const board = simulated('one');
  const seen = [];
  board.after(1000, () => core.tellTask(board.ann, { id: 1, content: 'Use Redis' }));
  board.after(5 * MINUTE_MS, () => {
    seen.push(board.task().tracks[0].delivered_at);
    core.tellTask(board.ann, { id: 1, content: 'Now', restart: true });
  });
  const { endings, named } = await board.run(TRUST, atFirst(hang));
  expect([seen, endings, times(named('started'))]).toEqual([
    [null],
    ['1 restart_asked', '1 exit_trusted'],
    [0, 5 * MINUTE_MS],
  ]);
});

test('after a limit the runner waits longer each time, tries one task, and then uses every worker', async () => {
  const board = simulated('one', 'two', 'three');
  const limits = [75, 75, 75];
  const { named, error } = await board.run({ ...TRUST, workers: '2' }, ({ sleep }) =>
    sleep(1000).then(() => limits.shift()),
  );
  expect([error, named('limited').map(({ wait_ms }) => wait_ms)]).toEqual([undefined, [30_000, 60_000]]);
  expect(times(named('started'))).toEqual([0, 0, 31_000, 92_000, 93_000, 93_000]);
  expect([1, 2, 3].map((id) => [board.task(id).status, board.task(id).attempts])).toEqual(Array(3).fill(['done', 0]));
  expect(core.digest(board.ann, {}).limited_ms).toBe(90_000);
});

test('status shows the wait for a limit, which ends with the runner', async () => {
  const board = simulated('one');
  const seen = [];
  board.after(MINUTE_MS, () => seen.push(...core.overview(board.ann, {}).runners) && board.stop());
  await board.run({ watch: true, backoff: '1h' }, exit(75));
  expect(seen).toMatchObject([{ limited: true, waiting_until: board.task().created_at + HOUR_MS }]);
  expect(core.listEvents(board.ann, { kind: 'run.limit' }).items.map(({ data }) => data.wait_ms)).toEqual([0, HOUR_MS]);
});

test('--for ends a watch, even in a pause', async () => {
  const board = simulated('one');
  core.pauseWork(board.ann, {});
  const { events, error } = await board.run({ watch: true, for: '10m' }, exit(0));
  expect([error, ...events.slice(-2)]).toMatchObject([undefined, { cap: 'for', at: 10 * MINUTE_MS }, { runs: 0 }]);
});

test('a watch on an empty board takes a task that is added later', async () => {
  const board = simulated();
  board.after(1000, () => core.addTask(board.ann, { title: 'late' }));
  expect((await board.run({ ...TRUST, watch: true, for: '1m' }, exit(0))).endings).toEqual(['1 exit_trusted']);
});

test('--budget says once that it cannot count', async () => {
  const { named } = await simulated('one', 'two').run({ ...TRUST, budget: '5', for: '1h' }, exit(0));
  expect([named('uncounted').length, named('finished')[0].done]).toEqual([1, 2]);
});

test.each([
  ['is done again counts once', {}, { runs: 3, done: 2 }],
  ['is not done again does not count', { maxRuns: '2' }, { runs: 2, done: 1 }],
])('in the summary, a task that is sent back and %s', async (_name, flags, counts) => {
  const board = simulated('one', 'two');
  board.after(1.5 * MINUTE_MS, () => core.moveTask(board.ann, { id: 1, status: 'todo' }));
  const { named } = await board.run({ ...TRUST, ...flags }, ({ sleep }) => sleep(MINUTE_MS));
  expect(named('finished')).toMatchObject([counts]);
});
