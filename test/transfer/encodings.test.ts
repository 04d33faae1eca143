import { writeFileSync } from 'node:fs';
import path from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeAny } from '../../src/core/data/transfer/sources/encoding.ts';
import { refusal } from '../support/board.ts';
import { testCli } from '../support/cli.ts';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const hex = (digits) => Buffer.from(digits, 'hex');

const TITLES = [
  ['gb18030', '更新用户手册并发布新的版本，然后通知所有的用户我们已经完成了这个工作'],
  ['cp932', '請求書のテストを追加してから、新しいバージョンを公開する'],
  ['cp949', '사용자 설명서를 고치고 똠방각하 새로운 버전을 공개합니다'],
  ['big5', '更新使用者手冊並發佈新的版本，然後通知所有的使用者我們已經完成了這個工作'],
  ['windows-1251', 'Обновить руководство пользователя и выпустить новую версию'],
];

function withSheet(content) {
  const cli = testCli();
  writeFileSync(path.join(cli.home, 'sheet.csv'), content);
  return { cli, firstTitle: async () => (await cli.json(['task', 'show', '1'])).data.title };
}

test.each(TITLES)('a sheet in %s is read, and the reply names the encoding', async (encoding, title) => {
  const { cli, firstTitle } = withSheet(bytes('title,status\n', iconv.encode(title, encoding), ',todo\n'));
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
  ['utf-16le', Buffer.from('\ufeff[{"title":"修复登录"}]', 'utf16le')],
  ['utf-16-be', Buffer.from('[{"title":"修复登录"}]', 'utf16le').swap16()],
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
  ['登录', 'b5c7c2bc'],
  ['修复登录', 'd0deb8b4b5c7c2bc'],
  ['A和B', '41bacd42'],
])('%s is too little to tell by, so the refusal shows the readings', (text, digits) => {
  const { details, wording } = refusal(() => decodeAny(bytes('title\n', hex(digits), '\n')));
  expect(details).toEqual({ line: 2 });
  expect(wording.hint.en).toMatch(new RegExp(`--encoding gb18030 +"${text}"\n.*--encoding windows-1252`, 's'));
});

test('the refusal gives each reading a line, and nothing is imported', async () => {
  const { cli } = withSheet(bytes('title\n', hex('b5c7c2bc'), '\n'));
  expect((await cli.text(['import', 'sheet.csv'])).stderr).toMatch(/^hint: +--encoding gb18030 +"登录"$/m);
  expect((await cli.json(['import', 'sheet.csv', '--encoding', 'gb18030'])).data.inserted).toBe(1);
});

test.each(['cp949', 'euc-kr'])('%s includes the syllables that Windows added', (encoding) => {
  expect(decodeAny(hex('8c63b9e6b0a2c7cf'), encoding).text).toBe('똠방각하');
});

test('bytes after a long stretch of ASCII are not garbled', () => {
  const late = bytes('a,b\n'.repeat(100_000), hex('d0deb8b4b5c7c2bc'));
  expect(refusal(() => decodeAny(late)).wording.hint.en).toContain('修复登录');
});

test('UTF-8 with a NUL in it is not taken for UTF-16', () => {
  expect(decodeAny(bytes('one\0two\0'))).toEqual({ text: 'one\0two\0', encoding: 'utf-8' });
});
