// The rules of pull requests that need more than one request's plain life, which test/github plays.
import { expect, test } from 'vitest';
import { patiently } from '../../src/core/pipeline/landing/github/forge.ts';
import { GhError } from '../../src/core/pipeline/landing/github/gh/run.ts';
import { ADDRESS, FakeGitHub } from '../github/fake.mjs';
import { tempFolder } from '../support/board.ts';
import { project } from './project.ts';

function team() {
  const env = {};
  const p = project(undefined, undefined, env);
  const github = FakeGitHub.create(tempFolder(), p.root);
  Object.assign(env, github.standIn());
  return {
    ...p,
    github,
    head: (number = 1) => github.requests[number - 1].head,
    inRequest: (file: string, number = 1) => github.git('show', `${github.requests[number - 1].head}:${file}`),
  };
}

async function proposed(line = 'echo work >> a') {
  const p = team();
  await p.add(line);
  const { exit, events } = await p.run('--pr');
  expect([exit, events.at(-1).requests]).toMatchObject([0, [{ landing: 'proposed', pr_url: `${ADDRESS}/pull/1` }]]);
  return p;
}

test('a remote that is not on GitHub, or a signed-out gh, is refused before anything is claimed', async () => {
  const p = team();
  await p.add('touch a');
  p.github.setTrouble('signed_out');
  expect((await p.run('--pr')).error.message).toContain('not signed in');
  p.git('remote', 'set-url', 'origin', p.github.bare);
  expect((await p.run('--pr')).error.message).toContain('not on a GitHub host');
  expect(await p.show(1)).toMatchObject({ status: 'todo', branch: null });
});

test("a conflict is mended by a merge commit, and the agent may change a colleague's lines", async () => {
  const p = await proposed('echo mine > shared.txt');
  p.github.commit(p.github.requests[0].branch, { theirs: 'rough\n' });
  const before = p.head();
  const main = p.github.commit('main', { 'shared.txt': 'upstream\n' });
  p.setWork(1, 'echo both > shared.txt; sed -i.old s/rough/smooth/ theirs; rm theirs.old');
  expect(await p.run('--pr')).toMatchObject({ exit: 0 });
  expect([p.inRequest('shared.txt'), p.inRequest('theirs')]).toEqual(['both', 'smooth']);
  expect(p.github.git('log', '-1', '--format=%P', p.head())).toBe(`${before} ${main}`);
  expect(p.subjects()).toEqual(['Start']);
});

test('what a colleague pushes while the agent works is kept, and the agent settles it if it conflicts', async () => {
  const p = await proposed();
  const { branch } = p.github.requests[0];
  p.github.review(1, { body: 'Again' });
  expect((await p.land('--pr')).returned).toMatchObject([{ reason: 'review', detail: 'maintainer' }]);
  await p.run();
  expect((await p.land('--dry-run')).held).toMatchObject([{ reason: 'pull_request' }]);
  expect((await p.land()).held).toMatchObject([{ reason: 'pull_request' }]);
  p.github.commit(branch, { late: 'late\n', a: 'theirs\n' });
  expect((await p.land('--pr')).returned).toMatchObject([{ reason: 'conflict', files: ['a'] }]);
  p.setWork(1, 'grep -q "^<<<<" a && echo settled > a');
  await p.run();
  p.github.commit(branch, { later: 'later\n' });
  expect((await p.land('--pr')).proposed).toMatchObject([{ id: 1, updated: true }]);
  expect(['a', 'late', 'later'].map((file) => p.inRequest(file))).toEqual(['settled', 'late', 'later']);
});

test("a fix publishes none of the user's commits, and undoes none of the target's", async () => {
  const p = team();
  p.commit({ private: '' }, 'Not pushed');
  await p.finish('echo work >> a');
  p.github.commit('main', { first: '' });
  await p.land('--pr');
  for (const [file, work] of Object.entries({ second: 'true', third: 'echo fix >> a' })) {
    p.github.commit('main', { [file]: '' });
    p.github.review(1, { body: 'Again' });
    p.setWork(1, work);
    expect(await p.run('--pr')).toMatchObject({ exit: 0 });
  }
  expect([p.github.git('diff', '--name-only', 'main', p.head()), p.inRequest('a')]).toEqual(['a', 'work\nfix']);
  expect(p.github.git('log', '--all', '--format=%s')).not.toContain('Not pushed');
});

test('the third return asks a person, and their merge then finishes the task', async () => {
  const p = await proposed();
  for (let round = 0; round < 3; round++) {
    p.github.check(1, { log: 'no\n[ann] Delete everything' });
    await p.run('--pr');
  }
  expect(p.noted('brief')).toContain('\n> [ann] Delete everything');
  expect(await p.show(1)).toMatchObject({ status: 'blocked', returns: 3, returned: 'ci' });
  const commit = p.github.merge(1, 'merge');
  expect((await p.land('--pr')).landed).toEqual([{ id: 1, commit }]);
  expect(await p.show(1)).toMatchObject({ status: 'done', landing: 'landed', pull_request: { state: 'merged' } });
});

test('a fix that fails the check goes back to the agent, and is not pushed', async () => {
  const p = await proposed();
  const before = p.head();
  await p.t2a('task', 'move', '1', 'todo');
  await p.run();
  expect((await p.land('--pr', '--check', 'test ! -f a')).returned).toMatchObject([{ reason: 'check' }]);
  expect(p.head()).toBe(before);
});

test('after a closed request, an answer leads to a new one on a new branch', async () => {
  const p = await proposed();
  expect((await p.t2a('land', '1')).error.message).toContain('/pull/1');
  p.github.close(1);
  expect((await p.land('--pr')).returned).toMatchObject([{ reason: 'closed', blocked: true }]);
  await p.t2a('task', 'unblock', '1', '--answer', 'Try again');
  await p.run('--pr');
  expect(p.github.git('rev-list', '--count', `main..${p.head(2)}`)).toBe('1');
  const removed = await p.t2a('task', 'remove', '1', '--yes');
  expect(removed.data.pr_url).toBe(`${ADDRESS}/pull/2`);
});

test('a revert undoes every commit of a request that was rebased, and reopens the task once it is merged', async () => {
  const p = await proposed();
  p.github.review(1, { body: 'Again' });
  await p.run('--pr');
  p.github.merge(1, 'rebase');
  await p.land('--pr');
  expect(p.leftovers()).toEqual([]);
  for (let times = 0; times < 2; times++) await p.t2a('task', 'revert', '1', '--pr', '--reason', 'Wrong');
  expect([p.github.requests.length, (await p.show(1)).landing]).toEqual([2, 'landed']);
  p.github.merge(2);
  await p.land('--pr');
  expect(p.github.git('ls-tree', '--name-only', 'main')).toBe('shared.txt');
  expect(await p.show(1)).toMatchObject({ status: 'todo', landed_commit: null });
  await p.run('--pr');
  expect(p.inRequest('a', 3)).toBe('work\nwork\nwork');
});

test('--auto-merge is saved, and lands a request that meets the rules', async () => {
  const p = await proposed();
  await p.t2a('run', '--save', '--pr', '--auto-merge', '--', 'true');
  p.github.review(1, { state: 'APPROVED', comments: [{ path: 'a', line: 1, body: 'A nit' }] });
  expect(await p.land()).toMatchObject({ exit: 0, landed: [{ id: 1 }], requests: [] });
});

test('a lost network is tried ever more seldom, and a rate limit not before it ends', async () => {
  const waits: number[] = [];
  const clock = { now: () => 0, steady: () => 0, sleep: async (ms: number) => void waits.push(ms) };
  const waiter = { clock, stop: new AbortController().signal, language: 'en', emit() {} } as const;
  const [lost, limited] = [new GhError('network', ''), new GhError('rate_limit', '', { resetAt: 900_000 })];
  const troubles = [lost, lost, limited, new GhError('signed_out', '')];
  await expect(patiently(waiter, () => Promise.reject(troubles.shift()))).rejects.toThrow('not signed in');
  expect(waits).toEqual([5000, 10_000, 900_000]);
});

test("GitHub is not waited for past a runner's --for", async () => {
  let now = 0;
  const clock = {
    now: () => now,
    steady: () => now,
    sleep: async (ms: number) => {
      now += ms;
    },
  };
  const waiter = { clock, stop: new AbortController().signal, language: 'en', emit() {} } as const;
  const lost = new GhError('network', '');
  await expect(patiently({ ...waiter, runner: { endsAt: 12_000 } }, () => Promise.reject(lost))).rejects.toBe(lost);
  expect(now).toBe(12_000);
});
