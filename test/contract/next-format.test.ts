/** Follows the recipes for changing the schema and the export, with a throwaway format and a throwaway version. */
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { SNAPSHOT_VERSION } from '../../src/core/data/transfer/snapshot/format.ts';
import * as core from '../../src/core/index.ts';
import { FORMAT } from '../../src/core/store/database/format.ts';
import { refusal } from '../support/board.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { rawDatabase, schemaOf, soundBoard } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';
import { exported, imported } from '../transfer/exporting.ts';

vi.mock('../../src/core/store/database/migrations/index.ts', async (original) => {
  function toNextFormat(db) {
    db.exec(`
      ALTER TABLE tasks ADD COLUMN colour TEXT NOT NULL DEFAULT 'grey';
      ALTER TABLE projects ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE task_tracks ADD COLUMN mentions TEXT NOT NULL DEFAULT '[]';
      CREATE TRIGGER no_pink BEFORE UPDATE OF colour ON tasks WHEN new.colour = 'pink'
      BEGIN SELECT raise(ABORT, 'no pink'); END;`);
    return [];
  }
  return { MIGRATIONS: [...(await original()).MIGRATIONS, toNextFormat] };
});

vi.mock('../../src/core/data/transfer/snapshot/versions/index.ts', async (original) => {
  const { FLAG, LABELS, optional, TEXT } = await import('../../src/core/data/transfer/snapshot/fields.ts');
  const { VERSIONS, CURRENT } = await original();
  const colour = optional(TEXT, 'grey');
  const next = {
    ...CURRENT,
    project: { ...CURRENT.project, pinned: optional(FLAG, false) },
    task: { ...CURRENT.task, colour },
    removed_task: { ...CURRENT.removed_task, colour },
    log: { ...CURRENT.log, mentions: optional(LABELS, []) },
  };
  return { VERSIONS: [...VERSIONS, next], CURRENT: next };
});

const fixture = (name) => path.join(import.meta.dirname, '..', 'fixtures', name);
const FORMAT_1 = JSON.parse(readFileSync(fixture('format-1.json'), 'utf8'));
const VERSION_1 = readFileSync(fixture('export-1.jsonl'), 'utf8');
const column = (board, sql) => rawDatabase(board.path).prepare(sql).pluck().all();
const colours = (board) => column(board, 'SELECT DISTINCT colour FROM tasks');

function newBoard() {
  const board = soundBoard();
  board.add();
  return board;
}

function format1Board() {
  const board = soundBoard({ start: FORMAT_1.events.at(-1).ts });
  copyFileSync(fixture('format-1.db'), board.path);
  return board;
}

function originalBoard() {
  const board = soundBoard();
  writeOriginalDatabase(board.path);
  return board;
}

describe('after a migration is added', () => {
  test('a new, a format 1 and a TaskToAgent 1.1.0 database have one schema', () => {
    const [fresh, ...upgraded] = [newBoard(), format1Board(), originalBoard()];
    for (const board of [fresh, ...upgraded]) {
      board.show(1);
      expect(schemaOf(board.path)).toEqual(schemaOf(fresh.path));
      expect(column(board, 'PRAGMA user_version')).toEqual([FORMAT]);
      expect(colours(board)).toEqual(['grey']);
    }
    const upgrades = (board) => board.events().filter(({ kind }) => kind === 'db.migrate');
    expect(upgrades(fresh)).toEqual([]);
    expect(upgraded.flatMap(upgrades).map(({ data }) => [data.before.format, data.after.format])).toEqual([
      [1, FORMAT],
      [0, FORMAT],
    ]);
  });

  test('a format 1 database keeps its data, and its removed task can be restored', () => {
    const board = format1Board();
    expect(FORMAT_1.briefs.map(({ id }) => board.show(id))).toMatchObject(FORMAT_1.briefs);
    expect(board.events().slice(0, -1)).toEqual(FORMAT_1.events);
    expect(core.restoreTask(board.person, { id: 6 }).title).toBe('Mistake');
    expect(colours(board)).toEqual(['grey']);
  });

  test('a change that was made in format 1 can be undone', () => {
    const board = format1Board();
    const { id, task_id, actor } = FORMAT_1.events.findLast(({ kind }) => kind === 'task.remove');
    expect(undoRange(board.as(actor), { task_id, first: id, last: id }).task.title).toBe('Mistake');
  });

  test('a TaskToAgent 1.1.0 database keeps its data', () => {
    const board = originalBoard();
    expect([1, 2, 4, 5].map(board.show)).toMatchObject([
      { title: 'Dig the bed', status: 'done', result: 'Dug', tracks: [{ actor: 'ann' }, { actor: '' }] },
      { title: '播种', status: 'doing', assignee: 'bob', deps: [{ id: 1 }] },
      { title: 'Water', priority: 'low', waiting_on: [2] },
      { title: 'Oil the hinge', status: 'archive' },
    ]);
  });

  test('a board with no file yet has the new columns', () => {
    const db = soundBoard().person.store.database('read');
    expect(db.all('SELECT colour FROM tasks')).toEqual([]);
  });

  test.for(['sound', 'damaged'])('a format 1 backup replaces a %s board, with every trigger', (state) => {
    const board = newBoard();
    board.person.store.close();
    if (state === 'damaged') writeFileSync(board.path, 'Not a database any more');
    core.restoreDatabase(board.person, { file: fixture('format-1.db'), confirmed: true });
    expect(schemaOf(board.path)).toEqual(schemaOf(newBoard().path));
    expect(column(board, 'SELECT title FROM tasks').sort()).toEqual(FORMAT_1.briefs.map(({ title }) => title).sort());
  });
});

describe('after an export version is added', () => {
  test('a version 1 file imports, and each new field has its fallback', () => {
    const board = soundBoard();
    imported(board, VERSION_1);
    const withBranch = VERSION_1.replace(/^(.*"type":"task","id":2,.*)\}$/m, '$1,"branch":"t2a/2"}');
    expect(exported(board)).toBe(withBranch.replace('"t2a":1', `"t2a":${SNAPSHOT_VERSION}`));
    core.restoreTask(board.person, { id: 4 });
    expect(colours(board)).toEqual(['grey']);
    expect(imported(newBoard(), VERSION_1).inserted).toBe(3);
  });

  test('a version 1 file is still read by its own rules', () => {
    const text = VERSION_1.replace('"title":"Cart"', '"title":"Cart","colour":"red"');
    expect(refusal(() => imported(soundBoard(), text)).message).toContain('No task has a field "colour"');
  });

  test.for([
    ['an empty board', soundBoard],
    ['a board with tasks', newBoard],
  ])('the new fields are exported, and reach %s', ([, open]) => {
    const source = format1Board();
    source.show(1);
    rawDatabase(source.path).exec(`UPDATE tasks SET colour = 'red'; UPDATE projects SET pinned = 1, name = name || '!';
      UPDATE task_tracks SET mentions = '["ann"]'`);
    const board = open();
    imported(board, exported(source));
    expect(column(board, "SELECT count(*) FROM tasks WHERE colour = 'red'")).toEqual([FORMAT_1.briefs.length]);
    expect(column(board, "SELECT DISTINCT pinned FROM projects WHERE name LIKE '%!'")).toEqual([1]);
    expect(column(board, 'SELECT DISTINCT mentions FROM task_tracks')).toEqual(['["ann"]']);
  });
});
