import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { PATIENT } from '../run/running.ts';
import { testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, gitIn, scratchRepository, write } from '../support/repository.ts';

function user() {
  const cli = testCli();
  const options = (cwd: string) => ({ cwd, env: { ...CLEAN_GIT, T2A_DB: '' } });
  return {
    t2a: (cwd: string, line: string) => cli.json(line.split(' '), options(cwd)),
    run: (cwd: string) =>
      cli.text('run --project api --worktree --once --trust-exit -- touch work'.split(' '), options(cwd)),
  };
}

test('a project is refused in a repository that it does not belong to, until init ties it there', PATIENT, async () => {
  const { t2a, run } = user();
  const [api, shop] = [scratchRepository(), scratchRepository()];
  // Made in the same second, the two would have the same commit, and so count as clones of each other.
  gitIn(api, 'commit', '--amend', '-qm', 'Another start');
  const link = path.join(api, '..', 'link');
  gitIn(api, 'worktree', 'add', '-q', link);
  await t2a(link, 'init api');
  await t2a(shop, 'init shop');
  await t2a(api, 'task add One');
  expect((await run(shop)).exit).toBe(4);
  expect(await t2a(shop, 'land --project api')).toMatchObject({
    exit: 4,
    error: { details: { repositories: [{ path: realpathSync(path.join(api, '.git')) }] } },
  });
  expect([gitIn(shop, 'branch', '--list', 't2a/*'), (await t2a(api, 'task show 1')).data.status]).toEqual(['', 'todo']);

  await t2a(shop, 'init api');
  await t2a(shop, 'init shop');
  expect((await run(shop)).exit).toBe(0);
  expect((await t2a(shop, 'land --project api')).data.landed).toHaveLength(1);
  await t2a(api, 'task add Two');
  expect((await run(api)).exit).toBe(0);
});

test('a clone belongs to the project that its committed file names', PATIENT, async () => {
  const { t2a, run } = user();
  const api = scratchRepository();
  await t2a(api, 'init api');
  await t2a(api, 'task add One');
  commitAll(api);
  const clone = path.join(api, '..', 'clone');
  gitIn(api, 'clone', '-q', '.', clone);
  expect((await run(clone)).exit).toBe(0);
  expect((await t2a(clone, 'land')).exit).toBe(0);
  expect([clone, api].map((root) => existsSync(path.join(root, 'work')))).toEqual([true, false]);
});

describe('the worktrees of a bare repository', () => {
  function bare(layout: string) {
    const source = scratchRepository();
    const base = path.join(source, '..', 'shop');
    const gitFolder = path.join(base, layout);
    mkdirSync(base);
    gitIn(source, 'clone', '-q', '--bare', '.', gitFolder);
    if (layout === '.bare') writeFileSync(path.join(base, '.git'), 'gitdir: ./.bare\n');
    return ['one', 'two'].map((name) => {
      gitIn(gitFolder, 'worktree', 'add', '-q', path.join(base, name));
      return path.join(base, name);
    });
  }

  test.for([
    ['shop.git', 'init'],
    ['shop.git', 'init --local'],
    ['.bare', 'init --local'],
    ['.git', 'init --local'],
  ])('in %s share one board after %s', PATIENT, async ([layout, init]) => {
    const { t2a } = user();
    const [one, two] = bare(layout);
    await t2a(one, 'project add decoy');
    const { data } = await t2a(one, init);
    expect(data.project).toBe('shop');
    await t2a(two, 'task add Shared');
    expect((await t2a(one, 'task list')).data).toMatchObject([{ title: 'Shared' }]);
    expect((await t2a(two, init)).data).toMatchObject({ project: 'shop', db: data.db, previous_db: null });
    expect([one, two].map((root) => gitIn(root, 'status', '--porcelain'))).toEqual(['', '']);
  });

  test('keep a board that lies in one of them, and share it after init', PATIENT, async () => {
    const { t2a } = user();
    const [one, two] = bare('shop.git');
    await t2a(one, 'task add Old --db old.db');
    write(one, '.t2a/.gitignore', '*\n');
    renameSync(path.join(one, 'old.db'), path.join(one, '.t2a', 't2a.db'));
    write(one, '.t2a.json', '{"project": "default", "db": ".t2a/t2a.db"}');
    expect((await t2a(one, 'task list')).data).toMatchObject([{ title: 'Old' }]);
    await t2a(one, 'init');
    expect((await t2a(two, 'task list')).data).toMatchObject([{ title: 'Old' }]);
  });
});
