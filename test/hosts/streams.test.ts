import { expect, test } from 'vitest';
import { LineSplitter } from '../../src/core/base/text/lines.ts';
import { programNamed, runnablePrograms } from '../../src/core/pipeline/agents/index.ts';
import { Transcript } from '../../src/core/pipeline/agents/transcript.ts';
import { Capture } from '../../src/core/pipeline/output/capture.ts';
import { PATIENT } from '../run/running.ts';
import { FAILED, FINISHED, HOST_NAMES, hosting } from './hosting.ts';

test('a progress bar leaves only its last form in a result or an error', () => {
  const capture = new Capture('');
  for (const stream of ['stdout', 'stderr'] as const) capture.add(stream, 'start\r\n10%\r100%\nend\n');
  expect(capture.takeEnds()).toEqual({ stdout: 'start\n100%\nend', stderr: 'start\n100%\nend' });
});

test.each(HOST_NAMES)("%s's stream gives a transcript, a result and usage", PATIENT, async (host) => {
  const { play, task, lastRun } = hosting('Price it');
  await play(host, [['{"type":"novel"}\n', ...FINISHED[host]('All \x1b[2Jpriced.')]], ['--trust-exit']);
  const usage = {
    input_tokens: 100,
    output_tokens: 10,
    cost_usd: host === 'claude' || host === 'opencode' ? 0.25 : null,
  };
  expect(task()).toMatchObject({ status: 'done', result: 'All priced.', usage });
  expect(lastRun()).toMatchObject({ program: host, conversation: 'talk-1', activity: 'All priced.', ...usage });
  expect(lastRun().output).toMatch(/^\{"type":"novel"\}\n> \w+ make\n {2}built\nAll priced\.\n$/);
});

/** The value, once for each of its parts, with that part replaced. */
function withEachPart(value, odd) {
  if (typeof value !== 'object') return [odd];
  const inner = Object.keys(value).flatMap((key) =>
    withEachPart(value[key], odd).map((part) => Object.assign(structuredClone(value), { [key]: part })),
  );
  return [odd, ...inner];
}

test.each(HOST_NAMES)('%s is still read after lines that are cut off or of the wrong shape', (host) => {
  const capture = new Capture('');
  const stream = new Transcript(programNamed(runnablePrograms(), host, 'host').run, capture);
  const lines = [...FINISHED[host]('Early.'), ...FAILED[host](500, 'Down')];
  for (const odd of [null, -1, 1e300, '--flag\x1b]0;title\x07', [], [null], { toString: 1 }]) {
    for (const line of lines.flatMap((whole) => withEachPart(whole, odd))) {
      const text = JSON.stringify(line);
      stream.add(`${text}\n${text.slice(0, -4)}\n\x1b[31m\0\n`);
      expect(stream.conversation ?? '').not.toMatch(/^-/);
      expect(capture.lastLine).not.toContain('\x1b');
    }
  }
  for (const character of FINISHED[host]('Late.')
    .map((line) => JSON.stringify(line))
    .join('\r\n'))
    stream.add(character);
  stream.end();
  expect(stream.lastMessage).toBe('Late.');
  expect(Number.isSafeInteger(stream.usage.input_tokens)).toBe(true);
  expect(capture.tail).not.toContain('\x1b');
});

test('a line that never ends is passed on as it comes', () => {
  const lines = [];
  let passed = 0;
  const splitter = new LineSplitter(
    (line) => lines.push(line),
    (text) => {
      passed += text.length;
    },
  );
  for (let count = 0; count < 5; count++) splitter.add('x'.repeat(2 ** 20));
  expect(passed).toBe(5 * 2 ** 20);
  splitter.add('x\nnext\n');
  expect(lines).toEqual(['next']);
});

test('a stream that says nothing usable leaves usage unknown', PATIENT, async () => {
  const { play, task } = hosting('Price it');
  await play('claude', [[{ flood: '{', megabytes: 5 }, '\n{"type":"result","total_cost_usd":0.']]);
  expect(task()).toMatchObject({
    status: 'review',
    usage: { input_tokens: null, output_tokens: null, cost_usd: null },
  });
});

test("a plain command's last line is its activity while it runs", PATIENT, async () => {
  const { start, lastRun } = hosting('Price it');
  const { child, finished } = start([], 'printf "one\\ntwo\\n"; sleep 300');
  await expect.poll(() => lastRun()?.activity, PATIENT).toBe('two');
  expect(lastRun()).toMatchObject({ program: 'sh', ended_at: null, activity_at: expect.any(Number) });
  child.kill();
  await finished;
});
