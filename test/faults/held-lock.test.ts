import { writeFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { PATIENT, running } from '../run/running.ts';
import { testBoard } from '../support/board.ts';

const UNTIL_TOLD = 'echo run >> trace; until [ -e go ]; do sleep 0.05; done; echo work; echo ended >> trace';

function lock(file: string) {
  const other = new Database(file).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void other.close());
  return other;
}

/** A runner whose command has finished under a lock that has outlasted its lease. */
async function finishedUnderLock() {
  const board = running('one');
  const runner = board.start(['--lease', '2s', '--trust-exit'], UNTIL_TOLD);
  await vi.waitUntil(() => board.read('trace'), PATIENT);
  const other = lock(board.cli.path);
  await vi.waitUntil(() => runner.output.stdout.includes('"locked"'), PATIENT);
  writeFileSync(path.join(board.cli.home, 'go'), '');
  await vi.waitUntil(() => board.read('trace').includes('ended'), PATIENT);
  return { ...board, ...runner, other };
}

test('a runner says once that it waits, keeps its task from a rival, and records its work', async () => {
  const { other, session, finished, task, read } = await finishedUnderLock();
  other.close();
  expect(() => core.nextTask(session, {})).toThrow(expect.objectContaining({ code: 'NO_TASK' }));
  const { exit, documents } = await finished;
  expect([exit, documents.map(({ data }) => data.event)]).toEqual([0, ['started', 'locked', 'ended', 'finished']]);
  expect(task()).toMatchObject({ status: 'done', result: 'work', lapses: 0 });
  expect(read('trace')).toBe('run\nended\n');
});

test('a runner gives up waiting at a second interrupt', async () => {
  const { child, finished } = await finishedUnderLock();
  child.kill('SIGINT');
  child.kill('SIGTERM');
  expect(await finished).toMatchObject({ exit: 1, last: { ok: false } });
});

test('a runner that is kept from claiming still ends at its cap', async () => {
  const { cli, run, read } = running('one');
  lock(cli.path);
  const { exit, documents } = await run(['--for', '1s'], UNTIL_TOLD);
  expect([exit, documents.map(({ data }) => data.event)]).toEqual([0, ['locked', 'capped', 'finished']]);
  expect(read('trace')).toBe('');
});

test('`next --wait` says once that it waits, and claims when the lock is free', async () => {
  const { cli, task } = running('one');
  const other = lock(cli.path);
  const { output, ended } = cli.start(['task', 'next', '--wait', 'forever']);
  await vi.waitUntil(() => output.stderr, PATIENT);
  other.close();
  const { exit, stderr } = await ended;
  expect([exit, stderr.match(/database locked/g)?.length, task().status]).toEqual([0, 1, 'doing']);
});

/** A board with one ready task, whose lock another connection holds. Its clock runs a minute on at each reading. */
function lockedBoard() {
  const board = testBoard();
  core.addTask(board.as('ann'), { title: 'one' });
  const clock = () => {
    board.advance(60_000);
    return board.clock();
  };
  const bob = core.openSession(board.workspace, { caller: 'bob', clock });
  onTestFinished(() => bob.store.close());
  return { bob, other: lock(board.path) };
}

test("a wait outlasts a writer's patience", async () => {
  const { bob, other } = lockedBoard();
  let now = 0;
  const timer = vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  onTestFinished(() => timer.mockRestore());
  const onLocked = vi.fn();
  const waiting = core.waitForNext(bob, {}, { onLocked });
  await vi.waitUntil(() => now > 1_200_000, PATIENT);
  other.close();
  expect((await waiting).id).toBe(1);
  expect(onLocked).toHaveBeenCalledOnce();
});

test('a wait under a lock ends at its timeout or its signal, as it would without one', async () => {
  const { bob } = lockedBoard();
  await expect(core.waitForNext(bob, {}, { timeoutMs: 1 })).rejects.toMatchObject({
    code: 'NO_TASK',
    message: expect.stringContaining('locked'),
    details: { ready: 1, finished: false },
  });
  await expect(core.waitForNext(bob, { label: ['none'] }, { timeoutMs: 1 })).rejects.toMatchObject({ code: 'NO_TASK' });
  await expect(core.waitForTask(bob, { id: 1, timeout: '1ms' })).rejects.toMatchObject({ code: 'NO_TASK' });
  const cancel = new AbortController();
  const waiting = core.waitForNext(bob, {}, { signal: cancel.signal, onLocked: () => cancel.abort() });
  await expect(waiting).rejects.toMatchObject({ code: 'NO_TASK', message: expect.stringContaining('cancelled') });
});
