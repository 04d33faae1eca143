import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { describeCommand } from '../../src/commands/help/reference.ts';
import { COMMANDS } from '../../src/commands/registry.ts';
import { addProject, addTask, backUp, claimTask, removeTask } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { testCli } from '../support/cli.ts';
import { recordRun } from '../support/evidence.ts';

/** A line that succeeds on the board below, for every command that answers with one document. */
const WORKING_LINES = {
  board: '',
  demo: '',
  'task add': 'new',
  'task list': '',
  'task show': '1',
  'task search': 'one',
  'task update': '1 --title new',
  'task move': '1 idea',
  'task assign': '1',
  'task remove': '1 --yes',
  'task ready': '',
  'task next': '',
  'task claim': '1',
  'task take': '1',
  'task heartbeat': '3',
  'task log': '1 note',
  'task tell': '1 hello',
  'task logs': '1',
  'task done': '3',
  'task fail': '3',
  'task release': '3',
  'task submit': '3',
  'task approve': '4',
  'task reject': '4 --reason no',
  'task block': '3 --reason why',
  'task unblock': '5 --answer because',
  'task check': '1 1',
  'task uncheck': '1 1',
  'task restore': '6',
  'task purge': '6 --yes',
  'task wait': '1 --status todo',
  'task output': '1',
  'task why': '2',
  'task diff': '7',
  'project set': 'shop --review on',
  status: '',
  graph: '2',
  stats: '',
  digest: '',
  pause: '--for 1h',
  resume: '',
  'task dep add': '3 --on 1',
  'task dep rm': '2 --on 1',
  'task dep list': '2',
  'project list': '',
  'project add': 'other',
  'project rename': 'shop store',
  'project use': 'shop',
  'project remove': 'shop --yes --force',
  events: '',
  report: '',
  export: '',
  import: 'list.md',
  init: '',
  setup: 'claude',
  agent: '',
  brief: '',
  config: '',
  'config path': '',
  'config set': 'user lead',
  'config alias': 'a b',
  prune: '--older-than 30d --yes',
  'db path': '',
  'db backup': '',
  'db restore': 'saved.db --yes',
  doctor: '',
  completion: 'bash',
  help: '',
};
const STREAMS = ['mcp', 'hook', 'run'];
/** These need a repository, and landing.test.ts gives them one. */
const NEED_GIT = ['land', 'task revert'];
/** This needs an agent, and test/plan gives it one. */
const NEED_AGENT = ['plan'];
const NEED_NO_DATABASE = ['demo', 'agent', 'config', 'config path', 'db path', 'completion', 'help'];

function withChecklist(cli) {
  writeFileSync(`${cli.home}/list.md`, '- [ ] One\n');
  return cli;
}

function seedFiles() {
  const board = testBoard({ start: Date.now() });
  const session = board.as('agent');
  addProject(session, { name: 'shop' });
  addTask(session, { title: 'one', content: '- [ ] first' });
  addTask(session, { title: 'two', dependsOn: [1] });
  claimTask(session, { id: addTask(session, { title: 'three' }).id });
  addTask(session, { title: 'four', status: 'review' });
  addTask(session, { title: 'five', status: 'blocked' });
  removeTask(session, { id: addTask(session, { title: 'six' }).id, confirmed: true });
  recordRun(board, { branch: 't2a/7', output: 'said\n', diff: '+added\n' });
  backUp(session, { folder: board.home, name: 'saved.db' });
  // Closing the last connection moves the write-ahead log into the file.
  for (const name of ['agent', 'worker-1']) board.as(name).store.close();
  return ['t2a.db', 'saved.db'].map((name) => [name, readFileSync(`${board.home}/${name}`)]);
}

let seed: ReturnType<typeof seedFiles> | undefined;

/** A fresh copy of a board that is built only once. */
function seeded() {
  const cli = testCli();
  seed ??= seedFiles();
  for (const [name, bytes] of seed) writeFileSync(`${cli.home}/${name}`, bytes, { mode: 0o600 });
  return withChecklist(cli);
}

test('no command is left out of this file', () => {
  expect([...Object.keys(WORKING_LINES), ...STREAMS, ...NEED_GIT, ...NEED_AGENT].sort()).toEqual(
    COMMANDS.map(({ path }) => path).sort(),
  );
});

describe.for(Object.entries(WORKING_LINES))('%s', ([path, rest]) => {
  const args = `${path} ${rest}`.trim().split(' ');

  test('gives one document for success, a bad flag, an unknown id and an unreadable database', async () => {
    const cli = seeded();
    const failure = (exit, code) => ({ exit, ok: false, stderr: '', error: { code, message: expect.any(String) } });
    expect(await cli.json(args)).toMatchObject({ exit: 0, ok: true, stderr: '', data: expect.anything() });
    expect(await cli.json([...args, '--nonsense'])).toMatchObject(failure(4, 'USAGE'));
    if (/^\d/.test(rest)) {
      expect(await cli.json(`${path} 99${rest}`.split(' '))).toMatchObject(failure(1, 'NOT_FOUND'));
    }
    const broken = withChecklist(testCli());
    writeFileSync(`${broken.home}/saved.db`, '');
    writeFileSync(broken.path, 'not a database, but long enough to be read as the start of one');
    expect(await broken.json(args)).toMatchObject(
      NEED_NO_DATABASE.includes(path) ? { exit: 0 } : failure(1, path === 'doctor' ? 'UNHEALTHY' : 'STORAGE'),
    );
  });

  test('answers in text without escape codes when piped', async () => {
    const { exit, stdout } = await seeded().text(args);
    expect(exit).toBe(0);
    expect(stdout).toMatch(/\S[\s\S]*\n$/);
    expect(stdout).not.toMatch(/undefined|\[object|NaN/);
    expect(stdout).not.toContain('\x1b');
  });
});

test.for(COMMANDS)('$path has a description, an example, and words for each flag', async (entry) => {
  const { description, examples, flags } = await describeCommand(entry);
  expect(description).not.toBe('');
  expect(examples.map(({ command }) => command).join('\n')).toContain(`t2a ${entry.path}`);
  expect(flags.filter((flag) => !flag.description)).toEqual([]);
});

test('the top-level help fits one screen and names every command', async () => {
  const { stdout, exit } = await testCli().text([]);
  const lines = stdout.trimEnd().split('\n');
  const named = new Set(stdout.split(/[\s|]+/));
  expect(exit).toBe(0);
  expect(lines.length).toBeLessThan(24);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(COMMANDS.filter(({ path }) => !path.split(' ').every((word) => named.has(word)))).toEqual([]);
});

test('--help explains a command instead of running it', async () => {
  const cli = seeded();
  const { stdout } = await cli.text(['task', 'rm', '1', '--yes', '--help']);
  expect(stdout).toBe((await cli.text(['help', 'task', 'remove'])).stdout);
  expect(stdout).toContain('t2a task remove <id>');
  expect((await cli.json(['task', 'show', '1'])).ok).toBe(true);
});
