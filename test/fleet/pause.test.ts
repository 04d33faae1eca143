import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, START, testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

function board() {
  const made = testBoard();
  const [ann, bob] = [made.as('ann'), made.as('bob')];
  for (const title of ['One', 'Two', 'Three']) core.addTask(ann, { title });
  return { ...made, ann, bob };
}

test('a pause refuses every way to a new claim, and holders carry on', () => {
  const { ann, bob } = board();
  core.claimTask(bob, { id: 1 });
  core.pauseWork(ann, { for: '1h', reason: 'Release' });
  const paused = { by: 'ann', reason: 'Release', until: START + core.HOUR_MS };
  for (const claim of [
    () => core.nextTask(bob, {}),
    () => core.nextTask(bob, { label: 'none' }),
    () => core.claimTask(bob, { id: 2, lease: 'none' }),
    () => core.heartbeatTask(bob, { id: 2 }),
    () => core.moveTask(bob, { id: 2, status: 'doing' }),
    () => core.updateTask(bob, { id: 2, status: 'doing' }),
  ])
    expect(refusal(claim)).toMatchObject({ code: 'NO_TASK', details: { paused, finished: false } });
  expect(core.runnerCall(bob, 'take', { skip: [], lease: '1m', host: 'h', folder: '/', program: 'p' })).toBeNull();
  expect(core.overview(ann, {}).paused).toEqual(paused);
  core.heartbeatTask(bob, { id: 1 });
  expect(core.doneTask(bob, { id: 1 }).status).toBe('done');
});

test('--force and a person on the board may claim, and only the first counts as forced', () => {
  const { ann } = board();
  core.pauseWork(ann, {});
  core.claimTask(ann, { id: 1, force: true });
  core.moveTask(ann, { id: 2, status: 'doing', onBoard: true });
  const claims = core.listEvents(ann, { kind: 'task.claim' }).items;
  expect(claims.map(({ data }) => data.forced)).toEqual([undefined, ['pause']]);
});

test('a paused project with no work left is not finished', () => {
  const { ann } = board();
  for (const id of [1, 2, 3]) core.doneTask(ann, { id });
  core.pauseWork(ann, {});
  expect(refusal(() => core.nextTask(ann, {}))).toMatchObject({ details: { finished: false } });
});

test('a wait sleeps through a pause without writing, and wakes by the clock or at resume', async () => {
  const { ann, bob, advance } = board();
  core.pauseWork(ann, { for: '1h' });
  const version = bob.store.version();
  const first = core.waitForNext(bob, { lease: 'none' }, {});
  await core.pause(150);
  expect(bob.store.version()).toBe(version);
  advance(core.HOUR_MS);
  expect((await first).id).toBe(1);
  core.pauseWork(ann, {});
  const second = core.waitForNext(bob, {}, {});
  await expect(core.waitForNext(bob, {}, { timeoutMs: 1 })).rejects.toMatchObject({
    details: { paused: { by: 'ann' } },
  });
  core.resumeWork(ann, {});
  expect((await second).id).toBe(2);
});

test('each project has its own pause', () => {
  const { ann } = board();
  const first = core.overview(ann, {}).project?.name;
  core.addProject(ann, { name: 'site' });
  core.pauseWork(ann, { project: 'site' });
  expect(core.nextTask(ann, { project: first }).id).toBe(1);
  expect(core.overview(ann, { allProjects: true }).paused_projects).toEqual(['site']);
  expect(core.pauseWork(ann, { allProjects: true }).projects).toEqual([first, 'site']);
  expect(core.resumeWork(ann, { project: 'site' }).projects).toEqual(['site']);
  expect(core.resumeWork(ann, { allProjects: true }).projects).toEqual([first]);
  expect(core.resumeWork(ann, { allProjects: true }).projects).toEqual([]);
});

test.each(['0s', '30', 'soon', '400d'])('a pause of %s is refused', (length) => {
  const { ann } = board();
  expect(refusal(() => core.pauseWork(ann, { for: length }))).toMatchObject({ code: 'USAGE' });
  expect(core.overview(ann, {}).paused).toBeNull();
});

test('a runner that stops reporting drops off the list', () => {
  const { ann, as, advance } = board();
  core.runnerCall(as('r'), 'reportRunner', { host: 'h', program: 'p', workers: 2, termMs: 60_000, waitMs: 5000 });
  core.runnerCall(as('r-1'), 'take', { skip: [], lease: '1h', host: 'h', folder: '/', program: 'p' });
  const runner = {
    name: 'r',
    host: 'h',
    program: 'p',
    workers: 2,
    limited: false,
    busy: 1,
    seen_at: START,
    working: [expect.any(String)],
    resting: [],
    stopping: null,
  };
  expect(core.overview(ann, {}).runners).toEqual([{ ...runner, waiting_until: START + 5000 }]);
  advance(5000);
  expect(core.overview(ann, {}).runners).toEqual([{ ...runner, waiting_until: null }]);
  advance(55_000);
  expect(core.overview(ann, {}).runners).toEqual([]);
});

test('an export carries the pause, and not the runners', async () => {
  const { ann, as, home } = board();
  core.runnerCall(as('r'), 'reportRunner', { host: 'h', program: 'p', workers: 1, termMs: 60_000, waitMs: 0 });
  core.pauseWork(ann, { reason: 'Moving', now: true });
  const { stdout } = await testCli(home).text(['export']);
  const [empty, used] = [testCli(), testCli()];
  await used.json(['project', 'add', 'other']);
  for (const cli of [empty, used]) {
    await cli.json(['import', '-'], { stdin: stdout });
    const { data } = await cli.json(['status', '--all-projects']);
    expect(data).toMatchObject({ paused: { by: 'ann', reason: 'Moving', until: null }, runners: [] });
  }
});
