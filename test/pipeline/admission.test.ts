import { expect, test } from 'vitest';
import { Allowance, capsFrom } from '../../src/core/pipeline/admission/caps.ts';
import { RateLimit } from '../../src/core/pipeline/admission/roster.ts';
import { refusal } from '../support/board.ts';

test('the wait starts at the backoff, doubles for each try, and starts over after a run gets through', () => {
  const limit = new RateLimit(1000);
  expect([limit.met(0, null, 10), limit.met(0, null, 20), limit.waitLeft(10)]).toEqual([true, false, 1000]);
  expect([limit.allows([], 1009), limit.allows([0], 1010), limit.allows([1010], 1011)]).toEqual([false, true, false]);
  limit.passed(0);
  limit.met(1010, null, 2000);
  expect(limit.waitLeft(2000)).toBe(2000);
  limit.passed(4000);
  expect(limit.allows([5000, 5000], 5000)).toBe(true);
  limit.met(5000, null, 6000);
  expect(limit.waitLeft(6000)).toBe(1000);
});

test('a reset time decides the wait, unless it has passed', () => {
  const limit = new RateLimit(1000);
  limit.met(0, 5, 10);
  expect(limit.waitLeft(10)).toBe(1000);
  limit.met(0, 9000, 20);
  limit.met(0, 8000, 30);
  expect(limit.waitLeft(0)).toBe(9000);
});

test('a budget is reached by the exact sum', () => {
  const allowance = new Allowance(capsFrom({ budget: '$0.80' }), 0);
  allowance.spend(0.7);
  expect(allowance.reached(0)).toBeUndefined();
  allowance.spend(0.1);
  expect(allowance.reached(0)).toBe('budget');
});

test.each([{ budget: '0' }, { budget: '' }, { budget: '2,50' }, { budget: '-1' }, { maxRuns: '0' }, { for: '8' }])(
  '%o is refused',
  (flags) => expect(refusal(() => capsFrom(flags))).toMatchObject({ code: 'USAGE' }),
);
