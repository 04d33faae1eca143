import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { removeUnfinishedWrites } from '../../src/core/base/system/files.ts';
import * as core from '../../src/core/index.ts';
import { remoteFileSystem } from '../../src/core/store/database/risks.ts';
import { cleanEnv, refusal, tempFolder, testBoard } from '../support/board.ts';
import { BIN, testCli } from '../support/cli.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { rawDatabase, soundBoard } from '../support/scenes.ts';
import { wreckTable } from './damage.ts';

const refused = (words) => ({ ok: false, error: { code: 'STORAGE', message: expect.stringMatching(words) } });
const checksOf = (reply) => Object.fromEntries(reply.data.checks.map((check) => [check.name, check]));

/** Runs a script in which `t2a` is a function, and returns the documents that it printed. */
function shell(home, script, wrapper = []) {
  writeFileSync(join(home, 'big'), 'x'.repeat(1_000_000));
  const [command, ...args] = [...wrapper, 'sh', '-c', `t2a() { "$NODE" "$BIN" --json "$@"; }; ${script}`];
  const env = cleanEnv(home, { NODE: process.execPath, BIN });
  const { stdout, stderr } = spawnSync(command, args, { cwd: home, env, encoding: 'utf8', maxBuffer: 1e7 });
  expect(stderr).toBe('');
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

it('a file-size limit refuses a write, a backup and a restore, and loses nothing', () => {
  const home = tempFolder();
  const replies = shell(
    home,
    `(ulimit -f 8; t2a task add unborn); t2a task add kept --content - <big; t2a db backup --name good.db
     (ulimit -f 200; t2a task add lost --content - <big; t2a db backup; t2a db restore backups/good.db --yes)
     t2a task list; t2a doctor`,
  );
  const [no, ok] = [refused(/no room|refused/), { ok: true }];
  expect(replies).toMatchObject([no, ok, ok, no, no, no, { data: [{ title: 'kept' }] }, ok]);
  expect(readdirSync(home, { recursive: true }).filter((name) => /partial|restoring/.test(name))).toEqual([]);
});

const PRIVATE_MOUNTS = ['unshare', '-rm'];
const mayMount = () => spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', tempFolder()]).status === 0;

it('a full disk and a read-only one refuse a write, and lose nothing', ({ skip }) => {
  skip(!mayMount(), 'this system does not let a user mount a tmpfs');
  const replies = shell(
    tempFolder(),
    `mkdir disk; mount -t tmpfs -o size=700k none disk; export T2A_DB=$PWD/disk/t2a.db
     t2a task add kept; t2a task add lost --content - <big
     cat big >disk/filler 2>/dev/null; t2a task add lost; rm disk/filler
     mount -o remount,ro,bind disk; t2a task add lost; mount -o remount,rw,bind disk
     t2a task list; t2a doctor`,
    PRIVATE_MOUNTS,
  );
  expect(replies).toMatchObject([
    { ok: true },
    refused(/no room/),
    refused(/no room|refused/),
    { ...refused(/read-only|Cannot open/), hint: expect.stringContaining('/disk') },
    { data: [{ title: 'kept' }] },
    { ok: true },
  ]);
});

it('a purge does not fill a small disk, and finishes once there is room', ({ skip }) => {
  skip(!mayMount(), 'this system does not let a user mount a tmpfs');
  const replies = shell(
    tempFolder(),
    `mkdir disk; mount -t tmpfs -o size=2700k none disk; export T2A_DB=$PWD/disk/t2a.db
     head -c 500000 big | t2a task add kept --content - >/dev/null; t2a task add secret >/dev/null
     t2a task remove 2 --yes >/dev/null; t2a task purge 2 --yes; t2a task add fits
     mount -o remount,size=9000k disk; t2a task purge 2 --yes`,
    PRIVATE_MOUNTS,
  );
  expect(replies).toMatchObject([refused(/too full/), { ok: true }, { ok: true }]);
});

it('a connection works again once there is room', () => {
  const { person, add } = soundBoard();
  add();
  const limit = (pages) => person.store.database('write').exec(`PRAGMA max_page_count = ${pages}`);
  const big = () => add({ content: 'x'.repeat(500_000) });
  limit(1);
  expect(refusal(big)).toMatchObject(refused(/no room/).error);
  limit(1_000_000);
  expect(big()).toBe(2);
});

it.each([
  ['cut to nothing', (path) => truncateSync(path, 0), /empty file/],
  ['cut to one byte', (path) => truncateSync(path, 1), /empty file/],
  ['cut short', (path) => truncateSync(path, 20_000), /damaged/],
  ['damaged inside', (path) => wreckTable(path, 'tasks'), /damaged/],
  ['not a database', (path) => writeFileSync(path, 'Notes. '.repeat(99)), /not a t2a database/],
  ['from a newer t2a', (path) => rawDatabase(path).exec('PRAGMA user_version = 99').close(), /newer/],
])('a file %s never reads as empty, and following every hint destroys nothing', async (_name, spoil, cause) => {
  const { as, home, path } = testBoard();
  core.addTask(as('ann'), { title: 'Kept' });
  const backup = core.backUp(as('ann'), {}).path;
  as('ann').store.close();
  spoil(path);
  const contents = () => [path, backup].map((file) => readFileSync(file, 'base64'));
  const before = contents();
  const cli = testCli(home);
  const lines = new Set(['task list', 'task add new', 'doctor', 'db backup']);
  for (const line of lines) {
    const reply = await cli.json(line.split(' '));
    if (line.startsWith('task')) expect(reply).toMatchObject({ exit: 1, ...refused(cause), hint: expect.any(String) });
    for (const [, hinted] of reply.hint?.matchAll(/`t2a ([^`]+)`/g) ?? [])
      lines.add(hinted.replace('<backup>', backup));
  }
  expect(contents()).toEqual(before);
});

it('doctor leaves a backup and an original file as they are', async () => {
  const { ann, add, home } = soundBoard();
  add();
  const backup = core.backUp(ann, {}).path;
  const old = join(dirname(backup), 'old.db');
  writeOriginalDatabase(old);
  const state = () => [readdirSync(dirname(backup)), readFileSync(backup, 'base64'), readFileSync(old, 'base64')];
  const before = state();
  for (const file of [backup, old]) {
    const reply = await testCli(home).json(['doctor', '--db', file]);
    expect([reply.data.db, checksOf(reply).invariants.level]).toEqual([file, 'ok']);
  }
  expect(state()).toEqual(before);
});

it('doctor warns of a synced folder and of loose permissions', async () => {
  const cli = testCli();
  const folder = join(cli.home, 'Dropbox', 'work');
  const db = ['--db', join(folder, 't2a.db')];
  mkdirSync(folder, { recursive: true });
  await cli.json(['task', 'add', 'One', ...db]);
  expect(checksOf(await cli.json(['doctor']))).toMatchObject({ folder: { level: 'ok' }, permissions: { level: 'ok' } });
  expect(existsSync(cli.path)).toBe(false);
  chmodSync(folder, 0o755);
  chmodSync(db[1], 0o644);
  expect(checksOf(await cli.json(['doctor', ...db]))).toMatchObject({
    folder: { level: 'warn', detail: expect.stringContaining('Dropbox') },
    permissions: { level: 'warn', hint: expect.stringContaining('chmod 600') },
  });
  chmodSync(folder, 0o777);
  expect(core.permissionRisk(db[1]).hint.en).toContain('chmod go-w');
  expect([0x6969, 0xff534d42 | 0, 0xef53].map(remoteFileSystem)).toEqual(['NFS', 'CIFS', undefined]);
});

it('removes the half-written files of a killed process, and not those of a living one', () => {
  const folder = tempFolder();
  const ended = spawnSync(process.execPath, ['-e', '0']).pid;
  const kept = ['notes.json', `notes.json.${process.pid}.partial`];
  for (const name of [...kept, `notes.json.${ended}.partial`]) writeFileSync(join(folder, name), '');
  removeUnfinishedWrites(folder);
  expect(readdirSync(folder).sort()).toEqual(kept);
});
