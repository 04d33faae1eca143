import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, tempFolder, testBoard } from '../support/board.ts';
import { outcome, rawDatabase, soundBoard } from '../support/scenes.ts';

const modeOf = (path) => statSync(path).mode & 0o777;

it('a new folder and its files are private', () => {
  const folder = join(tempFolder(), 'new');
  const { ann, add, path, workspace } = soundBoard({ env: { T2A_DB: join(folder, 'board.db') } });
  add();
  core.setConfig(ann, workspace.configPath, { key: 'user', name: 'ann' });
  const files = [path, `${path}-wal`, workspace.configPath, core.backUp(ann, {}).path];
  expect([folder, ...files].map(modeOf)).toEqual([0o700, 0o600, 0o600, 0o600, 0o600]);
});

it.each([
  ['text', (path) => writeFileSync(path, 'Not a database. '.repeat(20))],
  ['another program’s database', (path) => rawDatabase(path).exec('CREATE TABLE tasks (name)').close()],
])('%s is refused, left alone, and never read as empty', (_name, make) => {
  const { as, path } = testBoard();
  make(path);
  const before = readFileSync(path);
  for (const call of [core.listTasks, core.addTask]) {
    expect(refusal(() => call(as('ann'), { title: 'T' }))).toMatchObject({ code: 'STORAGE', details: { path } });
  }
  expect(readFileSync(path).equals(before)).toBe(true);
});

it.each([
  ['a newer t2a has migrated it', (path) => rawDatabase(path).pragma('user_version = 99'), 'newer'],
  ['it has been deleted', (path) => rmSync(path), 'deleted'],
])('an open connection stops writing once %s', (_name, change, cause) => {
  const { as, path } = testBoard();
  const add = () => core.addTask(as('ann'), { title: 'T' });
  add();
  change(path);
  expect(refusal(add)).toMatchObject({ code: 'STORAGE', message: expect.stringContaining(cause) });
});

it.each([
  ['waiting', 'UPDATE tasks SET waiting = 1'],
  ['counts', 'UPDATE task_counts SET n = 9'],
  ['holder', 'DELETE FROM claims'],
  ['cycle', 'INSERT INTO task_deps VALUES (1, 2, 0), (2, 1, 0)'],
])('the health check finds a fault in %s', (name, damage) => {
  const { as, path } = testBoard();
  core.addBatch(as('ann'), { items: [{ title: 'A' }, { title: 'B' }] });
  core.nextTask(as('ann'), {});
  rawDatabase(path).exec(damage);
  expect(core.findViolations(as('ann'))).toMatchObject([{ name }]);
});

it('one statement gives rows or values, whichever it was last asked for', () => {
  const db = soundBoard().ann.store.database('read');
  const sql = 'SELECT 1 AS n';
  expect([db.value(sql), db.get(sql), db.column(sql), db.all(sql), db.value(sql), ...db.each(sql)]).toEqual([
    1,
    { n: 1 },
    [1],
    [{ n: 1 }],
    1,
    { n: 1 },
  ]);
});

describe('a backup', () => {
  const countIn = (path) => rawDatabase(path).prepare('SELECT count(*) FROM tasks').pluck().get();

  it('is complete while one connection reads an older state and another is writing', () => {
    const { ann, add, path } = soundBoard();
    add();
    rawDatabase(path).exec('BEGIN; SELECT * FROM tasks');
    add();
    rawDatabase(path).exec('BEGIN IMMEDIATE');
    const backup = core.backUp(ann, {});
    expect(backup.size).toBe(statSync(backup.path).size);
    expect(countIn(backup.path)).toBe(2);
  });

  it('never replaces a file', () => {
    const { ann, add, home, events } = soundBoard();
    add();
    const { path } = core.backUp(ann, { folder: home, name: 'copy.db' });
    add();
    for (const name of ['copy.db', 't2a.db', 't2a.db-journal'])
      expect(outcome(() => core.backUp(ann, { folder: home, name }))).toBe('EXISTS');
    expect(countIn(path)).toBe(1);
    expect(core.backUp(ann, {}).path).not.toBe(core.backUp(ann, {}).path);
    expect(events({ kind: 'db.backup' })).toHaveLength(3);
  });
});
