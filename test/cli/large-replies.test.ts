import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { promptFor } from '../../src/core/pipeline/agents/prompt.ts';
import { cleanEnv, testBoard } from '../support/board.ts';
import { BIN, testCli } from '../support/cli.ts';
import { rawDatabase } from '../support/scenes.ts';

const MOST_BYTES = 8_000_000;
const CHINESE = '汉'.repeat(340_000);

/** Task 1, and `count` more that `sql` then links to it. */
function boardOf(count, sql, ...params) {
  const board = testBoard({ start: Date.now() });
  const [ann, bob] = [board.as('ann'), board.as('bob')];
  core.addTask(ann, { title: 'Main', content: 'Do this' });
  const db = rawDatabase(board.path);
  const numbers = `WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i <= ${count})`;
  db.exec(`${numbers} INSERT INTO tasks (project_id, code, title, status, priority, position, created_at, updated_at, moved_at, done_at)
    SELECT 1, printf('T-%06X', i), 'Other', 'done', 'normal', i, 1, 1, 1, 1 FROM n`);
  for (const statement of sql) db.prepare(`${numbers} ${statement}`).run(...(statement.includes('?') ? params : []));
  const cli = testCli(board.home);
  const asAnn = { env: { T2A_AGENT: 'ann' } };

  /** Claims task 1, and checks the size of its brief in each form. */
  async function claimed() {
    const replies = [];
    for (const line of ['task claim 1 --json', 'task show 1']) replies.push(await cli.text(line.split(' '), asAnn));
    const { data } = JSON.parse(replies[0].stdout);
    const texts = [replies[1].stdout, promptFor(data, undefined, 'en')];
    for (const sent of [replies[0].stdout, ...texts]) expect(Buffer.byteLength(sent)).toBeLessThanOrEqual(MOST_BYTES);
    for (const text of texts) expect(text.includes('Left out: ')).toBe(true);
    return data;
  }

  /** The data of the first command that the brief names. */
  async function leftOut(brief) {
    const [, line] = /`t2a (.*)`/.exec(core.leftOutOf(brief)[0].en);
    return (await cli.json(line.replace(' --json', '').split(' '))).data;
  }
  return { ann, bob, db, cli, claimed, leftOut };
}

describe('a brief stays within 8 MB', () => {
  test.each([
    ['Chinese', CHINESE],
    ['escapes', '\x01'.repeat(300_000)],
    ['short lines', 'a\n'.repeat(200_000)],
    ['backticks', '`'.repeat(500_000)],
  ])('with results of %s, and lists every prerequisite', async (_name, result) => {
    const link = [
      'INSERT INTO task_deps SELECT 1, i, 1 FROM n',
      'UPDATE tasks SET result = ? WHERE id BETWEEN 2 AND 12',
    ];
    const { claimed, leftOut } = boardOf(530, link, result);
    const brief = await claimed();
    expect([brief.content, brief.deps.length]).toEqual(['Do this', 530]);
    expect(brief.deps.filter((dep) => dep.result === result).length + brief.left_out.results.length).toBe(11);
    expect((await leftOut(brief)).result === result).toBe(true);
  });

  test('with 50,000 log lines, and keeps the newest and the latest instruction', async () => {
    const log = `INSERT INTO task_tracks (task_id, content, created_at, actor, kind)
      SELECT 1, (value * 50 + i) || ?, 1, 'bob', iif(value + i = 2, 'reject', 'note') FROM json_each('${JSON.stringify([...Array(1000).keys()])}') CROSS JOIN n`;
    const { claimed, leftOut } = boardOf(50, [log], ' line'.repeat(30));
    const brief = await claimed();
    const whole = await leftOut(brief);
    expect([brief.tracks[0].kind, brief.tracks.at(-1)]).toEqual(['reject', whole.at(-1)]);
    expect(brief.tracks.length + brief.left_out.tracks).toBe(whole.length);
  });

  test('with huge ancestors', async () => {
    const nest = ['UPDATE tasks SET parent_id = id + 1 WHERE id <= 12', 'UPDATE tasks SET content = ? WHERE id > 1'];
    const { ann, leftOut } = boardOf(12, nest, CHINESE);
    const brief = core.showTask(ann, { id: 1 });
    expect([brief.ancestors.length, brief.left_out.ancestors.length]).toEqual([12, 5]);
    expect((await leftOut(brief)).content === CHINESE).toBe(true);
  });

  test.each([
    ['children', 'UPDATE tasks SET parent_id = 1 WHERE id > 1', (data) => data.length],
    ['dependents', 'INSERT INTO task_deps SELECT i, 1, 1 FROM n', (data) => data.edges.length],
  ])('with very many %s', async (list, link, count) => {
    const { claimed, leftOut } = boardOf(3000, [link, 'UPDATE tasks SET title = ?'], '题'.repeat(1000));
    const brief = await claimed();
    expect([brief[list].length + brief.left_out[list], count(await leftOut(brief))]).toEqual([3000, 3000]);
  });

  test("with more of the task's own text than fits", async () => {
    const text = `${'"'.repeat(500_000)}${'\x01'.repeat(500_000)}`;
    const { claimed, leftOut } = boardOf(1, ['UPDATE tasks SET (content, result) = (?, ?)'], text, `Kept ${text}`);
    const brief = await claimed();
    expect([brief.content === text, brief.result, brief.left_out.fields]).toEqual([true, '', ['result']]);
    expect((await leftOut(brief)).markdown.includes('Kept """')).toBe(true);
  });

  test('and a message that it leaves out comes with a later reply', () => {
    const messages = `INSERT INTO task_tracks (task_id, content, created_at, actor, kind)
      SELECT 1, i || ?, 1, 'bob', 'message' FROM n`;
    const { ann, db } = boardOf(10, [messages], CHINESE);
    const brief = core.claimTask(ann, { id: 1 });
    const waiting = db.prepare("SELECT id FROM task_tracks WHERE kind = 'message' AND delivered_at IS NULL").pluck();
    expect([brief.left_out.messages, waiting.all().length]).toEqual([7, 7]);
    const later = [1, 2, 3].map(() => core.expectMessages(ann, { id: 1 })());
    const messageIds = [...brief.tracks.filter(core.isMessage), ...later.flat()].map(({ id }) => id);
    expect([later.map(({ length }) => length), new Set(messageIds).size, waiting.all()]).toEqual([[3, 3, 1], 10, []]);
  });
});

test('a small brief has no `left_out`', () => {
  const { ann } = boardOf(3, ['INSERT INTO task_deps SELECT 1, i, 1 FROM n']);
  expect(core.claimTask(ann, { id: 1 })).not.toHaveProperty('left_out');
});

test('a list with more text than it holds at once is still whole', async () => {
  const text = 'word '.repeat(200_000);
  const { cli } = boardOf(11, ["UPDATE tasks SET status = 'todo', done_at = NULL, content = id || ?"], text);
  for (const line of ['task ready', 'task list --limit 20', 'task search word']) {
    const { data } = await cli.json(line.split(' '));
    expect(data.map(({ id, content }) => content === id + text)).toEqual(Array(12).fill(true));
  }
});

test('a write whose stdout is closed is kept, and is no failure', async () => {
  const { ann, cli } = boardOf(3, ['UPDATE tasks SET content = ?'], CHINESE);
  const { child, ended } = cli.start(['task', 'next', '--json']);
  child.stdout.destroy();
  expect(await ended).toMatchObject({ exit: 0, stderr: '' });
  expect(core.showTask(ann, { id: 1 }).status).toBe('doing');
});

test.runIf(existsSync('/dev/full'))('a write whose answer meets a full disk says that it is saved', () => {
  const { ann, cli } = boardOf(1, []);
  const full = openSync('/dev/full', 'w');
  const options = { env: cleanEnv(cli.home), cwd: cli.home, stdio: ['ignore', full, 'pipe'] };
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'task', 'next', '--json'], options);
  closeSync(full);
  expect([status, String(stderr)]).toEqual([1, expect.stringMatching(/ENOSPC.*changed is saved/s)]);
  expect(core.showTask(ann, { id: 1 }).status).toBe('doing');
});
