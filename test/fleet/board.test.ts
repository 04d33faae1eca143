/** What the board reads about the fleet. */
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { fleetOn } from '../support/fleet.ts';

function scene() {
  const board = testBoard();
  const ann = board.as('ann');
  for (const title of ['One', 'Two', 'Three']) core.addTask(ann, { title });
  const reader = new core.BoardReader(ann);
  const scope = {};
  const ask = (work) => reader.read(scope, work);
  return {
    ...board,
    ...fleetOn(board),
    ann,
    ask,
    fleet: () => ask((queries) => queries.overview().fleet),
    news: (id: number) => ask((queries) => queries.anyCard(id).news),
  };
}

test('a rate limit, a pause and a killed runner each end with no write', () => {
  const { ann, advance, report, take, fleet } = scene();
  report({ waitMs: 10_000, limited: true, termMs: 60_000 });
  take();
  core.pauseWork(ann, { for: '30s' });
  expect(fleet()).toMatchObject({ runners: [{ busy: 1, workers: 3, limited: true }], paused: { by: 'ann' } });
  advance(10_000);
  expect(fleet()).toMatchObject({ runners: [{ waiting_until: null, limited: false }], paused: { by: 'ann' } });
  advance(20_000);
  expect(fleet()).toMatchObject({ runners: [{ busy: 1 }], paused: null });
  advance(30_000);
  expect(fleet().runners).toEqual([]);
});

test('the cost is that of the runs which ended today, and unknown is not zero', () => {
  const { advance, take, finish, fleet } = scene();
  finish(take());
  expect(fleet().costToday).toBeNull();
  finish(take(), { cost_usd: 1.5 });
  finish(take(), { cost_usd: 0.25 });
  expect(fleet().costToday).toBe(1.75);
  advance(core.DAY_MS);
  expect(fleet().costToday).toBeNull();
});

test("a runner's own renewals do not hide that its command is silent", () => {
  const { clock, advance, take, call, news } = scene();
  const run = take();
  advance(1000);
  call('record', { ...run, evidence: { activity: '\x1b[31mBash\x1b[0m npm test' } });
  const heardAt = clock();
  advance(10 * core.MINUTE_MS);
  call('renew', { ...run, active: false });
  expect(news(run.id)).toMatchObject({ activity: 'Bash npm test', quiet: { since: heardAt } });
});

test('a message waits, is delivered, and is forgotten with the claim', () => {
  const { ann, as, news } = scene();
  const bob = as('bob');
  core.claimTask(bob, { id: 1 });
  core.tellTask(ann, { id: 1, content: 'Use the new API' });
  expect(news(1).message).toBe('waiting');
  core.expectMessages(bob, { id: 1 })();
  expect(news(1).message).toBe('delivered');
  core.doneTask(bob, { id: 1 });
  expect(news(1).message).toBeUndefined();
});

test('a retry is promised only by a live runner, at its own backoff', () => {
  const { as, clock, report, news } = scene();
  core.claimTask(as('bob'), { id: 1 });
  core.failTask(as('bob'), { id: 1, error: 'flaky' });
  expect(news(1).retryAt).toBeNull();
  report({ backoffMs: 120_000 });
  expect(news(1).retryAt).toBe(clock() + 120_000);
});

test('held and stranded work needs a person, and work that waits its turn does not', () => {
  const { ann, ask, take, finish, hold, fleet, news } = scene();
  for (const _ of [1, 2, 3]) finish(take());
  hold(2, 'prerequisite', '#1');
  hold(3, 'in_the_way', 'a.ts');
  const dropped = core.addTask(ann, { title: 'Dropped' }).id;
  const stranded = core.addTask(ann, { title: 'Stranded', dependsOn: [dropped] }).id;
  core.moveTask(ann, { id: dropped, status: 'archive' });
  expect(fleet().queue.map(({ id }) => id)).toEqual([3, 2, 1]);
  expect(ask((queries) => queries.needs())).toMatchObject([
    { id: 3, why: 'held' },
    { id: stranded, why: 'stranded' },
  ]);
  expect(ask((queries) => [queries.overview().needYou, queries.needYouIn(queries.projects()[0])])).toEqual([2, 2]);
  expect(news(stranded).abandoned).toEqual([dropped]);
});

test('a task says that it was reverted until it is handed in again', () => {
  const { take, finish, land, call, news } = scene();
  finish(take());
  land(1);
  expect(news(1).reverted).toBe(false);
  call('recordRevert', { id: 1, commit: 'f'.repeat(40), reason: 'It breaks sign-in' });
  expect(news(1).reverted).toBe(true);
  finish(take());
  expect(news(1).reverted).toBe(false);
});
