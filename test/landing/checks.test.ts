import { expect, test } from 'vitest';
import { scratchRepository } from '../support/repository.ts';
import { GIT, ids, once, project, T2A } from './project.ts';

const NOT_BOTH = 'if [ -e a -a -e b ]; then echo "Error: a and b clash"; exit 1; fi';

test('a conflict returns the task, which is taken next with the files in its brief, and is reviewed again', async () => {
  const p = project();
  await p.finish('echo 1 > shared.txt', `echo 2 > shared.txt; ${T2A} task submit 2`, 'touch c');
  await p.t2a('task', 'approve', '2');
  await p.add('touch d');
  await p.t2a('task', 'update', '4', '--priority', 'high');
  const returned = [{ id: 2, reason: 'conflict', files: ['shared.txt'], with: [1], blocked: false }];
  expect(await p.land()).toMatchObject({ exit: 1, code: 'LAND_FAILED', landed: [{ id: 1 }, { id: 3 }], returned });
  expect(await p.show(2)).toMatchObject({ status: 'todo', landing: null, returned: 'conflict', returns: 0 });
  p.setWork(2, 'echo both > shared.txt');
  expect((await p.run('--once')).events).toContainEqual(expect.objectContaining({ outcome: 'review' }));
  expect(p.noted('brief')).toContain('shared.txt');
  await p.t2a('task', 'approve', '2');
  expect([ids((await p.land()).landed), p.read('shared.txt')]).toEqual([[2], 'both\n']);
});

test('a check that fails only on the merged result returns the task with the output, and the third return blocks it', async () => {
  const p = project();
  await p.finish('touch a', 'echo x >> b');
  for (const returns of [1, 2, 3]) {
    const blocked = returns === 3;
    expect((await p.land('--check', NOT_BOTH)).returned).toMatchObject([{ id: 2, reason: 'check', blocked }]);
    expect(await p.show(2)).toMatchObject({ status: blocked ? 'blocked' : 'todo', returns });
    if (!blocked) await p.run();
  }
  expect(p.noted('brief')).toContain('a and b clash');
  expect([p.files(), p.files(p.branchOf(2))]).toEqual([
    ['a', 'shared.txt'],
    ['a', 'b', 'shared.txt'],
  ]);
});

test('a failing target holds work and charges nobody, until a task mends it', async () => {
  const p = project();
  await p.finish('touch a', 'touch mended');
  const check = ['--check', 'test -e mended'];
  expect(await p.land('1', ...check)).toMatchObject({ exit: 1, held: [{ id: 1, reason: 'target_fails' }] });
  expect((await p.t2a('status')).data.unlanded[0]).toMatchObject({
    held_reason: 'target_fails',
    returns: 0,
    status: 'done',
  });
  expect(await p.land(...check)).toMatchObject({ exit: 0, landed: [{ id: 1 }, { id: 2 }], held: [] });
});

test('a check that cannot run excuses nothing', async () => {
  const p = project();
  await p.finish('touch a');
  for (const flags of [
    ['--check', './no-such-check'],
    ['--check', 'true', '--setup', 'false'],
  ])
    expect(await p.land(...flags)).toMatchObject({ exit: 1, held: [{ id: 1, reason: 'cannot_check' }] });
  expect(p.subjects()).toEqual(['Start']);
});

test('each check starts from clean files, after --setup', async () => {
  const p = project();
  p.commit({ '.gitignore': 'built\n' });
  await p.finish('touch a', 'touch b');
  const check = 'test -d built && test ! -e stray && touch stray';
  expect(await p.land('--batch', '1', '--setup', 'mkdir built', '--check', check)).toMatchObject({ exit: 0 });
  expect(p.files()).toEqual(['.gitignore', 'a', 'b', 'shared.txt']);
});

test('a commit whose submodule cannot be checked out does not pass', async () => {
  const p = project();
  p.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', scratchRepository(), 'library');
  p.commit({});
  await p.finish('touch a', 'touch b');
  expect(await p.land('2', '--check', 'test -e library/shared.txt')).toMatchObject({ exit: 0 });
  p.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},library`);
  p.git('commit', '-qm', 'Point at a commit that nobody has');
  expect((await p.land('--check', 'true')).held).toMatchObject([{ id: 1, reason: 'cannot_check' }]);
});

test('when the target moves during the check, the new merge is checked', async () => {
  const p = project();
  await p.finish('touch a');
  const move = once(`(cd "$ROOT" && touch mine && git add mine && ${GIT} commit -qm Mine)`);
  expect(await p.land('--check', `echo * >> "$HOME/checked"; ${move}`)).toMatchObject({ exit: 0 });
  expect(p.noted('checked')).toBe('a shared.txt\na mine shared.txt\n');
  expect(p.subjects()).toEqual(['Start', 'Mine', 'Job 1']);
});

test.for(['true', 'test ! -e a'])('a task that is reopened during the check (%s) is left alone', async (verdict) => {
  const p = project();
  await p.finish('touch a');
  const check = `${once(`${T2A} task move 1 todo`)}; ${verdict}`;
  expect(await p.land('--check', check)).toMatchObject({ exit: 0, landed: [], returned: [], held: [] });
  expect(await p.show(1)).toMatchObject({ status: 'todo', returns: 0 });
  expect([p.subjects(), p.files(p.branchOf(1))]).toEqual([['Start'], ['a', 'shared.txt']]);
});
