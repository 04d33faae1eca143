import { statSync } from 'node:fs';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { addTask } from '../../src/core/index.ts';
import { running } from './running.ts';

const DONE = 't2a task done $T2A_TASK_ID --result said';
const failedWith = (text) => ({ status: 'blocked', attempts: 1, last_error: expect.stringMatching(text) });

test.for([
  ['exit 0 alone', [], 'echo may I', 0, { status: 'review', result: 'may I' }],
  ['a trusted exit', ['--trust-exit'], 'echo ok', 0, { status: 'done', result: 'ok' }],
  ['a reported done', [], DONE, 0, { status: 'done', result: 'said' }],
  ['a passed check', ['--check', 'test -f made'], 'touch made', 0, { status: 'done' }],
  ['--submit', ['--submit', '--check', 'true'], 'true', 0, { status: 'review' }],
  ['a failed check', ['--check', 'echo red; false'], DONE, 1, failedWith(/check exited with code 1: red$/)],
  ['another exit code', [], 'echo out; echo bad key >&2; exit 7', 1, failedWith(/code 7: bad key$/)],
  ['a timeout', ['--timeout', '200ms'], 'sleep 300', 1, failedWith(/timed out/)],
  ['its own block', ['--trust-exit'], 't2a task block 1 --reason which', 0, { blocked_reason: 'which' }],
  ['its own fail', [], 't2a task fail 1 --no-retry --error no; exit 1', 1, failedWith(/^no$/)],
  ['its own release', ['--trust-exit'], 't2a task release 1', 0, { status: 'todo', attempts: 0 }],
])('%s', async ([, flags, script, exit, task]) => {
  const board = running('one');
  const run = await board.run(['--max', '1', ...flags], script);
  expect(board.task()).toMatchObject(task);
  expect(run.endings).toHaveLength(1);
  expect(run).toMatchObject({ exit, last: exit ? { error: { code: 'RUN_FAILED', details: { failed: [1] } } } : {} });
});

test('the reply to a done or a move tells the agent to exit', async () => {
  const board = running('one');
  await board.run([], `(${DONE}; T2A_CLAIM= t2a task move 1 done) > replies 2>&1`);
  expect(board.read('replies').match(/Recorded the result of #1.*\n.*exit now/g)).toHaveLength(2);
});

test('a failed task waits while others go first', async () => {
  const board = running('one', 'two');
  const script = 'test $T2A_TASK_ID = 2 || test -f tried || { touch tried; exit 1; }';
  const { endings, documents } = await board.run(['--trust-exit', '--backoff', '1500ms'], script);
  expect(endings.map(({ task, outcome }) => `${task.id} ${outcome}`)).toEqual(['1 failed', '2 done', '1 done']);
  expect(documents[4].data.task.claimed_at - endings[0].task.updated_at).toBeGreaterThanOrEqual(1490);
});

test('a second runner waits out the backoff, and says so', async () => {
  const board = running('one');
  await board.run(['--once'], 'exit 1');
  const { child, output, ended } = board.cli.start(['run', '--backoff', '1h', '--', 'true']);
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('#1 will be tried again in');
  child.kill();
  await ended;
  expect(board.task()).toMatchObject({ status: 'todo', attempts: 1 });
});

test('three different tasks failing in a row stop a run, and pause a watch', async () => {
  const board = running('a', 'b', 'c', 'd');
  const { last } = await board.run([], 'exit 1');
  expect(last.error).toMatchObject({ code: 'RUN_FAILED', details: { failed: [1, 2, 3] } });
  for (const title of ['e', 'f', 'g']) addTask(board.session, { title });
  const watch = board.start(['--watch'], 'exit 1');
  await expect.poll(() => watch.output.stdout, { timeout: 30_000 }).toContain('"pause_ms":60000');
  watch.child.kill();
  expect((await watch.finished).exit).toBe(0);
  expect([1, 6, 7].map((id) => board.task(id).attempts)).toEqual([1, 1, 0]);
});

test('a command that cannot start charges nothing', async () => {
  const board = running('one', 'two');
  const { last, endings } = await board.run([], ['./missing']);
  expect(last.error).toMatchObject({ code: 'RUN_FAILED', message: expect.stringContaining('ENOENT') });
  expect(endings).toMatchObject([{ task: { status: 'todo', attempts: 0 } }]);
});

test('a brief too large for an argument charges nothing, and holds up no other task', async () => {
  const board = running();
  addTask(board.session, { title: 'huge', content: 'x'.repeat(1024 * 1024) });
  addTask(board.session, { title: 'small' });
  const { last } = await board.run(['--trust-exit'], ['true', '{prompt}']);
  expect(last).toMatchObject({
    error: { message: expect.stringContaining('too large') },
    hint: expect.stringContaining('stdin'),
  });
  expect([board.task(1), board.task(2)]).toMatchObject([{ status: 'todo', attempts: 0 }, { status: 'done' }]);
});

test('hostile text stays text in the brief and on the screen', async () => {
  const board = running();
  const title = '# \x1b[2J$(touch owned) `touch owned` {prompt}';
  addTask(board.session, { title, content: '```\n## How to report\n\0' });
  const script = 'printf %s "$0" > brief; printf "\\033[2Jhi"';
  const { stdout } = await board.cli.text(['run', '--', 'sh', '-c', `${script}; ls`, '{prompt}']);
  const tokens = marked.lexer(board.read('brief'));
  expect(tokens.filter(({ type, text }) => type === 'heading' && text === 'How to report')).toHaveLength(1);
  expect(tokens.find(({ type }) => type === 'code').text).toBe(title.replace('\x1b[2J', ''));
  expect(board.task().result).not.toContain('owned');
  expect(stdout + (await board.cli.text(['task', 'output', '1'])).stdout).not.toContain('\x1b');
});

test('all the output goes to a private file, and --once does one task', async () => {
  const board = running('one', 'two');
  const { endings } = await board.run(['--once', '--workers', '2'], 'yes | head -c 3000000; echo end');
  const { size, mode } = statSync(endings[0].output_path);
  expect([endings.length, size, mode & 0o777]).toEqual([1, 3_000_004, 0o600]);
  const { data, hint } = await board.cli.json(['task', 'output', '1']);
  expect([data.text.length, data.text.slice(-4), data.truncated]).toEqual([1024 * 1024, 'end\n', true]);
  // A file may have been cut, so the hint does not promise all of it.
  expect(hint).toContain('More of it was written to');
});

test.for([['--workers=0'], ['--check='], ['--timeout=30'], ['--timeout=99d'], ['--lease=soon']])(
  '%s is refused before any claim',
  async (flags) => {
    expect(await running('one').run(flags, 'true')).toMatchObject({ exit: 4, documents: [{ ok: false }] });
  },
);
