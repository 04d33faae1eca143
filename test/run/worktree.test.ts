import { execSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { commitWorktree, prepareWorktree } from '../../src/commands/run/worktree.ts';
import { checkRepository } from '../../src/commands/run/worktree-folder.ts';
import { branchDiff } from '../../src/core/index.ts';
import { tempFolder } from '../support/board.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';

const task = (id: number, title = `Task ${id}`) => ({ id, code: 'abc', title });
const filesIn = (diff: string) => [...diff.matchAll(/^diff --git a\/(\S+)/gm)].map((match) => match[1]);

async function scene() {
  const root = scratchRepository();
  const repository = await checkRepository(root);
  const prepare = (id: number, ...after: number[]) =>
    prepareWorktree(
      repository,
      task(id),
      after.map((each) => `t2a/${each}-abc`),
    );
  const finish = async (worktree, id = 1) => (await commitWorktree(worktree, task(id))).diff;
  async function work(id: number, files: Record<string, string>, ...after: number[]) {
    const worktree = await prepare(id, ...after);
    for (const [file, content] of Object.entries(files)) write(worktree.folder, file, content);
    return { ...worktree, diff: await finish(worktree, id) };
  }
  return { root, repository, prepare, finish, work };
}

describe('a repository', () => {
  test('is refused where there is none, before its first commit, and when a branch is named t2a', async () => {
    const root = scratchRepository();
    const empty = tempFolder();
    await expect(checkRepository(empty)).rejects.toThrow('needs a git checkout');
    gitIn(empty, 'init', '-q');
    await expect(checkRepository(empty)).rejects.toThrow('no commits yet');
    gitIn(root, 'branch', 't2a');
    await expect(checkRepository(root)).rejects.toThrow('A branch named t2a');
    vi.stubEnv('PATH', empty);
    await expect(checkRepository(root)).rejects.toThrow('Could not start git');
  });

  test("keeps the user's branch, index and files, even when git's variables point at them", async () => {
    const { root, work } = await scene();
    write(root, 'staged.txt', 'mine\n');
    gitIn(root, 'add', 'staged.txt');
    write(root, 'shared.txt', 'unsaved\n');
    const look = () => [gitIn(root, 'status', '-sb', '-uall'), gitIn(root, 'log'), gitIn(root, 'diff', 'HEAD')];
    const before = look();
    vi.stubEnv('GIT_DIR', path.join(root, '.git'));
    vi.stubEnv('GIT_INDEX_FILE', path.join(root, '.git/index'));
    expect(filesIn((await work(1, { 'shared.txt': 'theirs\n' })).diff)).toEqual(['shared.txt']);
    expect(look()).toEqual(before);
  });

  test('needs no identity, is not stopped by hooks or signing, and treats a title as text', async () => {
    const { root, repository } = await scene();
    for (const hook of ['pre-commit', 'prepare-commit-msg', 'post-checkout']) {
      write(root, `.git/hooks/${hook}`, '#!/bin/sh\nexit 1\n');
    }
    gitIn(root, 'config', 'commit.gpgSign', 'true');
    const odd = { id: 1, code: '../-a b', title: '--amend $(id) "x"' };
    const worktree = await prepareWorktree(repository, odd, []);
    write(worktree.folder, 'a.txt', 'a\n');
    await commitWorktree(worktree, odd);
    expect(gitIn(root, 'log', '--format=%an %s', 't2a/1-ab')).toBe(`t2a ${odd.title}\nann Start`);
  });

  test('gives twelve tasks worktrees at once, and waits for a lock', async () => {
    const { root, work } = await scene();
    const ids = Array.from({ length: 12 }, (_, index) => index + 1);
    write(root, '.git/refs/heads/t2a/1-abc.lock', '');
    const all = Promise.all(ids.map((id) => work(id, { [`${id}.txt`]: 'x\n' })));
    await expect.poll(() => gitIn(root, 'branch'), { timeout: 10_000 }).toContain('t2a/12-abc');
    rmSync(path.join(root, '.git/refs/heads/t2a/1-abc.lock'));
    expect((await all).map(({ diff }) => filesIn(diff))).toEqual(ids.map((id) => [`${id}.txt`]));
  });
});

describe('prerequisites', () => {
  test('are merged in but stay out of the diff, also when one is added after work began', async () => {
    const { work } = await scene();
    await work(1, { 'one.txt': '1\n' });
    await work(2, { 'two.txt': '2\n' });
    expect(filesIn((await work(3, { 'three.txt': '3\n' }, 1, 99)).diff)).toEqual(['three.txt']);
    const again = await work(3, { 'more.txt': '3\n' }, 1, 2);
    expect(readdirSync(again.folder)).toEqual(expect.arrayContaining(['one.txt', 'two.txt', 'three.txt']));
    expect(filesIn(again.diff)).toEqual(['more.txt', 'three.txt']);
  });

  test('that conflict give a question whose command leads to a working task', async () => {
    const { root, prepare, work } = await scene();
    await work(1, { 'shared.txt': 'one\n' });
    await work(2, { 'shared.txt': 'two\n' });
    const { conflict } = await prepare(3, 1, 2);
    expect(conflict.en).toMatch(/t2a\/2-abc conflicts in shared\.txt.*t2a task unblock 3/);
    const top = path.join(root, '.t2a/worktrees/3-abc');
    expect([gitIn(top, 'status', '-s'), contentOf(top, 'shared.txt')]).toEqual(['', 'one\n']);

    const env = { PATH: process.env.PATH, ...CLEAN_GIT, EMAIL: 'ann@example.com', GIT_COMMITTER_NAME: 'ann' };
    expect(() => execSync(conflict.en.split('`')[1], { env, stdio: 'pipe' })).toThrow();
    write(top, 'shared.txt', 'both\n');
    expect((await prepare(3, 1, 2)).conflict.en).toContain('is unfinished');
    commitAll(top);
    expect(filesIn((await work(3, { 'three.txt': '3\n' }, 1, 2)).diff)).toEqual(['three.txt']);
    expect(contentOf(top, 'shared.txt')).toBe('both\n');
  });
});

describe('a second attempt', () => {
  test('keeps what a killed runner left, and survives a deleted folder', async () => {
    const { prepare, work } = await scene();
    const first = await prepare(1);
    write(first.folder, 'left.txt', 'x\n');
    expect((await prepare(1)).folder).toBe(first.folder);
    rmSync(first.top, { recursive: true });
    expect(filesIn((await work(1, { 'new.txt': 'x\n' })).diff)).toEqual(['left.txt', 'new.txt']);
  });

  test('starts afresh once the branch has been deleted', async () => {
    const { root, work } = await scene();
    const { top, branch } = await work(1, { 'old.txt': 'x\n' });
    gitIn(root, 'worktree', 'remove', top);
    gitIn(root, 'merge', branch);
    gitIn(root, 'branch', '-d', branch);
    expect(filesIn((await work(1, { 'new.txt': 'x\n' })).diff)).toEqual(['new.txt']);
  });

  test('asks while the user has the branch checked out', async () => {
    const { root, prepare, work } = await scene();
    const { top, branch } = await work(1, { 'a.txt': 'x\n' });
    gitIn(root, 'worktree', 'remove', top);
    gitIn(root, 'switch', branch);
    expect((await prepare(1)).conflict.en).toContain(`is checked out in ${root}`);
  });

  test("sets aside a folder that has lost its .git, and never commits in the user's checkout", async () => {
    const { root, prepare, finish } = await scene();
    const worktree = await prepare(1);
    write(worktree.top, 'orphan.txt', 'x\n');
    write(root, 'mine.txt', 'x\n');
    rmSync(path.join(worktree.top, '.git'));
    await expect(finish(worktree)).rejects.toThrow('no longer');
    expect(await finish(await prepare(1))).toBe('');
    const home = path.dirname(worktree.top);
    expect(readdirSync(home).filter((name) => existsSync(path.join(home, name, 'orphan.txt')))).toHaveLength(1);
    expect(gitIn(root, 'status', '-s')).toBe('?? mine.txt');
  });
});

describe('a command that uses git', () => {
  test('keeps its own commits, and gets no empty one', async () => {
    const { root, prepare, finish } = await scene();
    const worktree = await prepare(1);
    write(worktree.top, 'a.txt', 'x\n');
    commitAll(worktree.top, 'Its own');
    expect(filesIn(await finish(worktree))).toEqual(['a.txt']);
    expect(gitIn(root, 'log', '--format=%s', worktree.branch)).toBe('Its own\nStart');
  });

  test.each([
    ['b.txt', ['b.txt', 'shared.txt']],
    ['shared.txt', ['shared.txt']],
  ])("may switch to the user's branch and write %s, which reaches only the task's", async (file, changed) => {
    const { root, finish, work } = await scene();
    gitIn(root, 'branch', 'develop');
    const worktree = await work(1, { 'shared.txt': 'early\n' });
    gitIn(worktree.top, 'switch', 'develop');
    write(worktree.top, file, 'late\n');
    expect(filesIn(await finish(worktree))).toEqual(changed);
    expect(gitIn(root, 'show', `${worktree.branch}:${file}`)).toBe('late');
    expect(gitIn(root, 'log', '-p', worktree.branch)).toContain('+early');
    expect(gitIn(root, 'log', '--format=%s', 'develop')).toBe('Start');
    expect(gitIn(worktree.top, 'status', '-sb')).toBe(`## ${worktree.branch}`);
  });
});

test('a diff uses no configured driver, and is cut at a line with the command for the rest', async () => {
  const { root, work } = await scene();
  write(root, '.git/info/attributes', '* diff=other\n');
  for (const key of ['diff.external', 'diff.other.command', 'diff.other.textconv']) gitIn(root, 'config', key, 'false');
  const worktree = await work(1, { 'big.txt': 'a line\n'.repeat(100_000) });
  expect(worktree.diff.length).toBeLessThan(200_100);
  expect(worktree.diff).toMatch(/\+a line\n\[\.\.\.] git diff \w{12} t2a\/1-abc\n$/);
  expect(await branchDiff(root, { ...worktree, base: '--stat' }, 100)).toBeUndefined();
});
