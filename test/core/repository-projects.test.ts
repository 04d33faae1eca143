/** A project that belongs to one repository is never the silent default in another. */
import { renameSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkRepository } from '../../src/core/board/projects/repositories.ts';
import { BoardReader } from '../../src/core/board/queries/screens/reader.ts';
import * as core from '../../src/core/index.ts';
import { tempFolder, testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { writeOriginalDatabase } from '../support/original-database.ts';
import { commitAll, gitIn, write } from '../support/repository.ts';

function repository(name: string): string {
  const root = path.join(tempFolder(), name);
  write(root, 'own.txt', root);
  gitIn(root, 'init', '-qb', 'main');
  commitAll(root);
  return root;
}

function scene() {
  const board = testBoard();
  const at = (cwd: string, options: { remoteCaller?: string; project?: string } = {}): core.Session => {
    const session = core.openSession(core.openWorkspace({ env: board.env, cwd, ...options }), { caller: 'ann' });
    onTestFinished(() => session.store.close());
    return session;
  };
  /** Adds a task, and returns the name of the project that it went to. */
  const add = (cwd: string, options = {}): string => {
    const session = at(cwd, options);
    return core.showTask(session, core.addTask(session, { title: path.basename(cwd) })).project_name;
  };
  const seen = (cwd: string): string[] => core.listTasks(at(cwd), {}).items.map(({ title }) => title);
  return { board, at, add, seen, shop: repository('shop'), blog: repository('blog') };
}

test('a plan imported in a second repository, with no init, gets a project of its own', async () => {
  const cli = testCli();
  const [shop, blog] = [repository('shop'), repository('blog')];
  for (const cwd of [shop, blog]) {
    write(cwd, 'plan.md', `- [ ] Build the ${path.basename(cwd)}\n`);
    expect((await cli.json(['import', 'plan.md'], { cwd })).exit).toBe(0);
  }
  expect((await cli.json(['task', 'list'], { cwd: shop })).data).toMatchObject([{ title: 'Build the shop' }]);
  const { data } = await cli.json(['task', 'next'], { cwd: blog });
  expect(data).toMatchObject({ title: 'Build the blog', project_name: 'blog' });
});

test('another repository sees an empty board until it adds a task, and a taken name is numbered', () => {
  const { at, add, seen, shop, blog } = scene();
  expect(add(shop)).toBe('default');
  expect(seen(blog)).toEqual([]);
  const [reader, scope] = [new BoardReader(at(blog)), {}];
  const onBoard = () => reader.read(scope, (queries) => queries.overview().projectName);
  expect(onBoard()).toBeUndefined();
  expect([add(blog), add(repository('blog')), add(blog)]).toEqual(['blog', 'blog-2', 'blog']);
  expect(onBoard()).toBe('blog');
  expect(seen(shop)).toEqual(['shop']);
});

test("a repository with no project reads and exports nothing of another's", async () => {
  const cli = testCli();
  const [shop, cwd] = [repository('shop'), repository('blog')];
  for (const title of ['Secret', 'Secret too']) await cli.json(['task', 'add', title], { cwd: shop });
  await cli.json(['task', 'block', '1', '--reason', 'Why?'], { cwd: shop });
  await cli.json(['task', 'done', '2', '--force'], { cwd: shop });
  const lines = ['status', 'digest', 'export', 'task list', 'task list --where Secret'];
  for (const line of lines) {
    const { stdout, exit } = await cli.text(line.split(' '), { cwd });
    expect([exit, /#\d|"title"|Why\?/.test(stdout)], line).toEqual([0, false]);
  }
  expect((await cli.json(['stats'], { cwd })).data.done).toBe(0);
  expect((await cli.json(['stats'], { cwd: shop })).data.done).toBe(1);
});

test('a repository and its worktrees find their project without git', () => {
  const { add, shop, blog } = scene();
  const linked = path.join(tempFolder(), 'linked');
  gitIn(blog, 'worktree', 'add', '-q', linked);
  for (const root of [shop, blog]) add(root);
  const loads = vi.spyOn(process, 'getBuiltinModule');
  onTestFinished(() => loads.mockRestore());
  expect([add(shop), add(blog), add(linked)]).toEqual(['default', 'blog', 'blog']);
  expect(loads).not.toHaveBeenCalledWith('node:child_process');
});

test('a clone and a moved repository keep the project, even before its first run', () => {
  const { at, add, seen, shop, blog } = scene();
  const [first, second, moved] = ['first', 'second', 'moved'].map((name) => path.join(tempFolder(), name));
  for (const clone of [first, second]) gitIn(blog, 'clone', '-q', blog, clone);
  write(first, 'unpushed.txt', '');
  commitAll(first);
  for (const root of [shop, first]) add(root);
  renameSync(shop, moved);
  expect([seen(second), seen(moved)]).toEqual([['first'], ['shop']]);
  const place = { host: 'other', path: second, commits: [gitIn(second, 'rev-parse', 'HEAD')] };
  expect(checkRepository(at(second), place)).toEqual([]);
  expect([add(second), add(moved)]).toEqual(['first', 'default']);
});

test('a caller outside any repository, a remote one and one that names a project tie nothing', () => {
  const { board, add, seen, shop, blog } = scene();
  const remote = { remoteCaller: 'laptop:/work' };
  expect([add(board.home), add(blog, remote), add(blog, { project: 'default' })]).toEqual(Array(3).fill('default'));
  expect([add(shop), add(blog, remote), add(board.home)]).toEqual(Array(3).fill('default'));
  expect(seen(blog)).toEqual([]);
});

test("a task from the board's form, which names the default project, ties it too", () => {
  const { at, seen, shop, blog } = scene();
  core.addProject(at(shop), { name: 'first' });
  core.addTask(at(shop), { title: 'Cart', project: 'first' });
  expect([seen(shop), seen(blog)]).toEqual([['Cart'], []]);
});

test('project use chooses for the repository that it is typed in, and leaves the others alone', () => {
  const { at, add, shop, blog } = scene();
  for (const root of [shop, blog]) add(root);
  core.addProject(at(shop), { name: 'next' });
  core.setDefaultProject(at(shop), { project: 'next' });
  expect([add(blog), add(shop)]).toEqual(['blog', 'next']);
  core.setDefaultProject(at(blog), { project: 'default' });
  expect(add(blog)).toBe('default');
  const place = { host: 'other', path: blog };
  expect(() => checkRepository(at(blog), place)).toThrow('belongs to another repository');
  core.setDefaultProject(at(blog), { project: 'blog' });
  expect([add(blog), add(shop)]).toEqual(['blog', 'next']);
});

test("TaskToAgent's board is still shared by every repository", () => {
  const { board, add, seen, shop, blog } = scene();
  writeOriginalDatabase(board.path);
  expect(add(shop)).toBe(add(blog));
  expect(seen(blog)).toEqual(seen(shop));
});
