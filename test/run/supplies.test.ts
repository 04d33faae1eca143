import { existsSync, lstatSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contentOf, write } from '../support/repository.ts';
import { repositoryRun } from './repository-run.ts';

test('.worktreeinclude copies the ignored files that it lists, and they stay off the branch', async () => {
  const { root, home, add, run, task, changed, folder } = repositoryRun({
    '.gitignore': '.env\nlocal/\n*.log\n',
    '.worktreeinclude': '\uFEFF.env\r\n# Settings\r\nlocal/*\r\n!local/skip\r\ndraft.txt\r\n',
  });
  for (const file of ['.env', 'local/a b.json', 'local/skip', 'x.log', 'draft.txt']) write(root, file, 'mine\n');
  write(home, 'real', 'mine\n');
  symlinkSync(path.join(home, 'real'), path.join(root, 'local/link'));
  const edits = add('echo theirs | tee .env local/link; : > .gitignore');
  const commits = add('g add -f "local/a b.json"; save Mine');
  await run(['--trust-exit', '--keep'], { env: { GIT_LITERAL_PATHSPECS: '1' } });
  const has = (file: string) => existsSync(path.join(folder(edits), file));
  expect(['local/a b.json', 'local/skip', 'x.log', 'draft.txt'].filter(has)).toEqual(['local/a b.json']);
  expect(lstatSync(path.join(folder(edits), 'local/link')).isFile()).toBe(true);
  expect([contentOf(root, '.env'), contentOf(home, 'real')]).toEqual(['mine\n', 'mine\n']);
  expect([task(edits).status, changed(edits)]).toEqual(['done', ['.gitignore']]);
  expect(task(commits)).toMatchObject({
    status: 'review',
    result: expect.stringContaining('committed local/a b.json'),
  });
});

test('--setup runs once in each worktree, and what it makes is not the work', async () => {
  const { home, add, run, task, changed } = repositoryRun();
  const retried = add('test -f tried || { touch tried; exit 1; }; cp made seen');
  const idle = add('true');
  const setup = `echo $T2A_TASK_ID >> "$HOME/setups"; touch made; test $T2A_TASK_ID = ${retried} || echo x >> shared.txt`;
  await run(['--check', 'true', '--setup', setup]);
  expect(contentOf(home, 'setups')).toBe('1\n2\n');
  expect([task(retried).status, changed(retried)]).toEqual(['done', ['seen', 'tried']]);
  expect([task(idle).status, changed(idle)]).toEqual(['review', []]);
});

test('a file that the setup wrote and the agent changed needs review, unless it is a lock file', async () => {
  const { add, run, task } = repositoryRun({ '.npmrc': 'fund=false\n', 'package-lock.json': '' });
  const ids = ['.npmrc', 'local.conf', 'package-lock.json'].map((file) => add(`echo more >> ${file}`));
  await run(['--check', 'true', '--setup', 'echo token | tee -a .npmrc local.conf package-lock.json']);
  expect(ids.map((id) => task(id).status)).toEqual(['review', 'review', 'done']);
  expect(task(ids[0]).result).toContain('The command changed .npmrc (the setup wrote part of it).');
});

test('a --setup that fails on the target stops the run, charges nobody, and is tried again', async () => {
  const { add, run, task, changed } = repositoryRun();
  const ids = [add('touch a'), add('touch a')];
  const { exit, stderr } = await run(['--setup', 'echo half | tee made shared.txt; echo no network; false']);
  expect([exit, stderr]).toEqual([1, expect.stringContaining('no network')]);
  for (const id of ids) expect(task(id)).toMatchObject({ status: 'todo', attempts: 0 });
  await run(['--setup', 'echo whole | tee made shared.txt']);
  expect(ids.map(changed)).toEqual([['a'], ['a']]);
});

test("a --setup that only a prerequisite's work breaks blocks that one task", async () => {
  const { add, run, task } = repositoryRun();
  const ids = [add('touch broken'), add('true', 1), add('true')];
  await run(['--trust-exit', '--setup', 'test ! -f broken']);
  expect(ids.map((id) => task(id).status)).toEqual(['done', 'blocked', 'done']);
  expect(task(2)).toMatchObject({ attempts: 0, blocked_reason: expect.stringContaining('(test ! -f broken) failed') });
});

test('a --setup that a conflict breaks is run once the agent has resolved it', async () => {
  const { add, run, task, changed } = repositoryRun();
  const id = add('echo both > shared.txt', add('echo one > shared.txt'), add('echo two > shared.txt'));
  await run(['--max', '1', '--setup', '! grep -q "<<<" shared.txt && touch made', '--check', 'test -f made']);
  expect([task(id).status, changed(id)]).toEqual(['done', ['shared.txt']]);
});

test.for(['SIGINT', 'SIGKILL'] as const)('what a setup wrote before %s stopped it never lands', async (signal) => {
  const { add, start, run, reached, onMain } = repositoryRun();
  add('touch a; save All');
  const setup = 'test -e "$HOME/started" || { echo token > .npmrc; touch "$HOME/started"; sleep 300; }';
  const { child, ended } = start(['--lease', '2s', '--setup', setup]);
  await reached('started');
  child.kill(signal);
  await ended;
  await run(['--setup', setup, '--land', '--check', 'true']);
  expect(onMain()).toEqual(['a', 'shared.txt']);
});
