import { execFileSync } from 'node:child_process';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { cleanEnv } from '../support/board.ts';
import { BIN } from '../support/cli.ts';
import { testRepository } from './repository.ts';

const THEIRS = `{
  // mine
  "permissions": { "allow": ["Bash(ls)"], "deny": [] },
  "hooks": {
    "Stop": [
      { "hooks": [{ "type": "command", "command": "say done" }] } // loud
    ]
  }
}
`;

test("hooks go beside the user's own, work, and are updated in place", async () => {
  const repo = testRepository();
  const file = '.claude/settings.json';
  repo.put(file, THEIRS);
  await repo.json('setup claude --db old.db');
  await repo.json("setup claude --db it's.db");
  const { permissions, hooks } = parse(repo.read(file));
  expect(repo.read(file)).toMatch(/\/\/ mine\n.*"say done" }] }, \/\/ loud\n/s);
  expect(repo.read(file)).not.toContain('old.db');
  expect(permissions).toEqual({ allow: ['Bash(ls)', 'mcp__t2a'], deny: [] });
  expect(Object.keys(hooks).sort()).toEqual(['PostToolUse', 'SessionEnd', 'SessionStart', 'Stop']);
  expect(hooks.Stop).toHaveLength(2);

  await repo.json("task add Cart --db it's.db");
  await repo.json("task next --agent claude-aaaa --db it's.db");
  const input = JSON.stringify({ session_id: 'one-aaaa', hook_event_name: 'Stop' });
  const answer = execFileSync('sh', ['-c', hooks.Stop[1].hooks[0].command], { input, env: cleanEnv(repo.home) });
  expect(JSON.parse(answer).reason).toContain('#1 Cart');
});

test.for([
  ['claude', ['.claude', '.mcp.json', 'CLAUDE.md'], '.claude/settings.json', 'trust this folder'],
  ['codex', ['.codex', 'AGENTS.md'], '.codex/config.toml', 'trust the project'],
  ['gemini', ['.gemini', 'GEMINI.md'], '.gemini/settings.json', 'trust the folder'],
])('%s with --no-hooks gets none, and its trust step is named but not taken', async ([host, files, file, step]) => {
  const repo = testRepository();
  const { stdout } = await repo.text(`setup ${host} --no-hooks`);
  expect(stdout).toContain(step);
  expect(stdout).not.toContain('hooks.json');
  expect(repo.read(file)).not.toMatch(/"hooks"|trust_level|enabledMcp|folderTrust/);
  expect(repo.list().sort()).toEqual(files);
});

test("an older entry is upgraded, and the user's own choices stay", async () => {
  const repo = testRepository();
  repo.put('.codex/config.toml', '[mcp_servers.t2a]\ncommand = "node"\nargs = ["t2a", "mcp"]\nenv_vars = ["MINE"]\n');
  expect((await repo.text('setup codex')).stdout).toContain('/hooks');
  expect(repo.read('.codex/config.toml')).toMatch(/env_vars = \["MINE", "T2A_AGENT", .*"T2A_RUN"\]/);
  expect(repo.read('.codex/config.toml')).toContain('default_tools_approval_mode = "approve"');
  repo.put('.gemini/settings.json', '{"mcpServers": {"t2a": {"trust": false}}}');
  await repo.json('setup gemini');
  expect(parse(repo.read('.gemini/settings.json')).mcpServers.t2a.trust).toBe(false);
});

/** Starts the server as each host does, and asks a person through it. Codex passes on only the listed variables. */
const STAND_IN = `
const [text, codex] = [require('fs').readFileSync(process.argv[2], 'utf8'), process.argv[2].endsWith('.toml')];
const { command, args, env, env_vars } = codex ? require(process.argv[3]).parse(text).mcp_servers.t2a : JSON.parse(text).mcpServers.t2a;
const inherited = codex ? Object.fromEntries(['HOME', ...env_vars].map((name) => [name, process.env[name]])) : process.env;
const input = [
  { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'claude-code', version: '1' } } },
  { id: 2, method: 'tools/call', params: { name: 'task_add', arguments: { title: 'Later', status: 'idea' } } },
  { id: 3, method: 'tools/call', params: { name: 'task_block', arguments: { id: 1, reason: 'Which currency?' } } },
].map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n').join('');
require('child_process').execFileSync(command, args, { input, env: { ...inherited, ...env } });`;

test.for([
  ['claude', '.mcp.json'],
  ['codex', '.codex/config.toml'],
])("under a runner, %s's entry acts as the worker on the runner's board", async ([host, config]) => {
  const repo = testRepository();
  await repo.json('init');
  await repo.json(`setup ${host} --agent desk`);
  repo.put('host.cjs', STAND_IN);
  const other = '--db other.db --project blog';
  await repo.json('project add blog --db other.db');
  await repo.json(`task add Cart ${other}`);
  await repo.text(`run ${other} -- ${process.execPath} host.cjs ${config} ${BIN}/../../node_modules/smol-toml`);
  expect((await repo.json(`task list ${other} --status blocked`)).data).toMatchObject([
    { blocked_reason: 'Which currency?' },
  ]);
  expect((await repo.json(`task show 2 ${other}`)).data.project_name).toBe('blog');
  expect((await repo.json('task list')).data).toEqual([]);
});

const OPENCODE = `
const { T2a } = await import('./plugin.mjs');
const seen = { parts: [{ type: 'text', text: 'Hi' }], tool: { output: 'ok' }, shell: { env: {} }, prompts: [] };
const plugin = await T2a({ directory: '.', client: { session: { prompt: async ({ body }) => seen.prompts.push(body.parts[0].text) } } });
await plugin['shell.env']({}, seen.shell);
await plugin['chat.message']({ sessionID: 's' }, seen);
(await import('node:child_process')).execFileSync(process.execPath, [process.argv[2], 'task', 'tell', '1', 'Cents', '--agent', 'lead'], { stdio: 'ignore' });
await plugin['tool.execute.after']({ sessionID: 's' }, seen.tool);
for (const _ of [1, 2]) await plugin.event({ event: { type: 'session.idle', properties: { sessionID: 's' } } });
console.log(JSON.stringify(seen));`;

test('opencode gets its own kind of entry, and a plugin that calls the hook', async () => {
  const repo = testRepository();
  const { db } = (await repo.json('setup opencode')).data;
  expect(parse(repo.read('opencode.json'))).toEqual({
    mcp: { t2a: { type: 'local', command: [process.execPath, BIN, 'mcp'], environment: { T2A_DB: db } } },
  });
  expect((await repo.json('setup opencode')).data.files.map(({ change }) => change)).toEqual(
    Array(3).fill('unchanged'),
  );
  await repo.json('task add Cart');
  expect((await repo.json('task next', repo.root, { OPENCODE_PID: '4321' })).data.assignee).toBe('opencode-4321');
  repo.put('plugin.mjs', repo.read('.opencode/plugins/t2a.js'));
  repo.put('host.mjs', OPENCODE);
  const env = cleanEnv(repo.home, { T2A_DB: db, OPENCODE_PID: '4321' });
  expect(JSON.parse(execFileSync(process.execPath, ['host.mjs', BIN], { cwd: repo.root, env }))).toEqual({
    parts: [{ type: 'text', text: expect.stringMatching(/^Hi\n\n.*#1 Cart/s) }],
    tool: { output: 'ok\n\nMessage about #1 from lead: Cents' },
    shell: { env: { OPENCODE: '1', OPENCODE_PID: '4321' } },
    prompts: [expect.stringContaining('Before you stop')],
  });
  expect((await repo.json('task show 1')).data.status).toBe('todo');
});
