import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { decode } from '../../src/tui/input/decode.ts';
import { listen } from '../../src/tui/input/listen.ts';

const names = (data: string) => decode(data, true).inputs.map((input) => input.name);

test.each([
  ['j\r', ['j', 'enter']],
  ['\x1b[A\x1bOB\x1b[5~\x1b[1;5C\x1b[Z', ['up', 'down', 'pageup', 'ctrl+right', 'shift+tab']],
  ['\x03\x7f \x1bb\x1b', ['ctrl+c', 'backspace', 'space', 'alt+b', 'escape']],
  ['\x1b\x1b[A', ['escape', 'up']],
  ['登😀', ['登', '😀']],
  ['\x1b[?62;4cq', ['q']],
])('%j is the keys %j', (data, keys) => {
  expect(names(data)).toEqual(keys);
});

test('a paste is text, whatever keys it spells', () => {
  expect(decode('\x1b[200~q\r\x1b[A\x1b[201~').inputs).toEqual([{ type: 'paste', text: 'q\r\x1b[A' }]);
});

test('mouse reports count cells from zero', () => {
  expect(decode('\x1b[<0;3;2M\x1b[<32;4;2M\x1b[<0;4;2m\x1b[<65;1;1M').inputs).toEqual([
    { type: 'mouse', action: 'press', button: 'left', x: 2, y: 1 },
    { type: 'mouse', action: 'drag', button: 'left', x: 3, y: 1 },
    { type: 'mouse', action: 'release', button: 'left', x: 3, y: 1 },
    { type: 'mouse', action: 'wheel', button: 'down', x: 0, y: 0 },
  ]);
});

const FRAGMENTS = [
  '\x1b',
  '[',
  ']',
  'O',
  '<',
  ';',
  '1',
  '200~',
  '201~',
  'M',
  'A',
  '\x07',
  '\\',
  '登',
  '\r',
  '\x1b[200~',
  '\x1b[201~',
];

test('where a link splits the bytes makes no difference, and nothing is left over', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 30 }), fc.nat(), (parts, cut) => {
      const data = parts.join('');
      const at = cut % (data.length + 1);
      const start = decode(data.slice(0, at));
      const end = decode(start.rest + data.slice(at), true);
      expect([...start.inputs, ...end.inputs]).toEqual(decode(data, true).inputs);
      expect(end.rest).toBe('');
    }),
    { numRuns: 3000 },
  );
});

test('a lone Esc arrives once nothing has followed it', async () => {
  const stdin = new PassThrough();
  const seen = [];
  onTestFinished(listen(stdin, (inputs) => seen.push(...inputs)));
  stdin.emit('data', '\x1b');
  expect(seen).toEqual([]);
  await expect.poll(() => seen).toEqual([{ type: 'key', name: 'escape' }]);
});

/** What `listen` makes of these chunks of bytes, with `gapMs` after each. */
function heard(chunks: Buffer[], gapMs = 0) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const stdin = new PassThrough();
  const seen = [];
  const stop = listen(stdin, (inputs) => seen.push(...inputs));
  for (const chunk of chunks) {
    stdin.emit('data', chunk.toString(stdin.readableEncoding));
    vi.advanceTimersByTime(gapMs);
  }
  stop();
  return seen;
}

const hex = (bytes: string) => Buffer.from(bytes.replaceAll(' ', ''), 'hex');
const click = (x: number, y: number, action = 'press') => ({ type: 'mouse', action, button: 'left', x, y });

test.each([
  ['1b 5b 4d 20 64 25', [click(67, 4)]],
  ['1b 5b 4d 23 64 25', [click(67, 4, 'release')]],
  ['1b 5b 4d 40 64 25', [click(67, 4, 'drag')]],
  ['1b 5b 4d 61 21 21', [{ ...click(0, 0, 'wheel'), button: 'down' }]],
  // Together, these two coordinates are also the UTF-8 for "é".
  ['1b 5b 4d 20 c3 a9', [click(162, 136)]],
  ['1b 5b 4d 20 ff 25', [click(222, 4)]],
  ['1b 5b 4d 20 00 25', []],
])('the old-style mouse report %s is never keys, wherever it is split', (report, inputs) => {
  const bytes = Buffer.concat([hex(report), Buffer.from('登')]);
  const expected = [...inputs, { type: 'key', name: '登', text: '登' }];
  for (let at = 1; at < bytes.length; at++)
    expect(heard([bytes.subarray(0, at), bytes.subarray(at)], at > 1 ? 500 : 0)).toEqual(expected);
  expect(heard([...bytes].map((byte) => Buffer.of(byte)))).toEqual(expected);
});

test('a report whose first byte came early enough to pass for Esc is still a click', () => {
  expect(heard([hex('1b'), hex('5b 4d 20 64 25')], 200)).toEqual([{ type: 'key', name: 'escape' }, click(67, 4)]);
});
