import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Wire } from '../../src/core/pipeline/agents/acp/wire.ts';
import { isAlive, PATIENT } from '../run/running.ts';
import { scratchRepository, write } from '../support/repository.ts';
import { hosting } from './hosting.ts';

const STAND_IN = path.join(import.meta.dirname, 'acp-stand-in.mjs');
const acp = (manner = '') => `acp:node "${STAND_IN}" ${manner}`;
const DONE = { call: 'task_done', input: { id: 1, result: 'Priced' } };
const ASKS = { call: 'task_block', input: { id: 1, reason: 'Which currency?' } };
const cost = (amount: number) => ({
  sessionUpdate: 'usage_update',
  used: 1,
  size: 9,
  cost: { amount, currency: 'USD' },
});
const TOKENS = {
  stopReason: 'end_turn',
  usage: { inputTokens: 70, cachedReadTokens: 30, outputTokens: 10, totalTokens: 110 },
};
const MAKE = [
  { sessionUpdate: 'tool_call', toolCallId: 'a', title: 'Terminal', kind: 'execute', rawInput: { cwd: '.' } },
  { sessionUpdate: 'tool_call_update', toolCallId: 'a', rawInput: { command: 'make' } },
  { sessionUpdate: 'tool_call_update', toolCallId: 'a', status: 'completed', rawOutput: 'built' },
];

function board() {
  const world = hosting('Price it');
  const notes = () =>
    world
      .read('acp.jsonl')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    ...world,
    notes,
    methods: () => notes().map(({ method }) => method),
    transcript: () => readFileSync(world.lastRun().output_path, 'utf8'),
  };
}

test('a run has a masked transcript, and a reminder that adds to its usage', PATIENT, async () => {
  const { play, task, notes, transcript } = board();
  const first = [...MAKE, 'The key is hunter2-', 'hunter2-42.', cost(0.25), TOKENS];
  await play(acp(), [first, [DONE, cost(0.35), TOKENS]], ['--check', 'true'], {
    env: { SHOP_TOKEN: 'hunter2-hunter2-42' },
  });
  expect(task()).toMatchObject({ status: 'done', result: 'Priced', doubts: [] });
  expect(task().usage).toEqual({ input_tokens: 200, output_tokens: 20, cost_usd: 0.35 });
  expect(notes()).toMatchObject([
    { method: 'new' },
    { text: expect.stringContaining('Price it') },
    { method: 'load', sessionId: 'talk-1' },
    { text: expect.stringContaining('You ended without a report') },
  ]);
  expect(transcript()).toMatch(/^> execute make\n {2}built\nThe key is .+\.\n/);
  expect(transcript()).not.toMatch(/hunter2|Old history|jsonrpc/);
});

test.each([
  ['resumes', ['resume']],
  ['loses', ['load', 'new']],
  ['forgets', ['new']],
])('an answer reaches an agent that %s its conversation', PATIENT, async (manner, opening) => {
  const { play, task, cli, notes, methods } = board();
  await play(acp(manner), [[ASKS]]);
  await cli.json(['task', 'unblock', '1', '--answer', 'Euros']);
  await play(acp(manner), [[DONE]], ['--trust-exit']);
  expect(methods()).toEqual(['new', 'prompt', ...opening, 'prompt']);
  expect(notes().at(-1).text).toContain('Euros');
  expect(task()).toMatchObject({ status: 'done', attempts: 0 });
});

test('ordinary work is allowed once, and the question names what was refused', PATIENT, async () => {
  const { play, task, notes } = board();
  const cwd = scratchRepository();
  const allowed = [
    { kind: 'execute', title: 'git status' },
    { kind: 'execute', title: 'Look', rawInput: { command: ['bash', '-lc', 'ls && git add .'] } },
    { kind: 'edit', locations: [{ path: 'src/price.ts' }] },
    { kind: 'other', title: 'mcp__t2a__task_done' },
  ];
  const refused = [
    { kind: 'execute', title: 'ls', rawInput: { command: 'git push origin' } },
    { kind: 'execute', rawInput: { command: 'touch a', cwd } },
    { kind: 'edit', locations: [{ path: 'a' }], content: [{ type: 'diff', path: path.join(cwd, 'a'), newText: '' }] },
    { kind: 'edit', title: 'Somewhere' },
    { kind: 'other', title: 't2a_task_done', locations: [{ path: cwd }] },
    { kind: 'other', title: 'mcp__mail__send' },
  ];
  const tooLong = { ask: allowed[0], padding: 3 * 2 ** 20 };
  await play(acp(), [[...[...allowed, ...refused].map((ask) => ({ ask })), tooLong]], ['--worktree'], { cwd });
  expect(notes().flatMap(({ optionId }) => optionId ?? [])).toEqual([
    ...allowed.map(() => 'allow_once'),
    ...refused.map(() => 'reject_once'),
    'error',
  ]);
  expect(task()).toMatchObject({ status: 'blocked', blocked_reason: expect.stringContaining('git push origin') });
});

test('an edit in the checkout is doubted', PATIENT, async () => {
  const { play, task } = board();
  const cwd = scratchRepository();
  const stray = path.join(cwd, 'stray.txt');
  const edit = {
    sessionUpdate: 'tool_call',
    toolCallId: 'a',
    title: 'Write',
    kind: 'edit',
    locations: [{ path: stray }],
  };
  await play(acp('forgets'), [[edit, { write: stray }, { write: 'own.txt' }]], ['--worktree', '--trust-exit'], { cwd });
  expect(task()).toMatchObject({ status: 'review', doubts: [{ kind: 'outside', files: ['stray.txt'] }] });
});

test('it reviews', PATIENT, async () => {
  const { cli, env, task } = board();
  write(
    cli.home,
    'plays.json',
    JSON.stringify([[{ call: 'task_review', input: { id: 1, approve: true, reason: 'Right' } }]]),
  );
  const author = ['sh', '-c', 'echo 1 > price; t2a task done 1 --result Priced'];
  await cli.text(['run', '--worktree', '--review-with', acp(), '--', ...author], { cwd: scratchRepository(), env });
  expect(task()).toMatchObject({ status: 'done', agent_review: { findings: 'Right' } });
});

test.each([
  ['an HTTP status', { code: 429, error: 'Slow down' }],
  ['an outage', { code: -32603, error: 'API Error: 529 Overloaded' }],
  ['a message', 'exceeded retry limit, last status: 429 Too Many Requests'],
])('a limit that comes as %s charges nobody', PATIENT, async (_, step) => {
  const { play, task, lastRun } = board();
  await play(acp(), [[step]]);
  expect(lastRun().limited).toBe(1);
  expect(task()).toMatchObject({ status: 'todo', attempts: 0 });
});

test.each([
  [acp('signed-out'), /could not sign in.*stand-in login/],
  ['acp:node -p 1', /did not answer in version 1/],
  ['acp:nowhere acp', /nowhere/],
])('%s stops the runner, and charges nobody', PATIENT, async (name, message) => {
  const { play, task } = board();
  expect((await play(name, [])).error.message).toMatch(message);
  expect(task()).toMatchObject({ status: 'todo', attempts: 0 });
});

test.each([
  ['cut off', [{ raw: '{"jsonrpc":"2.0","id":2,"resu' }, { exit: 0 }], 'in the middle of its turn'],
  ['out of tokens', [{ stopReason: 'max_tokens' }], 'max_tokens'],
])('a turn that is %s fails the attempt', PATIENT, async (_, steps, cause) => {
  const { play, task, transcript } = board();
  await play(acp(), [['I added a rate limit.', ...steps]]);
  expect(task()).toMatchObject({ status: 'todo', attempts: 1 });
  expect(transcript()).toContain(cause);
});

test('garbled lines and a huge one are passed over', PATIENT, async () => {
  const { play, task } = board();
  const junk = ['Starting…', '{"id":', '[]', 'null', '{"id":77,"result":{}}', '{"method":"session/update","params":7}'];
  const huge = [{ raw: 'x'.repeat(2 ** 16), times: 80 }, { raw: '\n' }];
  await play(acp('forgets'), [[{ raw: `${junk.join('\n')}\n` }, ...huge, 'Priced.']], ['--trust-exit']);
  expect(task()).toMatchObject({ status: 'done', result: 'Priced.' });
});

test('requests whose answers are never read end the connection', async () => {
  const wire = new Wire({ onUpdate() {}, onText() {}, floodError: 'Too many' });
  wire.add('{"jsonrpc":"2.0","id":1,"method":"fs/read_text_file"}\n'.repeat(1000));
  await expect(wire.stream.readable.getReader().read()).rejects.toThrow('Too many');
});

test('a runner that is stopped cancels the turn, and ends an agent that stays', PATIENT, async () => {
  const { play, task, notes, methods } = board();
  await play(acp(), [[{ hangs: true, signal: 'SIGTERM' }]]);
  expect(methods()).toEqual(['new', 'prompt', 'cancel']);
  expect(isAlive(notes()[0].pid)).toBe(false);
  expect(task()).toMatchObject({ status: 'todo', attempts: 0 });
});

test('an agent that never answers is cancelled, and resumed in the same conversation', PATIENT, async () => {
  const { play, task, methods } = board();
  await play(acp(), [[{ hangs: true }], [DONE]], ['--idle', '4s', '--trust-exit']);
  expect(methods()).toEqual(['new', 'prompt', 'cancel', 'load', 'prompt']);
  expect(task()).toMatchObject({ status: 'done', attempts: 0 });
});

test('a cost that reaches the budget cancels the turn, and is counted', PATIENT, async () => {
  const { play, task, methods } = board();
  await play(acp(), [[cost(1), cost(2.5), { hangs: true }]], ['--budget', '2']);
  expect(methods()).toEqual(['new', 'prompt', 'cancel']);
  expect(task()).toMatchObject({ status: 'todo', attempts: 0, usage: { cost_usd: 2.5 } });
});
