import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { BUNDLES } from '../../scripts/bundler-plugins.mjs';
import { BUILT_FILES } from '../../src/commands/doctor/checks.ts';
import { testCli } from '../support/cli.ts';

const byName = (reply) =>
  Object.fromEntries((reply.data ?? reply.error.details).checks.map((check) => [check.name, check]));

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

test.for([
  [{}, 'warn'],
  [{ GEMINI_CLI: '1' }, 'warn'],
  [{ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: '1234' }, 'ok'],
])('warns when other windows would get the same name: %o', async ([env, level]) => {
  expect(byName(await testCli().json(['doctor'], { env })).caller.level).toBe(level);
});

test('doctor looks for every file that the build makes', () => {
  expect(BUILT_FILES).toEqual([...Object.keys(BUNDLES), 'chrono'].sort().map((name) => `${name}.js`));
});
