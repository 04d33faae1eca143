import { expect, test } from 'vitest';
import { priorityFromWord, statusFromWord, timeFromText } from '../../src/core/data/transfer/values.ts';

test.each([
  ['To Do', 'todo'],
  ['in_progress', 'doing'],
  ['Won’t Do', 'archive'],
  ['✅ DONE', 'done'],
  ['进行中', 'doing'],
  ['Not done', 'todo'],
  ['constructor', undefined],
  ['', undefined],
])('the status %j is %s', (word, status) => expect(statusFromWord(word)).toBe(status));

test.each([
  ['Medium', 'normal'],
  ['P0', 'high'],
  ['低', 'low'],
  ['1', undefined],
])('the priority %j is %s', (word, priority) => expect(priorityFromWord(word)).toBe(priority));

test.each([
  ['2026-03-04', '2026-03-04T00:00:00Z'],
  ['2026-03-04 05:06', '2026-03-04T05:06:00Z'],
  ['2026-03-04T05:06:07.123456789-08:00', '2026-03-04T13:06:07.123Z'],
  ['2026-03-04 05:06:07 +0530', '2026-03-03T23:36:07Z'],
  ['20260304T050607Z', '2026-03-04T05:06:07Z'],
  ['2026/3/4 12:06 AM', '2026-03-04T00:06:00Z'],
  ['2026年3月4日', '2026-03-04T00:00:00Z'],
])('%s is %s', (text, time) => expect(timeFromText(text)).toBe(Date.parse(time)));

test.each(['01/02/2024', '2026-02-30', '2026-13-01', '2026-03-04 25:00', '0001-01-01T00:00:00Z', 'soon', ''])(
  '%j is not a time',
  (text) => expect(timeFromText(text)).toBeUndefined(),
);
