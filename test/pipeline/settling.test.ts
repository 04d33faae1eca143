import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { Pacing } from '../../src/core/pipeline/admission/pacing.ts';
import { refusal, testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

function taken() {
  const board = testBoard();
  const worker = board.as('worker-1');
  core.addTask(worker, { title: 'one' });
  const { claim } = core.runnerCall(worker, 'take', { skip: [], lease: '1m', host: 'elsewhere', folder: '/' });
  const settle = (evidence = {}) => {
    const verb = core.runnerCall(worker, 'runState', { id: 1, claim }).reported ?? 'submit';
    return core.runnerCall(worker, 'settle', {
      id: 1,
      claim,
      ending: { verb, text: '', lastWords: 'printed' },
      evidence,
    });
  };
  return { board, worker, claim, settle };
}

test.for([
  ['done by name', ({ worker }) => core.doneTask(worker, { id: 1, result: 'r' }), 'done'],
  ['done by claim', ({ board, claim }) => core.doneTask(board.as('bob'), { id: 1, claim, result: 'r' }), 'done'],
  ['forced done', ({ worker }) => core.doneTask(worker, { id: 1, result: 'r', force: true }), 'done'],
  ['submit', ({ worker }) => core.submitTask(worker, { id: 1, result: 'r' }), 'review'],
  ['move', ({ worker }) => core.moveTask(worker, { id: 1, status: 'review', reason: 'r' }), 'review'],
  ['update', ({ worker }) => core.updateTask(worker, { id: 1, status: 'done', result: 'r' }), 'done'],
])('%s only records, on time or late', ([, report, status]) => {
  for (const delay of [0, 120_000]) {
    const run = taken();
    run.board.advance(delay);
    expect(report(run)).toMatchObject({ status: 'doing', claim_id: run.claim });
    expect(run.settle()).toMatchObject({ outcome: status, task: { status, result: 'r' } });
    expect(run.settle().outcome).toBe(status);
    expect(core.findViolations(run.worker)).toEqual([]);
  }
});

test('a command cannot finish by name a task that it has handed back', () => {
  const { worker, settle } = taken();
  core.failTask(worker, { id: 1 });
  expect(refusal(() => core.doneTask(worker, { id: 1 })).code).toBe('CONFLICT');
  expect(settle()).toMatchObject({ outcome: 'failed', task: { status: 'todo', attempts: 1 } });
});

test("a person's forced done takes effect", () => {
  const { board, settle } = taken();
  expect(core.doneTask(board.as('ann'), { id: 1, force: true }).status).toBe('done');
  expect(settle().outcome).toBe('lost');
});

test('a refused finish releases the task and keeps the result', () => {
  const { worker, settle } = taken();
  core.addTask(worker, { title: 'two' });
  core.addDependency(worker, { id: 1, on: 2 });
  expect(settle()).toMatchObject({ outcome: 'released', task: { status: 'todo', attempts: 0 } });
  expect(core.showTask(worker, { id: 1 }).tracks[0].content).toContain('printed');
});

test("another host's output is read from the board", async () => {
  const { board, settle } = taken();
  settle({ output: `${'x'.repeat(100_000)}end` });
  const { data } = await testCli(board.home).json(['task', 'output', '1']);
  expect(data).toMatchObject({ truncated: true, host: 'elsewhere', text: `${'x'.repeat(65_533)}end` });
});

test('every runner leaves a failed task alone, for twice as long each time', () => {
  const board = testBoard();
  const wanted = { skip: [], backoffMs: 1000, lease: '1m', host: 'here', folder: '/', ids: [] };
  const take = (worker) => core.runnerCall(board.as(worker), 'take', wanted)?.brief.id;
  const retry = () => core.runnerCall(board.as('other'), 'remaining', wanted).retry;
  core.addTask(board.as('ann'), { title: 'one' });
  for (const in_ms of [1000, 2000]) {
    expect(take('first')).toBe(1);
    core.failTask(board.as('first'), { id: 1 });
    expect(retry()).toEqual({ id: 1, in_ms });
    board.advance(in_ms - 1);
    const { id } = core.addTask(board.as('ann'), { title: 'later' });
    expect([take('second'), take('third')]).toEqual([id, undefined]);
    board.advance(1);
  }
  expect(take('first')).toBe(1);
  core.failTask(board.as('first'), { id: 1 });
  expect(retry()).toBeNull();
  core.unblockTask(board.as('ann'), { id: 1 });
  expect(take('second')).toBe(1);
});

test('the wait after a release and pauses double, and a success ends a streak', () => {
  const pacing = new Pacing(1000, true);
  const waits = [1, 2, 3].map(() => pacing.note(1, 'released', 0) ?? pacing.wakeAt([1], 0));
  expect(waits).toEqual([1000, 2000, 4000]);
  expect([pacing.resting(3999), pacing.resting(4000)]).toEqual([[1], []]);
  pacing.note(2, 'failed', 0);
  pacing.note(9, 'done', 0);
  expect([3, 4, 5].map((id) => pacing.note(id, 'failed', 0))).toEqual([undefined, undefined, [3, 4, 5]]);
  expect([pacing.pause(0), pacing.pause(0)]).toEqual([2000, 4000]);
});
