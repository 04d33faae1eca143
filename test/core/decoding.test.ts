import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseJson } from '../../src/core/base/system/decoding.ts';
import { parseJsonItems } from '../../src/core/index.ts';
import { refusal } from '../support/board.ts';

describe('broken JSON', () => {
  it.each([
    ['a comma too many', '{\n"a": [1,\n],\n"b": 2}', 3, '`],` is out of place'],
    ['a comma too few', '{\n"a": 1\n"b": 2}', 3, 'out of place'],
    ['a comment', '{\r\n// who\r\n"a": 1}', 2, '`// who`'],
    ['curly quotes', '{\r"a": “x”}', 2, '`“x”}`'],
    ['no end', '{\n"a": 1\n\n\n', 2, 'stops before'],
    ['an open string', '{\n"a": "x\n}', 2, 'line break'],
    ['a Windows path', '{\n"a": "C:\\data"}', 2, 'backslash'],
    ['a merge conflict', '{\n<<<<<<< HEAD\n"a": 1}', 2, 'merge conflict'],
    ['a repeated key', '{"a": {"a": 1},\n"\\u0061": 2}', 2, '"a" is given twice'],
    ['more after the end', '{}\n{}', 2, 'out of place'],
  ])('with %s is refused with its line and cause', (_name, text, line, cause) => {
    expect(refusal(() => parseJson(text))).toMatchObject({
      code: 'USAGE',
      details: { line },
      message: expect.stringContaining(cause),
    });
  });

  it('blames the record that was cut short, not the next', () => {
    expect(refusal(() => parseJsonItems('{"a":1}\n{"a":2\n{"a":3}')).details).toEqual({ line: 2 });
  });

  it('is exactly what JSON.parse refuses, repeated keys aside', () => {
    const slip = fc.constantFrom('', ...'{}[],:"\\-+.0eu \n\t\0\u00a0');
    const attempt = (parse, text) => {
      try {
        return { value: parse(text) };
      } catch (error) {
        return { error };
      }
    };
    fc.assert(
      fc.property(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(1), slip, (sound, at, cut, put) => {
        const text = sound.slice(0, at % sound.length) + put + sound.slice((at % sound.length) + cut);
        const [ours, theirs] = [attempt(parseJson, text), attempt(JSON.parse, text)];
        fc.pre(!ours.error?.message.includes('given twice'));
        if (theirs.error) expect(ours.error.details.line).toBeGreaterThan(0);
        else expect(ours).toEqual(theirs);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('a list of records', () => {
  it.each([
    ['objects over several lines, as jq prints them', '{\n "a": 1\n}\n{\n "a": 2\n}\n'],
    ['lines that end in commas', '{"a":1},\n{"a":2},\n'],
    ['pages of arrays', '[{"a":1}][{"a":2}]\n[]'],
  ])('may be %s', (_name, text) => {
    expect(parseJsonItems(text)).toEqual([{ a: 1 }, { a: 2 }]);
  });

  it('is refused at the limit, before the rest is looked at', () => {
    expect(refusal(() => parseJsonItems(`[${'0,'.repeat(1_000_001)} broken`)).code).toBe('TOO_LARGE');
  });
});
