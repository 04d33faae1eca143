import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ProcessTag } from '../../src/core/base/system/process-tag.ts';
import { moveTask, processLauncher, Watchdog, withoutTags } from '../../src/core/index.ts';
import { HANGS, isAlive, PATIENT, running } from './running.ts';

/** A shell line that leaves a daemon in a session of its own, holding the pipes, and adds its id to `pids`. */
const DAEMON = `'${process.execPath}' -e "
  const daemon = child_process.spawn('sleep', ['300'], { detached: true, stdio: 'inherit' });
  daemon.unref();
  fs.appendFileSync('pids', daemon.pid + os.EOL)"`;

test('a killed runner leaves no command running, and another finishes its tasks', async () => {
  const board = running('one', 'two');
  const first = board.start(['--workers', '2', '--lease', '2s'], HANGS);
  await expect.poll(board.pids, PATIENT).toHaveLength(4);
  const { assignee } = board.task();
  first.child.kill('SIGKILL');
  const { exit, endings } = await board.run(['--trust-exit'], 'true');
  await expect.poll(() => board.pids().filter(isAlive), PATIENT).toEqual([]);
  expect(exit).toBe(0);
  expect(endings).toMatchObject([1, 2].map(() => ({ task: { status: 'done', lapses: 1 } })));
  expect(endings[0].worker).not.toBe(assignee);
});

test.for(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s stops the commands and releases their tasks', async (signal) => {
  const board = running('one');
  const { child, finished } = board.start([], HANGS);
  await expect.poll(board.pids, PATIENT).toHaveLength(2);
  child.kill(signal);
  expect(await finished).toMatchObject({ exit: 1, last: { error: { code: 'RUN_FAILED' } } });
  expect(board.pids().filter(isAlive)).toEqual([]);
  expect(board.task()).toMatchObject({ status: 'todo', assignee: null, attempts: 0 });
});

test('a lost claim stops the group, even one that ignores SIGTERM', async () => {
  const board = running('one');
  const { finished } = board.start([], `trap '' TERM; ${HANGS}`);
  await expect.poll(board.pids, PATIENT).toHaveLength(2);
  moveTask(board.session, { id: 1, status: 'idea', force: true });
  expect(await finished).toMatchObject({ exit: 0, endings: [{ outcome: 'lost', task: { status: 'idea' } }] });
  expect(board.pids().filter(isAlive)).toEqual([]);
});

test('what a command leaves in the background is stopped', async () => {
  const board = running('one');
  await board.run([], 'sleep 300 & echo $! > pids');
  expect(board.pids().map(isAlive)).toEqual([false]);
});

test('the lease is renewed, output counts as activity, and --follow ends with the run', async () => {
  const board = running('one');
  const { finished } = board.start(['--lease', '3s'], 'echo first; until test -f go; do sleep 0.1; done; echo last');
  await expect.poll(() => board.task().active_at > board.task().claimed_at, PATIENT).toBe(true);
  const { active_at, lease_until } = board.task();
  const follower = board.cli.start(['task', 'output', '1', '--follow']);
  await expect.poll(() => follower.output.stdout, PATIENT).toBe('first\n');
  await expect.poll(() => board.task().lease_until, PATIENT).toBeGreaterThan(lease_until);
  expect(board.task().active_at).toBe(active_at);
  writeFileSync(path.join(board.cli.home, 'go'), '');
  expect(await follower.ended).toMatchObject({ exit: 0, stdout: 'first\nlast\n' });
  expect((await finished).endings).toMatchObject([{ task: { lapses: 0 } }]);
});

test('a timeout ends the command and all that it started', async () => {
  const board = running('one');
  await board.run(['--max', '1', '--timeout', '500ms'], HANGS);
  expect([board.task().last_error, board.pids().filter(isAlive)]).toEqual([expect.stringContaining('timed out'), []]);
});

test('a daemon ends with the command that started it, before the check runs', async () => {
  const board = running('one');
  const check = 'ps -o stat= -p "$(cat pids)" | grep -v Z > alive; true';
  await board.run(['--trust-exit', '--check', check], DAEMON);
  expect([board.task().status, board.read('alive'), board.pids().map(isAlive)]).toEqual(['done', '', [false]]);
});

test('a killed runner leaves no daemon running', async () => {
  const board = running('one');
  const { child } = board.start([], `${DAEMON}; sleep 300`);
  await expect.poll(() => board.pids().map(isAlive), PATIENT).toEqual([true]);
  child.kill('SIGKILL');
  await expect.poll(() => board.pids().map(isAlive), PATIENT).toEqual([false]);
});

test("a daemon with the caller's tag lasts until the caller ends it", async () => {
  const board = running();
  const [tag, watchdog, never] = [new ProcessTag(), new Watchdog(), new AbortController().signal];
  onTestFinished(() => watchdog.close());
  const line = { program: DAEMON, args: [], shell: true, stdin: '', onOutput: () => {} };
  const place = { cwd: board.cli.home, env: { PATH: process.env.PATH } };
  await processLauncher(watchdog, never)({ ...line, ...place, timeoutMs: 60_000, stop: never, tag });
  expect(board.pids().map(isAlive)).toEqual([true]);
  expect([await tag.endAll(), await tag.endAll()]).toEqual([1, 0]);
  await expect.poll(() => board.pids().map(isAlive), PATIENT).toEqual([false]);
});

test('a tag ends exactly its carriers, even one that has a second tag and ignores SIGTERM', async () => {
  const [outer, inner] = [new ProcessTag(), new ProcessTag()];
  const both = { ...outer.variables, ...inner.variables };
  const pids = await Promise.all(
    [both, inner.variables, withoutTags(both)].map(async (variables) => {
      const env = { PATH: process.env.PATH, ...variables };
      const child = spawn(process.execPath, ['-e', "process.on('SIGTERM', () => {}).stdin.resume(); console.log()"], {
        env,
      });
      onTestFinished(() => void child.kill('SIGKILL'));
      await once(child.stdout, 'data');
      return child.pid as number;
    }),
  );
  expect(await outer.endAll()).toBe(1);
  await expect.poll(() => pids.map(isAlive), PATIENT).toEqual([false, true, true]);
});
