import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addTask, listTasks, nextTask } from '../../src/core/index.ts';
import { retryDelay } from '../../src/core/store/database/lock.ts';
import { refusal, testBoard } from '../support/board.ts';

/** A board with one task, whose lock another connection holds, and a spy in place of sleeping. */
function lockedBoard() {
  const board = testBoard();
  const ann = board.as('ann');
  addTask(ann, { title: 'First' });
  nextTask(ann, { lease: '1s' });
  const holder = new Database(board.path).exec('BEGIN IMMEDIATE');
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const sleep = vi.spyOn(Atomics, 'wait').mockImplementation((_cells, _index, _value, ms) => {
    now += ms;
    return 'timed-out';
  });
  onTestFinished(() => {
    vi.restoreAllMocks();
    holder.close();
  });
  return { board, ann, holder, sleep, waited: () => now };
}

test('a writer takes the lock at its first look after the release, and never sleeps for a free one', () => {
  const { ann, holder, sleep } = lockedBoard();
  sleep.mockImplementationOnce(() => holder.exec('COMMIT'));
  expect([addTask(ann, { title: 'Second' }).id, addTask(ann, { title: 'Third' }).id]).toEqual([2, 3]);
  expect(sleep).toHaveBeenCalledOnce();
});

test('a writer gives up when its patience ends, and other statements still wait afterwards', () => {
  const { ann, waited } = lockedBoard();
  expect(refusal(() => addTask(ann, { title: 'Second' })).code).toBe('BUSY');
  expect(waited()).toBeGreaterThanOrEqual(ann.store.busyMs - 5);
  expect(waited()).toBeLessThan(ann.store.busyMs + 1);
  expect(ann.store.database('read').value('PRAGMA busy_timeout')).toBe(ann.store.busyMs);
});

test('a reader that sees a lapsed lease does not wait for the lock', () => {
  const { board, ann, sleep } = lockedBoard();
  board.advance(1000);
  expect(JSON.stringify(listTasks(ann, {}))).toContain('"status":"doing"');
  expect(sleep).not.toHaveBeenCalled();
});

test('a long wait earns more frequent looks, but never a spin', () => {
  const random = vi.spyOn(Math, 'random').mockReturnValue(1);
  onTestFinished(() => random.mockRestore());
  expect([0, 2500, 5000, 14_000].map((waited) => retryDelay(waited))).toEqual([5, 155, 65, 55]);
  expect(retryDelay(0, true), 'just after a turn in a crowd').toBe(305);
});
