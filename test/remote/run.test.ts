import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { FakeGitHub } from '../github/fake.mjs';
import { tempFolder } from '../support/board.ts';
import { BIN } from '../support/cli.ts';
import { CLEAN_GIT, gitIn, scratchRepository } from '../support/repository.ts';
import { sshTest, twoMachines } from './sshd.ts';

const runner = (line: string, ...flags: string[]) => ['run', '--json', ...flags, '--', 'sh', '-c', line];
const statuses = async (cli, ...flags: string[]) =>
  (await cli.json(['task', 'list', ...flags])).data.map(({ status }) => status);

sshTest('two remote runners drain a graph, each task once and after its prerequisites', async () => {
  const { remote, far, near } = await twoMachines();
  const ids = Array.from({ length: 40 }, (_, index) => index + 1);
  const prerequisites = (id: number) => [id - 5, id - 7].filter((other) => other > 0);
  const plan = ids.map((id) => ({ title: `t${id}`, ref: `r${id}`, depends_on: prerequisites(id).map((p) => `r${p}`) }));
  await far.json(['task', 'add', '--batch'], { stdin: JSON.stringify(plan) });
  // No task ends before both runners have one, so neither can drain the board alone.
  const line = (own: string) =>
    `echo "+$T2A_TASK_ID" >> log; touch ${own}; until [ -e a -a -e b ]; do sleep 0.05; done; echo "-$T2A_TASK_ID" >> log`;
  const runs = await Promise.all(
    ['a', 'b'].map((own) => remote.text(runner(line(own), '--workers', '2', '--trust-exit'))),
  );
  expect(runs).toMatchObject([{ exit: 0 }, { exit: 0 }]);
  const log = readFileSync(path.join(near.home, 'log'), 'utf8').trim().split('\n');
  expect(log.toSorted()).toEqual(ids.flatMap((id) => [`+${id}`, `-${id}`]).sort());
  for (const id of ids) {
    for (const other of prerequisites(id)) expect(log.indexOf(`-${other}`)).toBeLessThan(log.indexOf(`+${id}`));
  }
  expect(await statuses(far)).toEqual(ids.map(() => 'done'));
});

sshTest("a killed remote runner's tasks are finished by another, whose commands reach the same board", async () => {
  const { remote, far, near } = await twoMachines();
  const db = ['--db', path.join(far.home, 'other.db')];
  for (const title of ['one', 'two']) await far.json(['task', 'add', title, ...db]);
  const doomed = remote.start(runner('sleep 600', '--workers', '2', '--lease', '2s', ...db));
  await expect.poll(() => statuses(far, ...db)).toEqual(['doing', 'doing']);
  doomed.child.kill('SIGKILL');
  const report = `"${process.execPath}" "${BIN}" task done "$T2A_TASK_ID" --result rescued`;
  expect(await remote.text(runner(report, ...db))).toMatchObject({ exit: 0 });
  const rescued = { status: 'done', result: 'rescued' };
  expect((await far.json(['task', 'list', ...db])).data).toMatchObject([rescued, rescued]);
  expect(existsSync(near.path)).toBe(false);
});

sshTest('a runner reconnects after a drop, and finishes its task once', async () => {
  const { remote, far, near, dropLinks, logins } = await twoMachines();
  await far.json(['task', 'add', 'one']);
  const run = remote.start(runner('echo x >> started; until [ -e go ]; do sleep 0.05; done', '--trust-exit'));
  await expect.poll(() => existsSync(path.join(near.home, 'started'))).toBe(true);
  dropLinks();
  writeFileSync(path.join(near.home, 'go'), '');
  expect(await run.ended).toMatchObject({ exit: 0 });
  expect(readFileSync(path.join(near.home, 'started'), 'utf8')).toBe('x\n');
  expect([await statuses(far), logins()]).toEqual([['done'], 2]);
});

sshTest('a claim whose answer was lost lapses, and its task still runs once', async () => {
  const { remote, far, near } = await twoMachines();
  await far.json(['task', 'add', 'one']);
  const loseFirstClaim = `t2a "$1" | while read -r line; do
    case $line in *'"brief"'*) mkdir lost && { kill $$; exit; } ;; esac; printf '%s\\n' "$line"; done`;
  writeFileSync(path.join(far.home, 'lossy'), loseFirstClaim);
  const env = { T2A_REMOTE_COMMAND: 'exec sh lossy' };
  const run = await remote.text(runner('echo x >> started', '--trust-exit', '--lease', '2s'), { env });
  expect([run.exit, readFileSync(path.join(near.home, 'started'), 'utf8')]).toEqual([0, 'x\n']);
  expect((await far.json(['events', '--kind', 'task.reclaim'])).data).toHaveLength(1);
  expect(await statuses(far)).toEqual(['done']);
});

sshTest('a reviewing agent answers on the remote board, and the work lands here', async () => {
  const { remote, far, near } = await twoMachines();
  const here = { cwd: scratchRepository(), env: CLEAN_GIT };
  const reviewer = path.join(near.home, 'critic.sh');
  writeFileSync(reviewer, '#!/bin/sh\ngrep -q +hello && t2a task approve 1 --reason fine\n', { mode: 0o755 });
  await remote.json(['task', 'add', 'one'], here);
  await remote.text(runner('echo hello > a', '--land', '--review-with', reviewer), here);
  const { data } = await far.json(['task', 'show', '1']);
  expect(data).toMatchObject({ landing: 'landed', agent_review: { state: 'approved', findings: 'fine' } });
});

sshTest("edits in a task's folder on this machine are not left behind, and its next run hands them in", async () => {
  const { remote, far } = await twoMachines();
  const options = { cwd: scratchRepository(), env: CLEAN_GIT };
  await remote.json(['task', 'add', 'one'], options);
  const report = `echo a > by-agent; "${process.execPath}" "${BIN}" task submit 1 --result agent`;
  await remote.text(runner(report, '--worktree', '--keep'), options);
  const { folder, result, branch } = (await far.json(['task', 'show', '1'])).data;
  expect(result).toBe('agent');
  writeFileSync(path.join(folder, 'by-hand'), 'b');
  for (const verb of ['done', 'submit', 'approve']) {
    const { error } = await remote.json(['task', verb, '1'], { ...options, cwd: folder });
    expect(error).toMatchObject({ code: 'USAGE', message: expect.stringContaining('are not saved') });
  }
  await far.json(['task', 'reject', '1', '--reason', 'Take my edits']);
  await remote.text(runner('true', '--worktree', '--keep'), options);
  expect(gitIn(options.cwd, 'show', `${branch}:by-hand`)).toBe('b');
  expect(await remote.json(['task', 'approve', '1'], { ...options, cwd: folder })).toMatchObject({ exit: 0 });
});

sshTest(
  'a remote runner proposes from its own repository, and the board learns of the feedback and the merge',
  async () => {
    const { remote, far } = await twoMachines();
    const cwd = scratchRepository();
    const github = FakeGitHub.create(tempFolder(), cwd);
    const options = { cwd, env: { ...CLEAN_GIT, ...github.standIn() } };
    await remote.json(['task', 'add', 'one'], options);
    const run = () => remote.text(runner('echo work >> a', '--pr', '--trust-exit'), options);
    expect(await run()).toMatchObject({ exit: 0 });
    github.review(1, { body: 'Again' });
    await run();
    const landed_commit = github.merge(1);
    await run();
    expect((await far.json(['task', 'show', '1'])).data).toMatchObject({ landing: 'landed', landed_commit });
    expect(github.git('show', 'main:a')).toBe('work\nwork');
  },
);
