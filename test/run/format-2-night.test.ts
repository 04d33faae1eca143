/** The fixture is a board of format 2. Some of its tasks, and their repository, are put as a killed runner of that release left them. */
import { copyFileSync, existsSync, lstatSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';
import { rawDatabase } from '../support/scenes.ts';

const [WAITING, IN_REVIEW, KILLED, FAILED, DEPENDENT, MERGING, FRESH] = [49, 50, 51, 52, 53, 54, 56];

function halfDoneNight() {
  const root = scratchRepository();
  const cli = testCli();
  copyFileSync(path.join(ROOT, 'test', 'fixtures', 'format-2.db'), cli.path);
  const db = rawDatabase(cli.path);
  db.exec('DELETE FROM pauses; DELETE FROM runners');
  const update = (table: string, where: string, values: object) => {
    const columns = Object.keys(values).map((column) => `${column} = @${column}`);
    db.prepare(`UPDATE ${table} SET ${columns} WHERE ${where}`).run(values);
  };
  write(root, '.t2a/worktrees/.gitignore', '*\n');

  /** Gives the task a linked worktree with one commit. */
  function started(id: number, from = 'main', file = `${id}.early`) {
    const { code, claim_id } = db
      .prepare('SELECT code, r.claim_id FROM tasks t JOIN runs r ON task_id = t.id WHERE t.id = ?')
      .get(id);
    const name = `${id}-${code.replace('-', '')}`;
    const [branch, top, base] = [
      `t2a/${name}`,
      path.join(root, '.t2a/worktrees', name),
      gitIn(root, 'rev-parse', from),
    ];
    gitIn(root, 'worktree', 'add', '-q', '-b', branch, top, base);
    write(top, file, 'early\n');
    commitAll(top);
    const commit = gitIn(top, 'rev-parse', 'HEAD');
    const setRun = (values: object) => update('runs', `task_id = ${id}`, values);
    const setTask = (values: object) => update('tasks', `id = ${id}`, values);
    function setBase(to: string) {
      gitIn(root, 'update-ref', `refs/t2a/base/${name}`, to);
      setRun({ base: to });
    }
    setBase(base);
    setRun({ host: os.hostname(), repository: root, branch, target: 'main', work_commit: commit });
    setTask({ branch, attempts: 0, last_error: '' });
    return {
      ...{ top, branch, commit, setBase, setTask },
      accept: () => setTask({ status: 'done', done_at: 1, pending_commit: commit, landing: 'waiting' }),
      kill() {
        setRun({ ended_at: null, work_commit: null });
        const held = { assignee: 'bot-1', claim_id, claimed_at: 1, claimed_from: 'todo', lease_until: 2 };
        setTask({ status: 'doing', ...held });
      },
    };
  }

  const waiting = started(WAITING);
  waiting.accept();
  started(DEPENDENT, waiting.branch).accept();
  db.prepare('INSERT INTO task_deps VALUES (?, ?, 1)').run(DEPENDENT, WAITING);
  const inReview = started(IN_REVIEW);
  inReview.setTask({ status: 'review', submitted_by: 'bot-1', pending_commit: inReview.commit });
  started(FAILED);

  const killed = started(KILLED);
  killed.kill();
  for (const file of [`${KILLED}.early`, `${KILLED}.uncommitted`, '.npmrc']) write(killed.top, file, 'unsaved\n');
  const { size, mtimeMs } = lstatSync(path.join(killed.top, '.npmrc'));
  const supplied = JSON.stringify({ '.npmrc': `${size} ${mtimeMs}` });
  write(gitIn(killed.top, 'rev-parse', '--absolute-git-dir'), 't2a-supplied.json', supplied);

  const merging = started(MERGING, 'main', 'shared.txt');
  merging.kill();
  write(root, 'shared.txt', 'mine\n');
  commitAll(root, 'By hand');
  merging.setBase(gitIn(root, 'rev-parse', 'main'));
  expect(() => gitIn(merging.top, 'merge', 'main')).toThrow();

  gitIn(root, 'worktree', 'add', '-q', '--detach', '.t2a/worktrees/landing');
  db.close();
  const t2a = (...args: string[]) => cli.text(args, { cwd: root, env: { ...CLEAN_GIT, T2A_PROJECT: 'fleet' } });
  return { root, t2a };
}

test('a night that the last release left half done is finished whole', async () => {
  const { root, t2a } = halfDoneNight();
  await t2a('task', 'approve', String(IN_REVIEW));
  const agent = 'touch $T2A_TASK_ID.late; if grep -q "<<<" shared.txt; then echo both > shared.txt; fi';
  const ran = await t2a(
    'run',
    '--workers',
    '2',
    '--backoff',
    '0s',
    '--land',
    '--check',
    'true',
    '--',
    'sh',
    '-c',
    agent,
  );
  expect(ran).toMatchObject({ exit: 0, stderr: '' });
  expect(gitIn(root, 'ls-tree', '--name-only', 'main').split('\n')).toEqual(
    [
      ...[WAITING, IN_REVIEW, KILLED, FAILED, DEPENDENT].map((id) => `${id}.early`),
      ...[KILLED, FAILED, MERGING, FRESH].map((id) => `${id}.late`),
      `${KILLED}.uncommitted`,
      'shared.txt',
    ].sort(),
  );
  expect([contentOf(root, `${KILLED}.early`), contentOf(root, 'shared.txt')]).toEqual(['unsaved\n', 'both\n']);
  expect([gitIn(root, 'branch'), gitIn(root, 'status', '-s')]).toEqual(['* main', '']);
  expect(gitIn(root, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(existsSync(path.join(root, '.t2a'))).toBe(false);
});
