import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { COMMANDS } from '../../src/commands/registry.ts';
import { Invocation } from '../../src/commands/shell/context.ts';
import { forward } from '../../src/commands/shell/remote/forward.ts';
import { cleanEnv } from '../support/board.ts';
import { BIN, ROOT } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { HAS_TMUX, terminalOn } from '../tui/tmux.ts';
import { sshTest, twoMachines } from './sshd.ts';

const AWKWARD = `it's "$(echo x)" \`echo y\` \\ $HOME; * {a,b} !! 中文 🙂`;
const SHELLS = ['sh', 'bash', 'zsh', 'fish'].filter((shell) => spawnSync(shell, ['--version']).error === undefined);

sshTest('arguments and stdin arrive intact through any login shell, over one connection', async () => {
  const { remote, near, login, logins } = await twoMachines();
  const long = `${AWKWARD}\n`.repeat(1800).trim();
  for (const shell of SHELLS) {
    login(shell, 'printf "Welcome, with no newline"');
    const { data } = await remote.json(['task', 'add', AWKWARD, '--content', long]);
    expect(data).toMatchObject({ title: AWKWARD, content: long });
  }
  const stdin = long.repeat(5);
  expect((await remote.json(['task', 'log', '1', '-'], { stdin })).data.content).toBe(stdin);
  expect(await remote.json(['task', 'show', '99'])).toMatchObject({ exit: 1, error: { code: 'NOT_FOUND' } });
  expect(await remote.text(['task', 'list', '--nope'], { env: { T2A_LANG: 'zh' } })).toMatchObject({
    exit: 4,
    stdout: '',
    stderr: expect.stringContaining('错误'),
  });
  expect([logins(), existsSync(near.path)]).toEqual([1, false]);
});

sshTest("the caller, its folder and its claim are this machine's, and hints lead back", async () => {
  const { remote, far, near, env, login } = await twoMachines();
  await far.json(['task', 'add', 'one']);
  await far.json(['config', 'set', 'agent', 'far-default']);
  login('sh', 'export T2A_AGENT=login T2A_REMOTE=box');
  const { data, hint } = await remote.json(['task', 'next'], { env: { CODEX_THREAD_ID: 'abcd1234' } });
  expect(data).toMatchObject({ assignee: 'codex-1234', claim_origin: `${os.hostname()}:${near.home}` });
  const heartbeat = /`t2a ([^`]+)`/.exec(hint)[1].split(' ');
  expect(await near.json(heartbeat, { env })).toMatchObject({ exit: 0, data: { id: 1 } });
  expect((await remote.json(['task', 'done', '1'])).exit).toBe(3);
  const inherited = { T2A_CLAIM: data.claim_id, T2A_TASK_ID: '1' };
  expect((await remote.json(['task', 'done', '1'], { env: inherited })).data.status).toBe('done');
});

sshTest('`task take` claims the task with a lease, and prepares no folder over there', async () => {
  const { remote, far } = await twoMachines();
  await far.json(['task', 'add', 'one']);
  const { data } = await remote.json(['task', 'take', '1']);
  expect([data.status, data.lease_until - data.claimed_at, data.folder ?? null]).toEqual(['doing', 30 * 60_000, null]);
  const again = await remote.json(['task', 'take', '1', '--claim', data.claim_id]);
  expect(again.exit).toBe((await remote.json(['task', 'claim', '1', '--claim', data.claim_id])).exit);
});

sshTest('a project travels as environment, and --db names a file over there', async () => {
  const { remote, far, near } = await twoMachines();
  await far.json(['task', 'add', 'needle']);
  const web = (await far.json(['project', 'add', 'web'])).data;
  writeFileSync(path.join(near.home, '.t2a.json'), '{"project": "web"}');
  expect((await remote.json(['task', 'add', 'needle too'])).data.project_id).toBe(web.id);
  expect((await remote.json(['task', 'search', 'needle'])).data).toHaveLength(2);
  expect((await remote.json(['db', 'path', '--db', '~/b.db'])).data.path).toBe(path.join(far.home, 'b.db'));
});

sshTest('a command that reads no stdin leaves it to the loop around it', async () => {
  const { far, near, env } = await twoMachines();
  const loop = 'while read title; do "$0" "$1" task add "$title"; done';
  spawnSync('sh', ['-c', loop, process.execPath, BIN], {
    input: 'a\nb\nc\n',
    cwd: near.home,
    env: cleanEnv(near.home, { ...env, T2A_REMOTE: 'box' }),
  });
  expect((await far.json(['task', 'list'])).data.map(({ title }) => title)).toEqual(['a', 'b', 'c']);
});

sshTest('report --out writes on this side, and never over a database', async () => {
  const { remote, far, near } = await twoMachines();
  await far.json(['task', 'add', 'Ship it']);
  await near.json(['task', 'add', 'local']);
  mkdirSync(path.join(near.home, 'reports'));
  for (const out of ['r.md', 'reports']) {
    const { data } = await remote.json(['report', '--out', out]);
    expect(data.path).toContain(path.join(near.home, out));
    expect(readFileSync(data.path, 'utf8')).toContain('Ship it');
  }
  expect((await remote.json(['report', '--out', 't2a.db'])).error.code).toBe('EXISTS');
});

sshTest('one line on a registry entry pipes a file argument', async () => {
  const { far, near, env } = await twoMachines();
  await far.json(['task', 'add', 'one']);
  for (const [name, value] of Object.entries(cleanEnv(near.home, env))) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const entry = { ...COMMANDS.find((one) => one.path === 'task log'), remote: { upload: 1 } };
  const context = { invocation: new Invocation(ROOT, {}), output: { json: true, write: async () => {} } };
  const file = path.join(near.home, 'note.txt');
  await expect(forward('box', entry, ['1', file], context)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  await expect(forward('box', entry, ['1', near.home], context)).rejects.toMatchObject({ code: 'USAGE' });
  writeFileSync(file, AWKWARD);
  expect(await forward('box', entry, ['1', file], context)).toBe(0);
  expect((await far.json(['task', 'logs', '1'])).data[0].content).toBe(AWKWARD);
});

sshTest('the printed MCP entry reaches the board, with a name for each window', async () => {
  const { remote, far, near, env } = await twoMachines();
  for (const title of ['one', 'two']) await far.json(['task', 'add', title]);
  await far.json(['config', 'set', 'agent', 'far-default']);
  const entry = JSON.parse((await remote.text(['mcp', '--print-config'])).stdout).mcpServers.t2a;
  const hostEnv = { ...entry.env, XDG_RUNTIME_DIR: env.XDG_RUNTIME_DIR, CLAUDE_CODE_SESSION_ID: 'xx3fa2' };
  const mcp = await startMcp(near.home, { env: hostEnv, client: 'claude-code' });
  expect((await mcp.data('task_next')).assignee).toBe('claude-3fa2');
  const codex = await startMcp(near.home, { env: hostEnv, client: 'codex' });
  expect((await codex.data('task_next', {}, { _meta: { threadId: 'tt0001' } })).assignee).toBe('codex-0001');
});

sshTest('the board gets a terminal, acts as the person, and gives the terminal back after a drop', async ({ skip }) => {
  skip(!HAS_TMUX);
  const { far, near, env, remote, dropLinks } = await twoMachines();
  await far.json(['task', 'add', 'Far away']);
  expect((await remote.text(['board', '--once'])).stdout).toContain('Far away');
  const terminal = await terminalOn({ home: near.home, env: cleanEnv(near.home, env) }, { USER: 'ann' });
  const modes = terminal.modes();
  terminal.run('"$NODE" "$BIN" board --remote box; echo "exit=$?"');
  await terminal.shows('Far away');
  terminal.type('c');
  await expect.poll(async () => (await far.json(['task', 'show', '1'])).data.assignee).toBe('ann');
  expect(terminal.modes()).toContain('alternate=1');
  terminal.type('q');
  await terminal.shows('exit=0');
  terminal.run('clear; "$NODE" "$BIN" board --remote box');
  await terminal.shows('Far away');
  dropLinks();
  await terminal.shows('The link to box dropped');
  expect(terminal.modes()).toBe(modes);
});

sshTest("text is coloured and fitted for the caller's terminal", async ({ skip }) => {
  skip(!HAS_TMUX);
  const { far, near, env } = await twoMachines();
  await far.json(['task', 'add', `${'long '.repeat(40)}END`]);
  const terminal = await terminalOn({ home: near.home, env: cleanEnv(near.home, env) });
  terminal.run('"$NODE" "$BIN" task list --remote box; echo "exit=$?"');
  await terminal.shows(/long.*…[\s\S]*exit=0/);
  expect(terminal.screen()).not.toContain('END');
  expect(terminal.tmux('capture-pane', '-p', '-e')).toContain('\x1b[34m');
  terminal.run('clear; "$NODE" "$BIN" doctor --remote box');
  await terminal.shows(/ok +terminal +\d+×\?/);
});

sshTest("dates are read in this machine's time zone", async () => {
  const { remote, login } = await twoMachines();
  login('sh', 'export TZ=Asia/Tokyo');
  const add = async (TZ) =>
    (await remote.json(['task', 'add', 'a', '--defer', '2099-03-02'], { env: { TZ } })).data.defer_until;
  expect(await add('America/New_York')).toBe(Date.parse('2099-03-02T00:00-05:00'));
  const here = spawnSync(process.execPath, ['-p', '+new Date(2099, 2, 2)'], { env: {} });
  expect(await add(undefined)).toBe(Number(here.stdout));
});
