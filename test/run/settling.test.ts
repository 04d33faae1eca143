import { expect, test } from 'vitest';
import { Job } from '../../src/core/pipeline/task-run.ts';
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
    client: new core.PatientClient({ call, childEnv: {} }, () => {}),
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

test.for([[Array(100).fill('BUSY')], [['REMOTE']]])(
  'a finish outlasts trouble %#, and counts once',
  async ([codes]) => {
    const { job, task } = troubled(...codes);
    expect(await job.run()).toMatchObject({ outcome: 'done', task: { result: 'work' } });
    expect(task().tracks.map(({ kind }) => kind)).toEqual(['done']);
  },
);

test.for([[['REMOTE', 'REMOTE', 'REMOTE']], [['STORAGE']]])('a finish is given up after %s', async ([codes]) => {
  const { job, troubles, task } = troubled(...codes, 'never met');
  await expect(job.run()).rejects.toMatchObject({ code: codes[0] });
  // A link that drops after the write has still recorded the work.
  expect([task().status, troubles]).toEqual([codes[0] === 'REMOTE' ? 'done' : 'doing', ['never met']]);
});
