import { expect, test } from 'vitest';
import { sshTest, twoMachines } from '../remote/sshd.ts';
import { CLEAN_GIT, write } from '../support/repository.ts';
import { project, T2A } from './project.ts';

const story = (events) =>
  events
    .filter(({ event }) => /started|landed|returned|held/.test(event))
    .map(({ event, id, task }) => `${event} ${id ?? task.id}`);

test('a task starts only once its prerequisite has landed, and the run ends with an empty queue', async () => {
  const p = project();
  await p.add('touch a', ['test -e "$ROOT/a" && touch b', 1]);
  const { exit, events } = await p.run('--land', '--workers', '2', '--check', 'test -e a');
  expect([exit, story(events)]).toEqual([0, ['started 1', 'landed 1', 'started 2', 'landed 2']]);
  expect([p.files(), p.leftovers()]).toEqual([['a', 'b', 'shared.txt'], []]);
});

test('work that a person approves meanwhile lands while the run goes on', async () => {
  const p = project();
  await p.add(
    `touch a; ${T2A} task submit 1`,
    'echo yes > "$HOME/second"; until [ -e "$ROOT/a" ]; do sleep 0.05; done; touch b',
  );
  const run = p.run('--land');
  await expect.poll(() => p.noted('second')).toBeTruthy();
  await p.t2a('task', 'approve', '1');
  expect(story((await run).events)).toEqual(['started 1', 'started 2', 'landed 1', 'landed 2']);
});

test('a returned task is mended and lands in the same run', async () => {
  const p = project();
  await p.finish('echo 1 > shared.txt', '{ grep -x 1 shared.txt; echo 2; } > new; mv new shared.txt');
  const { exit, events } = await p.run('--land');
  expect([exit, story(events), p.read('shared.txt')]).toEqual([
    0,
    ['landed 1', 'returned 2', 'started 2', 'landed 2'],
    '1\n2\n',
  ]);
});

test('a run that leaves work held fails, and does not start its dependents', async () => {
  const p = project();
  await p.add('touch a', ['touch b', 1]);
  write(p.root, 'a', 'mine');
  const { exit, error } = await p.run('--land');
  expect([exit, error]).toMatchObject([1, { code: 'LAND_FAILED', details: { held: [{ id: 1, files: ['a'] }] } }]);
  expect((await p.show(2)).status).toBe('todo');
});

sshTest('work lands here while its board is on another machine', async () => {
  const { remote, far } = await twoMachines();
  const p = project();
  const options = { cwd: p.root, env: CLEAN_GIT };
  await far.json(['task', 'add', 'one']);
  await remote.text(['run', '--worktree', '--trust-exit', '--', 'touch', 'a'], options);
  expect(await remote.json(['land'], options)).toMatchObject({ exit: 0 });
  expect((await far.json(['task', 'show', '1'])).data).toMatchObject({ landed_commit: p.tip() });
  expect(await remote.json(['task', 'revert', '1', '--reason', 'Wrong'], options)).toMatchObject({ exit: 0 });
  expect([p.subjects().length, p.files()]).toEqual([3, ['shared.txt']]);
});

test('what was started before --max-runs still lands', async () => {
  const p = project();
  await p.add('touch a', 'touch b');
  expect((await p.run('--land', '--check', 'true', '--workers', '2', '--max-runs', '1')).exit).toBe(0);
  expect([(await p.show(1)).landing, (await p.show(2)).status]).toEqual(['landed', 'todo']);
});
