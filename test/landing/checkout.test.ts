import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { fastForward } from '../../src/core/pipeline/landing/users-checkout.ts';
import { tempFolder } from '../support/board.ts';
import { CLEAN_GIT, contentOf, gitIn, write } from '../support/repository.ts';
import { GIT, project } from './project.ts';

const shell = (cwd: string, line: string) =>
  execFileSync('sh', ['-c', line], {
    cwd,
    env: { PATH: process.env.PATH, ...CLEAN_GIT },
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** All that is the user's: the branch, the index, the stash and every file. */
const stateOf = (root: string) =>
  shell(
    root,
    `git rev-parse main HEAD; git ls-files -s; git stash list
     find . -name .git -prune -o -type f -exec cksum {} + -o -print | sort`,
  );

test('the checkout is fast-forwarded, and unrelated edits stay as they are', async () => {
  const p = project();
  p.commit({ staged: '0', unstaged: '0', deleted: '0', '.gitignore': 'ignored\n' });
  await p.finish('echo 1 > shared.txt');
  p.git('config', 'merge.autoStash', 'true');
  shell(p.root, 'echo 1 > staged; git add staged; echo 2 | tee staged unstaged untracked ignored; rm deleted');
  const edits = () => [p.git('status', '--porcelain', '--ignored'), p.git('diff'), p.git('diff', '--cached')];
  const before = edits();
  expect(await p.land()).toMatchObject({ exit: 0 });
  expect([edits(), p.read('shared.txt'), p.read('ignored')]).toEqual([before, '1\n', '2\n']);
});

test.each([
  ['drops a commit', 'git update-ref HEAD HEAD^'],
  ['switches to another branch', 'git branch other && git symbolic-ref HEAD refs/heads/other'],
])('a fast-forward that has waited for the lock does nothing if the user %s meanwhile', async (_what, line) => {
  const p = project();
  p.commit({ secret: '1' });
  const [from, to] = [p.git('rev-parse', 'HEAD'), p.git('commit-tree', '-p', 'HEAD', '-m', 'Next', 'HEAD^{tree}')];
  const gitFolder = path.join(p.root, '.git');
  shell(p.root, 'touch .git/index.lock');
  const moving = fastForward({ top: p.root, gitFolder }, 'main', from, to);
  await expect.poll(() => existsSync(path.join(gitFolder, 't2a-moving-to')), { timeout: 20_000 }).toBe(true);
  shell(p.root, line);
  const before = stateOf(p.root);
  rmSync(path.join(gitFolder, 'index.lock'));
  expect([await moving, stateOf(p.root)]).toEqual(['moved', before]);
});

test('whatever of the user is in the way holds the task, is named, and is not touched', async () => {
  const p = project();
  p.commit({ old: '0', 'docs/page': '0' });
  await p.finish('echo 1 > shared.txt; rm -r old docs; mkdir folder; touch new docs folder/file; ln -s new link');
  const ignore = (name: string) => `echo ${name} > .git/info/exclude`;
  const cases = [
    ['shared.txt', 'echo mine > shared.txt'],
    ['shared.txt', 'echo mine > shared.txt; git add shared.txt'],
    ['shared.txt', 'rm shared.txt'],
    ['shared.txt', 'git mv shared.txt renamed'],
    ['old', 'echo mine > old'],
    ['new', 'echo mine > new'],
    ['new', `echo mine > new; ${ignore('new')}`],
    ['new', `mkdir new; echo mine > new/data; ${ignore('new/')}`],
    ['link', `mkdir link; echo mine > link/data; ${ignore('link/')}`],
    ['folder', `echo mine > folder; ${ignore('folder')}`],
    ['folder', `ln -s docs folder; ${ignore('folder')}`],
    ['folder', 'echo mine > folder; git add folder'],
    ['docs', `echo mine > docs/cache; ${ignore('cache')}`],
    ['docs', 'echo mine > docs/draft; git add docs'],
    ['shared.txt', 'git update-index --assume-unchanged shared.txt; echo mine > shared.txt'],
  ];
  const start = p.tip();
  for (const [file, line] of cases) {
    shell(p.root, line);
    const before = stateOf(p.root);
    const held = [{ id: 1, reason: 'in_the_way', files: [expect.stringContaining(file)] }];
    expect(await p.land(), line).toMatchObject({ exit: 1, held });
    expect(stateOf(p.root), line).toBe(before);
    shell(p.root, `rm .git/index; git reset -q --hard ${start}; git clean -qfdx; : > .git/info/exclude`);
  }
  expect(await p.land()).toMatchObject({ exit: 0, landed: [{ id: 1 }] });
});

test('a merge, squash or rebase that the user has not finished holds the task', async () => {
  const p = project();
  await p.finish('touch a');
  p.git('switch', '-qc', 'side');
  p.commit({ 'shared.txt': 'side\n' });
  p.git('switch', '-q', 'main');
  p.commit({ 'shared.txt': 'main\n' });
  for (const [begin, end] of [
    ['merge side', 'merge --abort'],
    ['merge --squash side', 'reset --hard'],
    ['rebase side', 'rebase --abort'],
  ]) {
    shell(p.root, `! ${GIT} ${begin}`);
    const before = stateOf(p.root);
    expect((await p.land()).held, begin).toMatchObject([{ id: 1, reason: 'checkout_busy' }]);
    expect(stateOf(p.root)).toBe(before);
    shell(p.root, `git ${end}`);
  }
  expect(await p.land()).toMatchObject({ exit: 0 });
});

test('a target that is checked out in another worktree moves together with its files', async () => {
  const p = project();
  await p.finish('echo 1 > a', 'echo 2 > b');
  const other = path.join(tempFolder(), 'other');
  p.git('switch', '-q', '--detach');
  p.git('worktree', 'add', '-q', other, 'main');
  write(other, 'b', 'mine');
  expect(await p.land()).toMatchObject({ landed: [{ id: 1 }], held: [{ id: 2, files: ['b'] }] });
  expect([contentOf(other, 'a'), gitIn(other, 'status', '-s'), p.git('status', '-s')]).toEqual(['1\n', '?? b', '']);
});

test('what the user stages during the fast-forward is refused or stays staged, and is never undone', async () => {
  const p = project();
  p.commit({ mine: '0', watched: '0', '.gitattributes': 'watched filter=user\n' });
  await p.finish('echo 1 > shared.txt');
  // Git runs this filter after it has read the index, because the file's date has changed.
  const stage = `(unset GIT_INDEX_FILE; git add mine && echo staged || echo refused) >> .git/tried`;
  const once = `[ "$GIT_REFLOG_ACTION" ] && [ -d .git ] && mkdir .git/once && ${stage}`;
  p.git('config', 'filter.user.clean', `cat; ${once}; true`);
  shell(p.root, 'echo 1 > mine; touch -t 202001010000 watched');
  expect(await p.land()).toMatchObject({ exit: 0 });
  const status = shell(p.root, 'git status --porcelain');
  expect(['staged\nM  mine\n', 'refused\n M mine\n']).toContain(p.read('.git/tried') + status);
});
