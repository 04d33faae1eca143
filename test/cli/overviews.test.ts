import { expect, test } from 'vitest';
import { sparkline } from '../../src/commands/shell/output/stats.ts';
import * as core from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { rawDatabase, soundBoard } from '../support/scenes.ts';

function liveBoard() {
  const board = soundBoard({ start: Date.now() });
  const lines = async (line) => (await testCli(board.home).text(line.split(' '))).stdout.trimEnd().split('\n');
  return { ...board, lines };
}

test('graph draws a tree that shows a shared prerequisite once and marks the critical path', async () => {
  const board = liveBoard();
  const plan = { Schema: [], API: [1], Login: [2], Docs: [2], Release: [3, 4], Alone: [] };
  for (const [title, dependsOn] of Object.entries(plan)) board.add({ title, dependsOn });
  core.doneTask(board.ann, { id: 1 });
  expect(await board.lines('graph')).toEqual([
    'Each task waits on those beneath it.',
    '* #5 Release  todo',
    '* ├ #3 Login  todo',
    '* │ └ #2 API  todo',
    '  │   └ #1 Schema  done',
    '  └ #4 Docs  todo',
    '*   └ #2 API  todo (see above)',
    '',
    '* Critical path, 3 tasks: #2 → #3 → #5',
    '1 task with no dependencies is not shown.',
  ]);
});

test('a title cannot leave its Mermaid label', async () => {
  const board = liveBoard();
  board.add({ title: '"] --> x["<b>登录</b>' });
  board.add({ title: 'Next', dependsOn: [1] });
  expect((await board.lines('graph --format mermaid')).slice(0, 4)).toEqual([
    'flowchart LR',
    '  t1["#35;1 #34;#93; --#62; x#91;#34;#60;b#62;登录#60;/b#62; · todo"]:::critical',
    '  t2["#35;2 Next · todo"]:::critical',
    '  t1 ==> t2',
  ]);
});

test('a chain 100,000 deep gets a short answer in text and over MCP, and a whole one in JSON', async () => {
  const board = liveBoard();
  board.add();
  rawDatabase(board.path).exec(`BEGIN;
    WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
    INSERT INTO tasks (project_id, code, status, priority, position, created_at, updated_at, moved_at, title)
    SELECT 1, printf('T-%06d', i), 'todo', 'normal', i, 0, 0, 0, 'Step ' || i FROM n;
    INSERT INTO task_deps SELECT id, id - 1, 0 FROM tasks WHERE id > 1; COMMIT`);
  const [why, tree, around, drawing] = await Promise.all(
    ['task why 100000', 'graph', 'graph 50000', 'graph --format mermaid'].map(board.lines),
  );
  for (const lines of [why, tree, around, drawing]) expect(lines.length).toBeLessThan(20);
  expect(why.at(-1)).toContain('#1 is ready to claim');
  expect(tree.join('\n')).toMatch(
    /#100000.*99997 more tasks.*#1 A task.*100000 tasks: #1 → #2 → #3 → … → #99999 → #100000/s,
  );
  expect(drawing.join('\n')).toContain('99997 more tasks');
  expect((await testCli(board.home).json(['graph'])).data.critical_path).toHaveLength(100_000);

  const reply = await (await startMcp(board.home)).call('task_why', { id: 100_000 });
  expect(reply.data.reasons.at(-1)).toMatchObject({ task_id: 1, can_move: true });
  expect(reply.note).toContain('of 100000 reasons');
});

test('a plan of 2,000 tasks gets a small reply over MCP, which says what it left out', async () => {
  const tasks = Array.from({ length: 2000 }, (_, n) => ({
    title: `Step ${n}`,
    ref: `step-${n}`,
    depends_on: n ? `["step-${n - 1}"]` : '',
  }));
  const reply = await (await startMcp(liveBoard().home)).call('task_plan', { tasks: JSON.stringify(tasks) });
  expect(reply).toMatchObject({ data: { inserted: 2000 }, note: expect.stringContaining('Cut short: ids, refs') });
  expect(reply.bytes).toBeLessThanOrEqual(16_000);
});

test('status fits one screen however much there is, and says what to do first', async () => {
  const board = liveBoard();
  for (let n = 0; n < 30; n++) board.taskIn(n % 2 ? 'doing' : 'blocked');
  const { stdout, stderr } = await testCli(board.home).text(['status']);
  expect(stdout.split('\n').length).toBeLessThan(24);
  expect(stdout).toMatch(/Doing 15 +Blocked 15.*Working.*ann · \d+m left.*8 more.*Needs you.*Which colour\?/s);
  expect(stderr).toContain('t2a task unblock 1 --answer');
});

test('a brief puts the send-back reason and the answers before the log', async () => {
  const board = liveBoard();
  const id = board.taskIn('blocked');
  core.unblockTask(board.person, { id, answer: 'Green' });
  core.failTask(board.ann, { id, error: 'No paint' });
  core.submitTask(board.ann, { id, result: 'Painted blue' });
  core.rejectTask(board.person, { id, reason: 'It is blue' });
  expect((await board.lines('task next')).join('\n')).toMatch(
    /Sent back\n {2}It is blue\n\nQuestions and answers\n {2}\? Which colour\?\n {2}→ Green\n\nEarlier result\n {2}Painted blue\n\nLast error\n {2}No paint\n\nLog/,
  );
});

test.for([
  ['task approve 1', 1, 'INVALID_STATUS'],
  ['task unblock 1 --answer x', 1, 'INVALID_STATUS'],
  ['task restore 1', 1, 'INVALID_STATUS'],
  ['task check 1 2', 1, 'NOT_FOUND'],
  ['task update 1 --title new --if-revision 7', 3, 'CONFLICT'],
  ['project set default --review maybe', 4, 'USAGE'],
])('`%s` is refused and changes nothing', async ([line, exit, code]) => {
  const board = liveBoard();
  board.add({ content: '- [ ] only' });
  const before = [board.show(1), board.events()];
  expect(await testCli(board.home).json(line.split(' '))).toMatchObject({ exit, error: { code } });
  expect([board.show(1), board.events()]).toEqual(before);
});

test('a sparkline scales to its tallest day, and folds days to fit', () => {
  expect(sparkline([0, 1, 4, 8], 10)).toBe('·▁▄█');
  expect(sparkline([0, 0, 1, 3, 4, 4], 3)).toBe('·▄█');
});
