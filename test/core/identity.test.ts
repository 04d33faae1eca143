import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as core from '../../src/core/index.ts';
import { tempFolder, testBoard } from '../support/board.ts';

function callerGiven({ env = {}, config, ...clues }) {
  const home = tempFolder();
  if (config) writeFileSync(join(home, 'config.json'), JSON.stringify(config));
  const workspace = core.openWorkspace({ cwd: home, env: { HOME: home, USER: 'login', T2A_DB: 't2a.db', ...env } });
  return core.identifyCaller(workspace, clues).value;
}

const isTerminal = () => true;
const CLAUDE = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: '0b1c-3fa2' };

it.each([
  ['flag', { agent: 'flag', env: { T2A_AGENT: 'new' } }],
  ['new', { env: { T2A_AGENT: 'new', TASKCLI_AGENT: 'old' } }],
  ['old', { env: { T2A_AGENT: '', TASKCLI_AGENT: 'old' }, config: { agent: 'configured' } }],
  ['configured', { env: CLAUDE, config: { agent: 'configured' } }],
  ['claude-3fa2', { env: CLAUDE, isTerminal }],
  ['claude', { env: { CLAUDECODE: '1' } }],
  ['codex-77aa', { env: { CODEX_THREAD_ID: '19-77aa' } }],
  ['cursor', { env: { CURSOR_AGENT: '1' } }],
  ['gemini', { env: { GEMINI_CLI: '1' } }],
  ['copilot', { env: { COPILOT_AGENT: '1' } }],
  ['login', { isTerminal }],
  ['ann', { isTerminal, config: { user: 'ann' } }],
  ['agent', { env: { CLAUDECODE: '' }, isTerminal: () => false }],
  ['mcp', { mcp: { client: 'unheard-of' } }],
  ['claude-3fa2', { env: { CLAUDE_CODE_SESSION_ID: '0b1c-3fa2' }, mcp: { client: 'claude-code' } }],
  ['codex-77aa', { env: CLAUDE, mcp: { client: 'codex-mcp-client', threadId: '19-77aa' } }],
  ['cursor', { mcp: { client: 'cursor-vscode' } }],
  ['right', { agent: 'wrong', config: { agentAliases: { wrong: 'right' } } }],
  ['constructor', { agent: 'constructor' }],
])('the caller is %s, given %j', (name, clues) => {
  expect(callerGiven(clues)).toBe(name);
});

it('the board acts as the person, whichever agent’s shell started it', () => {
  const { workspace, as } = testBoard({ env: { ...CLAUDE, T2A_AGENT: 'bot', USER: 'login' } });
  expect(core.personName(workspace)).toBe('login');
  core.setConfig(as('ann'), workspace.configPath, { key: 'user', name: 'ann' });
  expect([core.personName(workspace), core.personName(workspace, 'bob')]).toEqual(['ann', 'bob']);
});
