import { readdirSync, readFileSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OutputLog } from '../../src/core/pipeline/output/output-log.ts';
import { OutputReader } from '../../src/core/pipeline/output/output-reader.ts';
import { tempFolder } from '../support/board.ts';

const LIMIT = 10_000;

function smallLog(language = 'en') {
  const file = path.join(tempFolder(), '1-claim.log');
  const log = new OutputLog(file, language, LIMIT);
  onTestFinished(() => log.close());
  const reader = new OutputReader(true, LIMIT);
  const follow = () => reader.next({ host: os.hostname(), output_path: file, claim_id: 'claim', output: '' });
  return { file, log, follow };
}

const lines = Array.from({ length: 2000 }, (_, index) => `第 ${index} 行输出\n`);

test.each(['en', 'zh'])('a full file keeps its start and its end, and counts the rest (%s)', (language) => {
  const { file, log } = smallLog(language);
  for (const text of [...lines, lines.join('')]) {
    log.append(text);
    expect(statSync(file).size).toBeLessThanOrEqual(LIMIT);
  }
  const whole = lines.join('').repeat(2);
  const [start, dropped, end] = readFileSync(file, 'utf8').split(/\n\[t2a: \D*(\d+).*\]\n/);
  expect([whole.startsWith(start.trimEnd()), whole.endsWith(end), end.length > 300]).toEqual([true, true, true]);
  expect(Buffer.byteLength(start + end) + Number(dropped)).toBe(Buffer.byteLength(whole));
  expect(readdirSync(path.dirname(file))).toEqual(['1-claim.log']);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('a follower that keeps up sees everything once, across many cuts', () => {
  const { log, follow } = smallLog();
  const seen = lines.map((line) => {
    log.append(line);
    return follow();
  });
  expect(seen).toEqual(lines);
});

test('a follower that falls behind is told of the gap, and goes on', () => {
  const { log, follow } = smallLog();
  log.append(lines.slice(0, 200).join(''));
  follow();
  log.append(lines.slice(200).join(''));
  expect(follow()).toMatch(/^\n\[t2a: \d+ bytes of output were dropped here\]\n[^\ufffd]*第 1999 行输出\n$/);
  log.append('the end');
  expect(follow()).toBe('the end');
});
