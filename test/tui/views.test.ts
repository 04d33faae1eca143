import { describe, expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { decode } from '../../src/tui/input/decode.ts';
import { cells } from '../../src/tui/text/cells.ts';
import { testBoard } from '../support/board.ts';
import { appOn, KEY, openOn, shopBoard } from './harness.ts';

/** A mouse report on the first line that holds these words: 0 is a click, 65 the wheel turned down. */
function at(ui, words: string, button = 0) {
  const lines = ui.screen().split('\n');
  const y = lines.findIndex((line) => line.includes(words));
  expect(y).toBeGreaterThanOrEqual(0);
  return `\x1b[<${button};${lines[y].indexOf(words) + 1};${y + 1}M`;
}

const statusOf = (ui, id) => ui.app.read((queries) => queries.anyCard(id).status);

describe('Needs you', () => {
  test('lists every project oldest first, with quiet holders, and brings up the next after each decision', async () => {
    const board = shopBoard();
    const codex = board.as('codex');
    core.addProject(codex, { name: 'blog' });
    const { id } = core.addTask(codex, { title: 'Feed', project: 'blog' });
    core.submitTask(codex, { id, result: 'Atom only.' });
    core.heartbeatTask(board.as('claude'), { id: 7, lease: '5h' });
    board.advance(40 * core.MINUTE_MS);
    const ui = openOn(board, { width: 120, height: 30 });
    ui.press('i');
    expect(ui.screen()).toMatch(/Review +#4 Hash[\s\S]*Blocked +#5 [\s\S]*Quiet +#7 [\s\S]*Review +#13 Feed +blog/);
    expect(ui.screen()).toContain('Uses argon2id.');
    ui.press('a');
    expect([statusOf(ui, 4), ui.selectedId()]).toEqual(['done', 5]);
    ui.press('b', 'help@shop', KEY.enter);
    await expect.poll(ui.selectedId).toBe(7);
    expect(statusOf(ui, 5)).toBe('todo');
    ui.press('j', 'x', 'Add RSS', KEY.enter);
    await expect.poll(() => statusOf(ui, id)).toBe('todo');
  });

  test('stays on its task when an earlier one goes, and says when nothing is left', async () => {
    const board = shopBoard();
    const ui = openOn(board);
    ui.press('i');
    ui.press(at(ui, '#5 Password'));
    core.approveTask(board.as('bob'), { id: 4 });
    await ui.shows('1 of 1');
    expect(ui.selectedId()).toBe(5);
    core.unblockTask(board.as('bob'), { id: 5 });
    await ui.shows('Nothing needs you');
    expect(ui.selectedId()).toBeUndefined();
  });

  test('scrolls a long result by key and wheel, and starts the next at its top', () => {
    const board = testBoard();
    const codex = board.as('codex');
    for (const name of ['first', 'second']) {
      const result = Array.from({ length: 60 }, (_, n) => `- ${name} ${n}.`).join('\n');
      core.submitTask(codex, { id: core.addTask(codex, { title: 'Work', content: 'Brief' }).id, result });
    }
    const ui = openOn(board);
    ui.press('i');
    const wheel = at(ui, 'first 0.', 65);
    ui.press(wheel, wheel, wheel);
    expect([ui.selectedId(), ui.line('first 0.')]).toEqual([1, '']);
    ui.press('    ');
    expect(ui.screen()).toContain('first 59.');
    ui.press('j');
    expect(ui.screen()).toContain('second 0.');
  });
});

describe('Activity', () => {
  test('is live, and hides heartbeats until asked', async () => {
    const board = shopBoard();
    const ui = openOn(board, { width: 120 });
    ui.press('t');
    core.heartbeatTask(board.as('claude'), { id: 7 });
    core.logOnTask(board.as('codex'), { id: 8, content: 'styling now' });
    await ui.shows(/codex +#8 +Login form .*styling now/);
    expect(ui.screen()).not.toContain('renewed');
    ui.press('.');
    expect(ui.screen()).toContain('renewed');
    ui.press('t');
    expect(ui.app.state.stack).toHaveLength(1);
  });

  test('walks the whole log in both directions, and keeps its place while events arrive', async () => {
    const board = shopBoard();
    const ann = board.as('ann');
    const ids = core.listEvents(ann, { limit: 100 }).items.map(({ id }) => id);
    const ui = openOn(board, { height: 16 });
    const walk = (key, steps) =>
      Array.from({ length: steps }, () => {
        ui.press(key);
        return ui.app.top.state.selected;
      });
    ui.press('t');
    expect(walk('j', ids.length + 1)).toEqual([...ids, ids.at(-1)]);
    expect(walk('k', ids.length - 1)).toEqual(ids.toReversed().slice(1));
    for (let n = 0; n < 20; n++) core.addTask(ann, { title: `Late ${n}` });
    await ui.shows('newer');
    expect(ui.selectedId()).toBe(9);
    ui.press(KEY.home);
    expect(ui.screen()).toMatch(/Late 19[\s\S]*Late 18/);
  });

  test("finds a calm project's events behind a busy one's", () => {
    const board = shopBoard();
    core.addProject(board.as('ann'), { name: 'blog' });
    core.addBatch(board.as('ann'), { project: 'blog', items: Array.from({ length: 2100 }, () => ({ title: 'Post' })) });
    const ui = openOn(board);
    ui.press('t');
    expect(ui.screen()).toContain('failed attempt 1');
    expect(ui.screen()).not.toContain('Post');
  });
});

describe('Graph', () => {
  test('marks the critical path, follows changes, and centres on a clicked task', async () => {
    const board = shopBoard();
    const ui = openOn(board);
    ui.press('g');
    expect(ui.screen()).toMatch(/◆ #7 [\s\S]*Waits on\n {3}└ #3 [\s\S]*Holds up\n ◆ └ #10 /);
    ui.press(at(ui, '#10 Write'));
    core.addDependency(board.as('ann'), { id: 7, on: 11 });
    await ui.shows('critical path: 3 tasks');
    expect(ui.selectedId()).toBe(10);
    ui.press(at(ui, '#10 Write'));
    expect(ui.screen()).toMatch(/◆ #10 [\s\S]*└ #7 [\s\S]*├ #11 /);
    core.removeTask(board.as('ann'), { id: 10, confirmed: true });
    await ui.shows('#10 has been removed');
  });

  test('reads only the near part of a long chain, and says so', () => {
    const board = testBoard();
    const items = Array.from({ length: 1500 }, (_, n) => ({
      key: `k${n}`,
      title: 'Step',
      depends_on: n ? [`k${n - 1}`] : [],
    }));
    core.addBatch(board.as('ann'), { items });
    const ui = openOn(board);
    ui.press('g');
    expect(ui.app.top.state.graph.nodes).toHaveLength(501);
    expect(ui.screen()).toMatch(/501\+ tasks[\s\S]*There is more/);
    ui.press(KEY.end, KEY.enter);
    expect(ui.selectedId()).toBe(501);
  });
});

describe('Projects', () => {
  test('creates one, keeps a refused name, switches, and shows all', async () => {
    const ui = openOn(shopBoard());
    ui.press('p', 'n', 'shop', KEY.enter);
    expect(ui.app.top.state.problem.en).toContain('shop');
    ui.press('ping', KEY.enter);
    await ui.shows('No tasks yet');
    expect(ui.app.state.overview.projectName).toBe('shopping');
    ui.press('p', 'k', KEY.enter);
    expect(ui.app.state.overview.projectName).toBe('shop');
    ui.press('p');
    ui.press(at(ui, 'All projects'), at(ui, 'All projects'));
    expect(ui.line('t2a')).toContain('all projects');
  });

  test('a read-only board creates none', () => {
    const ui = openOn(shopBoard(), { readOnly: true });
    ui.press('p', 'n');
    expect(ui.app.state.stack).toHaveLength(2);
  });
});

test.each([
  ['i', 'Nothing needs you'],
  ['t', 'Nothing has happened yet'],
  ['p', 'No projects yet'],
  ['/x', 'No task matches'],
])('%s has an empty state', (keys, words) => {
  const ui = openOn(testBoard());
  ui.press(keys, KEY.down, KEY.end, KEY.pageUp);
  expect(ui.screen()).toContain(words);
  expect(ui.app.state.trouble).toBeUndefined();
});

test.each(['i', 't', 'g', 'p', '/o'])('%s fits any terminal, with its selection in sight', (key) => {
  const board = shopBoard();
  for (const [width, height] of [
    [30, 10],
    [40, 24],
    [80, 13],
    [120, 35],
  ]) {
    for (const language of ['en', 'zh']) {
      const ui = openOn(board, { width, height, settings: { language } });
      ui.press(key + KEY.down.repeat(2));
      const rows = ui.screen().split('\n');
      expect(rows).toHaveLength(height);
      expect(Math.max(...rows.map(cells))).toBeLessThanOrEqual(width);
      expect(rows.join()).toContain('▌');
    }
  }
});

test('no view scans or sorts the tasks, events or log', () => {
  const board = shopBoard();
  const db = board.as('board').store.database('read');
  const spies = ['all', 'each', 'get', 'value', 'column'].map((method) => vi.spyOn(db, method));
  for (const allProjects of [false, true]) appOn(board, { allProjects }).handle(decode(`gjijt.jjj${KEY.end}kp`).inputs);
  const steps = spies
    .flatMap((spy) => spy.mock.calls)
    .filter(([sql]) => /^(SELECT|WITH)/.test(sql))
    .flatMap(([sql, ...params]) => db.connection.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(...params))
    .map(({ detail }) => detail);
  expect(steps.join()).toContain('events_by_project (project_id=? AND <expr>=? AND rowid<?)');
  // Those indexes hold only what needs a person, and are read from their start up to a limit.
  const scans = steps.filter((step) => /^SCAN (t|d|tasks|events|task_tracks|task_deps)\b|TEMP B-TREE/.test(step));
  expect([...new Set(scans)].map((scan) => scan.split(' ').at(-1))).toEqual([
    'tasks_held',
    'tasks_requested',
    'tasks_needing_a_person',
  ]);
});
