import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, START } from '../support/board.ts';
import { soundBoard } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';
import { exported, imported } from '../transfer/exporting.ts';

const { HOUR_MS } = core;
const readyIds = ({ ann }) => core.listReady(ann, {}).items.map(({ id }) => id);

test('a deferred task keeps its place, and `ready` sees it return without writing', () => {
  const board = soundBoard();
  const ids = [board.add({ defer: '1h' }), board.add()];
  board.add({ defer: '1h', dependsOn: [ids[0]] });
  board.advance(HOUR_MS - 1);
  expect(readyIds(board)).toEqual([ids[1]]);
  board.advance(1);
  const version = board.ann.store.version();
  expect(core.listReady(board.ann, { limit: 1 })).toMatchObject({
    items: [{ id: ids[0], wakes_at: null }],
    page: { total: 2 },
  });
  expect(board.ann.store.version()).toBe(version);
  expect(core.nextTask(board.bob, {})).toMatchObject({ id: ids[0], defer_until: START + HOUR_MS, wakes_at: null });
});

test('`next`, `why` and `claim` say until when, and force starts it early', () => {
  const board = soundBoard();
  const id = board.add({ defer: '2h' });
  const dependent = board.add({ dependsOn: [id] });
  const wakes_at = START + 2 * HOUR_MS;
  const left = { deferred: 1, waiting: 1, ready: 0, finished: false, wakes_at };
  expect(refusal(() => core.nextTask(board.bob, {})).details).toMatchObject(left);
  expect(core.explainTask(board.bob, { id })).toMatchObject({ ready: false, reasons: [{ code: 'deferred' }] });
  expect(core.explainTask(board.bob, { id: dependent }).reasons[1]).toMatchObject({
    code: 'deferred',
    can_move: false,
  });
  expect(refusal(() => core.claimTask(board.bob, { id }))).toMatchObject({
    code: 'DEP_NOT_READY',
    details: { wakes_at },
  });
  expect(core.claimTask(board.bob, { id, force: true }).assignee).toBe('bob');
  expect(core.heartbeatTask(board.bob, { id }).assignee).toBe('bob');
  board.advance(HOUR_MS);
  expect(readyIds(board)).toEqual([]);
});

test('finishing a prerequisite does not announce a deferred task as unblocked', () => {
  const board = soundBoard();
  const id = board.add();
  const free = board.add({ dependsOn: [id] });
  board.add({ dependsOn: [id], defer: '1h' });
  expect(core.doneTask(board.ann, { id }).unblocked).toEqual([free]);
});

test('undo takes back either date', () => {
  const board = soundBoard();
  const id = board.add({ defer: '1h', due: '2h' });
  const { result, undoable } = core.withUndoRange(board.ann, () =>
    core.updateTask(board.ann, { id, defer: 'none', due: 'None' }),
  );
  expect([result.defer_until, result.due_at, readyIds(board)]).toEqual([null, null, [id]]);
  expect(undoRange(board.ann, undoable).task).toMatchObject({
    wakes_at: START + HOUR_MS,
    due_at: START + 2 * HOUR_MS,
  });
  expect(readyIds(board)).toEqual([]);
});

test('a restored task is deferred only if its time is still to come', () => {
  const board = soundBoard();
  const ids = [board.add({ defer: '1h' }), board.add({ defer: '3h' })];
  for (const id of ids) core.removeTask(board.ann, { id, confirmed: true });
  board.advance(2 * HOUR_MS);
  expect(ids.map((id) => core.restoreTask(board.ann, { id }).wakes_at)).toEqual([null, START + 3 * HOUR_MS]);
});

const wakings = ({ ann }, ids) => ids.map((id) => core.showTask(ann, { id }).wakes_at);

test('descendants are deferred until the latest date above them, through every change of the tree', () => {
  const board = soundBoard();
  const [soon, late] = [START + HOUR_MS, START + 3 * HOUR_MS];
  const top = board.add({ defer: '3h', epic: true });
  const middle = board.add({ defer: '1h' });
  const leaf = board.add({ parent: String(middle) });
  const update = (id, fields) => core.updateTask(board.ann, { id, ...fields });
  expect(wakings(board, [middle, leaf])).toEqual([soon, soon]);
  expect(update(middle, { parent: String(top) })).toMatchObject({ defer_until: soon, wakes_at: late });
  expect(core.explainTask(board.ann, { id: leaf }).reasons[0].message).toContain(`part of #${top}`);
  expect(refusal(() => core.nextTask(board.ann, {})).details).toMatchObject({ deferred: 2, waiting: 0 });
  core.removeTask(board.ann, { id: top, confirmed: true });
  expect(wakings(board, [middle, leaf])).toEqual([soon, soon]);
  core.restoreTask(board.ann, { id: top });
  expect(wakings(board, [middle, leaf])).toEqual([late, late]);
  update(top, { defer: 'none' });
  expect(wakings(board, [middle, leaf])).toEqual([soon, soon]);
  update(leaf, { parent: 'none' });
  expect(readyIds(board)).toEqual([leaf]);
});

test('an export defers the same tasks, copied or merged, even where a child comes before its parent', () => {
  const board = soundBoard();
  const child = board.add();
  core.updateTask(board.ann, { id: child, parent: String(board.add({ defer: '1h' })) });
  const [copy, merged] = [soundBoard(), soundBoard()];
  for (const defer of ['5h', '5h']) merged.add({ defer });
  for (const other of [copy, merged]) imported(other, exported(board));
  expect([...wakings(copy, [1, 2]), ...wakings(merged, [3, 4])]).toEqual(Array(4).fill(START + HOUR_MS));
});

test('a waiting `next` wakes on the clock, when nobody has written', async () => {
  const board = soundBoard();
  const id = board.add({ defer: '1h' });
  const waiting = core.waitForNext(board.bob, {}, {});
  await core.pause(0);
  board.advance(HOUR_MS);
  expect(await waiting).toMatchObject({ id, assignee: 'bob' });
});

test('a due date flags a task, and neither hides nor reorders it', () => {
  const board = soundBoard();
  const ids = [board.add(), board.add({ due: '3h' }), board.add({ due: '1h' }), board.add({ due: '30d' })];
  board.add({ due: '1h', status: 'archive' });
  board.advance(2 * HOUR_MS);
  expect(readyIds(board)).toEqual(ids);
  expect(core.overview(board.ann, {})).toMatchObject({ overdue: 1, due: [{ id: ids[2] }, { id: ids[1] }] });
});

test('one bad date refuses a whole batch, and names its item', () => {
  const board = soundBoard();
  const items = [
    { title: 'a', defer: '1h' },
    { title: 'b', due: '3/4' },
  ];
  expect(refusal(() => core.addBatch(board.ann, { items }))).toMatchObject({ code: 'USAGE', details: { item: 2 } });
  expect(core.addBatch(board.ann, { items: [items[0], { title: 'b' }] }).dates).toEqual([
    { id: 1, defer_until: START + HOUR_MS, due_at: null },
  ]);
});
