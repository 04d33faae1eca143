/** The landing fields and a project's repositories, wherever a board's data travels. */
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { rawDatabase, soundBoard } from '../support/scenes.ts';
import { exported, imported } from './exporting.ts';

const fixture = (name) => path.join(import.meta.dirname, '..', 'fixtures', name);

function migratedBoard() {
  const board = soundBoard();
  copyFileSync(fixture('format-1-branches.db'), board.path);
  board.show(1);
  return board;
}

function landingBoard() {
  const board = migratedBoard();
  rawDatabase(board.path).exec(`
    UPDATE tasks SET pending_commit = 'a1', held_reason = 'in_the_way', held_detail = '1.txt' WHERE id = 1;
    UPDATE tasks SET pending_commit = NULL, landed_commit = 'b2', landing = 'landed' WHERE id = 5;
    UPDATE tasks SET returned = 'conflict', returns = 2 WHERE id = 6;
    UPDATE runs SET target = 'main', work_commit = 'c3', landed_commit = 'b2', revert_commit = 'd4', kept_at = 5 WHERE task_id = 5;
    INSERT INTO project_repositories VALUES (1, 'desk', '/shop/.git', 'e5'), (1, 'laptop', '/shop/.git', '')`);
  return board;
}

function busyBoard() {
  const board = soundBoard();
  core.addProject(board.person, { name: 'other' });
  board.add();
  return board;
}

function landingState(board) {
  const all = (sql) => rawDatabase(board.path).prepare(sql).all();
  return {
    tasks:
      all(`SELECT code, t.branch, pending_commit, t.landed_commit, landing, held_reason, held_detail, returned, returns,
      target, work_commit, r.landed_commit AS run_landed, revert_commit, kept_at
      FROM tasks t JOIN runs r ON r.task_id = t.id ORDER BY code`),
    repositories: all(
      'SELECT name, host, path, known_commit FROM project_repositories JOIN projects ON id = project_id ORDER BY host',
    ),
  };
}

const BOARDS = [
  ['an empty board', soundBoard],
  ['a board with tasks', busyBoard],
] as const;

test.for(BOARDS)('they reach %s', ([, open]) => {
  const source = landingBoard();
  for (const scope of [{ allProjects: true }, { project: 'default' }]) {
    const board = open();
    imported(board, exported(source, scope));
    expect(landingState(board)).toEqual(landingState(source));
    expect(landingState(board).repositories).toHaveLength(2);
  }
});

test.for(BOARDS)('a version 1 export gives %s the state that the migration gives', ([, open]) => {
  const board = open();
  imported(board, readFileSync(fixture('export-1-branches.jsonl'), 'utf8'));
  expect(landingState(board)).toEqual(landingState(migratedBoard()));
  expect(landingState(board).tasks.filter(({ landing }) => landing === 'waiting')).toHaveLength(4);
});

test.for([
  [/"project_id":1,"host":"desk"/, '"project_id":9,"host":"desk"', 'project_id'],
  [/"host":"laptop"/, '"host":"desk"', 'desk'],
  [/"returned":"conflict"/, '"pending_commit":"e5"', '"pending_commit" to be null'],
  [/"pending_commit":"a1",/, '', '"landing" to be null'],
] as const)('an export with %s edited is refused', ([from, to, message]) => {
  const text = exported(landingBoard()).replace(from, to);
  expect(refusal(() => imported(soundBoard(), text)).message).toContain(message);
});

test.for(['sound', 'damaged'])(
  'removing a project takes them away, and a restore returns them to a %s board',
  (state) => {
    const board = landingBoard();
    const before = landingState(landingBoard());
    const { backup } = core.removeProject(board.person, { project: 'default', confirmed: true });
    expect(board.person.store.database('read').all('SELECT * FROM project_repositories')).toEqual([]);
    board.person.store.close();
    if (state === 'damaged') writeFileSync(board.path, 'Not a database any more');
    core.restoreDatabase(board.person, { file: backup, confirmed: true });
    expect(landingState(board)).toEqual(before);
  },
);

test('restoring a format 1 backup queues its branches, and leaves no repository of the board that it replaces', () => {
  const board = landingBoard();
  core.restoreDatabase(board.person, { file: fixture('format-1-branches.db'), confirmed: true });
  expect(landingState(board)).toEqual(landingState(migratedBoard()));
});
