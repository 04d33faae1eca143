/** The fixture is a board that the runner of format 1 wrote. The repository is rebuilt here as that runner left it. */
import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';
import { rawDatabase } from '../support/scenes.ts';
import { PATIENT } from './running.ts';

/** 1 is done and 2 is in review. 3 was rejected, then done by hand. 4 builds on 3, and 7 on 1. 5 is done, and 6 failed. */
function oldBoard({ mainMoves = true } = {}) {
  const root = scratchRepository();
  const cli = testCli();
  copyFileSync(path.join(ROOT, 'test', 'fixtures', 'format-1-branches.db'), cli.path);
  const db = rawDatabase(cli.path);
  const tasks = db
    .prepare('SELECT t.id, code, title, branch FROM tasks t JOIN runs ON task_id = t.id ORDER BY 1')
    .all();
  const branch = (id: number) => tasks[id - 1].branch;
  const folder = (id: number) => path.join(root, '.t2a', 'worktrees', path.basename(branch(id)));
  write(root, '.t2a/worktrees/.gitignore', '*\n');
  for (const { id, code, title } of tasks) {
    if (id === 4 && mainMoves) {
      write(root, 'hand.txt', 'hand\n');
      commitAll(root, 'By hand');
    }
    gitIn(root, 'worktree', 'add', '-q', '-b', branch(id), folder(id));
    const prerequisite = { 4: 3, 7: 1 }[id];
    if (prerequisite) gitIn(folder(id), 'merge', '-q', '-m', `Merge ${branch(prerequisite)}`, branch(prerequisite));
    const base = gitIn(folder(id), 'rev-parse', 'HEAD');
    gitIn(root, 'update-ref', `refs/t2a/base/${path.basename(branch(id))}`, base);
    db.prepare('UPDATE runs SET base = ?, repository = ?, host = ? WHERE task_id = ?').run(
      base,
      root,
      os.hostname(),
      id,
    );
    write(folder(id), `${id}.txt`, 'work\n');
    commitAll(folder(id), `${title}\n\nTask #${id} (${code})`);
  }
  db.close();
  return {
    root,
    branch,
    folder,
    t2a: (line: string) => cli.json(line.split(' '), { cwd: root, env: CLEAN_GIT }),
    files: () => readdirSync(root).filter((name) => name.endsWith('.txt')),
    discard(id: number) {
      gitIn(root, 'worktree', 'remove', folder(id));
      gitIn(root, 'branch', '-D', branch(id));
    },
  };
}

test('accepted work lands, a merge by hand is recognised, and all else stays where it is', PATIENT, async () => {
  const { root, branch, folder, t2a, files, discard } = oldBoard();
  const [rejected, merged, failed] = [3, 5, 6].map((id) => gitIn(root, 'rev-parse', branch(id)));
  gitIn(root, 'merge', '-q', '--no-ff', '-m', 'Merge', branch(5));
  discard(5);
  write(folder(7), 'notes.md', 'Not committed\n');
  const landings = async () =>
    (await t2a('task list')).data.toSorted((a, b) => a.id - b.id).map((task) => task.landing);
  expect(await landings()).toEqual(['waiting', null, null, 'waiting', 'waiting', null, 'waiting']);

  expect((await t2a('land')).data.landed).toContainEqual({ id: 5, commit: merged });
  expect(files()).toEqual(['1.txt', '4.txt', '5.txt', '7.txt', 'hand.txt', 'shared.txt']);
  expect(existsSync(folder(2))).toBe(true);
  await t2a('task approve 2');
  expect((await t2a('land')).data.landed).toMatchObject([{ id: 2 }]);
  expect(await landings()).toEqual(['landed', 'landed', null, 'landed', 'landed', null, 'landed']);

  expect(gitIn(root, 'rev-list', 'main')).not.toContain(rejected);
  expect([3, 6].map((id) => gitIn(folder(id), 'rev-parse', branch(id)))).toEqual([rejected, failed]);
  expect([existsSync(folder(1)), contentOf(folder(7), 'notes.md')]).toEqual([false, 'Not committed\n']);
  expect((await t2a('doctor')).exit).toBe(0);
});

test.for([
  ['merged', true],
  ['fast-forwarded', false],
] as const)(
  'rejected work that was %s into a dependent stays out, though its branch is gone',
  PATIENT,
  async ([, mainMoves]) => {
    const { t2a, files, discard } = oldBoard({ mainMoves });
    discard(3);
    expect((await t2a('land 4')).exit).toBe(0);
    expect(files().filter((name) => name !== 'hand.txt')).toEqual(['4.txt', 'shared.txt']);
  },
);

test('a branch that was deleted without being merged is held, and not called landed', PATIENT, async () => {
  const { t2a, discard } = oldBoard();
  discard(5);
  expect((await t2a('land 5')).error.details).toMatchObject({ landed: [], held: [{ id: 5, reason: 'missing' }] });
});
