import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { testCli } from '../support/cli.ts';

const CLEAN = 'id,title,status,priority,depends_on\n1,中,To Do,High,\n2,Pay,In Progress,Low,1\n';

test.each([
  ['UTF-8 with a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['UTF-8 with semicolons', CLEAN.replaceAll(',', ';')],
])('a sheet saved as %s is imported once', async (_, bytes) => {
  const cli = testCli();
  writeFileSync(path.join(cli.home, 'sheet.txt'), bytes);
  const first = await cli.json(['import', 'sheet.txt', '--project', 'shop']);
  expect(first.data).toMatchObject({ format: 'csv', inserted: 2, dependencies: 1, warnings: [] });
  expect((await cli.json(['task', 'show', '1'])).data).toMatchObject({ title: '中', status: 'todo', priority: 'high' });
  const second = await cli.json(['import', 'sheet.txt', '--project', 'shop']);
  expect(second.data).toMatchObject({ inserted: 0, already_present: 2 });
});
