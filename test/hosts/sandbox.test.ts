import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { ordinaryWork } from '../../src/core/pipeline/agents/ordinary-work.ts';
import { valuesOf } from '../../src/core/pipeline/agents/sandbox/bounds.ts';
import { sandboxFor } from '../../src/core/pipeline/agents/sandbox/index.ts';
import { PATIENT } from '../run/running.ts';
import { tempFolder } from '../support/board.ts';
import { CLEAN_GIT, scratchRepository, write } from '../support/repository.ts';
import { FINISHED, hosting } from './hosting.ts';

const onLinux = test.runIf(process.platform === 'linux');

function installBubblewrap(bin: string, exit = 0) {
  for (const name of ['bwrap', 'socat'])
    writeFileSync(path.join(bin, name), `#!/bin/sh\nexit ${exit}`, { mode: 0o755 });
}

/** A checkout with a private registry, a task's clone, and a home folder that holds the board. */
function places() {
  const [home, bin, checkout, top] = [tempFolder(), tempFolder(), tempFolder(), scratchRepository()];
  installBubblewrap(bin);
  write(home, '.t2a/board.db', '');
  write(checkout, '.npmrc', '@shop:registry=https://me:secret@npm.shop.test:8443/all/');
  write(top, '.npmrc', 'registry=https://agents-choice.test/');
  write(top, 'package.json', '{"scripts": {"lint": "eslint"}}');
  const request = {
    ...{ checkout, mainCheckout: checkout, subfolder: '', cwd: top, checks: [], env: { HOME: home, PATH: bin } },
    server: { command: '', args: [], env: { T2A_DB: path.join(home, '.t2a/board.db') } },
    ordinary: ordinaryWork({ cwd: top, clone: top, checks: [] }),
  };
  async function claude(...extra: string[]) {
    const sandbox = await sandboxFor('claude', { ...request, extra });
    const [settings, ...more] = valuesOf(sandbox.args, '--settings');
    expect(more).toEqual([]);
    return { ...sandbox, settings: settings?.startsWith('{') ? JSON.parse(settings) : settings };
  }
  async function codex(...extra: string[]) {
    const sandbox = await sandboxFor('codex', { ...request, extra });
    const ours = valuesOf(sandbox.args, '-c').filter((line) => line.startsWith('permissions'));
    return { ...sandbox, profile: parse(ours.join('\n')).permissions?.t2a };
  }
  return { home, bin, checkout, top, request, claude, codex };
}

const REGISTRIES = ['registry.npmjs.org', 'registry.yarnpkg.com', 'npm.shop.test:8443'];

test("Claude Code's sandbox holds the clone, a cache and the checkout's registries", async () => {
  const { home, checkout, top, claude } = places();
  const { settings, env } = await claude();
  expect(settings.sandbox).toMatchObject({ enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false });
  expect(settings.sandbox.network.allowedDomains).toEqual(REGISTRIES);
  const { allowWrite, denyWrite } = settings.sandbox.filesystem;
  expect(allowWrite).toEqual([path.join(top, '.git/sandbox-cache')]);
  expect(denyWrite).toEqual(expect.arrayContaining([checkout, path.join(home, '.t2a'), path.join(top, '.git/config')]));
  const cacheInShell = execFileSync('sh', ['-c', '. "$CLAUDE_ENV_FILE"; printf %s "$npm_config_cache"'], { env });
  expect(path.dirname(String(cacheInShell))).toBe(allowWrite[0]);
  // Hooks and MCP servers get these variables, and run outside the sandbox.
  expect(Object.values(env).filter((value) => value.includes(allowWrite[0]))).toEqual([]);
  expect(denyWrite).toContain(env.CLAUDE_ENV_FILE);
});

test("Claude Code's stand-in files are neither added nor left behind, and the user's ignore rules hold", async () => {
  const { home, top, claude } = places();
  write(home, '.config/git/ignore', 'mine.txt');
  write(top, '.profile', '');
  const { env, finish } = await claude();
  for (const file of ['.bashrc', 'mine.txt']) write(top, file, '');
  write(top, '.mcp.json', '{}');
  const options = { cwd: top, env: { PATH: process.env.PATH, ...CLEAN_GIT, ...env }, encoding: 'utf8' };
  expect(execFileSync('git', ['status', '--porcelain'], options)).toBe('?? .npmrc\n?? package.json\n');
  await finish(null);
  const left = ['.bashrc', '.profile', '.mcp.json'].filter((file) => existsSync(path.join(top, file)));
  expect(left).toEqual(['.profile', '.mcp.json']);
});

test("the user's limits on Claude Code stay, and their flags replace t2a's", async () => {
  const { home, claude } = places();
  const more = await claude('--settings={"sandbox":{"network":{"allowedDomains":["x.test"]}}}');
  expect(more.settings.sandbox.network.allowedDomains).toEqual([...REGISTRIES, 'x.test']);
  expect((await claude('--settings', 'mine.json')).settings).toBe('mine.json');
  const limits = { permissions: { defaultMode: 'plan' }, sandbox: { network: { allowedDomains: [] } } };
  write(home, '.claude/settings.json', JSON.stringify(limits));
  const limited = await claude();
  expect(valuesOf(limited.args, '--permission-mode')).toEqual(['plan']);
  expect(limited.settings.sandbox).toMatchObject({ autoAllowBashIfSandboxed: false, network: { allowedDomains: [] } });
  expect(valuesOf((await claude('--permission-mode', 'auto')).args, '--permission-mode')).toEqual(['auto']);
});

onLinux('where bubblewrap cannot start, Claude Code is allowed commands by name', async () => {
  const { bin, claude } = places();
  installBubblewrap(bin, 1);
  const { args, settings, notice } = await claude();
  expect(settings).toBeUndefined();
  expect(args).toEqual(expect.arrayContaining(['Bash(npm run lint:*)', 'Bash(git add:*)', 'Bash(npm * -g *)']));
  expect(notice.en).toContain('cannot start here');
});

onLinux('a runner says once what to install', PATIENT, async () => {
  const { cli, env, starts } = hosting('One', 'Two');
  write(cli.home, 'plays.json', JSON.stringify([1, 2].map((id) => [{ call: 'task_done', input: { id } }])));
  const { stdout } = await cli.text(['run', '--json', '--with', 'claude'], { env });
  expect(starts()).toHaveLength(2);
  expect(stdout.match(/install bubblewrap and socat/g)).toHaveLength(1);
});

test("Codex's profile writes only to the clone, and reaches only registries", async () => {
  const { home, checkout, top, request } = places();
  const { args } = await sandboxFor('codex', { ...request, extra: [] });
  const { filesystem, network } = parse(valuesOf(args, '-c').join('\n')).permissions.t2a;
  const writable = Object.keys(filesystem).filter((file) => filesystem[file] === 'write');
  expect(writable).toEqual([top, path.join(top, '.git'), path.join(top, '.git/sandbox-cache')]);
  for (const file of [checkout, path.join(home, '.t2a'), path.join(top, '.git/config')])
    expect(filesystem[file]).toBe('read');
  expect(Object.keys(network.domains)).toEqual(REGISTRIES);
  expect(valuesOf(args, '--enable')).toEqual(['network_proxy']);
});

test("in the user's own checkout, no sandbox may change their repository", async () => {
  const { top, request } = places();
  const shared = { ...request, checkout: undefined, sharedGitFolder: path.join(top, '.git'), extra: [] };
  expect((await sandboxFor('codex', shared)).args.join()).toContain(`"${top}/.git"="read"`);
  const [settings] = valuesOf((await sandboxFor('claude', shared)).args, '--settings');
  expect(JSON.parse(settings).sandbox.filesystem.denyWrite).toContain(`${top}/.git`);
});

test("the user's limits on Codex stay, and a project cannot lift any", async () => {
  const { home, checkout, codex } = places();
  write(checkout, '.codex/config.toml', 'sandbox_workspace_write = { network_access = true, writable_roots = ["/x"] }');
  expect((await codex()).profile.network.domains).toBeDefined();
  expect((await codex()).profile.filesystem['/x']).toBeUndefined();
  expect((await codex('--disable', 'network_proxy')).profile.network).toEqual({ enabled: false });
  write(home, '.codex/config.toml', 'sandbox_workspace_write.network_access = false');
  expect((await codex()).profile.network).toEqual({ enabled: false });
  write(home, '.codex/config.toml', 'default_permissions = "mine"');
  expect((await codex()).args).toEqual([]);
  write(home, '.codex/config.toml', 'sandbox_mode = "read-only"');
  expect((await codex()).args).toEqual(['--sandbox', 'read-only']);
});

test.for([['--approve-for-me'], ['--sandbox=read-only'], ['-s', 'read-only'], ['-c', 'sandbox_mode=read-only']])(
  "%s replaces t2a's sandbox for Codex",
  async (flags) => expect((await places().codex(...flags)).args).toEqual(flags),
);

test("what Codex's sandbox refuses is in the question, even if the stream leaves it out", PATIENT, async () => {
  const { cli, play, task } = hosting('Price it');
  const denied = 'Process exited with code 1\nOutput:\ntouch: Read-only file system';
  const call = (timestamp: string, cmd: string, output: string) =>
    [{ arguments: JSON.stringify({ cmd }) }, { output }].map((fields) =>
      JSON.stringify({ timestamp, payload: { call_id: cmd, ...fields } }),
    );
  const record = [
    ...call('2001-01-01', 'touch /earlier', denied),
    ...call('2999-01-01', 'touch /x', denied),
    ...call('2999-01-01', 'cat notes', denied.replace('code 1', 'code 0')),
    ...call('2999-01-01', 'sudo make', 'exec_command failed: Rejected("approval request failed")'),
  ];
  write(cli.home, '.codex/sessions/2999/rollout-talk-1.jsonl', `${record.join('\n')}\n{"cut`);
  const item = { type: 'command_execution', command: "/bin/bash -c 'sudo make'", status: 'failed', exit_code: null };
  await play('codex', [[{ type: 'item.completed', item }, ...FINISHED.codex('Stuck.')]]);
  expect(task().blocked_reason).toContain('use shell sudo make, shell touch /x?');
});

test("what Claude Code's sandbox refuses is in the question", PATIENT, async () => {
  const { bin, play, task } = hosting('Price it');
  installBubblewrap(bin);
  const calls = ['touch /x', 'cat notes'].map((id) => ({ type: 'tool_use', id, name: 'Bash', input: { command: id } }));
  const results = calls.map(({ id }, at) => ({
    ...{ type: 'tool_result', tool_use_id: id },
    ...{ is_error: at === 0, content: 'Read-only file system' },
  }));
  const lines = [
    { type: 'assistant', message: { content: calls } },
    { type: 'user', message: { content: results } },
  ];
  await play('claude', [[...lines, ...FINISHED.claude('Stuck.')]]);
  expect(task().blocked_reason).toContain('use Bash touch /x?');
});

test('a link in the place of the cache opens no other folder', async () => {
  const { checkout, top, claude } = places();
  for (const name of ['cache', 'ignore']) symlinkSync(checkout, path.join(top, `.git/sandbox-${name}`));
  expect((await claude()).settings.sandbox.filesystem.allowWrite).toEqual([path.join(top, '.git/sandbox-cache')]);
  expect(readdirSync(checkout)).toEqual(['.npmrc']);
});
