import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cleanEnv, tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

/** A real git repository called shop, and a home folder beside it. No variable names the database. */
export function testRepository() {
  const base = tempFolder();
  const [home, root] = ['home', 'shop'].map((name) => path.join(base, name));
  mkdirSync(home);
  mkdirSync(root);
  const cli = testCli(home);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=ann', '-c', 'user.email=ann@example.com', ...args], {
      cwd: root,
      env: cleanEnv(home),
      encoding: 'utf8',
      stdio: 'pipe',
    });
  git('init');
  git('commit', '--allow-empty', '-m', 'Start');
  const at = (file: string) => path.resolve(root, file);
  return {
    base,
    home,
    root,
    git,
    at,
    json: (line: string, cwd = root, env = {}) => cli.json(line.split(' '), { cwd, env: { T2A_DB: '', ...env } }),
    text: (line: string) => cli.text(line.split(' '), { cwd: root, env: { T2A_DB: '' } }),
    read: (file: string) => readFileSync(at(file), 'utf8'),
    list: () => readdirSync(root).filter((name) => name !== '.git'),
    put(file: string, text: string | Buffer) {
      mkdirSync(path.dirname(at(file)), { recursive: true });
      writeFileSync(at(file), text);
    },
    /** Returns a subfolder of a new sibling worktree. */
    worktree(name: string) {
      git('worktree', 'add', path.join(base, name));
      return mkdirSync(path.join(base, name, 'src'), { recursive: true }) as string;
    },
  };
}
