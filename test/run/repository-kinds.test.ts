/** A task runs, is checked and lands in each kind of repository that git can make. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/board.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';
import { repositoryRun } from './repository-run.ts';

const gitVersion = /\d+\.\d+/.exec(execFileSync('git', ['version'], { encoding: 'utf8' }))[0];
const hasGit = (version: string) => gitVersion.localeCompare(version, 'en', { numeric: true }) >= 0;

function fill(root: string) {
  for (const text of ['older\n', 'there\n']) {
    for (const file of ['in/a', 'out/a']) write(root, file, `${file} ${text}`);
    commitAll(root);
  }
  return root;
}

function made(...options: string[]) {
  const root = tempFolder();
  gitIn(root, 'init', '-qb', 'main', ...options);
  return fill(root);
}

function cloned(...options: string[]) {
  const [origin, root] = [made(), tempFolder()];
  gitIn(origin, 'config', 'uploadpack.allowFilter', 'true');
  gitIn(root, 'clone', '-q', ...options, pathToFileURL(origin).href, '.');
  return root;
}

function sparse(root: string) {
  gitIn(root, 'sparse-checkout', 'set', 'in');
  return root;
}

function linked() {
  const [first, root] = [made(), tempFolder()];
  gitIn(first, 'switch', '-qc', 'other');
  gitIn(first, 'worktree', 'add', '-q', root, 'main');
  return root;
}

const KINDS: [kind: string, make: () => string, oldestGit?: string][] = [
  ['shallow', () => cloned('--depth=1')],
  ['partial', () => cloned('--filter=blob:none')],
  ['sparse', () => sparse(made())],
  ['partial and sparse', () => sparse(cloned('--filter=blob:none', '--sparse'))],
  ['sha256', () => made('--object-format=sha256')],
  ['linked', linked],
  ['reftable', () => made('--ref-format=reftable'), '2.45'],
];

test.for(KINDS)('work lands in a %s repository, checked on the whole tree', async ([, make, oldestGit], { skip }) => {
  skip(!hasGit(oldestGit ?? '2'), `It needs git ${oldestGit}.`);
  const { root, git, add, run, task, folders } = repositoryRun({}, make());
  const id = add('cp out/a in/seen; save Mine; echo more >> out/a; touch out/new');
  const ran = await run(['--land', '--max', '1', '--check', 'grep -q there out/a']);
  expect(ran).toMatchObject({ exit: 0, stderr: '' });
  expect([task(id).landing, contentOf(root, 'in/seen')]).toEqual(['landed', 'out/a there\n']);
  expect(git('diff', '--name-only', 'main^', 'main')).toBe('in/seen\nout/a\nout/new');
  expect([git('status', '-s'), folders()]).toEqual(['', []]);
  git('fsck', '--no-dangling');
});

test('an unfinished revert is seen, however the refs are stored', async () => {
  const { add, run, task } = repositoryRun({}, made());
  const id = add('echo other > in/a; save Mine; g revert --no-edit HEAD~1; true');
  await run(['--trust-exit', '--max', '1'], { env: { GIT_DEFAULT_REF_FORMAT: 'reftable' } });
  expect(task(id).last_error).toContain('git revert unfinished');
});

test("a submodule's files are there for the agent and for the check, even at a commit that the user has not pushed", async () => {
  const { root, git, commit, add, run, task } = repositoryRun();
  git('-c', 'protocol.file.allow=always', 'submodule', 'add', scratchRepository(), 'lib');
  write(root, 'lib/shared.txt', 'unpushed\n');
  commitAll(path.join(root, 'lib'));
  commit({});
  const id = add('cp lib/shared.txt seen');
  await run(['--land', '--max', '1', '--check', 'cmp seen lib/shared.txt'], { env: { GIT_ALLOW_PROTOCOL: 'file' } });
  expect([task(id).landing, contentOf(root, 'seen'), git('status', '-s')]).toEqual(['landed', 'unpushed\n', '']);
});

test.skipIf(spawnSync('git-crypt', ['version']).error)(
  'with git-crypt an agent reads plain text, and cipher text lands',
  async () => {
    const { root, env, git, commit, add, run, task } = repositoryRun();
    execFileSync('git-crypt', ['init'], { cwd: root, env: { ...env, ...CLEAN_GIT }, stdio: 'pipe' });
    commit({ '.gitattributes': '*.key filter=git-crypt diff=git-crypt\n', 'old.key': 'hidden\n' });
    const id = add('grep -q hidden old.key && echo too >> old.key && cp old.key new.key');
    await run(['--land', '--max', '1', '--check', 'grep -q hidden new.key']);
    expect([task(id).landing, contentOf(root, 'new.key')]).toEqual(['landed', 'hidden\ntoo\n']);
    for (const file of ['old.key', 'new.key']) expect(git('cat-file', 'blob', `main:${file}`)).toMatch(/^\0GITCRYPT/);
  },
);

test.runIf(hasGit('2.54'))(
  "hooks in git's config run for the commit that lands, and not on a task's branch",
  async () => {
    const { home, git, add, run, task } = repositoryRun();
    for (const event of ['pre-commit', 'post-checkout', 'reference-transaction', 'post-index-change']) {
      git('config', `hook.on-${event}.event`, event);
      git('config', `hook.on-${event}.command`, `echo ${event} >> '${home}/ran'; :`);
    }
    const id = add('touch a');
    await run(['--check', 'true']);
    expect([task(id).status, existsSync(path.join(home, 'ran'))]).toEqual(['done', false]);
    await run(['--land', '--check', 'true']);
    expect([task(id).landing, contentOf(home, 'ran').match(/pre-commit/g)]).toEqual(['landed', ['pre-commit']]);
  },
);
