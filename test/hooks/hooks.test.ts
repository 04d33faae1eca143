import { readdirSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AGENT_PROGRAMS, listEvents, MINUTE_MS, runHook } from '../../src/core/index.ts';
import { testCli } from '../support/cli.ts';
import { startMcp } from '../support/mcp.ts';
import { contextOf, hookedBoard } from './windows.ts';

test.for([
  ['claude', 'claude-aaaa', 'PostToolUse', 'Stop'],
  ['codex', 'codex-aaaa', 'PostToolUse', 'Stop'],
  ['gemini', 'gemini', 'AfterTool', 'AfterAgent'],
])('%s is briefed, told, reminded once and released', async ([host, name, afterTool, stop]) => {
  const { held, hook, tell, show } = hookedBoard();
  const { claim_id } = held(name);
  const start = await hook(host, 'SessionStart', { source: 'compact' });
  expect(start.hookSpecificOutput.hookEventName).toBe('SessionStart');
  expect(contextOf(start)).toContain(`#1 Fix the cart (claim ${claim_id})`);

  tell('Use cents');
  expect(await hook(host, afterTool, { tool_response: claim_id })).toEqual({
    hookSpecificOutput: { hookEventName: afterTool, additionalContext: 'Message about #1 from lead: Use cents' },
  });
  expect(await hook(host, afterTool)).toBeUndefined();

  expect(await hook(host, stop, { stop_hook_active: true })).toBeUndefined();
  expect(await hook(host, stop)).toEqual({ decision: 'block', reason: expect.stringContaining('task done 1') });
  expect(await hook(host, stop)).toBeUndefined();

  await hook(host, 'SessionEnd', { session_id: 'two-bbbb' });
  expect(show().status).toBe('doing');
  expect(await hook(host, 'SessionEnd', { reason: 'other' })).toBeUndefined();
  expect(show()).toMatchObject({ status: 'todo', attempts: 0 });
  expect(show().tracks.at(-1).content).toContain('the conversation ended');
});

test('a message goes neither to a subagent nor to another window of the same name', async () => {
  const { held, hook, tell } = hookedBoard();
  await hook('gemini', 'AfterTool', { tool_response: held('gemini').claim_id });
  held('claude-aaaa');
  for (const id of [1, 2]) tell('Use cents', id);
  expect(await hook('gemini', 'AfterTool', { session_id: 'two-bbbb' })).toBeUndefined();
  expect(await hook('claude', 'PostToolUse', { agent_id: 'explorer' })).toBeUndefined();
  expect(contextOf(await hook('claude', 'PostToolUse'))).toContain('Use cents');
});

test('the lease is renewed once a minute, and no lock is needed in between', () => {
  const { held, workspace, clock, advance, as, show } = hookedBoard();
  const { lease_until } = held('codex-aaaa');
  const event = {
    program: AGENT_PROGRAMS.find(({ name }) => name === 'codex'),
    moment: 'tool',
    conversation: 'one-aaaa',
    cause: '',
    listening: true,
    raw: '',
  };
  const afterTool = () => runHook(workspace, event, { fits: () => true, clock });
  const other = as('other').store.database('write');
  for (const minute of [1, 2]) {
    other.exec('BEGIN IMMEDIATE');
    advance(MINUTE_MS - 1);
    expect(afterTool()).toBeUndefined();
    other.exec('ROLLBACK');
    advance(1);
    afterTool();
    expect(show()).toMatchObject({ active_at: clock(), lease_until: lease_until + minute * MINUTE_MS });
  }
  expect(listEvents(as('lead'), { kind: ['task.heartbeat'] }).items).toHaveLength(2);
});

test('under a runner the task is left to the runner', async () => {
  const { held, hook, show } = hookedBoard();
  const env = { T2A_AGENT: 'run-1', T2A_TASK_ID: '1', T2A_CLAIM: held('run-1').claim_id };
  expect(contextOf(await hook('claude', 'SessionStart', {}, env))).toContain('You are run-1');
  await hook('claude', 'SessionEnd', {}, env);
  expect(show().status).toBe('doing');
});

test('after /clear, twice, a task claimed over MCP is finished in the shell', async () => {
  const { add, hook, cli, home } = hookedBoard();
  add();
  const mcp = await startMcp(home, { client: 'claude-code', env: { CLAUDE_CODE_SESSION_ID: 'one-aaaa' } });
  await mcp.data('task_next');
  for (const [from, to] of [
    ['one-aaaa', 'two-bbbb'],
    ['two-bbbb', 'three-cccc'],
  ]) {
    await hook('claude', 'SessionEnd', { session_id: from, reason: 'clear' });
    expect(contextOf(await hook('claude', 'SessionStart', { session_id: to, source: 'clear' }))).toContain('#1');
  }
  const done = (id: string) => cli.json(['task', 'done', '1'], { env: { CLAUDE_CODE_SESSION_ID: id } });
  expect((await done('other-dddd')).exit).toBe(3);
  expect((await done('three-cccc')).data).toMatchObject({ status: 'done', finished_by: 'claude-aaaa' });
});

test('the server follows its window into a resumed conversation', async () => {
  const { add, hook, home } = hookedBoard();
  add();
  const mcp = await startMcp(home, { client: 'claude-code', env: { CLAUDE_CODE_SESSION_ID: 'fresh-ffff' } });
  expect(await hook('claude', 'SessionStart', { source: 'resume' })).toBeUndefined();
  expect((await mcp.data('task_next')).assignee).toBe('claude-aaaa');
});

const QUIET = { exit: 0, stdout: '', stderr: '' };
const eventText = (name: string) => JSON.stringify({ session_id: 'one-aaaa', hook_event_name: name });

test('garbage, no board and a damaged board are all met in silence', async () => {
  const cli = testCli();
  const run = (stdin) => cli.text(['hook', 'claude'], { stdin });
  for (const stdin of ['', '{"a', 'null', Buffer.from([255, 0]), eventText('constructor'), eventText('SessionStart')]) {
    expect(await run(stdin)).toEqual(QUIET);
  }
  expect(readdirSync(cli.home)).toEqual([]);
  writeFileSync(cli.path, 'not a database'.repeat(500));
  expect(await run(eventText('PostToolUse'))).toEqual(QUIET);
});

test('a locked board keeps the message for the next hook', async () => {
  const { held, tell, as, cli, hook } = hookedBoard();
  held('claude-aaaa');
  tell('Use cents');
  const other = as('other').store.database('write');
  other.exec('BEGIN IMMEDIATE');
  expect(await cli.text(['hook', 'claude'], { stdin: eventText('PostToolUse') })).toEqual(QUIET);
  other.exec('ROLLBACK');
  expect(contextOf(await hook('claude', 'PostToolUse', { tool_response: 'x'.repeat(2e6) }))).toContain('Use cents');
});
