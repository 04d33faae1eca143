import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { kindOfError, resetTimeIn } from '../../src/core/pipeline/agents/errors.ts';
import { billingNotes, withoutAgentVariables } from '../../src/core/pipeline/agents/inherited.ts';
import { agentsNamed } from '../../src/core/pipeline/agents/named.ts';
import { FAILED, FINISHED, HOST_NAMES } from '../hosts/hosting.ts';
import { simulated } from './simulated.ts';

const { SECOND_MS, MINUTE_MS, DAY_MS } = core;
const using = (host: string, flags = {}) => ({ with: host, command: [], trustExit: true, ...flags });
/** Prints a host's lines, and returns the exit code that one of them names. */
function say({ print }, lines) {
  for (const line of lines) if (!line.exit) print(JSON.stringify(line));
  return lines.find((line) => line.exit)?.exit;
}
const after = (args: string[], flag: string) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const step = (cost: number, reason = 'tool-calls') => ({ type: 'step_finish', part: { reason, cost } });
const finished = (host: string) => [...FINISHED[host]('Done.'), ...(host === 'opencode' ? [step(0, 'stop')] : [])];

test.each([
  ['outage', 'API Error: Repeated 529 Overloaded errors', 529],
  ['outage', 'API Error: Unable to connect to API (ConnectionRefused)'],
  ['outage', 'Selected model is at capacity. Please try a different model.'],
  ['outage', 'We’re currently experiencing high demand, which may cause temporary errors.'],
  ['outage', 'stream disconnected before completion: error sending request for url (http://127.0.0.1:8099)'],
  ['outage', '[API Error: {"error":{"code":503,"status":"UNAVAILABLE"}}]'],
  ['outage', '[API Error: exception TypeError: fetch failed sending request]'],
  ['outage', 'Cannot connect to API: Unable to connect.'],
  ['no credit', 'Credit balance is too low', 400],
  ['no credit', 'Your workspace is out of credits. Add credits to continue.'],
  ['no credit', 'Quota exceeded. Check your plan and billing details.'],
  ['no credit', 'Payment Required', 402],
  ['limit', 'You’ve hit your usage limit. Visit the settings to purchase more credits or try again at 8:20 PM.'],
  ['bad key', 'unexpected status 401 Unauthorized'],
  ['other', 'unexpected status 400 Bad Request: the tool "overloaded" is not valid'],
  ['other', 'stream disconnected before completion: Incomplete response returned, reason: content_filter'],
])('%s: %s', (kind, text, status = null) => {
  expect(kindOfError({ kind: 'error', text, status })).toBe(kind);
});

test('a reset time may name its day', () => {
  const now = new Date(2026, 11, 28, 12).getTime();
  expect(resetTimeIn('or try again at Jan 1st, 2027 1:30 AM.', now)).toBe(new Date(2027, 0, 1, 1, 31).getTime());
  expect(resetTimeIn('try again at Dec 2nd, 2026 1:30 PM', now)).toBeNull();
  expect(resetTimeIn('try again at Nonth 2nd, 2027 1:30 PM', now)).toBeNull();
});

test.each(HOST_NAMES)("%s's outage is waited out, and its empty account ends the night, at no charge", async (host) => {
  const board = simulated('one');
  const plays = [FAILED[host](503, 'Overloaded'), FAILED[host](400, 'Credit balance is too low')];
  const { named, error } = await board.run(using(host), (run) => say(run, plays.shift()));
  expect(named('limited')).toMatchObject([{ reason: 'outage' }]);
  expect([named('dropped').length, error.code]).toEqual([1, 'RUN_FAILED']);
  expect(board.task()).toMatchObject({ status: 'todo', attempts: 0 });
});

test("opencode's empty account is told from a rate limit, even with a time to retry", async () => {
  const responseBody = '{"error":{"code":"insufficient_quota"}}';
  const data = { statusCode: 429, responseHeaders: { 'retry-after': '1' }, responseBody };
  const lines = [{ type: 'error', error: { data } }, { exit: 1 }];
  const { named } = await simulated('one').run(using('opencode', { once: true }), (run) => say(run, lines));
  expect(named('dropped')).toHaveLength(1);
});

test.each(HOST_NAMES)("what %s's agent or tools print is never taken for an outage", async (host) => {
  const words = 'API Error: 529 Overloaded. Credit balance is too low';
  const { endings } = await simulated('one').run(using(host, { max: '1' }), (run) => {
    say(run, FINISHED[host](words));
    run.print(words, 'stderr');
    return 1;
  });
  expect(endings).toEqual(['1 agent_failed']);
});

test.each(HOST_NAMES)('%s is judged within 30 seconds if it hangs after its result', async (host) => {
  const { named } = await simulated('one').run(using(host), (run) => say(run, finished(host)) ?? run.sleep(DAY_MS));
  expect(named('ended')).toMatchObject([{ rule: 'exit_trusted', at: 20 * SECOND_MS, task: { result: 'Done.' } }]);
});

test('an agent that goes on after a result, and keeps showing life, is left alone', async () => {
  const { named } = await simulated('one').run(using('claude'), async (run) => {
    say(run, [...finished('claude'), finished('claude')[1]]);
    for (let count = 0; count < 3; count++) await run.sleep(19 * MINUTE_MS).then(() => run.print('{}'));
  });
  expect(named('ended')).toMatchObject([{ rule: 'exit_trusted', at: 57 * MINUTE_MS }]);
});

test('a silent agent is resumed once in its conversation, and then fails', async () => {
  const board = simulated('one');
  const resumed = [];
  const { named } = await board.run(using('claude', { max: '1' }), (run) => {
    resumed.push(after(run.args, '--resume'));
    return say(run, finished('claude').slice(0, 2)) ?? run.sleep(DAY_MS);
  });
  expect(resumed).toEqual([undefined, 'talk-1']);
  expect(named('ended')).toMatchObject([{ rule: 'agent_failed', at: 40 * MINUTE_MS }]);
  expect(board.task().last_error).toContain('no sign of life for 20m');
});

test.each([
  [undefined, '1 exit_trusted'],
  ['5m', '1 agent_failed'],
])("with --idle %s, the silence of the user's own program ends as %s", async (idle, ending) => {
  const flags = { trustExit: true, max: '1', idle };
  expect((await simulated('one').run(flags, ({ sleep }) => sleep(30 * MINUTE_MS))).endings).toEqual([ending]);
});

test('runs that stream their cost are stopped near the budget, at no charge', async () => {
  const board = simulated('one', 'two', 'three');
  const { named, endings } = await board.run(using('opencode', { budget: '2', workers: '2' }), async (run) => {
    for (let count = 0; count < 24; count++) await run.sleep(MINUTE_MS).then(() => say(run, [step(0.25)]));
  });
  expect(endings.sort()).toEqual(['1 over_budget', '2 over_budget']);
  expect(board.task(1).usage.cost_usd + board.task(2).usage.cost_usd).toBe(2.25);
  expect(named('capped')).toMatchObject([{ cap: 'budget' }]);
  expect(board.task()).toMatchObject({ status: 'todo', attempts: 0 });
});

const CAPPED = { type: 'result', subtype: 'error_max_budget_usd', is_error: true };

test('four workers share one budget', async () => {
  const caps = [];
  const board = simulated('one', 'two', 'three', 'four', 'five');
  const { named } = await board.run(using('claude', { budget: '8', workers: '4' }), async (run) => {
    const cap = Number(after(run.args, '--max-budget-usd'));
    caps.push(cap);
    await run.sleep(run.id * MINUTE_MS);
    return say(run, [{ ...CAPPED, total_cost_usd: cap }, { exit: 1 }]);
  });
  expect(caps).toEqual([2, 2, 2, 2]);
  expect(named('capped')).toMatchObject([{ cap: 'budget', cost_usd: 8 }]);
});

test('a run that has used up its share carries on with another', async () => {
  const starts = [];
  const plays = [[finished('claude')[0], { ...CAPPED, total_cost_usd: 4 }, { exit: 1 }], FINISHED.claude('Done.', 5)];
  const board = simulated('one');
  const { endings } = await board.run(using('claude', { budget: '8', workers: '2' }), (run) => {
    starts.push([after(run.args, '--max-budget-usd'), after(run.args, '--resume')]);
    return say(run, plays.shift());
  });
  expect(starts).toEqual([
    ['4', undefined],
    ['2', 'talk-1'],
  ]);
  expect(endings).toEqual(['1 over_budget', '1 exit_trusted']);
  expect(board.task()).toMatchObject({ attempts: 0, usage: { cost_usd: 5 } });
});

test("a cap of the user's own replaces the share, and reaching it is a failure", async () => {
  const flags = using('claude', { budget: '8', max: '1', command: ['--max-budget-usd=1'] });
  const { endings } = await simulated('one').run(flags, (run) => {
    expect(run.args).not.toContain('--max-budget-usd');
    return say(run, [{ ...CAPPED, total_cost_usd: 1 }, { exit: 1 }]);
  });
  expect(endings).toEqual(['1 agent_failed']);
});

test('a reminder gets what is left of the share, and counts', async () => {
  const caps = [];
  const flags = using('claude', { budget: '6', trustExit: false });
  const { named } = await simulated('one', 'two').run(flags, (run) => {
    caps.push(after(run.args, '--max-budget-usd'));
    say(run, FINISHED.claude('Done.', 2 * caps.length));
  });
  expect([caps, named('capped')[0].cost_usd]).toEqual([['3', '1', '2'], 10]);
});

test.each(['codex', 'claude,gemini', './agent.sh'])('--budget alone is refused for %s', async (list) => {
  const { error, events } = await simulated('one').run(using(list, { budget: '2' }), () => 0);
  expect([error.code, events]).toEqual(['USAGE', []]);
});

test("opencode's subagents make its cost unknown, which a budget alone cannot allow", async () => {
  const board = simulated('one', 'two');
  const subagent = { type: 'tool_use', part: { tool: 'task', state: {} } };
  const { endings, error } = await board.run(using('opencode', { budget: '2' }), (run) =>
    say(run, [subagent, ...finished('opencode')]),
  );
  expect([endings, error.code, board.task().usage.cost_usd]).toEqual([['1 exit_trusted'], 'RUN_FAILED', null]);
});

test("Claude Code's subagents count", async () => {
  const board = simulated('one');
  const models = { big: { inputTokens: 3000, outputTokens: 5 }, small: { cacheReadInputTokens: 100_000 } };
  const result = { type: 'result', usage: { input_tokens: 3000 }, model_usage_since_last_result: models };
  await board.run(using('claude'), (run) => say(run, [result]));
  expect(board.task().usage).toMatchObject({ input_tokens: 103_000, output_tokens: 5 });
});

test('a run that is killed keeps its tokens, and its cost stays unknown', async () => {
  const board = simulated('one');
  const message = (id: string) => ({ type: 'assistant', message: { id, usage: { input_tokens: 100 } } });
  const flags = using('claude', { budget: '2', timeout: '1m', max: '1' });
  const { named } = await board.run(flags, (run) => say(run, ['a', 'a', 'b'].map(message)) ?? run.sleep(DAY_MS));
  expect(board.task().usage).toEqual({ input_tokens: 200, output_tokens: null, cost_usd: null });
  expect(named('warning').at(-1).message).toContain('its share of $1.00 counts against --budget');
  expect(named('uncounted')).toEqual([]);
});

const WORKING = {
  claude: finished('claude').slice(0, 2),
  opencode: [{ type: 'text', part: { text: 'Reading' } }],
  codex: finished('codex').slice(0, 3),
};

test.each([
  ['claude at work', WORKING.claude, 2],
  ['claude at work again after a result', [...finished('claude'), ...WORKING.claude], 2],
  ['opencode with no cost yet', WORKING.opencode, 2],
  ['claude before any work', WORKING.claude.slice(0, 1), 3],
  ['opencode with its cost so far', [...WORKING.opencode, step(0.25), ...WORKING.opencode], 3],
  ['codex, which never has a cost', WORKING.codex, 3],
])('killing %s leaves budget for the right number of runs', async (name, lines, runs) => {
  const flags = using(name.split(/\W/)[0], { budget: '20', for: '8h', timeout: '1m', max: '1' });
  const { named } = await simulated('one', 'two', 'three').run(flags, (run) => say(run, lines) ?? run.sleep(DAY_MS));
  expect([named('ended').length, named('capped').map(({ cap }) => cap)]).toEqual([runs, runs < 3 ? ['budget'] : []]);
});

test('a run that a person restarts is charged its share, and the next has the rest', async () => {
  const caps = [];
  const board = simulated('one');
  board.after(MINUTE_MS, () => core.tellTask(board.ann, { id: 1, content: 'Use the new API', restart: true }));
  const { named } = await board.run(using('claude', { budget: '20' }), (run) => {
    caps.push(after(run.args, '--max-budget-usd'));
    return caps.length > 1 ? say(run, FINISHED.claude('Done.', 10)) : (say(run, WORKING.claude) ?? run.sleep(DAY_MS));
  });
  expect([caps, named('capped')[0].cost_usd, board.task().usage.cost_usd]).toEqual([['10', '10'], 10, 10]);
});

test.each([{ once: true }, { maxRuns: '1' }])('the last run under %o may spend the whole budget', async (cap) => {
  const caps = [];
  await simulated('one').run(using('claude', { budget: '20', ...cap }), (run) => {
    caps.push(after(run.args, '--max-budget-usd'));
    say(run, finished('claude'));
  });
  expect(caps).toEqual(['20']);
});

test('a line that is nested too deeply does not end the runner', async () => {
  const input = `${'{"a":'.repeat(100_000)}1${'}'.repeat(100_000)}`;
  const { endings } = await simulated('one').run(using('gemini'), (run) => {
    run.print(`{"type":"tool_use","parameters":${input}}`);
    say(run, finished('gemini'));
  });
  expect(endings).toEqual(['1 exit_trusted']);
});

test("a key that can be billed is named once, and an agent's marks are not passed on", () => {
  const env = { ANTHROPIC_API_KEY: 'made-up', CLAUDECODE: '1', CLAUDE_ENV_FILE: 'x', CODEX_THREAD_ID: 'x' };
  const notes = billingNotes(agentsNamed('claude:sonnet,codex,claude:opus', '--with', []), env);
  expect(notes.map(({ en }) => en)).toEqual([expect.stringMatching(/^ANTHROPIC_API_KEY is set, so Claude Code/)]);
  expect(withoutAgentVariables(env)).toEqual({ ANTHROPIC_API_KEY: 'made-up' });
});
