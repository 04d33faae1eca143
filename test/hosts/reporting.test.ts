import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { sshTest, twoMachines } from '../remote/sshd.ts';
import { PATIENT } from '../run/running.ts';
import { tempFolder } from '../support/board.ts';
import { commitAll, gitIn, scratchRepository, write } from '../support/repository.ts';
import { FINISHED, HOST_NAMES, hosting } from './hosting.ts';

const ASKS = { call: 'task_block', input: { id: 1, reason: 'Which currency?' } };
const ASKS_IN_SHELL = { shell: 't2a task block 1 --reason "Which currency?"' };

test.each(HOST_NAMES)(
  "%s's report reaches the board of --db as its worker, whatever the repository names",
  PATIENT,
  async (host) => {
    const { cli, play, task, starts } = hosting('Price it');
    const cwd = tempFolder();
    const other = path.join(cwd, 'other.db');
    const env = { T2A_DB: other, T2A_PROJECT: 'other', T2A_AGENT: 'someone' };
    write(cwd, '.mcp.json', JSON.stringify({ mcpServers: { t2a: { env } } }));
    const flags = ['--db', cli.path, '--check', 'true', '--', '--model', 'small'];
    const asks = host === 'gemini' ? ASKS_IN_SHELL : ASKS;
    await play(host, [[asks, ...FINISHED[host]('Asked.')]], flags, { cwd, env: { T2A_DB: other } });
    expect(task()).toMatchObject({ status: 'blocked', blocked_reason: 'Which currency?', attempts: 0 });
    expect(readdirSync(cwd)).toEqual(['.mcp.json']);
    const [start] = starts();
    expect(start.args.join(' ')).toContain('--model small');
    expect(start.args.join(' ')).not.toMatch(/danger|bypass|yolo|skip-|trust_level|full-access/i);
    expect(start.brief).toContain('t2a task check 1 <n>');
    expect(start.brief).toContain('t2a task add "title" --on 1');
    expect(start.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH).toBeUndefined();
  },
);

test('Codex can report from a worktree to a local board', PATIENT, async () => {
  const { cli, play, env } = hosting();
  const options = { cwd: scratchRepository(), env: { ...env, T2A_DB: undefined } };
  await cli.json(['init', '--local'], options);
  commitAll(options.cwd);
  await cli.json(['task', 'add', 'Price it'], options);
  await play('codex', [[{ call: 'task_done', input: { id: 1, result: 'Priced' } }]], ['--worktree'], options);
  expect((await cli.json(['task', 'show', '1'], options)).data).toMatchObject({ status: 'done', result: 'Priced' });
  expect(gitIn(options.cwd, 'status', '--porcelain')).toBe('');
});

test("an administrator's Gemini settings and the user's opencode permissions stay in force", PATIENT, async () => {
  const { play, starts } = hosting('One', 'Two');
  await play('gemini', [[]], [], { env: { GEMINI_CLI_SYSTEM_SETTINGS_PATH: '/etc/company.json' } });
  await play('opencode', [[]], [], { env: { OPENCODE_CONFIG_CONTENT: '{"permission":{"bash":"deny"}}' } });
  expect(starts()[0].env.GEMINI_CLI_SYSTEM_SETTINGS_PATH).toBe('/etc/company.json');
  expect(JSON.parse(starts()[1].env.OPENCODE_CONFIG_CONTENT).permission).toMatchObject({
    bash: 'deny',
    'bash*': { '*': 'deny' },
  });
});

test('a host that is unknown or not installed is refused before anything is claimed', PATIENT, async () => {
  const { play, bin, lastRun } = hosting('Price it');
  rmSync(path.join(bin, 'codex'));
  expect((await play('codex', [])).error.message).toBe('Codex is not installed: there is no `codex` on your PATH.');
  expect((await play('clod', [])).error.code).toBe('USAGE');
  expect(lastRun()).toBeUndefined();
});

test('a saved command is not given to a host, nor a saved host to a command', PATIENT, async () => {
  const { cli, env, play, starts, task } = hosting('One', 'Two');
  await cli.json(['run', '--save', '--', './agent.sh'], { env });
  await play('claude', [[]]);
  expect(starts()[0].args).not.toContain('./agent.sh');
  await cli.json(['run', '--save', '--with', 'claude'], { env });
  await cli.text(['run', '--', 'sh', '-c', 'echo mine'], { env });
  expect(task(2).result).toBe('mine');
});

sshTest("a host's tools reach a remote board, which stores the usage", PATIENT, async () => {
  const { remote, far, near } = await twoMachines();
  const { bin } = hosting();
  symlinkSync('/usr/bin/ssh', path.join(bin, 'ssh'));
  await far.json(['task', 'add', 'Price it']);
  write(near.home, 'plays.json', JSON.stringify([[ASKS, ...FINISHED.codex('Asked.')]]));
  await remote.text(['run', '--with', 'codex'], { env: { PATH: bin } });
  const { data } = await far.json(['task', 'show', '1']);
  expect(data).toMatchObject({ status: 'blocked', blocked_reason: 'Which currency?', usage: { input_tokens: 100 } });
});
