import { readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { testRepository } from './repository.ts';

test('from a worktree it writes in the main checkout, and a repeat changes nothing', async () => {
  const repo = testRepository();
  const file = repo.at('.t2a.json');
  expect((await repo.json('init', repo.worktree('side'))).data).toMatchObject({
    project: 'shop',
    db: path.join(repo.home, '.t2a', 't2a.db'),
    files: [{ path: file, change: 'created' }],
  });
  expect((await repo.json('init')).data.files).toEqual([{ path: file, change: 'unchanged' }]);
  expect((await repo.json('events')).data).toMatchObject([{ kind: 'project.add' }]);
});

test('--local keeps the project and unknown keys, and git sees no database', async () => {
  const repo = testRepository();
  repo.put('.t2a.json', '{"note": [1], "project": "store"}');
  await repo.json('init --local');
  await repo.json('task add one');
  expect(JSON.parse(repo.read('.t2a.json'))).toEqual({ note: [1], project: 'store', db: '.t2a/t2a.db' });
  expect(repo.git('status', '--porcelain', '-uall')).toBe('?? .t2a.json\n');
  expect(readdirSync(repo.home)).toEqual([]);
});

test('in a fresh clone, a database made before init is ignored too', async () => {
  const repo = testRepository();
  repo.put('.t2a.json', '{"db": ".t2a/t2a.db"}');
  expect((await repo.json('task add one')).ok).toBe(true);
  expect(repo.git('status', '--porcelain', '-uall')).toBe('?? .t2a.json\n');
});

test('outside git it ties the working folder', async () => {
  const [repo, folder] = [testRepository(), tempFolder()];
  const { data } = await repo.json('init notes --local', folder);
  expect(data).toMatchObject({ project: 'notes', db: path.join(folder, '.t2a', 't2a.db') });
});

test('it names whatever still leads to another board', async () => {
  const repo = testRepository();
  await repo.json('init');
  repo.git('add', '.');
  repo.git('commit', '-m', 'Tie');
  const [here] = [repo.worktree('here'), repo.worktree('there')];
  const { data } = await repo.json('init --local', here, { T2A_PROJECT: 'other' });
  expect(data).toMatchObject({
    db: repo.at('.t2a/t2a.db'),
    overridden_by: ['T2A_PROJECT', repo.at('../there/.t2a.json')],
    previous_db: path.join(repo.home, '.t2a', 't2a.db'),
  });
  expect((await repo.json('db path', here)).data.path).toBe(data.db);
});

test.for(['.t2a', '.t2a.json'])('it does not write through a %s that leaves the repository', async (name) => {
  const repo = testRepository();
  symlinkSync(name === '.t2a' ? repo.home : path.join(repo.home, 'new.json'), repo.at(name));
  expect((await repo.json('init --local')).error.code).toBe('STORAGE');
  expect([repo.list(), readdirSync(repo.home)]).toEqual([[name], []]);
});
