import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { parseMarkdown } from '../../src/tui/screens/task/markdown/blocks.ts';
import { openTask } from '../../src/tui/screens/task/screen.tsx';
import { testBoard } from '../support/board.ts';
import { KEY, openOn, shopBoard } from './harness.ts';

function boardWith(fields) {
  const board = testBoard();
  core.addProject(board.as('ann'), { name: 'shop' });
  core.addTask(board.as('ann'), { title: 'Job', ...fields });
  return board;
}

function reading(board, size = {}) {
  const ui = openOn(board, { width: 40, ...size });
  openTask(ui.app, 1);
  ui.app.refresh();
  return ui;
}

const numbered = (word: string, count: number) => Array.from({ length: count }, (_, n) => `${word} ${n + 1}.`);

test('the pane shows each task as it would have if that task had been the first to be selected', () => {
  const board = shopBoard();
  const items = [
    { title: 'A long title. '.repeat(12), content: numbered('- **Step**', 90).join('\n') },
    { title: 'Short', content: numbered('Line', 70).join('\n\n') },
    { title: '登录'.repeat(30), content: `# Plan\n\n${'A *long* paragraph. '.repeat(20)}`, labels: ['api'] },
  ];
  core.addBatch(board.as('ann'), { items });
  const size = { width: 200, height: 24 };
  const walker = openOn(board, size);
  const keys = [KEY.left, ...Array(8).fill(KEY.down), KEY.up, KEY.up, KEY.right, KEY.right];
  const seen = new Set<string>();
  for (const [index, key] of keys.entries()) {
    walker.press(key);
    // A burst of keys is drawn once, so this board has never shown the tasks on the way.
    const direct = openOn(board, size);
    direct.press(keys.slice(0, index + 1).join(''));
    expect(walker.screen()).toBe(direct.screen());
    seen.add(walker.screen());
  }
  for (const words of ['Step 1.', 'Line 1.', 'A long paragraph.']) expect([...seen].join()).toContain(words);
});

test('a line that skips the Markdown parser reads as it would with it', () => {
  const piece = fc.constantFrom(...'!"#$%&()*+,-./1:;<=>?@[\\]^_`{|}~ ', 'word', '登录', 'www.', 'http://', 'a.io');
  const line = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
  const shown = (source: string) => parseMarkdown(source, 12);
  // A blank line before it shows nothing, and always goes to the parser.
  fc.assert(
    fc.property(line, (source) => {
      expect(shown(source)).toEqual(shown(`\n\n${source}`));
    }),
    { numRuns: 2000 },
  );
});

test('Markdown becomes readable text', () => {
  const content =
    '# Plan\n1. **one** and `a<b`\n   - [x] nested\n\n> quoted\n>\n> - item\n\n| k | value |\n|-|-|\n| 键 | 1 |\n\n```\nif (a)\n\n  b()\n```';
  const ui = reading(boardWith({ content }), { height: 40 });
  const expected = [
    ...['Plan', '', '1. one and a<b', '   ✓ nested', '', '│ quoted', '│', '│ • item', ''],
    ...['k  │ value', '键 │ 1', '', '  if (a)', '', '    b()'],
  ];
  expect(ui.screen().replace(/^ /gm, '')).toContain(expected.join('\n'));
  expect(ui.toneOf('a<b')).toBe('code');
});

test.each([
  ['see http://a.io/__init__.py?q=登录', 'see http://a.io/__init__.py?q=登录'],
  ['[**docs**](file:///a%20b) ![logo](a.png)', 'docs (file:///a%20b) logo (a.png)'],
  ['[note]: keep-this', '[note]: keep-this'],
  ['<!-- hidden --> <b>x</b>', '<!-- hidden --> <b>x</b>'],
  [`${'>'.repeat(150)} deep`, `${'>'.repeat(150)} deep`],
])('Markdown loses nothing of %j', (source, shown) => {
  const [{ spans }] = parseMarkdown(source, 400);
  expect(spans.map(({ text }) => text).join('')).toBe(shown);
});

test('styled text breaks where the same text would without its styles', () => {
  const word = 'x'.repeat(30);
  const ui = reading(boardWith({ content: `${word} \`renew\`able\n\n**${word}**${word}` }));
  expect(ui.screen()).toContain(` ${word}\n renewable\n\n ${'x'.repeat(37)}\n ${'x'.repeat(23)}\n`);
});

test('paging through a long task and its log misses no line', () => {
  const [steps, notes] = [numbered('step', 60), numbered('note', 40)];
  const board = boardWith({ content: steps.map((step) => `- ${step}`).join('\n') });
  for (const content of notes) core.logOnTask(board.as('ann'), { id: 1, content });
  const ui = reading(board);
  const seen = new Set<string>();
  for (let page = 0; page < 10; page++) {
    // The footer repeats the latest note.
    const body = ui.screen().split('\n').slice(0, -2).join('\n');
    for (const words of body.match(/(step|note) \d+\./g) ?? []) seen.add(words);
    ui.press(KEY.pageDown);
  }
  expect([...seen]).toEqual([...steps, ...notes]);
  ui.press(KEY.home);
  expect(ui.screen()).toContain('step 1.');
});

test('Tab brings a link into sight from far above it', () => {
  const board = boardWith({ content: numbered('step', 200).join('\n\n') });
  core.addTask(board.as('ann'), { title: 'Follow-up', dependsOn: [1] });
  const ui = reading(board);
  expect(ui.screen()).not.toContain('Follow-up');
  ui.press(KEY.tab);
  expect(ui.targetOf('Follow-up')).toEqual({ kind: 'link', id: 2 });
});

test('Needs you offers to scroll only a task that is too long for its pane', () => {
  const board = boardWith({});
  core.addTask(board.as('ann'), { title: 'Long' });
  core.submitTask(board.as('codex'), { id: 1, result: 'Short.' });
  core.submitTask(board.as('codex'), { id: 2, result: numbered('step', 50).join('\n') });
  const ui = openOn(board, { width: 200 });
  ui.press('i');
  expect(ui.screen()).not.toContain('[] scroll');
  ui.press('j');
  expect(ui.screen()).toContain('[] scroll');
});

test('the result of work that was sent back is called old', () => {
  const board = boardWith({});
  core.claimTask(board.as('bob'), { id: 1 });
  core.submitTask(board.as('bob'), { id: 1, result: 'First try' });
  expect(reading(board).screen()).toMatch(/ Result ─+\s+First try/);
  core.rejectTask(board.as('ann'), { id: 1, reason: 'No' });
  const ui = reading(board);
  expect(ui.screen()).toMatch(/ Old result ─+\s+First try/);
  ui.press('V');
  expect(ui.screen()).toMatch(/ Old result ─+\s+First try/);
});
