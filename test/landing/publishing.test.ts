/** What `--push` publishes, and where. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contentOf, gitIn, write } from '../support/repository.ts';
import { AGENT, GIT, project, T2A } from './project.ts';
import { addRemote } from './remote.ts';

const LARGE = 15 * 2 ** 20;

test('a secret that the user amends out of main while a task runs stays out', async () => {
  const p = project();
  const origin = addRemote(p);
  p.commit({ settings: 'port=1\nkey=SECRET\n' }, 'Settings');
  await p.finish(`touch a; (cd "$ROOT"; echo port=1 > settings; ${GIT} commit -qa --amend --no-edit)`);
  p.git('push', '-q');
  expect(await p.land('--push')).toMatchObject({ exit: 0 });
  expect([p.subjects(), p.read('settings'), origin.tip()]).toEqual([
    ['Start', 'Settings', 'Job 1'],
    'port=1\n',
    p.tip(),
  ]);
  expect(origin.history()).not.toContain('SECRET');
});

test('a secret that was committed, rejected and deleted is in no commit, even with --no-squash', async () => {
  const p = project();
  const origin = addRemote(p);
  await p.finish(`touch a; echo SECRET > .env; git add -A; ${GIT} commit -qm Add; ${T2A} task submit 1`);
  const secret = p.tip(`${p.branchOf(1)}:.env`);
  await p.t2a('task', 'reject', '1', '--reason', 'It has a key');
  p.setWork(1, `git rm -q .env; ${GIT} commit -qm Remove`);
  await p.run();
  await p.t2a('task', 'approve', '1');
  expect(await p.land('--push', '--no-squash')).toMatchObject({ exit: 0 });
  expect([p.files(), origin.tip()]).toEqual([['a', 'shared.txt'], p.tip()]);
  expect(gitIn(origin.bare, 'cat-file', '--batch-all-objects', '--batch-check')).not.toContain(secret);
});

test.for(['its own', "another tool's"])(
  'Git LFS files arrive with %s pre-push hook, and a fresh clone has them',
  async (whose) => {
    const p = project();
    p.git('lfs', 'install', '--local');
    p.commit({ '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' });
    const origin = addRemote(p);
    await p.finish(`yes model | head -c ${LARGE} > model.bin`);
    const land = () => p.land('--push', '--check', `test $(wc -c < model.bin) -eq ${LARGE}`);
    if (whose !== 'its own') {
      write(p.root, '.git/hooks/pre-push', '#!/bin/sh\nexit 1\n');
      expect((await land()).held).toMatchObject([{ reason: 'push_failed' }]);
      expect(existsSync(path.join(origin.bare, 'lfs/objects'))).toBe(false);
      write(p.root, '.git/hooks/pre-push', '#!/bin/sh\n');
    }
    expect(await land()).toMatchObject({ exit: 0 });
    expect(gitIn(origin.bare, 'show', 'main:model.bin')).toContain(`size ${LARGE}`);
    const clone = origin.clone('-c', 'filter.lfs.process=git-lfs filter-process', '-c', 'filter.lfs.required=true');
    expect([contentOf(clone, 'model.bin').length, p.read('model.bin').length]).toEqual([LARGE, LARGE]);
    expect([p.files(), p.git('status', '--porcelain')]).toEqual([['.gitattributes', 'model.bin', 'shared.txt'], '']);
  },
);

test('files under git-crypt are readable to the agent and the check, and land encrypted', async () => {
  const p = project();
  p.git('crypt', 'init');
  p.commit({ '.gitattributes': '*.key filter=git-crypt diff=git-crypt\n', 'old.key': 'OLD SECRET\n' });
  const origin = addRemote(p);
  await p.finish('sed s/OLD/NEW/ old.key > new.key');
  expect(await p.land('--push', '--check', 'grep -q NEW new.key')).toMatchObject({ exit: 0 });
  expect([p.read('new.key'), p.git('status', '--porcelain')]).toEqual(['NEW SECRET\n', '']);
  const published = contentOf(origin.clone(), 'new.key');
  expect([published.startsWith('\0GITCRYPT'), published.includes('SECRET')]).toEqual([true, false]);
});

test('a pre-push hook sees the commit that is pushed, and its refusal holds the task in its words', async () => {
  const p = project();
  const origin = addRemote(p);
  const start = p.tip();
  await p.finish('touch a');
  write(p.root, '.git/hooks/pre-push', '#!/bin/sh\necho "Not on a Friday" >&2; exit 1\n');
  expect((await p.land('--push')).held).toMatchObject([
    { reason: 'push_failed', detail: expect.stringContaining('Not on a Friday') },
  ]);
  expect([p.tip(), origin.tip()]).toEqual([start, start]);

  write(p.root, '.git/hooks/pre-push', '#!/bin/sh\necho "$1" $(cat) * >> "$HOME/asked"\n');
  expect((await p.land('--push')).landed).toMatchObject([{ id: 1, pushed_to: 'origin/main' }]);
  expect(p.noted('asked')).toBe(`origin refs/heads/main ${origin.tip()} refs/heads/main ${start} a shared.txt\n`);
  expect([p.tip(), p.tip('origin/main')]).toEqual([origin.tip(), origin.tip()]);
});

test('a branch that tracks origin/main is refused as git refuses it, and goes to remote.pushDefault', async () => {
  const p = project();
  const [origin, fork, start] = [addRemote(p), addRemote(p, 'fork'), p.tip()];
  p.git('switch', '-qc', 'feature', '--track', 'origin/main');
  await p.finish('touch a');
  expect(() => p.git('push')).toThrow();
  expect((await p.t2a('land', '--push')).error).toMatchObject({
    code: 'USAGE',
    message: expect.stringContaining('feature tracks origin/main'),
  });
  p.git('config', 'remote.pushDefault', 'fork');
  expect((await p.land('--push')).landed).toMatchObject([{ id: 1, pushed_to: 'fork/feature' }]);
  expect([fork.tip('feature'), fork.tip(), origin.tip()]).toEqual([p.tip('feature'), start, start]);
  expect(p.git('push', '--porcelain')).toContain('[up to date]');
});

test("the user's unpushed commit is named at the start and holds the work, and t2a's own do not", async () => {
  const p = project();
  const origin = addRemote(p);
  const start = p.tip();
  p.commit({ draft: '' }, 'Not ready');
  await p.add('touch a', 'touch b');
  const { exit, stdout, stderr } = await p.text(['run', '--land', '--push', ...AGENT]);
  expect(stdout + stderr).toMatch(/held #1.*Not ready/);
  expect((await p.text(['run', '--land', '--push', '--json', ...AGENT])).stdout).toMatch(/"caution".*Not ready/);
  expect([exit, (await p.show(1)).held_reason, origin.tip()]).toEqual([1, 'unpushed', start]);

  p.git('push', '-q');
  await p.land('1');
  expect(await p.land('--push')).toMatchObject({ exit: 0, landed: [{ id: 2 }] });
  expect([p.subjects(), origin.tip()]).toEqual([['Start', 'Not ready', 'Job 1', 'Job 2'], p.tip()]);
});
