import { expect, test } from 'vitest';
import { listEvents, tellTask } from '../../src/core/index.ts';
import { repositoryRun } from './repository-run.ts';
import { HANGS, isAlive, PATIENT, running } from './running.ts';

const TELL = 'env -u T2A_CLAIM t2a --agent lead task tell $T2A_TASK_ID Use Redis';
/** With a long backoff, a run that waited would never end. */
const FLAGS = ['--trust-exit', '--backoff', '1h'];
const outcomes = ({ endings }) => endings.map(({ outcome }) => outcome);

test.each([0, 1])('a command that exits %i past a message runs again with it, uncharged', async (code) => {
  const { run, task, read } = running('One');
  const ran = await run(FLAGS, `cat > brief; grep -q Redis brief && exit; ${TELL}; exit ${code}`);
  expect(outcomes(ran)).toEqual(['released', 'done']);
  expect(task()).toMatchObject({ status: 'done', attempts: 0 });
  expect(read('brief').match(/^## .*\n\n.*\n.*/m)[0]).toMatch(/Messages for you.*\[lead\] Use Redis/s);
});

test('a message that arrives during the check has the task run again', async () => {
  const { run, task } = running('One');
  const ran = await run(
    [...FLAGS, '--check', `grep -q '^.lead. Use' brief || ${TELL}`],
    'cat > brief; t2a task done 1',
  );
  expect(outcomes(ran)).toEqual(['released', 'done']);
  expect(task().attempts).toBe(0);
});

test('a command that was handed the message runs once', async () => {
  const { run, read } = running('One');
  const ran = await run(FLAGS, `${TELL}; t2a task done 1 2> refusal || t2a task done 1`);
  expect(outcomes(ran)).toEqual(['done']);
  expect(read('refusal')).toContain('Use Redis');
});

test("the runner's renewals deliver nothing, and --restart stops the command", async () => {
  const { start, session, task, pids } = running('One');
  const { finished } = start([...FLAGS, '--lease', '3s'], `grep -q Now && exit; ${HANGS}`);
  await expect.poll(pids, PATIENT).toHaveLength(2);
  tellTask(session, { id: 1, content: 'Use Redis' });
  const renewals = () => listEvents(session, { kind: 'task.heartbeat' }).items.length;
  await expect.poll(renewals, PATIENT).toBeGreaterThan(renewals());
  expect(task().tracks.find(({ kind }) => kind === 'message').delivered_at).toBeNull();
  expect(tellTask(session, { id: 1, content: 'Now', restart: true }).message.restarting).toBe(true);
  expect(outcomes(await finished)).toEqual(['released', 'done']);
  expect([task().attempts, pids().filter(isAlive)]).toEqual([0, []]);
});

test('a restart keeps the work in the worktree', async () => {
  const { add, run, task, changed } = repositoryRun();
  const id = add(`if [ -f first ]; then echo 2 > second; else echo 1 > first; ${TELL} --restart; sleep 300; fi`);
  expect((await run(['--trust-exit'])).exit).toBe(0);
  expect([task(id).status, task(id).attempts, changed(id)]).toEqual(['done', 0, ['first', 'second']]);
});
