/** Over ssh too, a project that belongs to one repository is never the silent default in another. */
import path from 'node:path';
import { expect } from 'vitest';
import { cleanEnv, tempFolder } from '../support/board.ts';
import { CLEAN_GIT, commitAll, gitIn, write } from '../support/repository.ts';
import { HAS_TMUX, terminalOn } from '../tui/tmux.ts';
import { sshTest, twoMachines } from './sshd.ts';

function repository(name: string): string {
  const root = path.join(tempFolder(), name);
  write(root, 'own.txt', root);
  gitIn(root, 'init', '-qb', 'main');
  commitAll(root);
  return root;
}

sshTest("a clone gets its repository's project, and another repository gets one of its own", async () => {
  const { remote, far, near, env } = await twoMachines();
  const [shop, blog, clone] = [repository('shop'), repository('blog'), tempFolder()];
  gitIn(shop, 'clone', '-q', shop, clone);
  await far.json(['task', 'add', 'Cart'], { cwd: shop });
  const seen = async (cwd: string) => (await remote.json(['task', 'list'], { cwd })).data.map(({ title }) => title);
  expect([await seen(clone), await seen(blog), await seen(near.home)]).toEqual([['Cart'], [], ['Cart']]);

  await remote.json(['task', 'add', 'Post'], { cwd: blog });
  expect((await far.json(['task', 'show', '2'])).data.project_name).toBe('blog');
  expect([await seen(clone), await seen(blog)]).toEqual([['Cart'], ['Post']]);

  const blogClone = tempFolder();
  gitIn(blog, 'clone', '-q', blog, blogClone);
  await remote.text(['run', '--trust-exit', '--', 'touch', 'made'], { cwd: blogClone, env: CLEAN_GIT });
  const tasks = (await far.json(['task', 'list', '--all-projects'])).data;
  expect(Object.fromEntries(tasks.map(({ title, status }) => [title, status]))).toEqual({ Cart: 'todo', Post: 'done' });

  if (!HAS_TMUX) return;
  const terminal = await terminalOn({ home: near.home, env: cleanEnv(near.home, env) });
  terminal.run(`cd "${clone}"; "$NODE" "$BIN" --remote box board`);
  await terminal.shows('Cart');
});
