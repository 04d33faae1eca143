import { describe, expect, it } from 'vitest';
import { parseLease } from '../../src/core/base/input/duration.ts';
import { parseJson } from '../../src/core/base/system/decoding.ts';
import * as core from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';
import { outcome, soundBoard } from '../support/scenes.ts';

describe('durations', () => {
  it.each([
    ['90s', 90_000],
    ['30m', 1_800_000],
    ['1.5h', 5_400_000],
    ['1h30m', 5_400_000],
    ['2d', 172_800_000],
    ['50ms', 50],
    ['1ms', 1],
    ['365d', 31_536_000_000],
    ['1000', 1000],
    [60_000, 60_000],
    ['none', null],
  ])('a lease of %j is %j', (text, ms) => {
    expect(parseLease(text)).toBe(ms);
  });

  it.each(['30', 999, 'soon', '', '-5m', '1h30', '1e9', 'm', '5w', '0s', '0.1ms', '366d', '999999999d', Number.NaN])(
    'a lease of %j is a usage error',
    (text) => {
      expect(core.EXIT_CODES[outcome(() => parseLease(text))]).toBe(4);
    },
  );
});

describe('sizes', () => {
  const MIB = 2 ** 20;

  it.each([
    ['title', 1000, '🚀', (ann, title) => core.addTask(ann, { title })],
    ['new title', 1000, '中', (ann, title) => core.updateTask(ann, { id: 1, title })],
    ['label', 100, '中', (ann, labels) => core.addTask(ann, { title: 'T', labels })],
    ['project name', 100, 'x', (ann, name) => core.addProject(ann, { name })],
    ['assignee', 100, 'x', (ann, to) => core.assignTask(ann, { id: 1, to })],
    ['content', MIB, 'x', (ann, content) => core.addTask(ann, { title: 'T', content })],
    ['result', MIB, 'x', (ann, result) => core.doneTask(ann, { id: 1, result })],
    ['log line', MIB, 'x', (ann, content) => core.logOnTask(ann, { id: 1, content })],
  ])('a %s may be %i long, and no more', (_name, limit, character, act) => {
    const { ann, add } = soundBoard();
    add();
    expect(refusal(() => act(ann, character.repeat(limit + 1)))).toMatchObject({
      code: 'TOO_LARGE',
      details: { limit },
    });
    expect(outcome(() => act(ann, character.repeat(limit)))).toBe('ok');
  });

  it('long text is measured in bytes', () => {
    expect(outcome(() => soundBoard().add({ content: '中'.repeat(MIB / 2) }))).toBe('TOO_LARGE');
  });

  it.each(['', '  ', 'two\nlines'])('the title %j is refused', (title) => {
    expect(outcome(() => soundBoard().add({ title }))).toBe('USAGE');
  });

  it('a batch holds a million tasks at most', () => {
    const items = new Array(1_000_001).fill({ title: 'T' });
    expect(refusal(() => core.addBatch(soundBoard().ann, { items }))).toMatchObject({
      code: 'TOO_LARGE',
      details: { limit: 1_000_000 },
    });
  });

  it('JSON nests 64 deep, not counting brackets in strings', () => {
    const nested = (depth) => parseJson(`${'['.repeat(depth)}"\\"[["${']'.repeat(depth)}`);
    expect([outcome(() => nested(64)), outcome(() => nested(65))]).toEqual(['ok', 'TOO_LARGE']);
  });
});
