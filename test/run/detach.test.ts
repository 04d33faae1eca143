/** `run --detach` and `run --stop`, as real processes. */
import { appendFileSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { HAS_TMUX, terminalOn } from '../tui/tmux.ts';
import { HANGS, isAlive, PATIENT, running } from './running.ts';

const WAITS_FOR_GO = 'echo "$$" >> pids; until [ -e go ]; do sleep 0.1; done';

function night(...titles: string[]) {
  const board = running(...titles);
  async function detach(flags: string[], script: string) {
    const answer = await board.cli.json(['run', '--detach', '--trust-exit', ...flags, '--', 'sh', '-c', script]);
    const pid = answer.data?.pid;
    if (pid) onTestFinished(() => void (isAlive(pid) && process.kill(pid, 'SIGTERM')));
    return { ...answer, ended: () => expect.poll(() => isAlive(pid), PATIENT).toBe(false) };
  }
  const agentStarted = () => expect.poll(() => board.pids().length, PATIENT).toBeGreaterThan(0);
  const go = () => writeFileSync(path.join(board.cli.home, 'go'), '');
  const shown = async (...args: string[]) => (await board.cli.text(args)).stdout;
  return { ...board, detach, agentStarted, go, shown };
}

test('it outlives a hang-up, and --stop lets the task in hand finish and starts no other', async () => {
  const { detach, agentStarted, go, shown, task } = night('First', 'Second');
  const { data, ended } = await detach(['--watch'], WAITS_FOR_GO);
  process.kill(data.pid, 'SIGHUP');
  await agentStarted();
  expect(await shown('run', '--stop')).toBe('Stopping after the 1 task in hand. No more will start.\n');
  expect(await shown('status')).toMatch(/ sh .*stopping[\s\S]* sh-1\b/);
  appendFileSync(data.log, 'an old line\n'.repeat(200_000));
  go();
  await ended();
  expect([task(1).status, task(2).status]).toEqual(['done', 'todo']);
  expect(readFileSync(data.log, 'utf8')).toMatch(/\d\d:\d\d {2}sh-1 {2}done #1 \(/);
  expect(statSync(data.log).size).toBeLessThan(1_100_000);
  expect(statSync(data.log).mode & 0o777).toBe(0o600);
  expect(await shown('digest')).toMatch(/The runner ended at .*, stopped by /);
  expect(await shown('run', '--stop')).toBe('No runner is running in this project.\n');
});

test('--stop --now ends the agent and counts no attempt, and the next runner is not affected', async () => {
  const { cli, detach, agentStarted, pids, task } = night('First');
  const { data } = await detach([], HANGS);
  await agentStarted();
  expect((await cli.json(['run', '--stop', '--now'])).data).toEqual({ stopped: [data.runner], stopping: [] });
  expect(task()).toMatchObject({ status: 'todo', attempts: 0 });
  expect(pids().filter(isAlive)).toEqual([]);
  await (await detach([], 'true')).ended();
  expect(task().status).toBe('done');
});

test('a bad end is in the morning’s status and digest, with the log', async () => {
  const { detach, shown } = night('First');
  const { data, ended } = await detach(['--max', '1'], 'sleep 0.3; exit 1');
  await ended();
  for (const command of ['status', 'digest']) {
    const text = await shown(command);
    expect(text).toMatch(/The runner ended at .*: .*#1/);
    expect(text).toContain(data.log);
  }
});

test('after a purge, no file has a task’s title or what its agent said, not even the log', async () => {
  const { cli, detach } = night('Use tango-4821', 'Ask about tango-4821');
  const script =
    'word=tango-$((4820 + 1)); echo "error: $word"; [ $T2A_TASK_ID = 1 ] || t2a task block 2 --reason "Is $word right?"; exit 1';
  const { data, ended } = await detach(['--max', '1'], script);
  await ended();
  expect(readFileSync(data.log, 'utf8')).toMatch(/#1 \([\s\S]*blocked #2 \(/);
  const holders = () =>
    readdirSync(cli.home, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(entry.parentPath, entry.name))
      .filter((file) => readFileSync(file).includes('tango-4821'));
  expect(data.log).toContain(cli.home);
  expect(holders()).not.toEqual([]);
  for (const id of ['1', '2'])
    for (const verb of ['remove', 'purge']) expect((await cli.json(['task', verb, id, '--yes'])).ok).toBe(true);
  expect(holders()).toEqual([]);
});

test('a runner that was killed is reported once it has dropped off the list', async () => {
  const { session, detach } = night('First');
  const { data, ended } = await detach(['--watch', '--label', 'other'], 'true');
  expect(core.overview(session, {}).ended_runners).toEqual([]);
  process.kill(data.pid, 'SIGKILL');
  await ended();
  const later = { ...session, clock: () => Date.now() + core.DAY_MS };
  expect(core.overview(later, {}).ended_runners).toMatchObject([{ name: data.runner, ended_at: null }]);
});

test.each([
  [['--workers', '0', '--', 'true']],
  [['--with', './no-such-agent']],
  [['--', 'no-such-agent']],
  [['--project', 'nowhere', '--', 'true']],
  [[]],
])('the error of run %j comes with the same code', async (args) => {
  const { cli } = night('First');
  writeFileSync(path.join(cli.home, '.t2a.json'), JSON.stringify(args.length ? {} : { run: { command: ['true'] } }));
  const [detached, inTerminal] = [await cli.json(['run', '--detach', ...args]), await cli.text(['run', ...args])];
  expect(detached).toMatchObject({ ok: false, exit: inTerminal.exit });
});

test('with nothing to do it says so, and old logs are pruned', async () => {
  const { cli, detach } = night('First');
  const first = await detach([], 'true');
  await first.ended();
  const folder = path.dirname(first.data.log);
  for (let day = 10; day < 40; day++) {
    writeFileSync(path.join(folder, `2001-${day}.log`), '');
    utimesSync(path.join(folder, `2001-${day}.log`), 1, 1);
  }
  const { stdout, exit } = await cli.text(['run', '--detach', '--', 'true']);
  expect([exit, stdout]).toEqual([0, expect.stringContaining('had nothing to do')]);
  expect(readdirSync(folder)).toHaveLength(19);
});

test('a runner’s agent can neither stop runners nor detach one', async () => {
  const { run, read } = night('First');
  await run(['--trust-exit'], 't2a run --json --stop > stop; t2a run --json --detach --watch -- true > detach; true');
  for (const file of ['stop', 'detach']) expect(JSON.parse(read(file)).error.code).toBe('NOT_ALLOWED');
});

test('short names stay apart when two runners are at work, and other names are left alone', () => {
  const [one, other] = ['claude-k3f9x2ab', 'claude-k3g1aaaa'];
  expect(core.shortName(`${one}-2`, [one, 'codex-b1b1aaaa'])).toBe('claude-2');
  expect(core.shortName(`${one}-2`, [one, other])).toBe('claude-k3f-2');
  expect(core.shortName('my-frontend-1')).toBe('my-frontend-1');
});

test.skipIf(!HAS_TMUX)('W starts a runner that outlives its terminal, and stops it', async () => {
  const board = testBoard({ start: Date.now() });
  const session = { ...board.as('ann'), clock: Date.now };
  const cli = testCli(board.home);
  core.addTask(session, { title: 'Ship it' });
  onTestFinished(() => void core.stopRunners(session, { now: true }));
  const terminal = await terminalOn(board);
  terminal.openBoard();
  await terminal.shows('Ship it');
  terminal.type('W');
  await terminal.shows('t2a init');
  await cli.text(['run', '--save', '--trust-exit', '--', 'sh', '-c', WAITS_FOR_GO]);
  terminal.type('W');
  await terminal.shows('Start the agents?');
  terminal.type('y');
  await terminal.shows('The runner has started');
  await terminal.shows('sh-1');

  terminal.tmux('new-window', 'env', 'PS1=ready> ', 'sh', '-i');
  terminal.tmux('kill-window', '-a');
  writeFileSync(path.join(board.home, 'go'), '');
  await expect.poll(() => core.showTask(session, { id: 1 }).status, PATIENT).toBe('done');

  terminal.openBoard();
  await terminal.shows('0/1');
  terminal.type('W');
  await terminal.shows('Stop the agents?');
  terminal.type('y');
  await expect
    .poll(() => core.overview(session, {}).ended_runners, PATIENT)
    .toMatchObject([{ stopped_by: 'ann', error: null }]);
});
