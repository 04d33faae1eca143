import { expect, test } from 'vitest';
import { GIT, project } from './project.ts';

test.for([[[]], [['--no-squash', '--keep']]])(
  'a reverted task is reopened, and all of its work returns when it is done again: %j',
  async ([flags]) => {
    const p = project();
    await p.finish(`touch a; echo 1 > shared.txt; git add -A; ${GIT} commit -qm 'feat: add a'`, ['touch b', 1]);
    await p.land(...flags);
    const { data } = await p.t2a('task', 'revert', '1', '--reason', 'It leaks', '--check', 'test -e b');
    expect(data).toMatchObject({ status: 'todo', landing: null, revert_commit: p.tip(), landed_dependents: [2] });
    expect([p.files(), p.read('shared.txt')]).toEqual([['b', 'shared.txt'], 'start\n']);
    expect(p.subjects().at(-1)).toBe('Revert "feat: add a"');
    p.setWork(1, 'touch fix');
    expect(await p.run('--land', ...flags)).toMatchObject({ exit: 0 });
    expect(p.noted('brief')).toContain('It leaks');
    expect([p.files(), p.read('shared.txt')]).toEqual([['a', 'b', 'fix', 'shared.txt'], '1\n']);
  },
);

test('a revert that conflicts, fails the check or has nothing to undo changes nothing', async () => {
  const p = project();
  await p.finish('echo 1 > shared.txt', ['echo 2 > shared.txt', 1], 'touch c');
  const revert = async (...args: string[]) => (await p.t2a('task', 'revert', '--reason', 'Wrong', ...args)).error;
  expect(await revert('1')).toMatchObject({ code: 'INVALID_STATUS' });
  await p.land();
  const tip = p.tip();
  expect(await revert('1')).toMatchObject({
    code: 'LAND_FAILED',
    details: { reason: 'conflict', files: ['shared.txt'] },
  });
  expect(await revert('3', '--check', 'test -e c')).toMatchObject({
    details: { reason: 'check' },
    message: expect.stringContaining('test -e c'),
  });
  expect([p.tip(), (await p.show(3)).landing]).toEqual([tip, 'landed']);
});

test("reverting one task of the user's own squash undoes that task alone", async () => {
  const p = project();
  await p.finish('touch a', ['touch b', 1]);
  p.git('merge', '--squash', p.branchOf(2));
  p.git('commit', '-qm', 'By hand');
  await p.land();
  await p.t2a('task', 'revert', '2', '--reason', 'Wrong');
  expect(p.files()).toEqual(['a', 'shared.txt']);
});

test('work whose target was merged and deleted is reverted on the current branch', async () => {
  const p = project();
  await p.finish('touch a');
  await p.land('--into', 'next');
  p.git('merge', 'next');
  p.git('branch', '-d', 'next');
  expect(await p.t2a('task', 'revert', '1', '--reason', 'Wrong')).toMatchObject({ exit: 0 });
  expect(p.files()).toEqual(['shared.txt']);
});
