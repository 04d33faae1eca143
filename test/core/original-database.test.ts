import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, START, testBoard } from '../support/board.ts';
import { THEN, writeOriginalDatabase } from '../support/original-database.ts';
import { LEASE, outcome, rawDatabase, soundBoard } from '../support/scenes.ts';

function adopted(generation, damage) {
  const board = soundBoard();
  writeOriginalDatabase(board.path, generation, damage);
  return { ...board, migration: () => board.events({ kind: 'db.migrate' })[0].data };
}

const tablesOf = (db) =>
  db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'").pluck().all();

describe.each([1, 2, 3])('generation %i', (generation) => {
  it('keeps every table, column and value, after a backup', () => {
    const { path, migration } = adopted(generation);
    const [old, now] = [rawDatabase(migration().backup), rawDatabase(path)];
    expect(old.pragma('user_version', { simple: true })).toBe(0);
    expect(tablesOf(old)).toHaveLength([3, 4, 6][generation - 1]);
    for (const table of tablesOf(old)) {
      const rows = (db) => db.prepare(`SELECT * FROM ${table} ORDER BY 1`).all();
      expect(
        rows(now).filter(({ kind, key }) => kind !== 'db.migrate' && !key?.startsWith('shared_project:')),
        table,
      ).toMatchObject(rows(old));
    }
    expect(migration().repairs).toEqual([]);
  });

  it('works on, migrated once, without using an old id again', () => {
    const { ann, bob, add, show, events } = adopted(generation);
    expect(show(add())).toMatchObject({ id: 10, project_name: '花园' });
    expect(show(show(1).code)).toMatchObject({ id: 1, code: expect.stringMatching(/^T-[A-HJ-NP-Z2-9]{6}$/) });
    core.doneTask(bob, { id: 2 });
    expect(core.claimTask(ann, { id: 4 }).status).toBe('doing');
    expect(events({ kind: 'db.migrate' })).toHaveLength(1);
  });
});

it('a log line keeps its text, and gains its author', () => {
  expect(adopted(2).show(1).tracks).toMatchObject([
    { content: '[ann] Hit a stone', actor: 'ann' },
    { content: 'No author here', actor: '' },
  ]);
});

it('a hold still guards its task, and still lapses', () => {
  const { ann, show, advance } = adopted(3);
  expect(outcome(() => core.doneTask(ann, { id: 2 }))).toBe('CONFLICT');
  advance(LEASE);
  expect(show(2)).toMatchObject({ status: 'todo', lapses: 1 });
});

it('a task archived after being done stays finished', () => {
  expect(adopted(3, "UPDATE tasks SET status = 'archive' WHERE id = 1").show(2).waiting_on).toEqual([]);
});

describe('damage is repaired, with the old value kept in the event', () => {
  it.each([
    ['status', 'someday', 4, 'idea'],
    ['status', '待办', 4, 'todo'],
    ['priority', 'urgent', 4, 'normal'],
    ['title', ' ', 4, expect.stringMatching(/\S/)],
    ['title', '', 4, expect.stringMatching(/\S/)],
    ['code', '', 4, expect.stringMatching(/^T-\w{6}$/)],
    ['code', 'T-GARDNA', 4, expect.stringMatching(/^T-(?!GARDNA)\w{6}$/)],
    ['lease_until', THEN, 4, null],
    ['lease_until', 2 ** 60, 2, START + core.LIMITS.leaseMs],
    ['lease_until', 1e30, 2, START + core.LIMITS.leaseMs],
  ])('a %s of %j', (field, was, id, repaired) => {
    const { show, migration } = adopted(
      3,
      `UPDATE tasks SET ${field} = ${typeof was === 'string' ? `'${was}'` : was} WHERE id = ${id}`,
    );
    expect(show(id)[field]).toEqual(repaired);
    expect(migration().repairs).toMatchObject([{ id, field, was }]);
  });

  it.each([
    ['to a deleted task', 4, 9],
    ['from a deleted task', 9, 4],
    ['to itself', 4, 4],
    ['that closes a cycle', 1, 4],
  ])('an edge %s', (_name, task_id, depends_on_id) => {
    const { show, migration } = adopted(3, `INSERT INTO task_deps VALUES (${task_id}, ${depends_on_id}, ${THEN})`);
    expect([1, 2, 4].map((id) => show(id).deps.map((dep) => dep.id))).toEqual([[], [1], [2]]);
    expect(migration().repairs).toMatchObject([{ was: { task_id, depends_on_id } }]);
  });

  it('a task without its project, and a log line without its task', () => {
    const { show, migration } = adopted(
      3,
      `DELETE FROM projects WHERE id = 1; INSERT INTO task_tracks VALUES (8, 9, 'Orphan', ${THEN})`,
    );
    expect(show(5).title).toBe('Oil the hinge');
    expect(migration().repairs).toMatchObject([{ id: 5 }, { was: { content: 'Orphan' } }]);
  });
});

it('a migration that fails half way leaves the file as it was', () => {
  const { as, path } = testBoard();
  writeOriginalDatabase(path, 3, 'CREATE TABLE trash (theirs)');
  const db = rawDatabase(path);
  const everything = () => ['sqlite_schema', 'tasks'].map((table) => db.prepare(`SELECT * FROM ${table}`).all());
  const before = everything();
  expect(refusal(() => core.listTasks(as('ann'), {})).message).toContain('trash');
  expect(everything()).toEqual(before);
});
