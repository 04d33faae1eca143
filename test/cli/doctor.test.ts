import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { ROOT, testCli } from '../support/cli.ts';

const byName = (reply) =>
  Object.fromEntries((reply.data ?? reply.error.details).checks.map((check) => [check.name, check]));

/** A copy of the program whose SQLite module cannot load. */
function brokenInstall() {
  const folder = tempFolder();
  for (const part of ['bin', 'dist']) cpSync(path.join(ROOT, part), path.join(folder, part), { recursive: true });
  const module = path.join(folder, 'node_modules', 'better-sqlite3');
  mkdirSync(path.join(module, 'lib'), { recursive: true });
  writeFileSync(path.join(module, 'package.json'), '{"main": "lib/index.js"}');
  writeFileSync(path.join(module, 'lib', 'index.js'), 'throw new Error("compiled against another Node\\nmore")');
  return { folder, bin: path.join(folder, 'bin', 't2a') };
}

test('says which database, project and caller are in use, and why', async () => {
  const cli = testCli();
  await cli.json(['project', 'add', 'shop']);
  const reply = await cli.json(['doctor', '--agent', 'ann'], { env: { TASKCLI_PROJECT: 'shop' } });
  expect(reply.data).toMatchObject({ ok: true, node: process.version, db: cli.path });
  expect(byName(reply)).toMatchObject({
    database: { level: 'ok', detail: `${cli.path} (from T2A_DB)` },
    project: { detail: 'shop (from TASKCLI_PROJECT)' },
    caller: { detail: 'ann (from --agent)' },
  });
});

test('finds a broken invariant', async () => {
  const cli = testCli();
  await cli.json(['task', 'add', 'one']);
  new Database(cli.path).exec('UPDATE tasks SET waiting = 2').close();
  const reply = await cli.json(['doctor']);
  expect(reply).toMatchObject({ exit: 1, error: { code: 'UNHEALTHY' } });
  expect(byName(reply).invariants).toMatchObject({ ok: false, level: 'fail', detail: expect.stringContaining('#1') });
});

test.for([
  ['config.json', 'config'],
  ['.t2a.json', 'database'],
  ['t2a.db', 'database'],
])('names a broken %s, and leaves it alone', async ([file, check]) => {
  const cli = testCli();
  const junk = '{"agent": this is neither JSON nor a database, however long it goes on';
  writeFileSync(path.join(cli.home, file), junk);
  expect(byName(await cli.json(['doctor']))[check]).toMatchObject({
    level: 'fail',
    detail: expect.stringContaining(file),
  });
  expect((await cli.text(['doctor'])).stdout).toMatch(new RegExp(`FAIL +${check}`));
  expect(readFileSync(path.join(cli.home, file), 'utf8')).toBe(junk);
});

test('still answers when the native module cannot load, and so does help', async () => {
  const cli = testCli();
  const { bin, folder } = brokenInstall();
  rmSync(path.join(folder, 'dist', 'board.js'));
  expect(byName(await cli.json(['doctor'], { bin }))).toMatchObject({
    node: { level: 'ok' },
    sqlite: { level: 'fail', hint: expect.stringContaining('npm rebuild better-sqlite3') },
    bundles: { level: 'fail', detail: expect.stringContaining('board.js') },
    database: { detail: expect.stringContaining(cli.path) },
  });
  expect((await cli.text(['help'], { bin })).exit).toBe(0);
  expect((await cli.text(['task', 'list'], { bin })).stderr).toMatch(/^error: .*another Node\nhint: .*rebuild.*\n$/);
});
