import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/commands/registry.ts';
import { Parser } from '../../src/commands/shell/parser.ts';
import { GLOBAL_FLAGS, route, splitGlobals } from '../../src/commands/shell/router.ts';
import { parseLease } from '../../src/core/base/input/duration.ts';
import { parseTaskRef } from '../../src/core/base/input/values.ts';
import { parseWhere } from '../../src/core/board/queries/filter/parse.ts';
import { findViolations } from '../../src/core/data/maintenance/health.ts';
import { addBatch, addTask, LIMITS, parseJsonItems } from '../../src/core/index.ts';
import { decode } from '../../src/tui/input/decode.ts';
import { testBoard } from '../support/board.ts';
import { serveBoard } from '../support/mcp.ts';
import { PATIENCE, refusing, rounds, text } from './hostile.ts';

test('any arguments to any command are read or refused', PATIENCE, async () => {
  for (const entry of COMMANDS) {
    const parser = new Parser(entry.path, (await entry.load()).default);
    const flag = fc.constantFrom(...parser.flags.map(({ name }) => name), ...GLOBAL_FLAGS);
    const joined = fc.tuple(flag, text).map((pair) => pair.join('='));
    const property = fc.property(fc.array(fc.oneof(text, flag, joined), { maxLength: 5 }), (words) => {
      refusing(() => parser.parse(route(splitGlobals([...entry.path.split(' '), ...words]).rest).args, {}));
    });
    fc.assert(property, rounds(15));
  }
});

test('leases, ids and filters are in range or refused', PATIENCE, () => {
  const property = fc.property(text, (typed) => {
    const lease = refusing(() => parseLease(typed)) ?? 1;
    expect(Number.isInteger(lease) && lease >= 1 && lease <= LIMITS.leaseMs).toBe(true);
    expect(String(refusing(() => parseTaskRef(typed)) ?? 1)).toMatch(/^(\d{1,15}|T-\w{6})$/);
    const values = refusing(() => parseWhere(typed))?.tests.flatMap((one) => one.values) ?? [];
    expect(values.filter((value) => value === '' || String(value).includes('\0'))).toEqual([]);
  });
  fc.assert(property, rounds(1000));
});

test('key and mouse input is always used up in the end', PATIENCE, () => {
  const part = fc.oneof(text, fc.constantFrom('\x1b[<', '\x1b[M', '\x1b[200~', '\x1b[201~', ';', 'M', '~', '\x1bO'));
  const property = fc.property(fc.array(part), (parts) => {
    expect(decode(decode(parts.join('')).rest, true).rest).toBe('');
  });
  fc.assert(property, rounds(1000));
});

test('any arguments to any MCP tool are obeyed or refused, and the board stays sound', PATIENCE, async () => {
  const board = testBoard();
  for (const title of ['one', 'two']) addTask(board.as('ann'), { title });
  const { client, call } = await serveBoard(board, 'claude');
  const value = fc.oneof({ weight: 4, arbitrary: text }, fc.nat(3), fc.boolean(), fc.array(text), fc.jsonValue());
  const item = fc.record({ title: text, key: text, depends_on: value, labels: value }, { requiredKeys: ['title'] });
  const special = { id: fc.oneof(fc.nat(3), value), tasks: fc.oneof(fc.array(item, { maxLength: 3 }), value) };
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    const fields = Object.keys(inputSchema.properties ?? {});
    const all = fc.record(Object.fromEntries(fields.map((field) => [field, special[field] ?? value])));
    const some = fc.subarray(fields, { maxLength: Math.min(2, fields.length) });
    const property = fc.asyncProperty(all, some, async (values, chosen) => {
      const args = Object.fromEntries([...(inputSchema.required ?? []), ...chosen].map((key) => [key, values[key]]));
      // A valid wait would really wait.
      for (const key of ['wait', 'timeout'])
        if (key in args || (name === 'task_wait' && fields.includes(key))) args[key] = '1ms';
      expect(JSON.stringify((await call(name, args)).error ?? {})).not.toMatch(/"code":"(ERROR|STORAGE)"/);
    });
    await fc.assert(property, rounds(25));
  }
  expect(findViolations(board.as('ann'))).toEqual([]);
});

test('any batch is added or refused, and the board stays sound', PATIENCE, () => {
  const ann = testBoard().as('ann');
  const value = fc.oneof({ weight: 3, arbitrary: text }, fc.array(fc.oneof(text, fc.nat(3))), fc.jsonValue());
  const fields = ['title', 'content', 'status', 'priority', 'key', 'labels', 'ref', 'depends_on'];
  const item = fc
    .dictionary(fc.constantFrom(...fields), value, { maxKeys: 2 })
    .map((some) => ({ title: 'x', ...some }));
  const line = fc.oneof({ weight: 8, arbitrary: item.map((one) => JSON.stringify(one)) }, text);
  const property = fc.property(fc.array(line, { maxLength: 3 }), fc.boolean(), (lines, asArray) => {
    refusing(() => addBatch(ann, { items: parseJsonItems(asArray ? `[${lines}]` : lines.join('\n')) }));
  });
  fc.assert(property, rounds(300));
  expect(findViolations(ann)).toEqual([]);
});
