import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, tempFolder } from '../support/board.ts';
import { outcome } from '../support/scenes.ts';

function folderWith(files = {}) {
  const home = tempFolder();
  const put = (name, value) => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), JSON.stringify(value));
  };
  for (const [name, value] of Object.entries(files)) put(name, value);
  const open = ({ cwd = '', env = {}, ...flags } = {}) =>
    core.openWorkspace({ ...flags, cwd: join(home, cwd), env: { HOME: home, ...env } });
  return { home, put, open };
}

const ORIGINAL = { '.taskcli/taskcli.db': '' };
const LOCAL = { '.t2a.json': { db: 'local.db', project: 'filed' } };

it.each([
  ['flag.db', LOCAL, { db: 'flag.db', env: { T2A_DB: 'new.db' } }],
  ['new.db', LOCAL, { env: { T2A_DB: '~/new.db', TASKCLI_DB: 'old.db' } }],
  ['old.db', LOCAL, { env: { T2A_DB: '', TASKCLI_DB: 'old.db' } }],
  ['local.db', { ...LOCAL, ...ORIGINAL }, { cwd: 'deep/down' }],
  ['.taskcli/taskcli.db', ORIGINAL, {}],
  ['.t2a/t2a.db', { ...ORIGINAL, '.t2a/t2a.db': '' }, {}],
  ['.t2a/t2a.db', {}, {}],
])('the database is %s, given the files %j and %j', (database, files, options) => {
  const { home, open } = folderWith(files);
  const path = join(home, database);
  expect(open(options)).toMatchObject({ database: { value: path }, configPath: join(dirname(path), 'config.json') });
});

it.each([
  ['flag', { project: 'flag', env: { T2A_PROJECT: 'new' } }],
  ['new', { env: { T2A_PROJECT: 'new', TASKCLI_PROJECT: 'old' } }],
  ['old', { env: { TASKCLI_PROJECT: 'old' } }],
  ['filed', { db: 'any.db' }],
])('the project is %s, given %j', (project, options) => {
  expect(folderWith(LOCAL).open(options).project.value).toBe(project);
});

it('T2A_CONFIG names the config, and an empty flag is refused', () => {
  const { home, open } = folderWith();
  expect(open({ env: { T2A_CONFIG: 'mine.json' } }).configPath).toBe(join(home, 'mine.json'));
  expect([outcome(() => open({ db: '' })), outcome(() => open({ project: '' }))]).toEqual(['USAGE', 'USAGE']);
});

it('a sibling git worktree looks in itself, then the main checkout, then further up, and shares one database', () => {
  const { home, put, open } = folderWith({ '.t2a.json': { project: 'above' }, 'main/file': '' });
  const git = (...args) =>
    execFileSync('git', args, { cwd: join(home, 'main'), env: { PATH: process.env.PATH, HOME: home }, stdio: 'pipe' });
  git('init');
  git('-c', 'user.name=ann', '-c', 'user.email=ann@example.com', 'commit', '--allow-empty', '-m', 'Start');
  git('worktree', 'add', '../sibling');
  const seen = () => open({ cwd: 'sibling/src' });
  const database = { value: join(home, 'main/.t2a/t2a.db') };

  expect(seen().project.value).toBe('above');
  put('main/.t2a.json', { project: 'main', db: '.t2a/t2a.db' });
  expect(seen()).toMatchObject({ project: { value: 'main', source: join(home, 'main/.t2a.json') }, database });
  put('sibling/.t2a.json', { project: 'own', db: '.t2a/t2a.db' });
  expect(seen()).toMatchObject({ project: { value: 'own' }, database });
});

it.each(['../out.db', '<home>/out.db', 'folder-link/out.db', 'dangling-link.db'])(
  'a project file’s db may not leave the checkout as %s',
  (db) => {
    const { home, put, open } = folderWith({ 'repo/.git/HEAD': '' });
    put('repo/.t2a.json', { db: db.replace('<home>', home) });
    symlinkSync(home, join(home, 'repo/folder-link'));
    symlinkSync(join(home, 'not-yet.db'), join(home, 'repo/dangling-link.db'));
    expect(refusal(() => open({ cwd: 'repo' }))).toMatchObject({
      code: 'STORAGE',
      details: { path: join(home, 'repo/.t2a.json') },
    });
  },
);
