/** What a person reads while one task goes through a pull request, and through the request that undoes it. */
import path from 'node:path';
import { expect, test } from 'vitest';
import { AGENT, project } from '../landing/project.ts';
import { FakeGitHub } from './fake.mjs';

test('nothing lands, or is called landed, before its request is merged', { timeout: 120_000 }, async () => {
  const shop = project();
  const github = FakeGitHub.create(path.join(shop.cli.home, 'github'), shop.root);
  const env = github.standIn();
  const t2a = async (...args: string[]) => {
    const { stdout, stderr } = await shop.text(args, env);
    return stdout + stderr;
  };
  const start = shop.tip();
  await shop.add('echo 1 > one.txt');
  await t2a('run', '--pr', '--submit', ...AGENT);
  expect(await t2a('task', 'approve', '1')).toContain('`t2a land --pr`');
  expect(await t2a('land')).toContain('it was done under --pr');
  expect(await t2a('land', '--pr')).toMatch(/1 proposed, 0 landed.*PR 1 is open.*\/pull\/1/s);
  github.update(1, (request) => Object.assign(request, { reviewers: ['maintainer'] }));
  expect(await t2a('run', '--pr', ...AGENT)).toMatch(/Left: 1 open pull request.*PR 1 waits for maintainer.*--watch/s);
  github.merge(1);
  expect(await t2a('land', '--pr')).toContain('0 proposed, 1 landed');
  expect(await t2a('task', 'revert', '1', '--reason', 'Wrong')).toContain('Add --pr');
  await t2a('task', 'revert', '1', '--reason', 'Wrong', '--pr');
  expect(await t2a('status')).toContain('Revert PR 2 is open');
  expect(shop.tip()).toBe(start);
});
