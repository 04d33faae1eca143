/** What people and agents are told about landing. */
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { refusal, testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { serveBoard } from '../support/mcp.ts';
import { CLEAN_GIT, gitIn, scratchRepository, write } from '../support/repository.ts';
import { rawDatabase } from '../support/scenes.ts';
import { undoRange } from '../support/undo.ts';
import { actingOn } from '../tui/acting.ts';

/** A repository in which a runner has done task 1, by adding the file `page`. Task 2 depends on it. */
async function afterRun(...flags: string[]) {
  const board = testBoard({ start: Date.now() });
  const [root, cli, ann] = [scratchRepository(), testCli(board.home), board.as('ann')];
  core.addTask(ann, { title: 'Page' });
  core.addTask(ann, { title: 'Footer', dependsOn: [1] });
  const options = (env = {}) => ({ cwd: root, env: { ...CLEAN_GIT, T2A_AGENT: 'ann', ...env } });
  const words = (line) => line.split(' ').map((word) => word.replaceAll('_', ' '));
  const json = (line, env?) => cli.json(words(line), options(env));
  const said = async (line, env?) => {
    const { stdout, stderr } = await cli.text(words(line), options(env));
    return stdout + stderr;
  };
  await said(['run --once --worktree --check true', ...flags, '-- touch page'].join(' '));
  const task = () => core.showTask(ann, { id: 1 });
  const inGit = async (env?) => (await json('doctor', env)).data.checks.filter(({ name }) => name === 'git');
  return { board, root, ann, json, said, task, inGit, branch: task().branch };
}

const ZH = { T2A_LANG: 'zh' };
const warning = (detail) => ({ level: 'warn', detail: expect.stringContaining(detail), hint: expect.any(String) });

describe('landing, as it is told', { timeout: 120_000 }, () => {
  test('status, show, why and list follow a task from waiting, through held, to landed and reverted', async () => {
    const { root, ann, json, said, task, branch } = await afterRun();
    expect((await json('status')).data.unlanded).toMatchObject([{ id: 1, landing: 'waiting' }]);
    expect(await said('task why 2')).toMatch(
      /only after this work has landed\..*\n +#1 waits to land\. Land it with `t2a land --check true`/,
    );

    write(root, 'page', 'mine\n');
    await said('land --check true');
    const held = await said('status');
    expect(held).toMatch(/Waiting to land\n +#1 +Page +cannot land: your changes to page are in the way/);
    expect(held).toContain('run `t2a land --check true`');
    expect(held).not.toContain('Nothing needs you');
    expect(await said('status', ZH)).toMatch(/等待合入\n.*无法合入：你对 page 的改动/);
    expect(core.explainTask(ann, { id: 1 }).reasons).toMatchObject([
      { code: 'status' },
      { code: 'unlanded', message: expect.stringContaining('page are in the way') },
    ]);

    rmSync(path.join(root, 'page'));
    await said('land --check true');
    const commit = task().landed_commit.slice(0, 12);
    expect(await said('task show 1')).toContain(`Branch: ${branch}\n  Landed on main as ${commit}.`);
    expect(await said('task list --status done')).toMatch(/Page .*landed/);
    expect(await said('status')).toContain('Nothing needs you');
    expect(await json('task revert 1 --reason Early --check true')).toMatchObject({
      exit: 0,
      data: { status: 'todo' },
    });
  });

  test('a returned task says so, and finishing it by hand lands nothing', async () => {
    const { said, branch } = await afterRun();
    await said('land --check test_!_-f_page');
    expect(await said('task show 1')).toContain('It was returned, because the check fails once it is merged.');
    expect(await said('task done 1')).toContain(
      `nothing will land. If you want that work, use \`git merge ${branch}\``,
    );
  });

  test('approving, archiving and removing say what becomes of the work, in every face', async () => {
    const { board, said, branch } = await afterRun('--submit');
    const kept = `#1 is off the landing queue, and its work stays on ${branch}.`;
    expect(await said('task approve 1')).toContain('#1 waits to land. Land it with `t2a land --check true`.');
    expect(await said('task move 1 archive', ZH)).toContain(`#1 已退出合入队列，其改动保留在 ${branch} 上。`);

    const { call, data } = await serveBoard(board);
    expect((await call('task_update', { id: 1, status: 'done' })).note).toContain('`t2a land --check true`');
    expect(await data('task_show', { id: 1 })).toMatchObject({ branch, landing: 'waiting', landed_commit: null });
    expect(Object.keys(await data('task_show', { id: 2 })).join()).not.toMatch(/branch|land|held|return|commit/);

    const ui = actingOn(1, { width: 200 }, board);
    expect(ui.screen()).toContain('waits to land');
    ui.press('m7');
    expect(ui.screen()).toContain(kept);
    ui.press('u');
    expect(await said('task remove 1 --yes')).toContain(kept);
  });

  test('an approval can be undone until it lands', async () => {
    const { ann, said, task } = await afterRun('--submit');
    const approve = () => core.withUndoRange(ann, () => core.approveTask(ann, { id: 1 })).undoable;
    const first = approve();
    await said('land --check false');
    expect(task().held_reason).toBe('target_fails');
    expect(undoRange(ann, first).task).toMatchObject({ status: 'review', landing: null, held_reason: null });

    const second = approve();
    await said('land --check true');
    expect(refusal(() => undoRange(ann, second)).message).toBe('Too late to undo: #1 has landed.');
    const { id } = core.listEvents(ann, { task: 1 }).items.find(({ kind }) => kind === 'task.land');
    expect(refusal(() => undoRange(ann, { task_id: 1, first: id, last: id })).message).toContain('done in git');
    expect(core.findViolations(ann)).toEqual([]);
  });

  test('doctor finds where the board and git disagree, and changes nothing', async () => {
    const { board, root, said, task, inGit, branch } = await afterRun();
    const start = gitIn(root, 'rev-parse', 'HEAD');
    expect(await inGit()).toMatchObject([{ level: 'ok' }]);

    gitIn(root, 'merge', '-q', branch);
    const before = [task(), gitIn(root, 'for-each-ref')];
    expect(await inGit()).toMatchObject([warning('main already has the work that waits to land for #1')]);
    expect([task(), gitIn(root, 'for-each-ref')]).toEqual(before);

    await said('land --check true');
    gitIn(root, 'reset', '-q', '--hard', start);
    gitIn(root, 'branch', branch);
    gitIn(root, 'branch', 't2a/9-X');
    gitIn(root, 'update-ref', 'refs/t2a/kept/1/abc', start);
    const sql = "UPDATE tasks SET status = 'done', done_at = 1, landing = 'waiting', pending_commit = ? WHERE id = 2";
    rawDatabase(board.path).prepare(sql).run('1'.repeat(40));
    expect(await inGit()).toMatchObject([
      warning('#1 landed, but main lacks the commit'),
      warning('lacks the commit that waits to land for #2'),
      warning('no task on this board owns t2a/9-X'),
      warning(`left over from tasks that have landed: ${branch}`),
      warning('set aside in refs/t2a/kept/1/abc'),
    ]);

    write(board.home, 'old/git', '#!/bin/sh\necho git version 2.30.1\n');
    expect(await inGit({ ...ZH, PATH: path.join(board.home, 'old') })).toMatchObject([warning('需要 git 2.38')]);
  });
});

test.for([
  ['landing', "landing = 'waiting'"],
  ['pending', "pending_commit = 'abc'"],
  ['held', "held_reason = 'missing'"],
])('the invariant %s is broken by %s', ([name, change]) => {
  const board = testBoard();
  core.addTask(board.as('ann'), { title: 'Page' });
  rawDatabase(board.path).exec(`UPDATE tasks SET ${change}`);
  expect(core.findViolations(board.as('ann'))).toMatchObject([{ name, examples: ['#1'] }]);
});

test('a failed check gives its cause first, and its output once', { timeout: 120_000 }, async () => {
  const board = testBoard({ start: Date.now() });
  const cli = testCli(board.home);
  core.addTask(board.as('ann'), { title: 'Cart' });
  write(board.home, 'check', '#!/bin/sh\necho "> shop@1.0.0 test"; echo "not ok 1 - adds tax"; echo DUMP; exit 1\n');
  for (const _attempt of [1, 2, 3])
    await cli.text(['run', '--once', '--backoff', '1ms', '--check', './check', '--', 'sh', '-c', 'cat > brief.md']);
  const dumps = (text) => text.split('DUMP').length - 1;
  expect(dumps(readFileSync(path.join(board.home, 'brief.md'), 'utf8'))).toBe(1);
  expect(dumps((await cli.text(['task', 'show', '1'])).stdout)).toBe(1);
  const causeFirst = /\? The check [^:]*: not ok 1 - adds tax/;
  for (const args of [['status'], ['task', 'list']]) expect((await cli.text(args)).stdout).toMatch(causeFirst);
  expect(actingOn(1, { width: 100 }, board).screen()).toMatch(/\? The check/);
});
