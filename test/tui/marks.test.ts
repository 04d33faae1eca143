import { describe, expect, test, vi } from 'vitest';
import * as core from '../../src/core/index.ts';
import { selectOnBoard } from '../../src/tui/screens/board/selection.ts';
import { actingOn } from './acting.ts';
import { KEY, shopBoard } from './harness.ts';

function withMarks(ids: number[], options = {}, board = shopBoard()) {
  const ui = actingOn(ids[0] ?? 9, options, board);
  const select = (id: number) => {
    selectOnBoard(ui.app, ui.task(id));
    ui.app.refresh();
  };
  for (const id of ids) {
    select(id);
    ui.press('s');
  }
  const tasks = () =>
    core
      .listTasks(board.as('observer'), {})
      .items.map(({ updated_at, moved_at, revision, active_at, ...lasting }) => lasting);
  return { ...ui, select, tasks, marked: () => [...(ui.app.state.marks?.ids ?? [])].sort((a, b) => a - b) };
}

describe('marking', () => {
  test.each([40, 80, 140])('at %i columns a mark shows, is counted, and follows its task', (width) => {
    const ui = withMarks([9, 11], { width, height: 40 });
    core.blockTask(ui.board.as('claude'), { id: 11, reason: 'why?' });
    ui.app.refresh();
    expect(ui.screen()).toMatch(/#9 +◉/);
    expect(ui.screen()).toMatch(/#11 +◉/);
    expect(ui.screen()).toContain('2 marked');
    ui.press('s');
    expect(ui.marked()).toEqual([9]);
    ui.press(KEY.escape);
    expect(ui.screen()).not.toMatch(/◉|marked/);
  });

  test.each([
    [9, 11, [9, 10, 11]],
    [11, 9, [9, 10, 11]],
    [12, 5, [5, 7, 8, 12]],
    [3, 2, [2, 3]],
  ])('a range from #%i to #%i is %j', (from, to, ids) => {
    const ui = withMarks([from]);
    ui.select(to);
    ui.press('X');
    expect(ui.marked()).toEqual(ids);
  });

  test('a range needs its start', () => {
    const ui = withMarks([]);
    ui.press('X');
    expect(ui.screen()).toContain('Mark where the range starts');
  });

  test('* marks what passes the filter, and Esc clears the marks before the filter', () => {
    const ui = withMarks([]);
    ui.press('/login', KEY.enter, '*');
    expect(ui.marked()).toEqual([8, 9]);
    ui.press(KEY.escape);
    expect([ui.marked(), ui.app.state.filter]).toEqual([[], 'login']);
  });

  test('a task that someone removes loses its mark', () => {
    const ui = withMarks([9, 11]);
    core.removeTask(ui.board.as('bob'), { id: 9, confirmed: true });
    ui.app.refresh();
    expect(ui.marked()).toEqual([11]);
  });

  test('on a task of its own screen, keys leave the marked ones alone', () => {
    const ui = withMarks([9]);
    ui.select(11);
    ui.press('f', 'd');
    expect([ui.task(9).status, ui.task(11).status]).toEqual(['todo', 'done']);
  });
});

describe('a change to the marked tasks', () => {
  test.each([
    ['d', { status: 'done' }],
    ['bwhich one?\r', { status: 'blocked', blocked_reason: 'which one?' }],
    ['c', { assignee: 'ann', lease_until: null }],
    ['m7', { status: 'archive' }],
    ['H', { status: 'idea' }],
    ['Abob\r', { assignee: 'bob' }],
    ['w#7\r', { waiting_on: [7] }],
    ['e1later\r', { labels: expect.arrayContaining(['later']) }],
    ['e33', { priority: 'low' }],
    ['e46\r', { parent_id: 6 }],
    ['e53d\r', { wakes_at: expect.any(Number) }],
    ['e6tomorrow\r', { due_at: expect.any(Number) }],
  ])('%j reaches both, and is one step of undo', (keys, fields) => {
    const ui = withMarks([9, 11]);
    const before = ui.tasks();
    ui.press(keys);
    expect([ui.task(9), ui.task(11)]).toMatchObject([fields, fields]);
    expect(ui.screen()).toMatch(/✓ .*2 tasks/);
    ui.press('u');
    expect(ui.tasks()).toEqual(before);
  });

  test('sends back with one reason, and each task with its own comments', () => {
    const ui = withMarks([4, 11]);
    core.submitTask(ui.board.as('claude'), { id: 11 });
    core.saveComments(ui.app.session, ui.task(4), [{ path: 'hash.ts', text: 'salt it' }]);
    ui.press('xadd tests\r');
    const said = (id: number) => core.listLog(ui.app.session, { id }).items.at(-1).content;
    expect([said(4), said(11)]).toEqual([
      expect.stringMatching(/add tests.*salt it/s),
      expect.not.stringContaining('salt'),
    ]);
    expect([ui.task(11).status, core.unsentComments(ui.app.session, ui.task(4))]).toEqual(['todo', []]);
  });

  test('moves them to another project', () => {
    const ui = withMarks([9, 11]);
    const { id } = core.addProject(ui.board.as('ann'), { name: 'blog' });
    ui.press('e71');
    expect([ui.task(9).project_id, ui.task(11).project_id]).toEqual([id, id]);
  });

  test('deleting asks first, in Chinese too', () => {
    const ui = withMarks([9, 11], { settings: { language: 'zh' } });
    const before = ui.tasks();
    ui.press('D');
    expect(ui.screen()).toContain('删除 2 个任务');
    ui.press('y');
    expect(ui.tasks()).toHaveLength(before.length - 2);
    ui.press('u');
    expect(ui.tasks()).toEqual(before);
  });

  test('priority steps from where each is, and keeps the marks for another press', () => {
    const ui = withMarks([6, 11]);
    ui.press('+');
    expect([ui.task(6).priority, ui.task(11).priority]).toEqual(['normal', 'high']);
    ui.press('+');
    expect(ui.screen()).toContain('Raised the priority of 1 task. 1 task needed no change.');
  });

  test('changes none if one is refused, names it, and keeps the marks', () => {
    const ui = withMarks([4, 11]);
    const before = ui.tasks();
    ui.press('a');
    expect(ui.screen()).toContain('Nothing was changed, because #11 was refused');
    expect([ui.tasks(), ui.marked()]).toEqual([before, [4, 11]]);
  });

  test('a bad date keeps the prompt and its text', () => {
    const ui = withMarks([9, 11]);
    ui.press('e6soonish\r');
    expect(ui.screen()).toMatch(/Set the due date of 2 tasks.*soonish.*! /s);
  });

  test('asks once before stopping agents, and again if a holder has changed', () => {
    const ui = withMarks([7, 8]);
    ui.press('r');
    expect(ui.screen()).toMatch(/reservation of claude,.*codex on #7, #8/s);
    core.releaseTask(ui.board.as('codex'), { id: 8 });
    core.claimTask(ui.board.as('gemini'), { id: 8 });
    ui.press('y');
    expect(ui.screen()).toContain('gemini');
    expect(ui.task(7).assignee).toBe('claude');
    ui.press('y');
    expect([ui.task(7).assignee, ui.task(8).assignee]).toEqual([null, null]);
  });

  test('a move to done does not approve work that was submitted while the question was open', () => {
    const ui = withMarks([7, 11]);
    ui.press('m6');
    core.submitTask(ui.board.as('claude'), { id: 7 });
    ui.press('y');
    expect(ui.task(7).status).toBe('review');
    expect(ui.screen()).toContain('have just changed');
  });

  test('of very many asks, says that it has begun, and is undone as one', async () => {
    const board = shopBoard();
    core.addBatch(board.as('ann'), { items: Array.from({ length: 120 }, () => ({ title: 'Chore' })) });
    const ui = withMarks([], {}, board);
    ui.press('/chore', KEY.enter, '*', 'm7');
    expect(ui.screen()).toContain('Move 120 tasks to Archive');
    ui.press('y');
    expect([ui.line('Changing 120 tasks'), ui.task(13).status]).toEqual([expect.stringContaining('…'), 'todo']);
    await ui.shows('Moved 120 tasks to Archive.');
    ui.press('u', 'y');
    await ui.shows('Undid');
    expect([ui.task(13).status, ui.task(132).status]).toEqual(['todo', 'todo']);
  });

  test('is refused on a read-only board, which can still copy the ids', () => {
    const ui = withMarks([9, 11], { readOnly: true });
    const copy = vi.spyOn(ui.app.terminal, 'copy').mockImplementation(() => {});
    ui.press('d');
    expect(ui.screen()).toContain('read-only');
    ui.press('y');
    expect(copy).toHaveBeenCalledWith('9,11');
  });
});

describe('undo', () => {
  test('goes back step by step, through changes to one task and to many', () => {
    const ui = withMarks([9, 11]);
    const states = ['-', 'm1', '+', 'e!\r', 'Dy'].map((keys) => {
      const before = ui.tasks();
      ui.press(keys);
      expect(ui.tasks()).not.toEqual(before);
      return before;
    });
    for (const before of states.toReversed()) {
      ui.press('u');
      expect(ui.tasks()).toEqual(before);
    }
    ui.press('u');
    expect(ui.screen()).toContain('nothing to undo');
  });

  test('says why a step cannot be undone, and then reaches the one before', () => {
    const ui = withMarks([]);
    ui.press('-');
    ui.select(11);
    ui.press('+');
    core.claimTask(ui.board.as('claude'), { id: 11 });
    ui.press('u');
    expect(ui.screen()).toMatch(/Skipped a step\..*claude/);
    expect(ui.task(9).priority).toBe('normal');
    ui.press('u');
    expect([ui.task(9).priority, ui.task(11).priority]).toEqual(['high', 'high']);
  });
});
