import { expect, test } from 'vitest';
import { resetTimeIn } from '../../src/core/pipeline/agents/errors.ts';
import { PATIENT } from '../run/running.ts';
import { FAILED, FINISHED, HOST_NAMES, hosting } from './hosting.ts';

const UNCHARGED = { status: 'todo', attempts: 0 };

test.each(HOST_NAMES)(
  '%s is charged for neither a limit nor a bad key, but for another error',
  PATIENT,
  async (host) => {
    const { play, task, lastRun } = hosting('Price it');
    await play(host, [FAILED[host](429, 'Slow down')]);
    expect(task()).toMatchObject(UNCHARGED);
    expect(lastRun().limited).toBe(1);

    const { exit, error } = await play(host, [FAILED[host](401, 'Who is this')]);
    expect([exit, error.message]).toEqual([1, expect.stringMatching(/could not sign in.*Who is this/)]);
    expect(task()).toMatchObject(UNCHARGED);

    await play(host, [
      [{ stderr: '{brief}' }, ...FINISHED[host]('I added a rate limit.'), ...FAILED[host](400, 'Bad request')],
    ]);
    expect(task()).toMatchObject({
      attempts: 1,
      last_error: expect.stringMatching(/^The command exited .*Bad request$/),
    });
    expect(lastRun().limited).toBe(0);
  },
);

test('any command may exit 75, and its echo of the brief stays out of its error', PATIENT, async () => {
  const { run, task, lastRun } = hosting('Price it');
  await run(['--once'], 'exit 75');
  expect(task()).toMatchObject(UNCHARGED);
  expect(lastRun().limited).toBe(1);
  await run(['--once'], 'cat >&2; echo "No model" >&2; exit 1');
  expect(task().last_error).toBe('The command exited with code 1: No model');
});

test('work that was reported before a limit stands', PATIENT, async () => {
  const { play, task } = hosting('Price it');
  await play('claude', [
    [{ call: 'task_done', input: { id: 1, result: 'Priced' } }, ...FAILED.claude(429, 'Slow down')],
  ]);
  expect(task()).toMatchObject({ status: 'done', result: 'Priced' });
});

test('a reset time in prose is the next such time on the local clock', () => {
  const at = (day, hour, minute) => new Date(2030, 0, day, hour, minute).getTime();
  expect(resetTimeIn('or try again at 8:20 PM.', at(15, 12, 0))).toBe(at(15, 20, 21));
  expect(resetTimeIn('or try again at 12:05 AM.', at(15, 12, 0))).toBe(at(16, 0, 6));
  expect(resetTimeIn('try again later', at(15, 12, 0))).toBeNull();
});

test.each([
  ['gemini', [{ exit: 55 }], /does not trust this folder/],
  ['codex', [{ stderr: 'Not inside a trusted directory' }, { exit: 1 }], /outside a git repository/],
])('the trust that %s lacks is named', PATIENT, async (host, steps, message) => {
  const { play, task } = hosting('Price it');
  expect((await play(host, [steps])).error.message).toMatch(message);
  expect(task()).toMatchObject(UNCHARGED);
});

const make = { command: 'make deploy' };
const REFUSED = {
  claude: { type: 'result', permission_denials: [{ tool_name: 'Bash', tool_input: make }] },
  codex: { type: 'item.completed', item: { type: 'command_execution', status: 'declined', ...make } },
  gemini: { type: 'tool_result', tool_id: 'web_fetch__1', error: { type: 'tool_not_registered' } },
  opencode: { type: 'tool_use', part: { tool: 'bash', state: { input: make, error: 'The user rejected permission' } } },
};

test.each(HOST_NAMES)('a refusal by %s blocks a task that has no report', PATIENT, async (host) => {
  const { play, task } = hosting('Price it');
  await play(host, [[REFUSED[host]]], ['--check', 'true']);
  expect(task()).toMatchObject({ status: 'blocked', attempts: 0 });
  expect(task().blocked_reason).toContain(host === 'gemini' ? 'web_fetch' : 'make deploy');
});

test('a refusal does not undo a report', PATIENT, async () => {
  const { play, task } = hosting('Price it');
  await play('claude', [[{ call: 'task_done', input: { id: 1, result: 'Priced' } }, REFUSED.claude]]);
  expect(task().status).toBe('done');
});

test.each([
  ['claude', '--resume', 0.35, 0.35],
  ['codex', 'resume', 200, null],
  ['gemini', '--resume', undefined, null],
  ['opencode', '--session', undefined, 0.5],
])(
  '%s resumes a task that was sent back, and nothing is counted twice',
  PATIENT,
  async (host, flag, total, cost_usd) => {
    const { cli, play, task, starts } = hosting('Price it');
    await play(host, [FINISHED[host]('First.')]);
    await cli.json(['task', 'reject', '1', '--reason', 'Use euros']);
    await play(host, [FINISHED[host]('Second.', total)]);
    expect(starts().map(({ args }) => args.join(' ').includes(`${flag} talk-1`))).toEqual([false, true]);
    expect(starts()[1].brief).toContain('Use euros');
    expect(task().usage).toEqual({ input_tokens: 200, output_tokens: 20, cost_usd });
  },
);

test('a conversation that is gone starts afresh, and so does that of another program', PATIENT, async () => {
  const { cli, play, task, starts } = hosting('Price it');
  const sendBack = () => cli.json(['task', 'reject', '1', '--reason', 'Use euros']);
  await play('claude', [FINISHED.claude('First.')]);
  await sendBack();
  const { attempts } = task();
  await play('claude', [[{ stderr: 'No conversation found' }, { exit: 1 }], FINISHED.claude('Second.', 0.5)]);
  expect(task()).toMatchObject({ status: 'review', result: 'Second.', attempts, usage: { cost_usd: 0.75 } });
  await sendBack();
  await play('gemini', [[]]);
  expect(starts().map(({ args }) => args.includes('--resume'))).toEqual([false, true, false, false]);
});
