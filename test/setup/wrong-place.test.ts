import { spawnSync } from 'node:child_process';
import { chmodSync, chownSync, cpSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnv, tempFolder } from '../support/board.ts';
import { ROOT } from '../support/cli.ts';
import { testRepository } from './repository.ts';

test.for(['init', 'init --local'])('after %s, a sibling worktree claims from the same board', async (line) => {
  const repo = testRepository();
  await repo.json('project add other');
  const { db } = (await repo.json(line)).data;
  await repo.json('task add one');
  const elsewhere = repo.worktree('side');
  expect((await repo.json('task next --agent ann', elsewhere)).data).toMatchObject({
    title: 'one',
    project_name: 'shop',
  });
  expect((await repo.json('task show 1')).data.assignee).toBe('ann');
  const { checks } = (await repo.json('doctor', elsewhere)).data;
  const detail = (name) => checks.find((check) => check.name === name).detail;
  expect(detail('database')).toContain(db);
  expect(detail('project')).toMatch(/^shop/);
  expect(detail('project')).toContain(repo.at('.t2a.json'));
});

/** Root may write anywhere, so its children run as nobody, from a copy that nobody can reach. */
function unprivileged() {
  const base = tempFolder();
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  const [home, data] = ['home', 'data'].map((name) => path.join(base, name));
  chmodSync(base, 0o755);
  for (const folder of [home, data]) {
    mkdirSync(folder);
    if (user) chownSync(folder, user.uid, user.gid);
  }
  for (const part of ['bin', 'dist', 'node_modules/better-sqlite3']) {
    const filter = (file: string) => !/[/\\](deps|obj|obj\.target)$|\.(js|cache)\.\d+$/.test(file);
    cpSync(path.join(ROOT, part), path.join(base, part), { recursive: true, dereference: true, filter });
  }
  const env = cleanEnv(home, { T2A_DB: path.join(data, 't2a.db') });
  const run = (line: string) => {
    const args = [path.join(base, 'bin', 't2a'), '--json', ...line.split(' ')];
    return JSON.parse(spawnSync(process.execPath, args, { cwd: home, env, encoding: 'utf8', ...user }).stdout);
  };
  onTestFinished(() => chmodSync(data, 0o755));
  return { home, data, run };
}

test.for([true, false])('a read-only data folder is named, and nothing falls back (database: %s)', (exists) => {
  const { home, data, run } = unprivileged();
  if (exists) expect(run('task add one').ok).toBe(true);
  chmodSync(data, 0o555);
  const refusal = { error: { code: 'STORAGE' }, hint: expect.stringContaining(`folder ${data}`) };
  expect(run('task list')).toMatchObject(exists ? refusal : { data: [] });
  expect(run('task add two')).toMatchObject(refusal);
  expect(run('doctor').error.code).toBe('UNHEALTHY');
  expect([readdirSync(home), readdirSync(data)]).toEqual([[], exists ? ['t2a.db'] : []]);
});
