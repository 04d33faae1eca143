import { describe, expect, test } from 'vitest';
import { detectFormat, READERS } from '../../src/core/data/transfer/sources/formats.ts';
import { sourceFile } from '../../src/core/data/transfer/sources/sources.ts';

const SAVED: Record<string, (text: string) => Buffer> = {
  'as it is': (text) => Buffer.from(text),
  'with a byte-order mark and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'as UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'with spaces after each line': (text) => Buffer.from(text.replaceAll('\n', ' \n')),
  'with blank lines around it': (text) => Buffer.from(`\n\n${text}\n\n`),
  'with no final newline': (text) => Buffer.from(text.trimEnd()),
};

function imported(format: 'backlog' | 'markdown', bytes: Buffer) {
  const file = sourceFile('saved.MD', bytes);
  expect(detectFormat(file)).toBe(format);
  return READERS[format].read([file]).tasks;
}

describe.each(Object.entries(SAVED))('saved %s', (_how, save) => {
  test('a Backlog.md task is one task, not a list of its criteria', () => {
    const text =
      '---\nid: BACK-1\ntitle: 屋顶\nstatus: Done\n---\n<!-- AC:BEGIN -->\n- [x] #1 Dry\n<!-- AC:END -->\n## Final\u00a0Summary\nMended.\n';
    expect(imported('backlog', save(text))).toMatchObject([
      { title: '屋顶', status: 'done', content: '- [x] Dry', result: 'Mended.' },
    ]);
  });

  test('a checklist keeps its items', () => {
    expect(imported('markdown', save('# Home\n-[ ] 屋顶\n  Soon.\n  -[x] Slate\n'))).toMatchObject([
      { title: '屋顶', content: 'Soon.', labels: ['Home'] },
      { title: 'Slate', status: 'done', parent: { title: '屋顶' } },
    ]);
  });
});

test('colour codes hide no item', () => {
  expect(imported('markdown', Buffer.from('\x1b[32m- [x] a\x1b[0m\n\x1b[1;31m- [ ] b\x1b[0m\n'))).toMatchObject([
    { title: 'a' },
    { title: 'b' },
  ]);
});
