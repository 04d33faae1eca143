import { copyFileSync, existsSync, linkSync, lstatSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { soundBoard } from '../support/scenes.ts';

/** A board in use, whose two tasks are only in its write-ahead log. */
function openBoard() {
  const board = soundBoard();
  board.add();
  board.add();
  return { ...board, closeAll: () => [board.ann, board.bob, board.person].map(({ store }) => store.close()) };
}

/** How many tasks a new board has after restoring `file`, or else why it was refused. */
async function restored(file: string) {
  const cli = testCli();
  const { error } = await cli.json(['db', 'restore', file, '--yes']);
  return error?.message ?? (await cli.json(['task', 'list'])).data.length;
}

it('restores every committed write through symbolic links, and through a hard link in the same folder', async () => {
  const { path } = openBoard();
  const folder = tempFolder();
  symlinkSync(path, join(folder, 'first.db'));
  symlinkSync('first.db', join(folder, 'second.db'));
  expect(await restored(join(folder, 'second.db'))).toBe(2);
  linkSync(path, `${path}.hard`);
  expect([await restored(`${path}.hard`), await restored(path)]).toEqual([2, 2]);
});

it('refuses a hard link whose log may be in another folder, and its advice works', async () => {
  const { path, ann, closeAll } = openBoard();
  const [link, copy, backup] = ['link.db', 'copy.db', 'backup.db'].map((name) => join(tempFolder(), name));
  linkSync(path, link);
  linkSync(core.backUp(ann, {}).path, backup);
  expect(await restored(link)).toContain('hard links');
  expect([await restored(path), await restored(backup)]).toEqual([2, 2]);
  closeAll();
  copyFileSync(link, copy);
  expect(await restored(copy)).toBe(2);
});

it('does not open a board that is in use under a second name', async () => {
  const { path } = openBoard();
  linkSync(path, `${path}.hard`);
  const add = (db: string) => testCli().json(['--db', db, 'task', 'add', 'x']);
  expect((await add(`${path}.hard`)).error).toMatchObject({
    code: 'STORAGE',
    message: expect.stringContaining('hard link'),
  });
  expect((await add(path)).data.id).toBe(3);
});

it("finds the log behind a board's symbolic link, so that it is not overwritten or left behind", async () => {
  const { path } = openBoard();
  const link = join(tempFolder(), 'link.db');
  symlinkSync(path, link);
  const run = (...args: string[]) => testCli().json(['--db', link, ...args]);
  expect((await run('report', '--out', `${path}-wal`)).error.code).toBe('EXISTS');
  renameSync(path, `${path}.moved`);
  expect((await run('task', 'add', 'x')).error.message).toContain(`${path}-wal`);
  renameSync(`${path}.moved`, path);
});

it('creates and restores a board where its link leads, and uses no id again', async () => {
  const [link, target] = [join(tempFolder(), 'link.db'), join(tempFolder(), 'board.db')];
  symlinkSync(target, link);
  const run = async (...args: string[]) => (await testCli().json(['--db', link, ...args])).data;
  await run('task', 'add', 'x');
  const backup = await run('db', 'backup');
  rmSync(target);
  await run('db', 'restore', backup.path, '--yes');
  expect([lstatSync(link).isSymbolicLink(), existsSync(target)]).toEqual([true, true]);
  expect((await run('task', 'add', 'y')).id).toBeGreaterThan(1_000_000);
});

it('a runner explains a link that leads to itself', async () => {
  const cli = testCli();
  const link = join(cli.home, 'loop.db');
  symlinkSync(link, link);
  const { stderr } = await cli.text(['--db', link, 'run', '--once', '--', 'true']);
  expect(stderr).toContain(`Cannot open ${link}`);
});
