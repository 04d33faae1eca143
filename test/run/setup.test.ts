/** A clone is ready to work in. The npm here is the real one, and installs only packages that are in the repository. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { setupLineFor } from '../../src/core/pipeline/worktrees/setup-line.ts';
import { tempFolder } from '../support/board.ts';
import { contentOf, write } from '../support/repository.ts';
import { repositoryRun, until } from './repository-run.ts';

const NPMRC = 'offline=true\naudit=false\nfund=false\nupdate-notifier=false\n';

test('in an npm workspace a broken package fails the check, and a new dependency lands', async () => {
  const manifest = (name: string, more = {}) => JSON.stringify({ name, version: '1.0.0', ...more });
  const { root, env, commit, add, run, task, git, onMain } = repositoryRun({
    '.gitignore': 'node_modules/\n',
    '.npmrc': NPMRC,
    'package.json': manifest('shop', { workspaces: ['packages/*'] }),
    'packages/price/package.json': manifest('price'),
    'packages/price/index.js': 'module.exports = 2;\n',
    'vendor/tax/package.json': manifest('tax'),
    'vendor/tax/index.js': 'module.exports = 0;\n',
    'check.js': "require('node:assert').equal(require('price'), 2);\n",
  });
  execFileSync('npm', ['install'], { cwd: root, env, stdio: 'pipe' });
  commit({});
  const breaks = add('echo "module.exports = 3;" > packages/price/index.js');
  // Only the lock file is updated, so the check passes only if the setup runs again.
  const adds = add(`npm install --package-lock-only ./vendor/tax && echo "require('tax');" >> packages/price/index.js`);
  const { stdout } = await run(['--land', '--max', '1', '--check', 'node check.js']);
  expect(stdout.match(/npm ci/g)).toHaveLength(1);
  expect(task(breaks)).toMatchObject({ status: 'blocked', last_error: expect.stringContaining('check') });
  expect(task(adds)).toMatchObject({ landing: 'landed', attempts: 0 });
  expect(git('diff', '--name-only', 'main^', 'main')).toBe('package-lock.json\npackage.json\npackages/price/index.js');
  expect(onMain().filter((file) => file.includes('node_modules'))).toEqual([]);
});

test.for([
  [{ 'package-lock.json': '{}' }, '', 'npm ci'],
  [{ 'pnpm-lock.yaml': '' }, '', 'pnpm i --frozen-lockfile'],
  [{ 'yarn.lock': '' }, '', 'yarn install --frozen-lockfile'],
  [{ 'bun.lock': '' }, '', 'bun install --frozen-lockfile --backend=copyfile'],
  [{ 'package.json': '{"devDependencies": {"a": "1"}}' }, '', 'npm install --no-package-lock'],
  [{ 'package.json': '{"dependencies": {}}' }, '', undefined],
  [
    { 'poetry.lock': '', 'Gemfile.lock': '' },
    '',
    'poetry install --no-interaction && BUNDLE_FROZEN=true bundle install',
  ],
  [
    { 'composer.lock': '', 'app/uv.lock': '' },
    'app',
    'uv sync --locked && (cd .. && composer install --no-interaction)',
  ],
  [{ '../package-lock.json': '{}', 'a.txt': '' }, '', undefined],
] as const)('the setup for %j, from "%s", is %s', async ([files, subfolder, line]) => {
  const top = path.join(tempFolder(), 'clone');
  for (const [file, content] of Object.entries(files)) write(top, file, content);
  expect(await setupLineFor(undefined, top, path.join(top, subfolder))).toBe(line);
});

test("--no-setup runs nothing, where the project's own setup would fail", async () => {
  const { add, run, task } = repositoryRun({ '.npmrc': NPMRC, 'package-lock.json': 'broken' });
  const id = add('touch a');
  expect(await run(['--trust-exit'])).toMatchObject({ exit: 1, stderr: expect.stringMatching(/npm ci.*--no-setup/s) });
  await run(['--trust-exit', '--no-setup']);
  expect(task(id)).toMatchObject({ status: 'done', attempts: 0 });
});

test('each live folder has a slot and a port of its own, from its setup to its teardown', async () => {
  const { home, add, run, folders } = repositoryRun();
  const note = (step: string) => `echo "${step} $T2A_SLOT $PORT" >> "$HOME/notes-$T2A_TASK_ID"`;
  for (const other of [2, 1]) add(`${note('agent')}; touch a "$HOME/at-$T2A_TASK_ID"; ${until(`at-${other}`)}`);
  const lines = ['--setup', note('setup'), '--check', note('check'), '--teardown', `test -f a && ${note('teardown')}`];
  await run(['--workers', '2', ...lines], { env: { PORT: '3000' } });
  const places = [1, 2].map((id) => {
    const notes = contentOf(home, `notes-${id}`);
    expect(notes).toMatch(/^setup (\d \d{5})\nagent \1\ncheck \1\nteardown \1\n$/);
    return notes.split(/\s/).slice(1, 3);
  });
  expect(places.map(([slot]) => slot).sort()).toEqual(['1', '2']);
  expect(places[0][1]).not.toBe(places[1][1]);
  expect(folders()).toEqual([]);
});

test('a teardown that fails is reported, and costs the task nothing', async () => {
  const { add, run, task } = repositoryRun();
  const id = add('touch a');
  const { exit, stdout } = await run(['--trust-exit', '--teardown', 'echo no such container; false']);
  expect([exit, stdout, task(id).status]).toEqual([0, expect.stringContaining('no such container'), 'done']);
});
