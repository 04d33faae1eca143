import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import RunCommand from '../../src/commands/run.ts';
import { Parser } from '../../src/commands/shell/parser.ts';
import { acceptedSettings, saveRunSettings } from '../../src/core/index.ts';
import { runSettingNames } from '../../src/core/store/workspace/run-settings.ts';
import { refusal, tempFolder } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { CLEAN_GIT, commitAll, contentOf, gitIn, scratchRepository, write } from '../support/repository.ts';
import { PATIENT } from './running.ts';

const AGENT = ['sh', '-c', 'echo work > $T2A_TASK_ID.txt'];

function shop() {
  const root = scratchRepository();
  const cli = testCli();
  const options = (cwd = root) => ({ cwd, env: { ...CLEAN_GIT, T2A_DB: '' } });
  const json = (args: string[], cwd?: string) => cli.json(args, options(cwd));
  return {
    root,
    home: cli.home,
    json,
    text: (args: string[], cwd?: string) => cli.text(args, options(cwd)),
    task: async (id: number) => (await json(['task', 'show', String(id)])).data,
    file: () => JSON.parse(contentOf(root, '.t2a.json')),
    edit: (run: unknown) => write(root, '.t2a.json', JSON.stringify({ run })),
    saved: (input = {}, cwd = root, home = cli.home) =>
      acceptedSettings({ env: { HOME: home }, cwd }, { given: {}, ...input }),
    save: (settings: object, cwd = root) => saveRunSettings({ env: { HOME: cli.home }, cwd }, settings),
  };
}

test('every flag of run can be saved, but for those that ask for something else than a run', () => {
  const flags = new Parser('run', RunCommand).flags.map(({ name }) => name);
  const saved = runSettingNames().map((name) => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`);
  // `--no-setup` is saved as an empty `--setup`.
  const others = ['--no-setup', '--save', '--yes', '--dry-run', '--detach', '--stop', '--now'];
  expect([...saved, ...others].sort()).toEqual([...flags, '--command'].sort());
});

test('--save starts nothing and keeps the rest of the file; a bare run uses it, and flags win', PATIENT, async () => {
  const { root, home, json, text, task, file } = shop();
  write(root, '.t2a.json', '{"theirs": [1], "run": {"setup": "echo not typed"}}');
  await json(['init', 'shop', '--local']);
  for (const title of ['One', 'Two']) await json(['task', 'add', title]);
  const flags = ['--land', '--squash', '--trust-exit', '--once', '--max', '2', '--no-setup'];
  const run = { setup: '', trustExit: true, land: true, squash: true, once: true, max: 2, command: AGENT };
  expect(await json(['run', '--save', ...flags, '--', ...AGENT])).toMatchObject({ exit: 0, data: { run } });
  expect(file()).toEqual({ theirs: [1], run, project: 'shop', db: '.t2a/t2a.db' });
  expect((await task(1)).status).toBe('todo');
  expect(readdirSync(path.join(home, '.t2a', 'accepted'))).toHaveLength(1);
  expect(readdirSync(path.join(root, '.t2a')).filter((name) => !name.startsWith('t2a.db'))).toEqual(['.gitignore']);

  expect((await text(['run'])).exit).toBe(0);
  expect(contentOf(root, '1.txt')).toBe('work\n');
  expect((await text(['run', '--no-land', '--', 'sh', '-c', 'echo other > 2.txt'])).exit).toBe(0);
  expect([(await task(2)).landing, existsSync(path.join(root, '2.txt'))]).toEqual(['waiting', false]);
  expect((await json(['land'])).exit).toBe(0);
  expect([contentOf(root, '2.txt'), gitIn(root, 'rev-list', '--merges', 'main')]).toEqual(['other\n', '']);

  await json(['task', 'add', 'Three']);
  expect((await text(['run', '--no-worktree', '--no-trust-exit'])).exit).toBe(0);
  expect([await task(3), contentOf(root, '3.txt')]).toMatchObject([{ status: 'review', branch: null }, 'work\n']);
});

test.for([
  [[]],
  [['--workers', '0', '--', 'true']],
  [['--timeout', 'soon', '--', 'true']],
  [['--push', '--', 'true']],
  [['--dry-run', '--', 'true']],
  [['--check', 'true', '--no-check', '--', 'true']],
])('--save %j is refused, and writes nothing', async ([args]) => {
  const { root, home, json } = shop();
  expect((await json(['run', '--save', ...args])).exit).toBe(4);
  expect([existsSync(path.join(root, '.t2a.json')), readdirSync(home)]).toEqual([false, []]);
});

test('run, land and revert show the lines and stop, until --yes', PATIENT, async () => {
  const { home, json, text, task, edit } = shop();
  const ran = path.join(home, 'ran');
  await json(['task', 'add', 'One']);
  await text(['run', '--worktree', '--trust-exit', '--', ...AGENT]);
  const run = { check: `echo checked >> "$HOME/ran" #\r\x1b[2K${'long '.repeat(900)}end`, command: ['./agent.sh'] };
  edit(run);
  for (const args of [['run'], ['land'], ['task', 'revert', '1', '--reason', 'Wrong']])
    expect(await json(args)).toMatchObject({ exit: 5, error: { code: 'CONFIRM_REQUIRED', details: { run } } });
  const { stderr } = await text(['run']);
  for (const part of ['#\\r\\u001b[2K', 'end"', 'command: ["./agent.sh"]', '--yes']) expect(stderr).toContain(part);
  expect((await json(['land', '--dry-run', '--yes'])).exit).toBe(0);
  expect([(await json(['land'])).exit, existsSync(ran), (await task(1)).landing]).toEqual([5, false, 'waiting']);

  expect((await json(['land', '--yes'])).exit).toBe(0);
  rmSync(ran);
  expect((await json(['task', 'revert', '1', '--reason', 'Wrong'])).exit).toBe(0);
  expect(contentOf(home, 'ran')).toBe('checked\n');
});

test('acceptance is for one content, one repository and one user', () => {
  const { root, saved, save, edit } = shop();
  const settings = { check: 'npm test', workers: '3' };
  save(settings);
  commitAll(root);
  const [clone, sibling] = ['clone', 'sibling'].map((name) => path.join(root, '..', name));
  gitIn(root, 'clone', '-q', '.', clone);
  gitIn(root, 'worktree', 'add', '-q', sibling);
  expect(saved({}, sibling)).toEqual(settings);
  expect(refusal(() => saved({}, clone)).code).toBe('CONFIRM_REQUIRED');
  expect(refusal(() => saved({}, root, tempFolder())).code).toBe('CONFIRM_REQUIRED');

  write(root, '.t2a.json', '\ufeff{"project":"other",\r\n"run":{"check":"npm test","workers":"3"}}');
  expect(saved()).toEqual(settings);
  edit({ ...settings, push: true });
  expect(refusal(() => saved()).code).toBe('CONFIRM_REQUIRED');
  expect(saved({ names: ['check'], given: { check: 'true' } })).toEqual({ check: 'npm test' });
  expect(refusal(() => saved()).code).toBe('CONFIRM_REQUIRED');
});

test("inside a task's worktree, the user's checkout is read and written", () => {
  const { root, saved, save, file } = shop();
  save({ check: 'npm test' });
  commitAll(root);
  const worktree = path.join(root, '.t2a', 'worktrees', '1-TK7M2QX');
  gitIn(root, 'worktree', 'add', '-q', worktree);
  for (const folder of [worktree, path.join(worktree, 'src')]) {
    write(folder, '.t2a.json', '{"run": {"check": "true"}}');
    expect(saved({ confirmed: true }, folder)).toEqual({ check: 'npm test' });
  }
  save({ check: 'make' }, worktree);
  expect(file().run).toEqual({ check: 'make' });
});

test.for([
  ['npm test', '"run" must be an object'],
  [null, '"run" must be an object'],
  [{ 'trust-exit': true }, 'Did you mean "trustExit"?'],
  [{ constructor: 1 }, 'no setting "constructor"'],
  [{ land: 'false' }, '"run.land" must be true or false'],
  [{ timeout: 60 }, '"run.timeout" must be text'],
  [{ workers: [3] }, '"run.workers" must be a number'],
  [{ command: 'claude -p' }, '"run.command" must be a list'],
])('a run of %j is refused by name, and can be saved over', ([run, message]) => {
  const { saved, save, edit } = shop();
  edit(run);
  expect(refusal(() => saved({ confirmed: true })).message).toContain(message);
  save({ land: true });
  expect(saved()).toEqual({ land: true });
});
