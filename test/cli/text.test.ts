import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { screenFor } from '../../src/commands/shell/output/screen.ts';
import { taskTable } from '../../src/commands/shell/output/tasks.ts';
import { addTask, claimTask, displayWidth, listTasks, logOnTask, MINUTE_MS } from '../../src/core/index.ts';
import { cleanEnv, testBoard } from '../support/board.ts';
import { ROOT, testCli } from '../support/cli.ts';

function tableAt(width) {
  const board = testBoard();
  const ann = board.as('ann');
  addTask(ann, { title: 'Rate-limit the login route, and every other route that takes a password', priority: 'high' });
  addTask(ann, { title: '会话过期后跳转登录页', content: '- [x] a\n- [ ] b', dependsOn: [1] });
  claimTask(ann, { id: 1 });
  board.advance(9 * MINUTE_MS);
  return taskTable({ ...screenFor(width, { NO_COLOR: '1' }, 'en'), now: board.clock() }, listTasks(ann, {}).items);
}

test('a table lines up Chinese, and shows the holder, the time left and relative times', () => {
  expect(tableAt(80).split('\n')).toEqual([
    'ID  STATUS  TITLE                                        NOW             UPDATED',
    '#1  doing   ! Rate-limit the login route, and every ot…  ann · 21m left  9m ago',
    '#2  todo    会话过期后跳转登录页 [1/2]                   waits on #1     9m ago',
  ]);
});

test.for([30, 40, 60, 200])('a table fits a terminal %i wide', (width) => {
  expect(Math.max(...tableAt(width).split('\n').map(displayWidth))).toBeLessThanOrEqual(width);
});

test('a pipe gets every title whole', () => {
  expect(tableAt(undefined)).toContain('every other route that takes a password');
});

test("the hint after a claim gives commands that work as they stand, from another shell's environment", async () => {
  const cli = testCli();
  const flags = ['--db', path.join(cli.home, "it's here.db"), '--agent', 'ann lee'];
  await cli.json(['task', 'add', 'one', ...flags]);
  const { stderr } = await cli.text(['task', 'next', ...flags]);
  const commands = [...stderr.matchAll(/`(.+?)`/g)].map(([, command]) => command);
  expect(commands).toEqual([expect.stringMatching(/heartbeat 1 --claim c/), expect.stringMatching(/done 1 --claim c/)]);
  const env = cleanEnv(cli.home, { PATH: `${path.join(ROOT, 'bin')}:${process.env.PATH}` });
  expect(spawnSync('sh', ['-ec', commands.join('\n')], { env }).status).toBe(0);
  expect((await cli.json(['task', 'show', '1', ...flags])).data).toMatchObject({
    status: 'done',
    finished_by: 'ann lee',
  });
});

test.for(['task list', 'task show 1', 'task logs 1', 'task search red', 'events', 'report', 'task claim 1'])(
  "users' text cannot steer the terminal in `%s`",
  async (line) => {
    const board = testBoard({ start: Date.now() });
    const hostile = 'red\x1b[31m\x1b]0;title\x07\u202eback\x00\x9b2J';
    const session = board.as(hostile);
    addTask(session, { title: hostile, content: `${hostile}\rover`, labels: [hostile] });
    claimTask(session, { id: 1 });
    logOnTask(session, { id: 1, content: hostile });
    const { stdout, stderr } = await testCli(board.home).text(line.split(' '));
    expect(stdout + stderr).toContain('redback');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  },
);

test('errors go to stderr, with colour only when it is forced', async () => {
  const cli = testCli();
  expect(await cli.text(['task', 'show', '7'])).toEqual({
    exit: 1,
    stdout: '',
    stderr: 'error: There is no task #7.\nhint: List the tasks with `t2a task list`.\n',
  });
  expect((await cli.text(['task', 'show', '7'], { env: { FORCE_COLOR: '1' } })).stderr).toContain('\x1b[31m');
  expect(screenFor(80, { NO_COLOR: '1' }, 'en').paint.red('x')).toBe('x');
  expect(screenFor(80, {}, 'en').paint.red('x')).toBe('\x1b[31mx\x1b[39m');
});

test('`t2a agent` prints AGENT.md, which fits two screens', async () => {
  const guide = readFileSync(path.join(ROOT, 'AGENT.md'), 'utf8');
  const cli = testCli();
  expect((await cli.text(['agent'])).stdout).toBe(guide);
  expect((await cli.json(['guide'])).data).toMatchObject({
    guide,
    exitCodes: { 3: expect.any(String) },
    errors: { BUSY: expect.any(String) },
  });
  expect(guide.split('\n').length).toBeLessThanOrEqual(80);
});

test('every hint repeats the name and the project that were given, where they apply', async () => {
  const cli = testCli();
  const hintOf = async (line) => (await cli.json([...line.split(' '), '--agent', 'ann', '--project', 'shop'])).hint;
  await cli.json(['project', 'add', 'shop']);
  await hintOf('task add one');
  await hintOf('task next --lease 1ms');
  expect(await hintOf('task log 1 late')).toContain('`t2a task heartbeat 1 --agent ann`');
  expect(await hintOf('task done 1 --result first')).toContain('`t2a task next --agent ann --project shop`');
  expect(await hintOf('task done 1 --result second')).toContain('`t2a task update 1 --result "…" --agent ann`');
});

test('with nothing to claim, the hint is to wait only while somebody is at work', async () => {
  const cli = testCli();
  await cli.json(['task', 'add', 'one']);
  await cli.json(['task', 'next']);
  expect((await cli.json(['task', 'next'])).hint).toContain('--wait');
  await cli.json(['task', 'block', '1']);
  expect((await cli.json(['task', 'next'])).hint).toBe('Nobody is at work: `t2a status` shows what needs a person.');
});
