/** Runs the lines of a tour on one board, and keeps every document that they print. */
import path from 'node:path';
import { expect } from 'vitest';
import { matchPath } from '../../../src/commands/shell/router.ts';
import type { RunOptions, testCli } from '../../support/cli.ts';
import { CLEAN_GIT, commitAll, gitIn, write } from '../../support/repository.ts';

export interface Answer {
  /** How its lines in promised.txt start. */
  about: string;
  document: Record<string, unknown>;
}

export type Walker = ReturnType<typeof walkerOn>;

export function walkerOn(cli: ReturnType<typeof testCli>) {
  const answers: Answer[] = [];
  const ids = new Map<string, number>();

  function idOf(title: string) {
    if (!ids.has(title)) throw new Error(`The tour has added no task ${title}`);
    return ids.get(title);
  }

  /**
   * A line is `caller: arguments`, and `<` gives the rest as stdin. `@Title` stands for the id of the task that was
   * added with that title, `_` in an argument for a space, and `|` in stdin for a line break.
   */
  function start(line: string, { cwd, env }: RunOptions = {}) {
    const withIds = line.replace(/@(\w+)/g, (_, title) => String(idOf(title)));
    const [, caller, command, stdin = ''] = /^(\w+): (.*?)(?: < (.*))?$/.exec(withIds);
    const args = command.split(' ').map((word) => word.replaceAll('_', ' '));
    const name = matchPath(args).join(' ') || args[0];
    const { child, output, ended } = cli.start(['--json', ...args], {
      cwd,
      env: { T2A_AGENT: caller, ...CLEAN_GIT, ...env },
    });
    child.stdin.end(stdin.replaceAll('|', '\n'));
    const kept = ended.then(({ stdout, exit }) => {
      for (const text of stdout.split('\n').filter(Boolean)) {
        const document = JSON.parse(text);
        const { data, error } = document;
        if (name === 'task add' && data?.title) ids.set(data.title, data.id);
        const subject = data?.event ? `${name} (${data.event})` : name;
        answers.push({ about: error ? `json ${error.code} (exit ${exit})` : `json ${subject}`, document });
      }
    });
    return {
      ended: kept,
      emits: (event: string, times = 1) =>
        expect.poll(() => output.stdout.split(`"event":"${event}"`).length - 1).toBeGreaterThanOrEqual(times),
      stop: (signal: NodeJS.Signals = 'SIGTERM') => child.kill(signal) && kept,
    };
  }

  async function walk(lines: string, options: RunOptions = {}) {
    for (const line of lines.trim().split('\n')) await start(line.trim(), options).ended;
  }

  return { cli, answers, start, walk };
}

/** A git repository that uses this project. */
export function repositoryFor({ cli }: Walker, project: string, files: Record<string, string> = {}) {
  const root = path.join(cli.home, project);
  write(root, '.t2a.json', `{"project": "${project}"}\n`);
  for (const [name, content] of Object.entries(files)) write(root, name, content);
  gitIn(root, 'init', '-qb', 'main');
  commitAll(root, 'Start');
  return root;
}
