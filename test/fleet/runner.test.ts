import { expect, test } from 'vitest';
import { digest, listEvents, overview, pauseWork, releaseTask, resumeWork } from '../../src/core/index.ts';
import { DONE, repositoryRun } from '../run/repository-run.ts';
import { isAlive, PATIENT, running } from '../run/running.ts';

const eventsOf = ({ documents }) => documents.map(({ data }) => data?.event);
const HANGS_ONCE = 'test -f pids && exit; echo $$ > pids; exec sleep 300';

test('a runner sleeps through a pause, and wakes when its time is up', async () => {
  const { session, start } = running('One');
  pauseWork(session, {});
  const { output, finished } = start(['--trust-exit'], 'true');
  await expect.poll(() => output.stdout, PATIENT).toContain('suspended');
  pauseWork(session, { for: '300ms' });
  expect(eventsOf(await finished).slice(-4)).toEqual(['resumed', 'started', 'ended', 'finished']);
});

test('--now stops the commands and releases their tasks uncharged, and resume starts them again', async () => {
  const { session, start, task, pids } = running('One');
  const { finished } = start(['--trust-exit'], HANGS_ONCE);
  await expect.poll(pids, PATIENT).toHaveLength(1);
  await expect
    .poll(() => overview(session, {}).runners, PATIENT)
    .toMatchObject([{ program: 'sh', workers: 1, busy: 1 }]);
  pauseWork(session, { now: true, reason: 'Wrong branch' });
  await expect.poll(() => task().status, PATIENT).toBe('todo');
  expect([task().attempts, pids().some(isAlive)]).toEqual([0, false]);
  expect(task().tracks.at(-1)?.content).toContain('Wrong branch');
  resumeWork(session, {});
  expect((await finished).endings.map(({ outcome }) => outcome)).toEqual(['released', 'done']);
  expect(overview(session, {}).runners).toEqual([]);
});

test('a killed runner drops off', async () => {
  const { session, start } = running('One');
  const { child } = start(['--watch', '--label', 'none', '--lease', '2s'], 'true');
  await expect.poll(() => overview(session, {}).runners, PATIENT).toHaveLength(1);
  child.kill('SIGKILL');
  await expect.poll(() => overview(session, {}).runners, PATIENT).toEqual([]);
});

test('a task that a person takes away is left alone for the backoff', async () => {
  const { session, start, pids } = running('One', 'Two');
  const { finished } = start(['--trust-exit', '--backoff', '1h', '--max-runs', '2'], HANGS_ONCE);
  await expect.poll(pids, PATIENT).toHaveLength(1);
  releaseTask(session, { id: 1, force: true });
  expect((await finished).endings.map(({ task, outcome }) => `${task.id} ${outcome}`)).toEqual(['1 lost', '2 done']);
});

test('after a limit the runner waits longer each time, tries one task, and then uses every worker', async () => {
  const { session, run, task } = running('One', 'Two', 'Three');
  const script = 'mkdir a 2>&- || mkdir b 2>&- || mkdir c 2>&- || exit 0; exit 75';
  const result = await run(['--trust-exit', '--workers', '2', '--backoff', '400ms'], script);
  const waits = result.documents.flatMap(({ data }) => data?.wait_ms ?? []);
  expect([result.exit, waits]).toEqual([0, [400, 800]]);
  const events = eventsOf(result);
  expect(events.slice(events.lastIndexOf('limited') + 1, -3)).toEqual(['started', 'ended', 'started', 'started']);
  expect([1, 2, 3].map((id) => [task(id).status, task(id).attempts])).toEqual(Array(3).fill(['done', 0]));
  expect(digest(session, {}).limited_ms).toBeGreaterThan(0);
});

test('status shows the wait for a limit, which ends with the runner', async () => {
  const { session, start } = running('One');
  const { child, finished } = start(['--watch', '--backoff', '1h'], 'exit 75');
  await expect.poll(() => overview(session, {}).runners[0]?.waiting_until ?? 0, PATIENT).toBeGreaterThan(Date.now());
  expect(overview(session, {}).runners[0].limited).toBe(true);
  child.kill('SIGTERM');
  await finished;
  expect(listEvents(session, { kind: 'run.limit' }).items.map(({ data }) => data.wait_ms)).toEqual([0, 3_600_000]);
});

test('--for ends a watch, even in a pause', async () => {
  const { session, run } = running('One');
  pauseWork(session, {});
  const { exit, documents } = await run(['--watch', '--for', '300ms'], 'true');
  expect([exit, documents.at(-2).data.cap, documents.at(-1).data.runs]).toEqual([0, 'for', 0]);
});

test('--budget says once that it cannot count', async () => {
  const result = await running('One', 'Two').run(['--trust-exit', '--budget', '5'], 'true');
  expect(eventsOf(result).filter((event) => event === 'uncounted')).toHaveLength(1);
  expect(result.last.data.done).toBe(2);
});

test('what was started before --max-runs still lands', async () => {
  const { add, run, task } = repositoryRun();
  const ids = [add(`touch a; ${DONE}`), add(`touch b; ${DONE}`)];
  expect((await run(['--land', '--check', 'true', '--workers', '2', '--max-runs', '1'])).exit).toBe(0);
  expect(ids.map((id) => task(id).landing ?? task(id).status)).toEqual(['landed', 'todo']);
});
