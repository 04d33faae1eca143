import { expect, test } from 'vitest';
import { DONE, repositoryRun } from './repository-run.ts';

const filesIn = (diff: string) => [...diff.matchAll(/^diff --git a\/(\S+)/gm)].map((match) => match[1]);

test('a dependent gets the accepted commit only: no rejected, failed or later work', async () => {
  const { git, add, run, t2a, task, changed, onBranch, commit } = repositoryRun();
  const rejected = add('touch rejected');
  const failed = add('touch failed; exit 1');
  const accepted = add(`touch accepted; ${DONE}`);
  await run(['--max', '1']);
  await t2a('task', 'reject', rejected, '--reason', 'No');
  await t2a('task', 'unblock', failed);
  commit({ 'by-hand': 'mine\n' });
  for (const id of [rejected, failed]) expect((await t2a('task', 'done', id)).data.status).toBe('done');
  git('switch', '-q', task(accepted).branch);
  commit({ later: '' });
  git('switch', '-q', 'main');
  const id = add('touch own', rejected, failed, accepted);
  await run(['--trust-exit']);
  expect([task(id).status, changed(id)]).toEqual(['done', ['accepted', 'own']]);
  expect(onBranch(id, 'by-hand')).toBe('mine');
});

test('after a squash by hand, a dependent starts from main, whatever became of the files', async () => {
  const { git, commit, add, run, task, changed, onBranch } = repositoryRun();
  const first = add('echo one | tee edited deleted');
  await run(['--trust-exit']);
  git('merge', '--squash', task(first).branch);
  commit({});
  git('rm', 'deleted');
  commit({ edited: 'mine\n' });
  const id = add('touch own', first);
  await run(['--trust-exit', '--max', '1']);
  expect([task(id).status, changed(id), onBranch(id, 'edited')]).toEqual(['done', ['own'], 'mine']);
});

test('a retry sees what main and a new prerequisite have gained, and neither is in its diff', async () => {
  const { add, run, t2a, task, commit } = repositoryRun();
  const id = add('touch early; cat missing other > seen || t2a task block $T2A_TASK_ID --reason Where');
  const other = add('echo other > other');
  await run(['--trust-exit']);
  expect(task(id).status).toBe('blocked');
  commit({ missing: 'found\n' });
  expect((await t2a('task', 'dep', 'add', id, '--on', other)).exit).toBe(0);
  await t2a('task', 'unblock', id);
  await run(['--trust-exit']);
  const { text } = (await t2a('task', 'diff', id)).data;
  expect([task(id).status, filesIn(text)]).toEqual(['done', ['early', 'seen']]);
  expect(text).toContain('+found\n+other\n');
});

test('a retry that was built on withdrawn work keeps its own, and loses the other', async () => {
  const { add, script, run, t2a, changed } = repositoryRun();
  const first = add('touch withdrawn');
  const id = add('touch early; exit 1', first);
  await run(['--trust-exit', '--max', '1']);
  expect((await t2a('task', 'move', first, 'todo')).exit).toBe(0);
  await t2a('task', 'done', first);
  await t2a('task', 'unblock', id);
  script(id, 'touch late');
  await run(['--trust-exit']);
  expect(changed(id)).toEqual(['early', 'late']);
});
