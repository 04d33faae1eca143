import { statSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { addTask } from '../../src/core/index.ts';
import { running } from './running.ts';

const DONE = 't2a task done $T2A_TASK_ID --result said';

test('the reply to a done or a move tells the agent to exit', async () => {
  const board = running('one');
  await board.run([], `(${DONE}; T2A_CLAIM= t2a task move 1 done) > replies 2>&1`);
  expect(board.read('replies').match(/Recorded the result of #1.*\n.*exit now/g)).toHaveLength(2);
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
  const tokens = new MarkdownIt().parse(board.read('brief'), {});
  expect(
    tokens.filter(({ type }, n) => type === 'heading_open' && tokens[n + 1].content === 'How to report'),
  ).toHaveLength(1);
  expect(tokens.find(({ type }) => type === 'fence' || type === 'code_block').content.trimEnd()).toBe(
    title.replace('\x1b[2J', ''),
  );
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
