import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contentOf, scratchRepository, write } from '../support/repository.ts';
import { repositoryRun } from './repository-run.ts';

test("a link for an ignored folder never reaches the branch, so merging it spares the user's folder", async () => {
  const { root, git, add, run, task, changed } = repositoryRun({ '.gitignore': 'node_modules/\n' });
  write(root, 'node_modules/dep.js', 'mine\n');
  const link = 'touch a; ln -s "$ROOT/node_modules" node_modules';
  const ids = [add(link), add(`${link}; g add -A`), add(`${link}; save Mine`)];
  await run(['--check', 'test -f node_modules/dep.js']);
  for (const id of ids) {
    expect([task(id).status, changed(id)]).toEqual(['done', ['a']]);
    git('merge', '--no-edit', task(id).branch);
  }
  expect(contentOf(root, 'node_modules/dep.js')).toBe('mine\n');
});

test('a secret, a large file, an outside link or a nested repository is left out, named and kept', async () => {
  const { add, run, task, changed, folder } = repositoryRun();
  const cases = [
    ['.env', 'echo KEY=1 > .env'],
    ['prod.env', 'echo KEY=1 > prod.env'],
    ['app/.env.local', 'mkdir app; echo KEY=1 > app/.env.local; g add -A'],
    ['deploy', "printf -- '-----BEGIN OPENSSH PRIVATE KEY-----\\nabc\\n' > deploy"],
    ['big.bin', 'head -c 10000001 /dev/zero > big.bin'],
    ['outside', 'ln -s "$HOME" outside'],
    ['empty', 'g init -q empty; touch empty/page'],
    ['web', 'g init -q web; (cd web; touch page; save Page)'],
    ['linked', 'g init -q linked; (cd linked; touch page; save Page); save All'],
  ].map(([file, script]) => ({ file, id: add(`touch a; ${script}`) }));
  expect((await run(['--workers', '2', '--trust-exit', '--check', 'true'])).exit).toBe(0);
  for (const { file, id } of cases) {
    expect(task(id)).toMatchObject({
      status: 'review',
      result: expect.stringContaining(`Left out of the commit: ${file} (`),
    });
    expect([changed(id), existsSync(path.join(folder(id), file))]).toEqual([['a'], true]);
  }
});

test('ordinary work is committed whole, and what the agent commits itself is only named', async () => {
  const { add, run, task, changed } = repositoryRun({ '.env': 'A=1\n', 'docs/deep/a.md': 'a\n' });
  const plain = add(`echo A=2 > .env; touch .env.example ':(odd) *' ./-n; ln -s shared.txt link`);
  const linked = add('mv docs site; ln -s site docs');
  const swapped = add('rm -r docs shared.txt; touch docs; mkdir shared.txt; touch shared.txt/a');
  const own = add('echo KEY=1 > .env.test; save Mine');
  await run(['--trust-exit']);
  expect([plain, linked, swapped].map((id) => [task(id).status, ...changed(id)])).toEqual([
    ['done', '-n', '.env', '.env.example', ':(odd) *', 'link'],
    ['done', 'docs', 'docs/deep/a.md', 'site/deep/a.md'],
    ['done', 'docs', 'docs/deep/a.md', 'shared.txt', 'shared.txt/a'],
  ]);
  expect(task(own)).toMatchObject({ status: 'review', result: expect.stringContaining('itself committed .env.test') });
});

test('a submodule is initialised, and work inside it is named and outlasts a retry', async () => {
  const { git, commit, add, script, run, t2a, task, changed, folder } = repositoryRun();
  git('-c', 'protocol.file.allow=always', 'submodule', 'add', scratchRepository(), 'lib');
  commit({});
  const env = { GIT_ALLOW_PROTOCOL: 'file' };
  const reads = add('cp lib/shared.txt seen');
  const edits = add('echo new > lib/shared.txt');
  const commits = add('echo new > lib/shared.txt; (cd lib; save Inside); save Outside');
  await run(['--trust-exit'], { env });
  expect([task(reads).status, changed(reads)]).toEqual(['done', ['seen']]);
  await t2a('task', 'reject', commits, '--reason', 'Again');
  script(commits, 'true');
  await run(['--trust-exit'], { env });
  for (const id of [edits, commits]) {
    expect(task(id)).toMatchObject({ status: 'review', result: expect.stringContaining('commit: lib (work in a sub') });
    expect([changed(id), contentOf(folder(id), 'lib/shared.txt')]).toEqual([[], 'new\n']);
  }
});

test('a key that the user has committed may move, but a copy of an example is still a new .env', async () => {
  const key = '-----BEGIN PRIVATE KEY-----\nabc\n';
  const { add, run, task, changed } = repositoryRun({ 'test.pem': key, '.env.example': 'A=\n' });
  const ids = [add('mv test.pem moved.pem'), add('cp .env.example .env')];
  await run(['--trust-exit']);
  expect(ids.map((id) => [task(id).status, ...changed(id)])).toEqual([['done', 'moved.pem', 'test.pem'], ['review']]);
});

// Other systems refuse to make such a file.
test.runIf(process.platform === 'linux')('a file whose name is not UTF-8 is named, not dropped', async () => {
  const { add, run, task } = repositoryRun();
  const id = add(`touch "$(printf 'caf\\351')"`);
  await run(['--trust-exit']);
  expect(task(id)).toMatchObject({ status: 'review', result: expect.stringContaining('name is not UTF-8') });
});
