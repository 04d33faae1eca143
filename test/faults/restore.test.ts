import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { idsOf, outcome, rawDatabase, soundBoard } from '../support/scenes.ts';
import { overwrite, wreckTable } from './damage.ts';

/** Tasks 1 and 2 are in the backup; task 3 came after it. */
function backedUp() {
  const board = soundBoard();
  core.claimTask(board.ann, { id: board.add() });
  board.add({ dependsOn: [1] });
  const file = core.backUp(board.ann, {}).path;
  board.add();
  const restore = (from = file) => core.restoreDatabase(board.bob, { file: from, confirmed: true });
  const closeAll = () => [board.ann, board.bob, board.person].map(({ store }) => store.close());
  return { ...board, file, restore, closeAll, ids: () => idsOf(core.listTasks(board.ann, {})) };
}

it('brings the board back, keeps what it replaced, and uses no id again', () => {
  const { ann, add, file, restore, ids, events, show, path } = backedUp();
  const project = core.addProject(ann, { name: 'later' }).id;
  const track = core.logOnTask(ann, { id: 3, content: 'Later' }).id;
  const [source, lastEvent] = [readFileSync(file), events().at(-1).id];
  const restored = restore();
  expect(restored.path).toBe(path);
  expect(ids()).toEqual([1, 2]);
  expect([show(1).assignee, show(2).waiting_on]).toEqual(['ann', [1]]);
  expect(events().at(-1)).toMatchObject({ id: lastEvent + 1, kind: 'db.restore', actor: 'bob', data: { path: file } });
  expect(add()).toBe(4);
  expect(core.addProject(ann, { name: 'later' }).id).toBe(project + 1);
  expect(core.logOnTask(ann, { id: 1, content: 'Again' }).id).toBe(track + 1);
  expect(readFileSync(file).equals(source)).toBe(true);
  restore(restored.backup);
  expect(ids()).toEqual([1, 2, 3]);
  expect(add()).toBe(5);
});

it("upgrades TaskToAgent's file in a copy", () => {
  const { home, restore, add, show } = backedUp();
  const old = join(home, 'old.db');
  writeOriginalDatabase(old);
  const before = [readFileSync(old), readdirSync(home)];
  restore(old);
  expect([readFileSync(old), readdirSync(home)]).toEqual(before);
  expect([show(1).title, add()]).toEqual(['Dig the bed', 10]);
});

it.each([
  ['empty', (file) => truncateSync(file, 0)],
  ['cut short', (file) => truncateSync(file, 20_000)],
  ['text', (file) => writeFileSync(file, 'Notes. '.repeat(99))],
  ['damaged inside', (file) => wreckTable(file, 'tasks')],
  ['newer', (file) => rawDatabase(file).pragma('user_version = 99')],
  ['inconsistent', (file) => rawDatabase(file).exec('DELETE FROM claims')],
])('refuses a source that is %s', (_name, spoil) => {
  const { file, restore, unchangedBy } = backedUp();
  spoil(file);
  expect(unchangedBy(3, restore)).toBe('STORAGE');
  expect(refusal(restore).details).toEqual({ path: file });
});

it('needs a confirmation, a source other than the database, the lock, and a database that it understands', () => {
  const { ann, file, path, restore, unchangedBy } = backedUp();
  expect(unchangedBy(3, () => core.restoreDatabase(ann, { file }))).toBe('CONFIRM_REQUIRED');
  expect(unchangedBy(3, () => restore(path))).toBe('USAGE');
  expect(unchangedBy(3, () => restore(`${file}.absent`))).toBe('NOT_FOUND');
  const other = rawDatabase(path).exec('BEGIN IMMEDIATE');
  expect(unchangedBy(3, restore)).toBe('BUSY');
  const format = other.exec('ROLLBACK').pragma('user_version', { simple: true });
  other.pragma('user_version = 99');
  expect(outcome(restore)).toBe('STORAGE');
  other.pragma(`user_version = ${format}`);
  expect(outcome(restore)).toBe('ok');
});

it.each([
  ['damaged inside', (path) => wreckTable(path, 'tasks'), 1004],
  ['without its last page', (path) => truncateSync(path, statSync(path).size - 4096), 1004],
  ['cut short', (path) => truncateSync(path, 20_480), 1_000_003],
  ['without its header', (path) => overwrite(path, 0, 100), 1_000_003],
  ['empty', (path) => truncateSync(path, 0), 1_000_003],
])('replaces a database that is %s, and keeps it', (_name, spoil, nextId) => {
  const { path, restore, closeAll, ids, add } = backedUp();
  closeAll();
  spoil(path);
  const damaged = readFileSync(path);
  expect(readFileSync(restore().backup).equals(damaged)).toBe(true);
  expect([ids(), add()]).toEqual([[1, 2], nextId]);
});

it('keeps the log of a deleted database, and does not apply it', () => {
  const { path, restore, ids, add } = backedUp();
  const log = readFileSync(`${path}-wal`);
  rmSync(path);
  expect(readFileSync(restore().backup).equals(log)).toBe(true);
  expect([ids(), add()]).toEqual([[1, 2], 1_000_003]);
});

it('starts a board on a new machine', async () => {
  const cli = testCli();
  copyFileSync(backedUp().file, join(cli.home, 'saved.db'));
  const env = { T2A_DB: undefined };
  expect((await cli.json(['db', 'restore', 'saved.db', '--yes'], { env })).data.backup).toBeNull();
  expect((await cli.json(['task', 'add', 'Next'], { env })).data.id).toBe(3);
});

it('a running server, board and follower carry on', async () => {
  const { home, file, ann } = backedUp();
  const cli = testCli(home);
  const [reader, scope] = [new core.BoardReader(ann), {}];
  reader.read(scope, () => undefined);
  const follower = cli.start(['events', '--follow', '--after', '0', '--json']);
  const server = await startMcp(home);
  await server.data('task_claim', { id: 3 });
  await expect.poll(() => follower.output.stdout).toMatch(/"task.claim"[^\n]*"task_id":3/);
  reader.read(scope, () => undefined);
  expect(await cli.json(['db', 'restore', file, '--yes'])).toMatchObject({ exit: 0 });
  expect(reader.isBehind()).toBe(true);
  expect((await server.data('task_add', { title: 'Afterwards' })).id).toBe(4);
  expect((await server.call('task_done', { id: 3 })).error.code).toBe('NOT_FOUND');
  await expect.poll(() => follower.output.stdout).toMatch(/db\.restore[\s\S]*Afterwards/);
});
