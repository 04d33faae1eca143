import { expect, test } from 'vitest';
import type { Fact } from '../../src/tui/cards/facts.ts';
import { factsByLine, factsCutTo } from '../../src/tui/cards/fit-facts.ts';
import { clampLines } from '../../src/tui/text/break-lines.ts';

const CLAIM: Fact[] = [{ words: 'claude' }, { words: '04:07', bar: { share: 0.5, tone: 'success' } }];

test.each([
  ['Fix login', ['Fix login']],
  ['Refresh the tokens before they expire', ['Refresh the', 'tokens befo…']],
  ['Refresh the tokens for everyone', ['Refresh the', 'tokens for…']],
  ['会话过期后跳转到登录页面并提示', ['会话过期后跳', '转到登录页…']],
])('the last line of "%s" holds as much as it can', (title, lines) => {
  expect(clampLines(title, 12, 2, '…')).toEqual(lines);
});

test('a claim gives up its bar before its countdown', () => {
  expect(factsCutTo(CLAIM, 19, ' ', '…')).toEqual(CLAIM);
  expect(factsCutTo(CLAIM, 18, ' ', '…')).toEqual([{ words: 'claude' }, { words: '04:07' }]);
});

test('a fact moves whole to the next line, and is cut only if that is too short', () => {
  expect(factsByLine([...CLAIM, { words: '[a-very-long-label]' }], 14, ' ', '…')).toEqual([
    [CLAIM[0]],
    [CLAIM[1]],
    [{ words: '[a-very-long-…' }],
  ]);
});

test('an age is left out rather than cut', () => {
  const facts: Fact[] = [{ words: 'claude' }, { words: 'just now', uncut: true }];
  expect(factsCutTo(facts, 15, ' ', '…')).toEqual(facts);
  expect(factsCutTo(facts, 14, ' ', '…')).toEqual([{ words: 'claude' }]);
});
