import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { commandsCarrying } from '../../src/commands/shell/output/hints.ts';
import { Output } from '../../src/commands/shell/output/output.ts';
import { addBatch } from '../../src/core/index.ts';
import { testBoard } from '../support/board.ts';
import { BIN, testCli } from '../support/cli.ts';

function boardOf(count, content = '') {
  const board = testBoard();
  addBatch(board.as('ann'), { items: Array.from({ length: count }, (_, n) => ({ title: `task ${n}`, content })) });
  return { board, cli: testCli(board.home) };
}

test('130 ready tasks are all listed, and a cut list says how to get the rest', async () => {
  const { cli } = boardOf(130);
  const all = await cli.json(['task', 'ready']);
  expect([all.data.length, all.page]).toEqual([130, undefined]);
  expect(await cli.json(['task', 'ready', '--limit', '100'])).toMatchObject({
    page: { offset: 0, limit: 100, more: true, total: 130 },
    hint: expect.stringContaining('--offset 100'),
  });
  const last = await cli.json(['task', 'list', '--limit', '100', '--offset', '100']);
  expect([last.data.length, last.page.more]).toEqual([30, false]);
  expect((await cli.text(['events'])).stderr).toContain('--offset 50');
});

test('a slow reader gets all of a 5 MB list', async () => {
  const { cli } = boardOf(500, '字'.repeat(3400));
  const { child, ended } = cli.start(['task', 'list', '--json']);
  child.stdout.on('data', () => {
    child.stdout.pause();
    setTimeout(() => child.stdout.resume(), 5);
  });
  const { stdout, exit } = await ended;
  expect(Buffer.byteLength(stdout)).toBeGreaterThan(5e6);
  expect([exit, JSON.parse(stdout).data.length]).toEqual([0, 500]);
});

test.for(['task list --json', 'report'])('a reader that leaves early causes no error: %s', (line) => {
  const { board } = boardOf(500, 'x'.repeat(10_000));
  const script = `"$0" "$1" ${line} | head -c 10; echo " \${PIPESTATUS[0]}"`;
  const { stdout, stderr } = spawnSync('bash', ['-c', script, process.execPath, BIN], {
    env: board.env,
    encoding: 'utf8',
  });
  expect([stdout.slice(10), stderr]).toEqual([' 0\n', '']);
});

test('a batch may arrive a byte at a time', async () => {
  const { child, ended } = testCli().start(['task', 'add', '--batch', '--json']);
  await once(child, 'spawn');
  for (const byte of Buffer.from('{"title":"一"}\n{"title":"二"}\n')) {
    await new Promise((resolve) => child.stdin.write(Buffer.of(byte), () => setTimeout(resolve, 10)));
  }
  child.stdin.end();
  expect(JSON.parse((await ended).stdout).data.ids).toEqual([1, 2]);
});

test.for([
  ['a misspelt field', [{ title: 'a' }, { title: 'b', depnds: ['a'] }], 'USAGE', /Item 2.*"depnds"/],
  [
    'a last edge that closes a cycle',
    [
      { title: 'a', ref: 'a', depends_on: ['b'] },
      { title: 'b', ref: 'b', depends_on: ['a'] },
    ],
    'INVALID_DEP',
    /Item 2.*a → b → a/,
  ],
])('a batch with %s is refused whole, naming the item', async ([, items, code, message]) => {
  const cli = testCli();
  const { error } = await cli.json(['task', 'add', '--batch'], { stdin: JSON.stringify(items) });
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  expect((await cli.json(['task', 'list'])).data).toEqual([]);
});

test('an error that cuts a long answer short leaves one document, whose hint leads to the same remote board', async () => {
  const output = new Output({}, true, 'en');
  output.showStep = commandsCarrying({}, ' --remote box');
  let written = '';
  output.write = async (text) => {
    written += text;
  };
  function* pieces() {
    yield '1';
    throw new Error('the disk has gone');
  }
  await expect(output.replyInPieces('[', pieces(), ']')).rejects.toThrow('the disk has gone');
  expect(JSON.parse(written)).toMatchObject({
    ok: false,
    data: [1],
    hint: expect.stringContaining('`t2a --remote box doctor`'),
  });
});
