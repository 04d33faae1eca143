import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { BIN, testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';

/** The built program, for use in a shell line. */
export const T2A = `"${process.execPath}" "${BIN}"`;
/** A git that can commit, for use in a shell line. */
export const GIT = 'git -c user.name=ann -c user.email=ann@example.com';
/** Runs a shell line the first time only. */
export const once = (line: string) => `if mkdir "$HOME/once" 2>/dev/null; then ${line}; fi`;
/** The command for `run`: it runs the shell line that a test gave the task. */
export const AGENT = ['--trust-exit', '--', 'sh', '-c', 'cat > "$HOME/brief"; . "$HOME/work-$T2A_TASK_ID"'];
/** Three tasks in a chain, each of which rewrites the same line. */
export const CHAIN: Job[] = ['echo 1 > shared.txt', ['echo 2 > shared.txt', 1], ['echo 3 > shared.txt', 2]];

/** A task's work as a shell line, and the id of its prerequisite. */
export type Job = string | [line: string, on: number];

export const ids = (items) => items.map(({ id }) => id);

/** A repository and a board. What is added to `env`, even later, reaches every command. */
export function project(root = scratchRepository(), cli = testCli(), env = {}) {
  const options = { cwd: root, env: Object.assign(env, CLEAN_GIT, { GIT_ALLOW_PROTOCOL: 'file', ROOT: root }) };
  const t2a = async (...args: string[]) => {
    const answer = await cli.json(args, options);
    // A mistyped step would otherwise go unnoticed.
    if (args[0] !== 'land') expect(answer.exit, answer.error?.message).toBeLessThan(2);
    return answer;
  };
  const git = (...args: string[]) => gitIn(root, ...args);
  const setWork = (id: number, line: string) => write(cli.home, `work-${id}`, line);
  const branchOf = (id: number) => git('for-each-ref', '--format=%(refname:short)', `refs/heads/t2a/${id}-*`);
  let count = 0;

  /** The clones that t2a has made, of any repository on this board. */
  function folders(): string[] {
    const foldersIn = (folder: string) =>
      (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
        .filter((entry) => entry.isDirectory() && entry.name !== 'locks')
        .map(({ name }) => path.join(folder, name));
    return foldersIn(path.join(cli.home, '.local/state/t2a')).flatMap(foldersIn);
  }

  async function add(...jobs: Job[]) {
    const tasks = jobs.map((job) => {
      const [line, on] = typeof job === 'string' ? [job] : job;
      setWork(++count, line);
      return { title: `Job ${count}`, ref: `r${count}`, depends_on: on ? [`r${on}`] : [] };
    });
    expect(await cli.json(['task', 'add', '--batch'], { ...options, stdin: JSON.stringify(tasks) })).toMatchObject({
      ok: true,
    });
  }

  /** Runs the ready tasks, and returns the stream's events. */
  async function run(...flags: string[]) {
    const { stdout, exit } = await cli.text(['run', '--json', '--worktree', ...flags, ...AGENT], options);
    const lines = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    return { exit, events: lines.flatMap(({ data }) => data ?? []), error: lines.at(-1).error };
  }

  return {
    root,
    cli,
    t2a,
    git,
    add,
    run,
    setWork,
    /** Adds tasks, and has each one done on a branch of its own. */
    async finish(...jobs: Job[]) {
      await add(...jobs);
      expect(await run()).toMatchObject({ exit: 0 });
    },
    /** What `land` says of each task, whether it succeeds or not. */
    async land(...args: string[]) {
      const { exit, data, error } = await t2a('land', ...args);
      return { exit, code: error?.code, ...(data ?? error.details) };
    },
    start: (args: string[], env = {}) => cli.start(args, { cwd: root, env: { ...options.env, ...env } }),
    text: (args: string[], env = {}) => cli.text(args, { cwd: root, env: { ...options.env, ...env } }),
    show: async (id: number) => (await t2a('task', 'show', String(id))).data,
    /** Commits files as the user. */
    commit(files: Record<string, string>, message?: string) {
      for (const [file, content] of Object.entries(files)) write(root, file, content);
      commitAll(root, message);
    },
    read: (file: string) => contentOf(root, file),
    /** What a shell line wrote into the home folder, or "". */
    noted: (file: string) => (existsSync(path.join(cli.home, file)) ? contentOf(cli.home, file) : ''),
    tip: (branch = 'main') => git('rev-parse', branch),
    files: (branch = 'main') => git('ls-tree', '-r', '--name-only', branch).split('\n'),
    subjects: (branch = 'main') => git('log', '--first-parent', '--reverse', '--format=%s', branch).split('\n'),
    branchOf,
    folders,
    /** The task's clone, or "". Once its work is on the branch it has none, unless the run had `--keep`. */
    folderOf: (id: number) => folders().find((folder) => path.basename(folder).startsWith(`${id}-`)) ?? '',
    /** The refs and clones that t2a has left. */
    leftovers: () =>
      [...git('for-each-ref', '--format=%(refname)', 'refs/heads/t2a', 'refs/t2a').split('\n'), ...folders()].filter(
        Boolean,
      ),
  };
}
