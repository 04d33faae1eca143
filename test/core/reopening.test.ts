import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { soundBoard, VERBS } from '../support/scenes.ts';

it.each([
  ['submit', 'review'],
  ['block', 'blocked'],
  ['done', 'done'],
])('a forced move out of the archive is no repeat of the %s that ended an old claim', (verb, status) => {
  const board = soundBoard();
  const { id, claim } = board.held();
  VERBS[verb](board.ann, { id, claim });
  if (verb === 'done') core.moveTask(board.person, { id, status: 'todo' });
  core.moveTask(board.person, { id, status: 'archive' });
  expect(core.moveTask(board.ann, { id, claim, status, force: true }).status).toBe(status);
});
