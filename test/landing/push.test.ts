import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { gitIn, write } from '../support/repository.ts';
import { once, project } from './project.ts';

/** Two clones of one bare repository, which share a board. */
function twoClones() {
  const near = project();
  const folder = tempFolder();
  const [bare, clone] = [path.join(folder, 'bare'), path.join(folder, 'clone')];
  gitIn(folder, 'clone', '-q', '--bare', near.root, bare);
  gitIn(folder, 'clone', '-q', bare, clone);
  near.git('remote', 'add', 'origin', bare);
  near.git('push', '-qu', 'origin', 'main');
  return { near, far: project(clone, near.cli), bare, upstream: () => gitIn(bare, 'rev-parse', 'main') };
}

test('--push builds on the upstream, and starts again when its push is rejected', async () => {
  const { near, far, upstream } = twoClones();
  await near.finish('touch a');
  far.commit({ early: '' }, 'Early');
  far.git('push', '-q');
  far.commit({ late: '' }, 'Late');
  const check = `echo * >> "$HOME/checked"; ${once(`git -C "${far.root}" push -q`)}`;
  expect(await near.land('--push', '--check', check)).toMatchObject({ exit: 0 });
  expect(near.noted('checked')).toBe('a early shared.txt\na early late shared.txt\n');
  expect([near.subjects(), upstream()]).toEqual([['Start', 'Early', 'Late', 'Job 1'], near.tip()]);
});

test('an upstream that refuses, or has diverged, holds the task and moves nothing', async () => {
  const { near, far, bare, upstream } = twoClones();
  await near.finish('touch a');
  far.commit({ theirs: '' });
  far.git('push', '-q');
  write(bare, 'hooks/pre-receive', '#!/bin/sh\necho protected; exit 1\n');
  expect((await near.land('--push')).held).toMatchObject([
    { reason: 'push_failed', detail: expect.stringContaining('protected') },
  ]);
  near.commit({ mine: '' }, 'Mine');
  expect((await near.land('--push')).held).toMatchObject([{ reason: 'diverged' }]);
  expect([near.subjects(), upstream()]).toEqual([['Start', 'Mine'], far.tip()]);
});

test('runners in two clones share one main through the upstream', async () => {
  const { near, far, upstream } = twoClones();
  await near.add('echo 1 >> shared.txt', ['echo 2 >> shared.txt', 1]);
  expect(await near.run('--land', '--push', '--once')).toMatchObject({ exit: 0 });
  expect(await far.run('--land', '--push')).toMatchObject({ exit: 0 });
  expect([far.read('shared.txt'), upstream()]).toEqual(['start\n1\n2\n', far.tip()]);
});

test("a clone that lacks a task's new commit does not take its earlier landing for it", async () => {
  const { near, far } = twoClones();
  await near.finish('echo x >> a');
  await near.land('--push');
  await near.t2a('task', 'move', '1', 'todo');
  await near.run();
  expect(await far.land('--push')).toMatchObject({ landed: [], held: [{ id: 1, reason: 'missing' }] });
  await near.land('--push');
  expect(near.read('a')).toBe('x\nx\n');
});

test('--push without a remote is refused', async () => {
  expect(await project().land('--push')).toMatchObject({ exit: 4, code: 'USAGE' });
});
