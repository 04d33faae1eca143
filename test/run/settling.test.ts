import { expect, test } from 'vitest';
import { Job } from '../../src/commands/run/job.ts';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';

/** A real command on a real board, where the first tries at settling meet these troubles. */
function troubled(...troubles: string[]) {
  const board = testBoard();
  const worker = board.as('worker-1');
  core.addTask(worker, { title: 'one' });
  const taken = core.runnerCall(worker, 'take', { skip: [], lease: '1m', host: 'here', folder: '/' });
  async function call(name, _caller, input) {
    const trouble = name === 'settle' ? troubles.shift() : undefined;
    if (!trouble) return core.runnerCall(worker, name, input);
    // A link can drop after the write has been made.
    if (trouble === 'REMOTE') core.runnerCall(worker, name, input);
    throw new core.T2aError(trouble, core.wording(trouble, trouble));
  }
  const site = {
    client: { call, childEnv: {} },
    settings: { command: ['/bin/sh', '-c', 'echo work'], timeoutMs: 30_000, trustExit: true, max: 3 },
    cwd: board.home,
    env: {},
    language: 'en',
    outputFolder: board.home,
    watchdog: { watch() {}, forget() {} },
    kill: new AbortController().signal,
  };
  const job = new Job(site, 'worker-1', taken);
  return { job, troubles, task: () => core.showTask(worker, { id: 1 }) };
}

test.for(['BUSY', 'REMOTE'])('a finish that meets %s is tried again, and counts once', async (trouble) => {
  const { job, task } = troubled(trouble);
  expect(await job.run()).toMatchObject({ outcome: 'done', task: { result: 'work' } });
  expect(task().tracks.map(({ kind }) => kind)).toEqual(['done']);
});

test.for([[['BUSY', 'BUSY', 'BUSY']], [['STORAGE']]])('a finish is given up after %s', async ([codes]) => {
  const { job, troubles, task } = troubled(...codes, 'never met');
  await expect(job.run()).rejects.toMatchObject({ code: codes[0] });
  expect([task().status, troubles]).toEqual(['doing', ['never met']]);
});
