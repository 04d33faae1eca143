import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { patchBetween } from '../../src/core/git/patches.ts';
import { tempFolder } from '../support/board.ts';
import { gitIn, write } from '../support/repository.ts';
import { repositoryRun } from './repository-run.ts';

test('a place where no worktree can be made is refused with its cause and next step, and nothing changes', async () => {
  const { git, add, run, task, folders } = repositoryRun();
  const before = task(add('true'));
  const [outside, unborn, bin] = [tempFolder(), tempFolder(), tempFolder()];
  gitIn(unborn, 'init', '-q');
  write(bin, 'git', '#!/bin/sh\necho git version 2.9.5\n');
  git('branch', 't2a');
  for (const [options, exit, message] of [
    [{ cwd: outside }, 4, /need a git checkout.*Run it inside your repository/s],
    [{ cwd: unborn }, 4, /no commits yet.*Make a first commit/s],
    [{ env: { PATH: bin } }, 4, /git 2\.38 or later, and this is git 2\.9.*Install a newer git/s],
    [{ env: { PATH: outside } }, 1, /Could not start git/],
    [{}, 4, /A branch named t2a.*git branch -m/s],
  ]) {
    expect(await run([], options)).toMatchObject({ exit, stderr: expect.stringMatching(message) });
  }
  expect(task(1)).toEqual(before);
  expect(folders()).toEqual([]);
});

test("the user's branch, index and files stay as they are, even when git's variables point at them", async () => {
  const { root, git, add, run, changed } = repositoryRun();
  write(root, 'staged.txt', 'mine\n');
  git('add', 'staged.txt');
  write(root, 'shared.txt', 'unsaved\n');
  const look = () => [git('status', '-sb', '-uall'), git('log'), git('diff', 'HEAD')];
  const before = look();
  const id = add('echo theirs > shared.txt; touch a; git add a');
  await run([], { env: { GIT_DIR: path.join(root, '.git'), GIT_INDEX_FILE: path.join(root, '.git/index') } });
  expect([changed(id), look()]).toEqual([['a', 'shared.txt'], before]);
});

test('a commit needs no identity, is not stopped by hooks or signing, and treats a title as text', async () => {
  const { root, git, add, run, t2a, task } = repositoryRun();
  for (const hook of ['pre-commit', 'prepare-commit-msg', 'post-checkout']) {
    write(root, `.git/hooks/${hook}`, '#!/bin/sh\nexit 1\n');
  }
  git('config', 'commit.gpgSign', 'true');
  const title = '--amend $(id) "x"';
  const id = add('touch a');
  await t2a('task', 'edit', id, `--title=${title}`);
  await run();
  expect(git('log', '--format=%an %s', task(id).branch)).toBe(`t2a ${title}\nann Start`);
});

test('twelve tasks get worktrees at once, and a lock is waited for', async () => {
  const { root, git, add, run, task, changed } = repositoryRun();
  const ids = Array.from({ length: 12 }, () => add('touch $T2A_TASK_ID.txt'));
  const lock = `.git/refs/heads/t2a/12-${task(12).code.replace(/\W/g, '')}.lock`;
  write(root, lock, '');
  const running = run(['--workers', '12']);
  await expect.poll(() => git('branch')).toContain('t2a/11-');
  rmSync(path.join(root, lock));
  await running;
  expect(ids.map(changed)).toEqual(ids.map((id) => [`${id}.txt`]));
});

test("an agent's own commits are kept, and its work on another branch reaches only the task's", async () => {
  const { git, add, run, task, changed, subjects, onBranch, folder } = repositoryRun();
  const strays = 'echo early > shared.txt; save Early; g switch -qc develop main; echo late >';
  const [own, joins, clashes] = [add('touch a; save Mine'), add(`${strays} b`), add(`${strays} shared.txt`)];
  await run(['--trust-exit', '--max', '1', '--keep']);
  expect(subjects(own)).toEqual(['Mine']);
  expect([task(joins).status, changed(joins)]).toEqual(['done', ['b', 'shared.txt']]);
  const kept = /refs\/t2a\/kept\/\S+\w/.exec(task(clashes).last_error);
  expect([onBranch(clashes, 'shared.txt'), git('show', `${kept}:shared.txt`)]).toEqual(['early', 'late']);
  expect(git('branch', '--list', 'develop')).toBe('');
  for (const id of [joins, clashes]) expect(gitIn(folder(id), 'status', '-sb')).toBe(`## ${task(id).branch}`);
});

test('a stored diff uses no configured driver, and is cut at a line with the command for the rest', async () => {
  const { root, git, add, run, t2a, task } = repositoryRun();
  write(root, '.git/info/attributes', '* diff=other\n');
  for (const key of ['diff.external', 'diff.other.command', 'diff.other.textconv']) git('config', key, 'false');
  const id = add('yes a line | head -n 100000 > big.txt');
  await run();
  const { branch } = task(id);
  expect(await patchBetween(root, '--stat', branch, 100)).toBeUndefined();
  git('branch', '-D', branch);
  git('reflog', 'expire', '--expire=now', '--all');
  git('prune');
  const { text } = (await t2a('task', 'diff', id)).data;
  expect(text.length).toBeLessThan(200_100);
  expect(text).toMatch(/\+a line\n\[\.\.\.] git diff \w+ \w+\n$/);
});

test('three runs in a row that change nothing and report nothing stop the runner', async () => {
  const { add, run, task } = repositoryRun();
  const empty = 'echo 429 Too Many Requests';
  const ids = [empty, empty, 'touch a', empty, empty, empty, empty].map((script) => add(script));
  expect(await run()).toMatchObject({ exit: 1, stderr: expect.stringMatching(/#4, #5, #6 did no work/) });
  expect(ids.map((id) => task(id).status)).toEqual([...Array(6).fill('review'), 'todo']);
});
