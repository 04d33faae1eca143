import { expect, test } from 'vitest';
import { write } from '../support/repository.ts';
import { CHAIN, ids, project, T2A } from './project.ts';

test('waiting work lands as one commit a task, exactly as it was checked, and is cleaned up', async () => {
  const p = project();
  await p.finish('touch a', 'touch b');
  const waiting = await p.show(1);
  expect(waiting).toMatchObject({ status: 'done', landing: 'waiting', landed_commit: null, branch: p.branchOf(1) });
  expect(ids((await p.t2a('status')).data.unlanded)).toEqual([1, 2]);

  const { data } = await p.t2a('land', '--check', 'git rev-parse HEAD >> "$HOME/checked"');
  const [first, second] = [p.tip('main^'), p.tip()];
  const landed = [
    { id: 1, commit: first },
    { id: 2, commit: second },
  ];
  expect(data).toEqual({ into: 'main', landed, returned: [], held: [] });
  expect(p.noted('checked')).toBe(`${second}\n`);
  expect(p.subjects()).toEqual(['Start', 'Job 1', 'Job 2']);
  expect([p.git('rev-list', '--count', 'main'), p.tip('main^^{tree}')]).toEqual([
    '3',
    p.tip(`${waiting.pending_commit}^{tree}`),
  ]);
  expect(await p.show(1)).toMatchObject({ status: 'done', landing: 'landed', landed_commit: first });
  expect((await p.t2a('events', '--kind', 'task.land')).data).toHaveLength(2);
  expect([p.leftovers(), p.git('status', '--porcelain'), p.read('b')]).toEqual([[], '', '']);
  expect(await p.land()).toMatchObject({ exit: 0, landed: [] });
  expect(await p.land('1')).toMatchObject({ exit: 0, landed: [landed[0]] });
  expect(p.tip()).toBe(second);
});

test('prerequisites go first, then the oldest, and a task without its prerequisite is held', async () => {
  const p = project();
  await p.finish('touch a', 'touch b', 'touch c');
  await p.t2a('task', 'dep', 'add', '1', '--on', '3');
  const held = [{ id: 1, reason: 'prerequisite', detail: '#3' }];
  expect(await p.land('1')).toMatchObject({ exit: 1, code: 'LAND_FAILED', landed: [], held });
  expect(ids((await p.land()).landed)).toEqual([3, 1, 2]);
});

test('only the accepted commit lands, and a branch or folder that holds more is kept', async () => {
  const p = project();
  await p.add('touch a', 'touch b');
  await p.run('--keep');
  p.git('switch', '-q', p.branchOf(1));
  p.commit({ later: 'x' });
  p.git('switch', '-q', 'main');
  write(p.folderOf(2), 'draft', 'x');
  const { stderr } = await p.text(['land']);
  expect(p.files()).toEqual(['a', 'b', 'shared.txt']);
  expect(stderr).toContain(`${p.branchOf(1)}, ${p.branchOf(2)}`);
  expect(p.files(p.branchOf(1))).toContain('later');
  expect(p.git('-C', p.folderOf(2), 'status', '--porcelain')).toBe('?? draft');
});

test('work in review does not land, and an archived task leaves the queue but keeps its branch', async () => {
  const p = project();
  await p.finish(`touch a; ${T2A} task submit 1`, 'touch b');
  expect(JSON.stringify(await p.t2a('task', 'move', '2', 'archive'))).toMatch(/not land|n't land|queue/);
  expect(await p.land()).toMatchObject({ exit: 0, landed: [] });
  expect(await p.land('1')).toMatchObject({ exit: 1, code: 'INVALID_STATUS' });
  expect([p.files(), p.files(p.branchOf(2))]).toEqual([['shared.txt'], ['b', 'shared.txt']]);
});

test('work that a task was built on, and that was then withdrawn, stays out of the files and the history', async () => {
  const p = project();
  await p.finish('touch a', ['touch b', 1]);
  await p.t2a('task', 'move', '1', 'todo');
  expect((await p.land()).held).toMatchObject([{ id: 2, reason: 'prerequisite' }]);
  await p.t2a('task', 'dep', 'rm', '2', '--on', '1');
  expect(ids((await p.land()).landed)).toEqual([2]);
  expect([p.files(), p.git('log', '--format=%s', '--full-history', '--', 'a')]).toEqual([['b', 'shared.txt'], '']);
});

test('dependents that share a file land after their prerequisite has', async () => {
  const p = project();
  await p.finish(...CHAIN);
  expect(await p.land('1')).toMatchObject({ exit: 0, landed: [{ id: 1 }] });
  expect(await p.land()).toMatchObject({ exit: 0 });
  expect([p.git('rev-list', '--count', 'main'), p.read('shared.txt'), p.leftovers()]).toEqual(['4', '3\n', []]);
});

test('--keep leaves the branch and folder, through later landings too', async () => {
  const p = project();
  await p.add('touch a', 'touch b');
  await p.run('--keep');
  await p.land('1', '--keep');
  await p.land();
  expect([p.git('-C', p.folderOf(1), 'branch', '--show-current'), p.branchOf(2)]).toEqual([
    (await p.show(1)).branch,
    '',
  ]);
});

test('the target is the branch that the run started from, or --into, which is created', async () => {
  const p = project();
  await p.finish('touch a', 'touch b');
  p.git('switch', '-qc', 'other');
  p.commit({ mine: 'x' });
  expect(await p.land('1', '--into', 'next')).toMatchObject({ exit: 0, into: 'next' });
  expect(await p.land()).toMatchObject({ exit: 0, into: 'main' });
  expect(['next', 'main', 'other'].map((branch) => p.files(branch)[0])).toEqual(['a', 'b', 'mine']);
  expect(p.git('status', '-sb')).toBe('## other');
});

test('a target that is gone holds its own tasks alone, and a name that cannot be a target is refused', async () => {
  const p = project();
  await p.finish('touch a');
  p.git('branch', '-m', 'trunk');
  await p.finish('touch b');
  const partly = { exit: 1, landed: [{ id: 2 }], held: [{ id: 1, reason: 'no_target', detail: 'main' }] };
  expect([await p.land('--dry-run'), await p.land()]).toMatchObject([partly, partly]);
  for (const name of ['a..b', 't2a/x']) expect(await p.land('--into', name)).toMatchObject({ exit: 4 });
  expect(await p.land('--into', 'trunk')).toMatchObject({ exit: 0, landed: [{ id: 1 }] });
});

test('--dry-run changes nothing, and tells that a task in review conflicts with a waiting one', async () => {
  const p = project();
  await p.finish('echo 1 > shared.txt', `echo 2 > shared.txt; ${T2A} task submit 2`, ['touch c', 1]);
  const state = async () => [p.git('for-each-ref'), p.leftovers(), (await p.t2a('events')).data];
  const before = await state();
  expect(await p.land('--dry-run', '--into', 'next', '--check', 'echo ran > "$HOME/checked"')).toMatchObject({
    exit: 1,
    landed: [
      { id: 1, commit: null },
      { id: 3, commit: null },
    ],
    returned: [{ id: 2, reason: 'conflict', files: ['shared.txt'], with: [1] }],
  });
  expect([await state(), p.noted('checked')]).toEqual([before, '']);
});
