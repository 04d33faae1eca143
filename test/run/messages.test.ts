import { expect, test } from 'vitest';
import { repositoryRun } from './repository-run.ts';
import { running } from './running.ts';

const TELL = 'env -u T2A_RUN -u T2A_CLAIM t2a --agent lead task tell $T2A_TASK_ID Use Redis';
/** With a long backoff, a run that waited would never end. */
const FLAGS = ['--trust-exit', '--backoff', '1h'];
const outcomes = ({ endings }) => endings.map(({ outcome }) => outcome);

test('a command that was handed the message runs once', async () => {
  const { run, read } = running('One');
  const ran = await run(FLAGS, `${TELL}; t2a task done 1 2> refusal || t2a task done 1`);
  expect(outcomes(ran)).toEqual(['done']);
  expect(read('refusal')).toContain('Use Redis');
});

test('a restart keeps the work in the worktree', async () => {
  const { add, run, task, changed } = repositoryRun();
  const id = add(`if [ -f first ]; then echo 2 > second; else echo 1 > first; ${TELL} --restart; sleep 300; fi`);
  expect((await run(['--trust-exit'])).exit).toBe(0);
  expect([task(id).status, task(id).attempts, changed(id)]).toEqual(['done', 0, ['first', 'second']]);
});
