import { chmodSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { socketFolder } from '../../src/commands/shell/remote/sharing.ts';
import { tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { isAlive, sshTest, twoMachines } from './sshd.ts';

const failure = (may_have_run: boolean) => ({ ok: false, error: { code: 'REMOTE', details: { may_have_run } } });

test('bad hosts and commands for this machine are refused, and help stays here, all without ssh', async () => {
  const cli = testCli();
  const env = { T2A_SSH: `${cli.home}/no-ssh`, T2A_REMOTE: 'box' };
  const refused = [['status', '--remote=-v'], ['status', '--remote='], ['init'], ['setup', 'claude']];
  for (const args of refused) expect((await cli.json(args, { env })).error.code, args.join(' ')).toBe('USAGE');
  for (const args of [['help'], ['agent'], ['status', '--help']]) expect((await cli.json(args, { env })).exit).toBe(0);
  expect(await cli.json(['status'], { env })).toMatchObject(failure(false));
});

test('control sockets go only in a private folder with a short path', () => {
  const base = tempFolder();
  const folder = socketFolder({}, [`${base}/${'x'.repeat(60)}`, base]);
  expect([folder, statSync(folder).mode & 0o777]).toEqual([`${base}/t2a-ssh-${process.getuid()}`, 0o700]);
  chmodSync(folder, 0o755);
  expect(socketFolder({}, [base])).toBeUndefined();
});

sshTest('a missing t2a and a host that is down both say that nothing ran', async () => {
  const { remote, stopServer, dropLinks } = await twoMachines();
  const missing = await remote.json(['status'], { env: { T2A_REMOTE_COMMAND: 'no-such-t2a' } });
  expect(missing).toMatchObject({ ...failure(false), exit: 1, hint: expect.stringContaining('T2A_REMOTE_COMMAND') });
  dropLinks();
  await stopServer();
  const down = await remote.json(['status']);
  expect(down).toMatchObject(failure(false));
  expect(down.error.message).toContain('refused');
});

sshTest('an answer cut off halfway is one REMOTE document, and the write is not repeated', async () => {
  const { remote, far } = await twoMachines();
  const env = { T2A_REMOTE_COMMAND: `sh -c 't2a "$0" | { read -r greeting; echo "$greeting"; head -c 40; kill $$; }'` };
  expect(await remote.json(['task', 'add', 'once'], { env })).toMatchObject({ ...failure(true), exit: 1 });
  expect((await far.json(['task', 'list'])).data).toHaveLength(1);
});

sshTest('waiters end with their link or their caller, having claimed nothing', async () => {
  const { remote, far, farPids, dropLinks } = await twoMachines();
  await far.json(['project', 'add', 'p']);
  const follower = remote.start(['events', '--after', '0', '--follow', '--json']);
  await expect.poll(() => follower.output.stdout).toContain('project.add');
  const [killed, cut] = [1, 2].map(() => remote.start(['task', 'next', '--wait', 'forever', '--json']));
  await expect.poll(farPids).toHaveLength(3);
  await remote.json(['status']);
  killed.child.kill('SIGKILL');
  await expect.poll(() => farPids().filter(isAlive)).toHaveLength(2);
  dropLinks();
  expect(JSON.parse((await cut.ended).stdout).error.code).toBe('REMOTE');
  expect(JSON.parse((await follower.ended).stdout.trim().split('\n').at(-1))).toMatchObject(failure(true));
  await expect.poll(() => farPids().filter(isAlive)).toEqual([]);
  await far.json(['task', 'add', 'late']);
  expect((await far.json(['task', 'show', '1'])).data.status).toBe('todo');
});
