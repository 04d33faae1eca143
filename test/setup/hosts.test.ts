import { readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { withEntry } from '../../src/commands/setup/entry.ts';
import { AGENT_PROGRAMS } from '../../src/core/index.ts';
import { BIN } from '../support/cli.ts';
import { testRepository } from './repository.ts';

const { claude, codex } = Object.fromEntries(AGENT_PROGRAMS.map(({ name, connect }) => [name, connect]));

const HOSTS = [
  ['claude', '.mcp.json', 'CLAUDE.md', 'mcpServers', { type: 'stdio' }],
  [
    'codex',
    '.codex/config.toml',
    'AGENTS.md',
    'mcp_servers',
    { env_vars: ['T2A_AGENT', 'T2A_CLAIM', 'T2A_TASK_ID', 'T2A_RUN'], default_tools_approval_mode: 'approve' },
  ],
  ['cursor', '.cursor/mcp.json', 'AGENTS.md', 'mcpServers', { type: 'stdio' }],
  ['gemini', '.gemini/settings.json', 'GEMINI.md', 'mcpServers', { trust: true }],
  ['vscode', '.vscode/mcp.json', '.github/copilot-instructions.md', 'servers', { type: 'stdio' }],
] as const;

test.for(HOSTS)('%s, twice, over other servers and comments', async ([host, config, guide, key, extra]) => {
  const repo = testRepository();
  const theirs =
    host === 'codex'
      ? ['# mine', '[mcp_servers.other] # why', "command = 'x'"]
      : ['// mine', '{', `\t"${key}": { // why`, '\t\t"other": {"command":"x"} /* last */', '\t}', '}'];
  repo.put(config, `\ufeff${theirs.join('\r\n')}\r\n`);
  repo.put(guide, '# Rules\r\nBe kind.');
  const { db } = (await repo.json('init')).data;
  expect((await repo.json(`setup ${host}`)).data).toMatchObject({ db, project: 'shop', tools: 31 });

  const [written, told] = [repo.read(config), repo.read(guide)];
  const ours = { ...extra, command: process.execPath, args: [BIN, 'mcp'], env: { T2A_DB: db, T2A_PROJECT: 'shop' } };
  expect((host === 'codex' ? parseToml : parseJsonc)(written.slice(1))).toEqual({
    [key]: { other: { command: 'x' }, t2a: ours },
    ...(host === 'gemini' && { hooks: expect.objectContaining({ AfterTool: expect.any(Array) }) }),
  });
  expect(written[0]).toBe('\ufeff');
  expect(written.slice(1).split('\r\n')).toEqual(expect.arrayContaining(theirs));
  expect(written + told).not.toMatch(/[^\r]\n|^ /m);
  expect(told).toMatch(/^# Rules\r\nBe kind.\r\n\r\n<!-- t2a:begin -->[^<]+<!-- t2a:end -->\r\n$/);

  const { files } = (await repo.json(`setup ${host}`)).data;
  expect(new Set(files.map(({ change }) => change))).toEqual(new Set(['unchanged']));
  expect([repo.read(config), repo.read(guide)]).toEqual([written, told]);
});

const OURS = { command: '/node', args: ['/t2a', 'mcp'], env: { T2A_DB: '/a "b"\\看板.db' } };

test.for([
  '[mcp_servers.t2a]\ncommand = "old" # keep\nargs = [\n "mcp", "--db", "]",\n "--tools", "loop"]\nx = 1\n[mcp_servers.t2a.env]\nA = "b"',
  `[mcp_servers."t2a"] # keep\nargs = ['mcp', '--tools', 'loop']\nx = 1\nenv = { A = "b", T2A_DB = 'old' }\n[z]\ncommand = "old"`,
  'mcp_servers = { t2a = { x = 1, args = ["mcp", "--tools", "loop"], env = { A = "b" } } } # keep',
  '[mcp_servers] # keep\nt2a.x = 1\nt2a.env.A = "b"\nt2a.args = ["mcp", "--tools", "loop"]',
  '{"mcpServers":{"t2a":{"x":1, /* # keep */ "args":["mcp","--tools","loop"],"env":{"A":"b"},},}}',
])("the user's own keys, flags and comments in our entry survive: %#", (text) => {
  const host = text.startsWith('{') ? claude : codex;
  const edited = withEntry({ path: 'config', text, eol: '\n' }, host, OURS);
  const args = [...OURS.args, '--tools', 'loop'];
  expect(edited.entry).toMatchObject({ command: '/node', x: 1, args, env: { ...OURS.env, A: 'b' } });
  expect(edited.text).toContain('# keep');
  expect(withEntry({ path: 'config', text: edited.text, eol: '\n' }, host, OURS).text).toBe(edited.text);
});

test.for([
  ['claude', '.mcp.json', '{\n"a": }', '2:6'],
  ['claude', '.mcp.json', '{"mcpServers": []}', 'mcpServers'],
  ['claude', '.mcp.json', '{"mcpServers": {}, "mcpServers": {}}', 'repeated key'],
  ['claude', '.mcp.json', '{"mcpServers": {"t2a": {"env": {"T2A_REMOTE": "x"}}}}', 'another machine'],
  ['claude', '.mcp.json', '{"mcpServers": {"t2a": {"args": ["mcp", "--nonsense"]}}}', '--nonsense'],
  ['claude', '.claude/settings.json', '{"hooks": {"Stop": {}}}', 'must be a list'],
  ['opencode', '.opencode/plugins/t2a.js', '// mine', 'did not write it'],
  ['codex', '.codex/config.toml', 'a = 1\nb = ', 'error at 2:'],
  ['claude', 'CLAUDE.md', '<!-- t2a:begin -->\nmine\n', 't2a:end'],
  ['claude', 'CLAUDE.md', '<!-- t2a:end -->\n<!-- t2a:begin -->\n', 't2a:end'],
  ['claude', 'CLAUDE.md', 'a\0b\0', 'UTF-8'],
])('nothing at all is written: %s %s %j', async ([host, file, text, cause]) => {
  const repo = testRepository();
  repo.put(file, text);
  expect((await repo.json(`setup ${host}`)).error.message).toContain(cause);
  expect([repo.read(file), repo.list()]).toEqual([text, [file.split('/')[0]]]);
});

test('a dry run writes nothing, and Codex users learn which folder must be writable', async () => {
  const repo = testRepository();
  const { stdout } = await repo.text('setup codex --dry-run');
  expect(stdout).toContain(`Would create ${repo.at('.codex/config.toml')}`);
  expect(stdout).toContain(`make ${path.join(repo.home, '.t2a')} writable`);
  expect([repo.list(), readdirSync(repo.home)]).toEqual([[], []]);
});

test('hosts share one block, through a link too, but no link out of the repository is followed', async () => {
  const repo = testRepository();
  await repo.json('setup codex');
  symlinkSync('AGENTS.md', repo.at('CLAUDE.md'));
  repo.put('AGENTS.md', repo.read('AGENTS.md').replace('Task board', 'Stale'));
  expect((await repo.json('setup claude')).data.files[1].change).toBe('updated');
  expect((await repo.json('setup cursor')).data.files[1].change).toBe('unchanged');
  expect(readlinkSync(repo.at('CLAUDE.md'))).toBe('AGENTS.md');
  symlinkSync(repo.home, repo.at('.gemini'));
  expect((await repo.json('setup gemini')).error.code).toBe('STORAGE');
  expect(readdirSync(repo.home)).toEqual([]);
});

test('the folder that Codex must write is the one that a linked database leads to', async () => {
  const repo = testRepository();
  const [link, folder] = [repo.at('link.db'), path.join(repo.home, 'boards')];
  symlinkSync(path.join(folder, 'real.db'), link);
  expect((await repo.json(`setup codex --dry-run --db ${link}`)).data.writable_folder).toBe(folder);
});
