import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { fleetOn } from '../support/fleet.ts';
import { actingOn } from './acting.ts';
import { KEY, openOn } from './harness.ts';

/** #1 has landed, #2 cannot, #3 waits to, #4 is being worked on and #5 is ready. */
function busyDay() {
  const board = testBoard();
  const fleet = fleetOn(board);
  const ann = board.as('ann');
  core.addProject(ann, { name: 'shop' });
  for (const title of ['Schema', 'Login form', 'Logout', 'Refresh tokens', 'Audit']) core.addTask(ann, { title });
  fleet.report({ backoffMs: 5 * core.MINUTE_MS });
  for (const cost_usd of [1, 3, 0.1]) fleet.finish(fleet.take(), { cost_usd });
  fleet.land(1);
  fleet.hold(2, 'in_the_way', 'a.ts');
  const run = fleet.take();
  fleet.call('record', { ...run, evidence: { activity: '\x1b[2J\x1b]0;x\x07Edit renew.ts' } });
  board.advance(8000);
  return { ...fleet, board, ann, run };
}

const header = (ui) =>
  ui
    .screen()
    .split('\n')[0]
    .replace(/^.*shop +/, '')
    .trim();

test.each([
  [120, /^claude 1\/3 · paused until \S+ · rate limit until \S+ · \$4.10 today · 2 to land, 1 held · 1 needs you$/],
  [80, /^1\/3 busy · paused until \S+ · rate limit · 1 held · 1 needs you$/],
  [40, /^paused · rate limit · 1 needs you$/],
  [30, /^paused · 1 needs you$/],
])('at %i columns the header keeps what matters most', (width, words) => {
  const { board, ann, report } = busyDay();
  report({ waitMs: core.MINUTE_MS, limited: true });
  core.pauseWork(ann, { for: '1m' });
  expect(header(openOn(board, { width }))).toMatch(words);
});

test('P pauses and resumes the project on the board, and no other', () => {
  const { board, ann } = busyDay();
  core.addProject(ann, { name: 'blog' });
  const ui = openOn(board);
  const paused = () => core.overview(ann, { allProjects: true }).paused_projects;
  ui.press('P');
  expect([paused(), header(ui)]).toEqual([['shop'], expect.stringContaining('paused')]);
  ui.press('P');
  expect([paused(), header(ui)]).toEqual([[], expect.not.stringContaining('paused')]);
});

test.each([
  ['P', 4],
  ['M', 4],
  ['S', 3],
  ['G', 3],
  ['R', 1],
])('%s does nothing on a read-only board', (key, id) => {
  const ui = actingOn(id, { readOnly: true }, busyDay().board);
  const before = ui.lastEvent().id;
  ui.press(key);
  expect([ui.app.onBoard, ui.lastEvent().id]).toEqual([true, before]);
  expect(ui.app.state.notice.message.en).toContain('read-only');
});

test('the fleet view lists a pause, the runners and the queue, with the held task first', () => {
  const { board, ann } = busyDay();
  core.pauseWork(ann, { reason: 'Release in progress' });
  const ui = openOn(board);
  ui.press('F');
  expect(ui.screen()).toContain('Paused by ann: Release in progress');
  expect(ui.screen()).toMatch(/claude +claude · desk +1\/3 busy/);
  expect(ui.screen()).toMatch(/#2 Login form.*\n.*cannot land: your changes to a.ts.*\n.*#3 Logout.*\n.*waits to land/);
  ui.press('j');
  expect(ui.selectedId()).toBe(3);
});

test.each([
  [40, 'en', 'landing 4m', /Landing #3 on main: checking for\s+4m12s/],
  [100, 'en', 'landing: checking for 4m12s', /Landing #3 on main: checking for 4m12s/],
  [100, 'zh', '合入：检查中，已 4分钟12秒', /正在将 #3 合入 main：检查中，已 4分钟12秒/],
])(
  'at %i columns in %s, the header and the fleet view say what the lander is doing',
  (width, language, short, long) => {
    const { board, reportLander } = busyDay();
    reportLander({ task_ids: [3], forMs: 4 * core.MINUTE_MS });
    const ui = openOn(board, { width, settings: { language } });
    board.advance(12_000);
    ui.app.refresh();
    expect(header(ui)).toContain(short);
    ui.press('F');
    expect(ui.screen()).toMatch(long);
  },
);

describe.each([
  ['groups', 40],
  ['groups', 100],
  ['columns', 200],
])('in %s at %i columns, a card says', (layout, width) => {
  const options = { width, height: 40, settings: { layout } };

  test('what its agent is doing without its escape codes, and then how long it has been quiet', () => {
    const { board, call, run } = busyDay();
    const ui = openOn(board, options);
    expect(ui.screen()).toMatch(/[ ▌]Edit renew.ts · 8s ago/);
    expect(ui.rawScreen()).not.toMatch(/\[2J|\]0;/);
    board.advance(19 * core.MINUTE_MS);
    call('renew', { ...run, active: false });
    ui.app.refresh();
    expect(ui.screen()).toContain('quiet 19m');
  });

  test('whether a message has arrived', () => {
    const { board, run } = busyDay();
    const ui = actingOn(run.id, options, board);
    ui.press('M', 'Use the new API', KEY.enter);
    expect(ui.screen()).toContain('message waiting');
    expect(core.expectMessages(board.as('claude-1'), run)()).toMatchObject([{ content: 'Use the new API' }]);
    ui.app.refresh();
    expect(ui.screen()).toContain('message delivered');
  });

  test('when and why it will be tried again', () => {
    const { board, take } = busyDay();
    core.failTask(board.as('claude-1'), { ...take(), error: 'redis is down' });
    const at = core.clockTime(board.clock() + 5 * core.MINUTE_MS);
    const screen = openOn(board, options).screen();
    expect([screen.includes(`retry at ${at}`), screen.includes('redis is down')]).toEqual([true, true]);
  });

  test('what became of its work', () => {
    const { board, call } = busyDay();
    const ui = openOn(board, options);
    for (const words of ['landed', 'waits to land', 'cannot land: your']) expect(ui.screen()).toContain(words);
    call('recordRevert', { id: 1, commit: 'f'.repeat(40), reason: 'It breaks sign-in' });
    ui.app.refresh();
    expect(ui.screen()).toContain('ready · reverted');
  });
});

test('Needs you says why a held or a stranded task is there', () => {
  const { board, ann } = busyDay();
  core.addTask(ann, { title: 'Report', dependsOn: [5] });
  core.moveTask(ann, { id: 5, status: 'archive' });
  const ui = openOn(board);
  expect(header(ui)).toContain('2 need you');
  ui.press('i');
  expect(ui.screen()).toMatch(/Held +#2 Login form.*\n.*Stranded #6 Report/);
  expect(ui.screen()).toContain('your changes to a.ts are in the way');
  ui.press('j');
  expect(ui.screen()).toContain('Nobody will finish #5, so this can never start.');
});
