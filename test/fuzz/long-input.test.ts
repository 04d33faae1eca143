import { expect, test } from 'vitest';
import { oneLine } from '../../src/core/data/transfer/fitting.ts';
import { importTasks } from '../../src/core/data/transfer/main.ts';
import { plainText } from '../../src/core/index.ts';
import { safeText } from '../../src/tui/text/safe-text.ts';
import { testBoard } from '../support/board.ts';
import { PATIENCE, refusing, STEERING } from './hostile.ts';
import { SAMPLES } from './samples.ts';

const RUNS = [' ', '\n', '[', '`', '\u0301', '\x1b]', '0'];
const mebibyteOf = (unit: string) => `a${unit.repeat(2 ** 20 / Buffer.byteLength(unit))}b`;

// Nothing is timed: at this size, a scan that is not linear takes many minutes.
test.for(RUNS)('a mebibyte of %j is cleaned', (unit) => {
  const long = mebibyteOf(unit);
  expect(STEERING.test(plainText(long) + safeText(long))).toBe(false);
  expect(oneLine(long, 100).length).toBeLessThanOrEqual(100);
});

test.runIf(process.env.T2A_FUZZ).for(RUNS)('a mebibyte of %j in any file is imported or refused', PATIENCE, (unit) => {
  const session = testBoard().as('ann');
  for (const sample of Object.values(SAMPLES)) {
    const long = /^[[{]/.test(sample) ? JSON.stringify(mebibyteOf(unit)).slice(1, -1) : mebibyteOf(unit);
    const from = Buffer.from(sample.replace(/One|\bx\b|Jan/g, () => long));
    expect(() => refusing(() => importTasks(session, { from, name: 'stdin', dryRun: true }))).not.toThrow();
  }
});
