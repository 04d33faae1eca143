import path from 'node:path';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { agentsNamed, checkAgent } from '../../src/core/pipeline/agents/named.ts';
import { simulated } from './simulated.ts';

const { MINUTE_MS, SECOND_MS } = core;
const TRY_LATER = 75;
const listed = (list: string, flags = {}) => ({ with: list, command: [], trustExit: true, ...flags });
const starts = ({ named }) => named('started').map(({ task, agent }) => `${task.id} ${agent}`);

/** Ends a stand-in for Claude Code as the real one ends. */
function claudeEnds(print, error?: string) {
  print(JSON.stringify({ type: 'system', subtype: 'init', session_id: 'talk-1' }));
  print(JSON.stringify({ type: 'result', subtype: 'success', is_error: Boolean(error), result: error ?? 'Done.' }));
  return error ? 1 : 0;
}

test('a name gives a program, a model, an ACP command or a path, and commas make a list', () => {
  const list = `Claude, codex:gpt-5,opencode:ollama/qwen:7b,acp:goose acp --tools "a,b c",./bin/agent.sh`;
  expect(agentsNamed(list, '--with').map(({ kind, name, command }) => [kind, name, command])).toEqual([
    ['known', 'claude', []],
    ['known', 'codex:gpt-5', ['--model', 'gpt-5']],
    ['known', 'opencode:ollama/qwen:7b', ['--model', 'ollama/qwen:7b']],
    ['acp', 'acp:goose', ['goose', 'acp', '--tools', 'a,b c']],
    ['own', 'agent', ['./bin/agent.sh']],
  ]);
  const twins = ['acp:npx one', 'acp:npx two', './a/x.sh', './b/x.sh'];
  expect(agentsNamed(String(twins), '--with').map(({ name }) => name)).toEqual(twins);
});

test.each(['', ',', 'claude,clod', 'claude:', 'claude:--help', 'acp:', 'clod:opus', 'clod:provider/model'])(
  'the list "%s" is refused',
  (list) => expect(() => agentsNamed(list, '--with')).toThrow('--with does not know the agent'),
);

test('an ACP command is looked for on the PATH', () => {
  const check = (name: string) => () =>
    checkAgent(agentsNamed(name, '--with')[0], { PATH: path.dirname(process.execPath) });
  expect(check('acp:node server.js')).not.toThrow();
  expect(check('acp:no-such-agent acp')).toThrow('no-such-agent');
});

test('arguments after -- go to every model of one program, and are refused for several programs', () => {
  expect(agentsNamed('claude:a,claude', '--with', ['-x']).map(({ command }) => command)).toEqual([
    ['--model', 'a', '-x'],
    ['-x'],
  ]);
  expect(() => agentsNamed('claude,codex', '--with', ['-x'])).toThrow('lists different programs');
  expect(() => agentsNamed('codex:a', '--with', ['-m', 'b'])).toThrow('names a model');
});

test('the spare works while the first agent is at its limit, and the first works again afterwards', async () => {
  const board = simulated('a', 'b', 'c');
  let [calls, seen] = [0, []];
  board.after(10 * SECOND_MS, () => (seen = core.overview(board.ann, {}).runners));
  const run = await board.run(listed('./first,./spare', { backoff: '90s' }), ({ program, sleep }) =>
    program === './first' && calls++ === 0 ? TRY_LATER : sleep(MINUTE_MS),
  );
  expect([run.error, starts(run)]).toEqual([undefined, ['1 first', '1 spare', '2 spare', '3 first']]);
  expect(run.named('limited')).toMatchObject([{ agent: 'first', reason: 'limit', next: 'spare', wait_ms: 90_000 }]);
  expect(seen).toMatchObject([{ working: ['spare'], resting: [{ agent: 'first', reason: 'limit' }], limited: false }]);
  expect(core.describeWait(seen[0], 0).en).toMatch(/^first: rate limit until /);
  expect([board.task().attempts, core.digest(board.ann, {}).limited_ms]).toEqual([0, 0]);
});

test('when every agent rests, the runner waits for the one that is back first', async () => {
  const board = simulated('a');
  let calls = 0;
  const run = await board.run(listed('./first,./spare'), async ({ sleep }) => {
    await sleep(10 * SECOND_MS);
    return calls++ < 2 ? TRY_LATER : 0;
  });
  expect(starts(run)).toEqual(['1 first', '1 spare', '1 first']);
  expect([run.named('started')[2].at, core.digest(board.ann, {}).limited_ms]).toEqual([40_000, 20_000]);
});

test('a failed task goes to the entry after the one that failed, and stats compare the agents', async () => {
  const board = simulated('hard', 'easy');
  const run = await board.run(listed('./a,./b,./c', { max: '4' }), ({ id }) => (id === 1 ? 1 : 0));
  expect(starts(run)).toEqual(['1 a', '2 a', '1 b', '1 c', '1 c']);
  expect(core.boardStats(board.ann, {}).programs).toMatchObject([
    { program: 'a', first_tries: 2, first_passes: 1 },
    { program: 'c', runs: 2, first_tries: 1, first_passes: 0 },
    { program: 'b', first_tries: 1, first_passes: 0 },
  ]);
});

test('a failure of the spare moves the task on, and not back to the spare', async () => {
  const exits = { './a': TRY_LATER, './b': 1, './c': 0 };
  const run = await simulated('a').run(listed('./a,./b,./c'), ({ program }) => exits[program]);
  expect(starts(run)).toEqual(['1 a', '1 b', '1 c']);
});

test('a pinned task waits for its agent, and one pinned to no entry is left with one warning', async () => {
  const board = simulated();
  for (const label of ['with:nobody', 'with:Spare', 'other'])
    core.addTask(board.ann, { title: label, labels: [label] });
  let calls = 0;
  const run = await board.run(listed('./first,./spare'), () => (calls++ === 0 ? TRY_LATER : 0));
  expect([run.error, starts(run)]).toEqual([undefined, ['2 spare', '3 first', '2 spare']]);
  expect(run.named('warning')).toMatchObject([{ task_id: 1, message: expect.stringContaining('with:nobody') }]);
});

test('each model has its own limit, and another model of the same program carries the conversation on', async () => {
  const seen = [];
  await simulated('a').run(listed('claude:opus,claude:sonnet'), ({ args, print }) => {
    seen.push([args[args.indexOf('--model') + 1], args.includes('--resume')]);
    return claudeEnds(print, args.includes('opus') ? 'You have hit your usage limit' : undefined);
  });
  expect(seen).toEqual([
    ['opus', false],
    ['sonnet', true],
  ]);
});

test('another program starts a conversation of its own', async () => {
  const seen = [];
  await simulated('a').run(listed('claude,opencode'), ({ program, args, print }) => {
    if (program === 'claude') return claudeEnds(print, 'You have hit your usage limit');
    seen.push(args.includes('talk-1'));
  });
  expect(seen).toEqual([false]);
});

test('an agent with no credit is dropped for good, and the runner stops when none is left', async () => {
  const board = simulated('a', 'b');
  const run = await board.run(listed('claude:a,claude:b', { watch: true }), async ({ id, args, print, sleep }) => {
    await sleep(MINUTE_MS);
    return claudeEnds(print, id === 1 && args.includes('b') ? undefined : 'Credit balance is too low');
  });
  expect(starts(run)).toEqual(['1 claude:a', '1 claude:b', '2 claude:b']);
  expect(run.named('dropped')).toMatchObject([{ agent: 'claude:a', next: 'claude:b' }, { next: null }]);
  expect(run.error.message).toContain('no credit left for claude:a, claude:b: Credit balance is too low');
  expect(board.task(2)).toMatchObject({ status: 'todo', attempts: 0 });
});

test('an agent with a bad key is dropped, and the runner stops with the sign-in error when none is left', async () => {
  const board = simulated('a', 'b');
  const run = await board.run(listed('claude:a,claude:b', { watch: true }), async ({ id, args, print, sleep }) => {
    await sleep(MINUTE_MS);
    if (args.includes('a')) return claudeEnds(print, 'Invalid API key');
    return claudeEnds(print, id === 1 ? undefined : 'Credit balance is too low');
  });
  expect(starts(run)).toEqual(['1 claude:a', '1 claude:b', '2 claude:b']);
  expect(run.named('dropped')).toMatchObject([{ reason: 'bad key', next: 'claude:b' }, { reason: 'no credit' }]);
  expect(run.error.message).toMatch(/could not sign in.*Invalid API key/);
  expect(board.task(2)).toMatchObject({ status: 'todo', attempts: 0 });
});

test('--where picks the tasks, and a bad filter is refused before anything is claimed', async () => {
  const board = simulated('a', 'b', 'c');
  const run = await board.run(listed('./a', { where: '#2' }), () => 0);
  expect([run.error, starts(run)]).toEqual([undefined, ['2 a']]);
  expect(() => core.settingsFrom(listed('./a', { where: ' ' }), undefined)).toThrow('The filter is empty');
});
