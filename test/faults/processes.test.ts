import { existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { rawDatabase, soundBoard } from '../support/scenes.ts';

const ask = (path, sql) => rawDatabase(path).prepare(sql).pluck().get();
const storage = (words) => ({ code: 'STORAGE', message: expect.stringContaining(words) });

it('a held lock is BUSY for a write, and no obstacle to a read', () => {
  const { add, path, show, unchangedBy } = soundBoard();
  add();
  const holder = rawDatabase(path).exec('BEGIN IMMEDIATE');
  expect(unchangedBy(1, add)).toBe('BUSY');
  expect(show(1).id).toBe(1);
  holder.exec('ROLLBACK');
  expect(add()).toBe(2);
});

it('a database moved under a server and a board keeps its last writes, and works when put back', async () => {
  const { home, path, ann } = soundBoard();
  const server = await startMcp(home);
  await server.data('task_add', { title: 'Only in the log' });
  const [reader, scope] = [new core.BoardReader(ann), {}];
  const look = () => reader.read(scope, () => 'shown');
  look();
  const moved = join(home, 'moved.db');
  renameSync(path, moved);
  const cli = testCli(home);
  for (const line of ['task list', 'task add new']) {
    expect((await cli.json(line.split(' '))).error).toMatchObject(storage('moved'));
  }
  expect((await server.call('task_add', { title: 'Lost' })).error).toMatchObject(storage('moved'));
  expect(refusal(look)).toMatchObject(storage('moved'));
  expect(existsSync(path)).toBe(false);
  expect((await cli.json(['task', 'list', '--db', moved])).data).toMatchObject([{ title: 'Only in the log' }]);
  renameSync(moved, path);
  expect((await server.data('task_add', { title: 'Back' })).id).toBe(2);
  expect(look()).toBe('shown');
});

it('a server that outlives a migration refuses to write, and says why', async () => {
  const { home, path } = testCli();
  const server = await startMcp(home);
  await server.data('task_add', { title: 'One' });
  rawDatabase(path).pragma('user_version = 99');
  expect(await server.call('task_add', { title: 'Two' })).toMatchObject({
    error: storage('newer t2a'),
    hint: expect.stringContaining('restart'),
  });
  expect(ask(path, 'SELECT count(*) FROM tasks')).toBe(1);
});

it('a migration killed while it writes leaves the old format, and the next command finishes it', async () => {
  const cli = testCli();
  writeOriginalDatabase(
    cli.path,
    1,
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 8000)
     INSERT INTO tasks (project_id, title, content, created_at, updated_at) SELECT 1, i, hex(zeroblob(1500)), 1, 1 FROM n`,
  );
  const { child, ended } = cli.start(['status']);
  // Pages reach the log before the commit, once they outgrow SQLite's cache.
  const logSize = () => statSync(`${cli.path}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  await expect.poll(logSize, { interval: 1, timeout: 60_000 }).toBeGreaterThan(0);
  child.kill('SIGKILL');
  expect((await ended).exit).toBeNull();
  expect(ask(cli.path, 'PRAGMA user_version')).toBe(0);
  expect(ask(cli.path, 'SELECT count(*) FROM tasks')).toBe(8004);
  expect((await cli.json(['events', '--kind', 'db.migrate'])).data).toHaveLength(1);
  expect(ask(cli.path, 'SELECT count(*) FROM tasks')).toBe(8004);
  expect(ask(cli.path, 'PRAGMA integrity_check')).toBe('ok');
});

it('a backup under writers holds every write acknowledged before it, each with its event', async () => {
  const cli = testCli();
  const servers = await Promise.all([startMcp(cli.home), startMcp(cli.home)]);
  let acknowledged = (await servers[0].data('task_add', { title: 'First' })).id;
  let writing = true;
  const writers = servers.map(async (server) => {
    while (writing) acknowledged = (await server.data('task_add', { title: 'More' })).id;
  });
  for (let round = 0; round < 3; round++) {
    const before = acknowledged;
    const { path } = (await cli.json(['db', 'backup'])).data;
    const tasks = ask(path, 'SELECT count(*) FROM tasks');
    expect(tasks).toBeGreaterThanOrEqual(before);
    expect(ask(path, "SELECT count(*) FROM events WHERE kind = 'task.add'")).toBe(tasks);
    expect(ask(path, 'PRAGMA integrity_check')).toBe('ok');
  }
  writing = false;
  await Promise.all(writers);
  expect(acknowledged).toBeGreaterThan(1);
  expect(readdirSync(join(cli.home, 'backups'))).toHaveLength(3);
});

it('the log stays small while a board is open and 30 MB are written', () => {
  const { ann, add, path } = soundBoard();
  const [reader, scope] = [new core.BoardReader(ann), {}];
  let largest = 0;
  for (let round = 0; round < 150; round++) {
    add({ content: 'x'.repeat(200_000) });
    expect(reader.isBehind()).toBe(true);
    reader.read(scope, () => undefined, 'task');
    largest = Math.max(largest, statSync(`${path}-wal`).size);
  }
  expect(largest).toBeLessThan(8 * 1024 * 1024);
});
