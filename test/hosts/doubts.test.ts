import path from 'node:path';
import { expect, test } from 'vitest';
import { addTask } from '../../src/core/index.ts';
import { PATIENT } from '../run/running.ts';
import { scratchRepository, write } from '../support/repository.ts';
import { FAILED, FINISHED, HOST_NAMES, hosting } from './hosting.ts';

const CHECKED = ['--check', 'true'];
const done = (result = 'Priced') => ({ call: 'task_done', input: { id: 1, result } });
const unfinished = (words: string) => [{ kind: 'unfinished', message: expect.stringContaining(words), files: [] }];

test.each([
  ['claude', '--resume', 0.35, 0.35],
  ['codex', 'resume', 200, null],
  ['gemini', '--resume', undefined, null],
  ['opencode', '--session', undefined, 0.5],
])('%s is reminded once when it never reports, and is then doubted', PATIENT, async (host, flag, total, cost_usd) => {
  const { play, task, session, reminders } = hosting();
  addTask(session, { title: 'Price it', content: '- [ ] a\n- [ ] b\n- [ ] c' });
  await play(host, [[...FINISHED[host]('I could not finish.'), { reminded: FINISHED[host]('No.', total) }]], CHECKED);
  expect(reminders()).toMatchObject([{ brief: expect.stringMatching(/without a report.*not ticked: 1, 2, 3\./s) }]);
  expect(reminders()[0].args.join(' ')).toContain(`${flag} talk-1`);
  expect(task()).toMatchObject({
    status: 'review',
    result: 'I could not finish.\n\nNo.',
    doubts: unfinished('never reported'),
  });
  expect(task().usage).toEqual({ input_tokens: 200, output_tokens: 20, cost_usd });
});

test('an agent that reports when it is reminded is done', PATIENT, async () => {
  const { play, task } = hosting('Price it');
  await play('claude', [[...FINISHED.claude('Priced.'), { reminded: [done()] }]], CHECKED);
  expect(task()).toMatchObject({ status: 'done', result: 'Priced', doubts: [] });
});

test('criteria left unticked are doubted, and a reminder that fails charges nothing', PATIENT, async () => {
  const { play, task, session, starts } = hosting();
  addTask(session, { title: 'Price it', content: '- [x] a\n- [ ] b' });
  await play('claude', [[done(), ...FINISHED.claude('Priced.'), { reminded: FAILED.claude(500, 'Down') }]], CHECKED);
  expect(task()).toMatchObject({ status: 'review', attempts: 0, doubts: unfinished('left 1 of') });
  expect(starts()).toHaveLength(1);
});

test('a report that admits to giving up after a refusal is doubted', PATIENT, async () => {
  const { play, task, reminders } = hosting('Price it');
  const refusal = { type: 'result', permission_denials: [{ tool_name: 'Bash', tool_input: { command: 'make' } }] };
  await play('claude', [[...FINISHED.claude('Sorry.'), done('I could not finish'), refusal]], CHECKED);
  expect(task()).toMatchObject({ status: 'review', doubts: unfinished('could not finish') });
  expect(reminders()).toEqual([]);
});

const EDITS = {
  claude: (file_path) => ({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', name: 'Edit', input: { file_path } }] },
  }),
  codex: (file) => ({ type: 'item.completed', item: { type: 'file_change', changes: [{ path: file }] } }),
  gemini: (file_path) => ({ type: 'tool_use', tool_name: 'replace', parameters: { file_path } }),
  opencode: (file) => ({
    type: 'tool_use',
    part: { tool: 'apply_patch', state: { input: { patchText: `*** Begin Patch\n*** Update File: ${file}\n` } } },
  }),
};

test.each(HOST_NAMES)("%s's edit in the checkout is doubted, unless it had no effect", PATIENT, async (host) => {
  const { play, task, cli } = hosting('Price it');
  const cwd = scratchRepository();
  write(cwd, 'refused.txt', 'Mine');
  const written = ['own.txt', path.join(cwd, 'stray.txt'), path.join(cli.home, 'notes.txt')];
  const steps = [
    ...written.map((file) => ({ write: file })),
    ...[...written, path.join(cwd, 'refused.txt')].map(EDITS[host]),
  ];
  await play(host, [steps], ['--worktree', '--trust-exit'], { cwd });
  expect(task()).toMatchObject({ status: 'review', doubts: [{ kind: 'outside', files: ['stray.txt'] }] });
});

test("a failed run's edit in the checkout is doubted after the retry", PATIENT, async () => {
  const { play, task } = hosting('Price it');
  const cwd = scratchRepository();
  const stray = path.join(cwd, 'stray.txt');
  const runs = [[{ write: stray }, EDITS.claude(stray), ...FAILED.claude(400, 'Bad')], [{ write: 'own.txt' }]];
  for (const steps of runs) await play('claude', [steps], ['--worktree', '--trust-exit'], { cwd });
  expect(task()).toMatchObject({ status: 'review', attempts: 1, doubts: [{ kind: 'outside', files: ['stray.txt'] }] });
});

test('a file that the agent was not allowed to create is not taken for one that it deleted', PATIENT, async () => {
  const { play, task } = hosting('Price it');
  const cwd = scratchRepository();
  const file_path = path.join(cwd, 'never.txt');
  const refusal = { type: 'result', permission_denials: [{ tool_name: 'Edit', tool_input: { file_path } }] };
  const steps = [EDITS.claude(file_path), { write: path.join(cwd, 'the-users.txt') }, done(), refusal];
  await play('claude', [steps], ['--worktree'], { cwd });
  expect(task()).toMatchObject({ status: 'done', doubts: [] });
});
