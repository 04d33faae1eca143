/** What replies say about effects and mistakes that would otherwise go unseen. */
import { expect, test } from 'vitest';
import { parseWhen } from '../../src/core/board/tasks/dates/when.ts';
import * as core from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

function boardOf(...tasks) {
  const ann = testBoard().as('ann');
  for (const task of tasks) core.addTask(ann, { title: 'Task', ...task });
  return ann;
}

test('a removal names what it made ready', () => {
  const ann = boardOf({}, {}, {}, { defer: '3d' }, { parent: '4' });
  core.addDependencies(ann, { ids: '3' }, { on: '1-2' });
  const dry = (ids) => core.tallyOf(core.removeTasks(ann, { ids, dryRun: true }, {})).en;
  expect(dry('1-2')).toContain('It would make #3 ready.');
  expect(dry('1-3')).not.toContain('ready');
  const remove = (id) => core.removalCaveat(core.removeTask(ann, { id, confirmed: true }))?.en;
  expect(remove(1)).toBeUndefined();
  expect(remove(2)).toBe('Now ready: #3.');
  expect(remove(4)).toContain('Now ready: #5.');
});

test('archiving names open tasks at any depth', () => {
  const ann = boardOf({}, { parent: '1' }, { parent: '2' });
  expect(core.archiveCaveat(ann, [core.moveTask(ann, { id: 1, status: 'archive' })]).en).toContain('open: #2, #3.');
});

test.each(['3-4', '3,4', '#3，#4'])('%s is refused where one task is taken', (id) => {
  expect(() => core.restoreTask(boardOf(), { id })).toThrow(/takes one task/);
});

test('a filter that matches nothing says which words were only text', async () => {
  const { stderr } = await testCli().text(['task', 'list', '--where', 'due:today a OR b']);
  expect(stderr).toMatch(/as text: "due:today", "OR"\. The keys are label:/);
  expect(core.noMatchHint('status:todo lamp "due:today" https://x')).toBeUndefined();
});

test.each([
  ['月底', [2031, 11, 31]],
  ['下个月1号', [2032, 0, 1]],
  ['下月底前', [2032, 0, 31]],
])('%s is a day', (words, day) => {
  expect(parseWhen(words, 'start', new Date(2031, 11, 15).getTime())).toBe(new Date(...day).getTime());
});
