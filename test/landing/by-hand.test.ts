import { expect, test } from 'vitest';
import { CHAIN, ids, project } from './project.ts';

test.for([
  ['fast-forward', ['--ff-only']],
  ['merge', ['--no-ff', '--no-commit']],
  ['squash', ['--squash']],
] as const)('a whole chain that the user brought in by a %s, and then edited, is recognised', async ([how, flags]) => {
  const p = project();
  await p.finish(...CHAIN);
  p.git('merge', ...flags, p.branchOf(3));
  if (how !== 'fast-forward') p.git('commit', '-qm', 'By hand');
  const commit = p.tip();
  p.commit({ 'shared.txt': 'edited\n' });
  const tip = p.tip();
  const { landed, exit } = await p.land('--check', 'false');
  expect([exit, ids(landed), landed[2].commit]).toEqual([0, [1, 2, 3], commit]);
  expect([p.tip(), p.leftovers(), (await p.show(1)).landing]).toEqual([tip, [], 'landed']);
});

test('the start of a chain that was squashed by hand is recognised when it alone is named', async () => {
  const p = project();
  await p.finish(...CHAIN);
  p.git('merge', '--squash', p.branchOf(3));
  p.git('commit', '-qm', 'By hand');
  expect(await p.land('1')).toMatchObject({ exit: 0, returned: [] });
  expect([(await p.show(1)).landed_commit, p.subjects()]).toEqual([p.tip(), ['Start', 'By hand']]);
});

test('the dependents of a task that was squashed by hand land cleanly', async () => {
  const p = project();
  await p.finish(...CHAIN);
  p.git('merge', '--squash', p.branchOf(1));
  p.git('commit', '-qm', 'By hand');
  expect(await p.land()).toMatchObject({ exit: 0 });
  expect([p.subjects().length, p.read('shared.txt')]).toEqual([4, '3\n']);
});

test('taking a part of the work by hand does not count as landing it', async () => {
  const p = project();
  await p.finish('echo 1 > a; echo 1 > b');
  p.commit({ a: '1\n' });
  expect(ids((await p.land()).landed)).toEqual([1]);
  expect(p.read('b')).toBe('1\n');
});
