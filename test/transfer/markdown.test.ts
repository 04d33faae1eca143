import { expect, test } from 'vitest';
import type { SourceTask } from '../../src/core/data/transfer/batch.ts';
import { parseMarkdown } from '../../src/core/data/transfer/readers/markdown/blocks.ts';
import { markdown } from '../../src/core/data/transfer/readers/markdown.ts';

const read = (...lines: string[]) => markdown.read([{ name: 'todo.md', text: lines.join('\n') }]);
const titles = (...lines: string[]) => read(...lines).tasks.map((task) => task.title);
const family = (...lines: string[]) =>
  read(...lines).tasks.map((task) => `${(task.parent as SourceTask | undefined)?.title ?? ''}>${task.title}`);

test('an item is a task, with its indented text and the heading above', () => {
  const batch = read(
    '- [ ] Loose',
    '## C#',
    '- [x] Ship',
    '  Soon.',
    '',
    '  - plain',
    '    deeper',
    '  - [ ] Pack',
    '',
    '  Last.',
    '',
    'Later',
    '---',
    '1. [ ] Rest',
    'and on',
  );
  expect(batch.tasks).toMatchObject([
    { title: 'Loose', labels: [], status: 'todo', where: 'todo.md:1' },
    { title: 'Ship', labels: ['C#'], status: 'done', content: 'Soon.\n\n- plain\n  deeper\n\nLast.' },
    { title: 'Pack', content: '', parent: { title: 'Ship' } },
    { title: 'Rest', labels: ['Later'], content: 'and on', where: 'todo.md:14' },
  ]);
  expect(batch.warnings).toEqual([]);
});

test.each(['  ', '    ', '\t', '        ', '\u3000', '\u00a0\u00a0'])('items indented by %j are children', (pad) => {
  expect(family('- [ ] a', `${pad}- [ ] b`, `${pad}${pad}- [ ] c`, `${pad}- [ ] d`, '- [ ] e')).toEqual([
    '>a',
    'a>b',
    'b>c',
    'a>d',
    '>e',
  ]);
});

test('a stray space makes no child, and a plain item hides no parent', () => {
  expect(family('- [ ] a', ' - [ ] b', '   - group', '     - [ ] c')).toEqual(['>a', '>b', 'b>c']);
});

test.each([
  '* [ ] a',
  '+ [X] a',
  '12) [ ] a',
  '-[ ] a',
  '- [] a',
  '- [ ]a',
  '-   [ x] a',
  '> - [ ] a',
  '[ ] a',
  '-\u00a0[\u00a0]\u00a0a',
])('%j is an item', (line) => expect(titles(line)).toEqual(['a']));

test.each(['- [x](https://example.com)', '- [1] A source', '[x]: https://example.com', '- [WIP] a', 'See - [ ] a'])(
  '%j is not an item',
  (line) => expect(titles(line)).toEqual([]),
);

test('other marks are read or reported', () => {
  const { tasks, warnings } = read('- [/] a', '- [-] b', '- [?] c');
  expect(tasks.map((task) => task.status)).toEqual(['doing', 'archive', 'todo']);
  expect(tasks[2]?.extras).toEqual([['status', '[?]']]);
  expect(warnings).toMatchObject([{ where: 'todo.md:3' }]);
});

test('code, comments and front matter hold no items or headings', () => {
  const batch = read(
    '---',
    'tags: x',
    '---',
    '````',
    '```',
    '# no',
    '- [ ] no',
    '````',
    '<!--',
    '- [ ] no',
    '-->',
    '',
    '    - [ ] no',
    '',
    '- [ ] a',
    '  ~~~',
    '  - [ ] no',
    '  ~~~',
  );
  expect(batch.tasks).toMatchObject([{ title: 'a', labels: [], content: '~~~\n- [ ] no\n~~~' }]);
  expect(batch.warnings.map(({ message }) => message.en)).toEqual(['Left out 3 items in a comment or a code block.']);
});

test('a code block left open ends with its item, and is refused where it would hide the rest', () => {
  expect(titles('- [ ] a', '  ```', '- [ ] b')).toEqual(['a', 'b']);
  expect(() => read('- [ ] a', '```', '- [ ] b')).toThrow(/^todo.md:2: .*never closed/);
});

test('what belongs to no task is reported once for each kind', () => {
  const batch = read('Intro', '', '- one', '- two', '- [ ] a', '', 'Outro');
  expect(batch).toMatchObject({
    leftOut: 2,
    tasks: [{ content: '' }],
    warnings: [{ where: 'todo.md:1' }, { where: 'todo.md:3' }],
  });
});

test('nesting stops at 64 levels', () => {
  const nested = (depth: number) => Array.from({ length: depth }, (_, level) => `${'  '.repeat(level)}- [ ] a`);
  expect(titles(...nested(64))).toHaveLength(64);
  expect(() => read(...nested(65))).toThrow(
    expect.objectContaining({ code: 'TOO_LARGE', message: expect.stringMatching(/^todo.md:65:/) }),
  );
});

test('one space, or none directly below a block of the item, keeps text in the item', () => {
  const { tasks } = read('- [ ] a', '', ' ```', ' - [ ] no', ' ```', '  # Title', 'on', '- [ ] b');
  expect(tasks.map((task) => task.content)).toEqual(['```\n- [ ] no\n```\n# Title\non', '']);
});

test('the structure of a document has the lines of each block', () => {
  const text = '## Plan\n\n- [x] a\n  ```\n  code\n  ```\n  - b\n\nEnd\n';
  expect(parseMarkdown({ name: 'plan.md', text }).blocks).toMatchObject([
    { kind: 'heading', level: 2, text: 'Plan', start: 0, end: 1 },
    { kind: 'item', mark: 'x', text: 'a', start: 2, children: [{ kind: 'fence', start: 3, end: 6 }, { text: 'b' }] },
    { kind: 'text', start: 8, end: 9 },
  ]);
});
