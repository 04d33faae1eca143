import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { decodeAny } from '../../src/core/data/transfer/encoding.ts';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const hex = (digits) => Buffer.from(digits, 'hex');

const TITLES = [
  ['gb18030', '更新用户手册并发布', 'b8fcd0c2d3c3bba7cad6b2e1b2a2b7a2b2bc'],
  ['shift_jis', '請求書のテストを追加する', '90bf8b818f9182cc83658358836782f092c789c182b782e9'],
  ['euc-kr', '사용자 설명서를 고칩니다', 'bbe7bfebc0da20bcb3b8edbcadb8a620b0edc4a8b4cfb4d9'],
  ['big5', '更新使用者手冊並發佈', 'a7f3b773a8cfa5ceaacca4e2a555a8c3b56fa747'],
  ['windows-1251', 'Обновить руководство', 'cee1edeee2e8f2fc20f0f3eaeee2eee4f1f2e2ee'],
  ['windows-1252', 'Müller’s café coûte 5 €', '4dfc6c6c6572927320636166e920636ffb746520352080'],
];

function withSheet(content) {
  const cli = testCli();
  writeFileSync(path.join(cli.home, 'sheet.csv'), content);
  return { cli, firstTitle: async () => (await cli.json(['task', 'show', '1'])).data.title };
}

test.each(TITLES)('a sheet in %s is read, and the reply names the encoding', async (encoding, title, digits) => {
  const { cli, firstTitle } = withSheet(bytes('title,status\n', hex(digits), ',todo\n'));
  expect((await cli.text(['import', 'sheet.csv', '--dry-run'])).stdout).toContain(`Read as ${encoding}.`);
  expect((await cli.json(['import', 'sheet.csv'])).data).toMatchObject({ encoding, inserted: 1 });
  expect(await firstTitle()).toBe(title);
});

test('UTF-8 is not named', async () => {
  const { cli } = withSheet('title\n屋顶\n');
  expect((await cli.json(['import', 'sheet.csv'])).data).not.toHaveProperty('encoding');
});

test('--encoding overrides the detection, and must be a name that fits the bytes', async () => {
  const { cli, firstTitle } = withSheet(bytes('title\n', hex('ebd2d9dbc1'), '\n'));
  const importAs = (encoding) => cli.json(['import', 'sheet.csv', '--encoding', encoding]);
  expect((await importAs('klingon')).error.message).toContain('"klingon" is not an encoding');
  expect((await importAs('utf8')).error.message).toMatch(/Line 2: .* not UTF-8/);
  expect((await importAs('KOI8-R')).data.encoding).toBe('koi8-r');
  expect(await firstTitle()).toBe('Крыша');
});

test.each([
  ['gb18030', bytes('[{"title":"', hex('d0deb8b4b5c7c2bc'), '"}]')],
  ['utf-16le', Buffer.from('\ufeff[{"title":"修复登录"}]', 'utf16le')],
  ['utf-16be', Buffer.from('[{"title":"修复登录"}]', 'utf16le').swap16()],
])('a batch on stdin may be in %s, which is named on stderr', async (encoding, stdin) => {
  const cli = testCli();
  expect((await cli.json(['task', 'add', '--batch'], { stdin })).stderr).toContain(encoding);
  expect((await cli.json(['task', 'show', '1'])).data.title).toBe('修复登录');
});

test.each([
  ['a stray byte', bytes('a\n修复登录\n', [0xe9], 'b'), 3],
  ['half a character', bytes('修复\n', [0xe7, 0x99]), 2],
  ['damage after its mark', bytes('\ufeffab\n', [0xd6, 0xd0]), 2],
])('UTF-8 with %s is refused with the line', (_name, damaged, line) => {
  expect(refusal(() => decodeAny(damaged))).toMatchObject({ code: 'USAGE', details: { line } });
});

test.each([
  ['修复登录', 'd0deb8b4b5c7c2bc'],
  ['A和B', '41bacd42'],
  ['[中]', '5bd6d05d'],
])('%s is enough to tell GB18030', (text, digits) => expect(decodeAny(hex(digits)).text).toBe(text));

test('the encoding is found after a long stretch of ASCII', () => {
  expect(decodeAny(bytes('a,b\n'.repeat(100_000), hex('d0deb8b4b5c7c2bc'))).text.slice(-4)).toBe('修复登录');
});

test('UTF-8 with a NUL in it is not taken for UTF-16', () => {
  expect(decodeAny(bytes('one\0two\0'))).toEqual({ text: 'one\0two\0', encoding: 'utf-8' });
});
