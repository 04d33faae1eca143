import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { addTask, showTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { type RunOptions, testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';

/** Keeps its brief and runs its task's script. There, `g` is git with an identity, and `save` commits everything. */
export const AGENT = `
  g() { git -c user.name=bot -c user.email=bot@example.com "$@"; }
  save() { g add -A && g commit -qm "$1"; }
  cat > "$HOME/brief-$T2A_TASK_ID"
  . "$HOME/script-$T2A_TASK_ID"`;

export const DONE = 't2a task done $T2A_TASK_ID --result "did $T2A_TASK_ID"';

/** A line that waits for a file in the home folder, or for the test to end. */
export const until = (name: string) => `until [ -e "$HOME/${name}" ] || [ ! -d "$HOME" ]; do sleep 0.05; done`;

/** A repository and a board, on which each task has a shell script that stands in for its agent. */
export function repositoryRun(files: Record<string, string> = {}, root = scratchRepository()) {
  const board = testBoard();
  const { home } = board;
  const session = { ...board.as('ann'), clock: Date.now };
  const cli = testCli(home);
  const inRoot = ({ env, cwd = root }: RunOptions = {}) => ({ cwd, env: { ...CLEAN_GIT, ROOT: root, ...env } });
  const git = (...args: string[]) => gitIn(root, ...args);
  const task = (id: number) => showTask(session, { id });
  const script = (id: number, text: string) => write(home, `script-${id}`, text);
  const runArgs = (flags: string[]) => ['run', '--worktree', '--backoff', '0s', ...flags, '--', 'sh', '-c', AGENT];
  function commit(more: Record<string, string>) {
    for (const [file, content] of Object.entries(more)) write(root, file, content);
    commitAll(root);
  }
  if (Object.keys(files).length) commit(files);
  return {
    ...{ root, home, env: board.env, session, cli, git, task, script, commit, inRoot },
    /** Returns the new task's id. */
    add(text: string, ...dependsOn: number[]) {
      const { id } = addTask(session, { title: 'A task', dependsOn });
      script(id, text);
      return id;
    },
    t2a: (...args: (string | number)[]) => cli.json(args.map(String), inRoot()),
    run: (flags: string[] = [], options?: RunOptions) => cli.text(runArgs(flags), inRoot(options)),
    start: (flags: string[]) => cli.start(runArgs(flags), inRoot()),
    brief: (id: number) => contentOf(home, `brief-${id}`),
    folder: (id: number) => task(id).folder,
    /** The names of the clones that exist now. */
    folders() {
      const state = path.join(home, '.local/state/t2a');
      const inside = (folder: string) =>
        readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
      const all = existsSync(state) ? inside(state).flatMap((name) => inside(path.join(state, name))) : [];
      return all.filter((name) => name !== 'locks');
    },
    onMain: () => git('ls-tree', '-r', '--name-only', 'main').split('\n'),
    /** Resolves once a script has made this file in the home folder. */
    reached: (name: string) => expect.poll(() => existsSync(path.join(home, name)), { timeout: 60_000 }).toBe(true),
    /** The files in which the task's branch differs from main. */
    changed: (id: number) =>
      git('diff', '--name-only', '--no-renames', `main...${task(id).branch}`)
        .split('\n')
        .filter(Boolean),
    onBranch: (id: number, file: string) => git('show', `${task(id).branch}:${file}`),
    subjects: (id: number) =>
      git('log', '--format=%s', `main..${task(id).branch}`)
        .split('\n')
        .filter(Boolean),
  };
}
