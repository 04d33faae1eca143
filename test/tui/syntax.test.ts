import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { type DiffLine, displayWidth } from '../../src/core/index.ts';
import { passagesOf } from '../../src/tui/screens/review/passages.ts';
import { highlight } from '../../src/tui/screens/review/syntax/main.ts';
import { shownText } from '../../src/tui/screens/review/text.ts';
import { piecesOf } from '../../src/tui/text/pieces.ts';
import { reviewedProject } from '../review/attempts.ts';
import { ROOT } from '../support/cli.ts';
import { KEY, openOn } from './harness.ts';

vi.mock('../../src/tui/screens/review/syntax/main.ts', { spy: true });

const linesOf = (patch: string[]) => patch.map((line) => ({ sign: line[0], text: line.slice(1) }) as DiffLine);

/** For each line of the patch, the parts that have this role. */
function partsWith(role: string, file: string, ...patch: string[]) {
  const lines = linesOf(patch);
  const spans = highlight(file, lines, shownText);
  return lines.map((line) =>
    spans
      .get(line)
      ?.filter((span) => span.role === role)
      .map(({ start, end }) => shownText(line).slice(start, end)),
  );
}

test.each([
  ['src/a.tsx', 'const a = 1;', 'const'],
  ['a.py', 'import os', 'import'],
  ['A.RS', 'fn main() {}', 'fn'],
  ['a.go', 'func main() {}', 'func'],
  ['app/Gemfile', 'if x', 'if'],
  ['notes.unknown', 'const a = 1;', undefined],
  ['constructor', 'const a = 1;', undefined],
])('the name %s chooses the grammar', (file, code, keyword) => {
  expect(partsWith('keyword', file, `+${code}`)[0]?.[0]).toBe(keyword);
});

test('a comment spans lines, even one that began above the hunk, and a removed one does not colour added code', () => {
  expect(partsWith('comment', 'a.ts', '  * if so', '  */', '-/* old', '+let a;')).toEqual([
    [' * if so'],
    [' */'],
    ['/* old'],
    [],
  ]);
  expect(partsWith('keyword', 'a.py', ' if so', ' """', '+return 1')).toEqual([[], [], ['return']]);
});

test.each([
  [
    ['-total(price, tax)', '+total(price, duty)'],
    [['tax'], ['duty']],
  ],
  [
    ['-let a = one;', '+// new', '+let a = two;'],
    [['one'], [], ['two']],
  ],
  [
    ['-nothing alike', '+return 42;'],
    [[], []],
  ],
  [
    ['-\t请先登录账号', '+\t请先注册账号'],
    [['登录'], ['注册']],
  ],
  [
    ['-the same line', '+the same line\r'],
    [[], ['^M']],
  ],
  [
    ['-  indented', '+    indented'],
    [['  '], ['    ']],
  ],
  [
    ['-we met at the cafe', '+we met at the cafe\u0301'],
    [['cafe'], ['cafe\u0301']],
  ],
])('the changed words of %j', (patch, words) => {
  expect(partsWith('changedWord', 'a.txt', ...patch)).toEqual(words);
});

test('indentation is not marked beside changed words', () => {
  expect(partsWith('changedWord', 'a.txt', '-  pay(one)', '+    pay(two)')).toEqual([['one'], ['two']]);
});

test('a long line breaks after a space near the edge, and otherwise at the edge', () => {
  const rowsOf = (line: string) => piecesOf(line, 16).map(({ start, end }) => line.slice(start, end));
  expect(rowsOf('return first(second, third) + 1;')).toEqual(['return first(sec', 'ond, third) + 1;']);
  expect(rowsOf('const total = compute(1);')).toEqual(['const total = ', 'compute(1);']);
});

test('a minified line stays plain, and its neighbours do not', () => {
  expect(partsWith('keyword', 'a.js', `+${'var a;'.repeat(50_000)}`, '+let b;')).toEqual([undefined, ['let']]);
});

test('a long hunk is cut between definitions, and loses no line', () => {
  const lines = linesOf(Array(500).fill(['+def f():', '+    """', '+', '+    Text', '+    """', '+']).flat());
  const passages = passagesOf('a.py', lines);
  expect(passages.length).toBeGreaterThan(3);
  expect(new Set(passages.map((passage) => passage.lines[0]?.text))).toEqual(new Set(['def f():']));
  expect(passages.flatMap((passage) => passage.lines)).toEqual(lines);
});

async function reviewOf(before: string, after: string) {
  const p = reviewedProject({ 'a.ts': before });
  p.add();
  await p.attempt({ 'a.ts': after });
  return async (options = {}) => {
    const ui = openOn(p.board, options);
    ui.press('V');
    await expect.poll(() => ui.app.top.state.changes).toBeDefined();
    return ui;
  };
}

test('each kind of terminal gets colours that it can show, and the same text', async () => {
  const wide = `say('\x1b[31m${'汉字'.repeat(20)}',\t1);\n`;
  const open = await reviewOf('const sum = price + tax;\n', `const sum = price + duty;\n${wide}`);
  const kinds: [object, RegExp, RegExp][] = [
    [{ COLORTERM: 'truecolor' }, /48;2;31;107;56m\S*duty/, /48;5;22m/],
    [{ COLORTERM: '' }, /48;5;28m\S*duty/, /48;2;/],
    [{ COLORTERM: '', COLORFGBG: '0;15' }, /48;5;120m\S*duty/, /48;5;22m/],
    [{ COLORTERM: '', TERM: 'linux' }, /\[32m\+ const.*\[4m\S*duty/, /[34]8;/],
    [{ NO_COLOR: '1' }, /\[4m\S*duty/, /(?<!\^\[)\[[34]\d/],
  ];
  for (const [env, has, lacks] of kinds) {
    const ui = await open({ width: 40, height: 30, env });
    expect(ui.rawScreen()).toMatch(has);
    expect(ui.rawScreen()).not.toMatch(lacks);
    expect(ui.screen()).toContain("+ say('^[[31m汉字");
    expect(ui.screen().match(/[汉字]/g)).toHaveLength(40);
    expect(Math.max(...ui.screen().split('\n').map(displayWidth))).toBeLessThanOrEqual(40);
  }
});

test('only what comes on screen is highlighted, and only once', async () => {
  const open = await reviewOf('', 'const value = compute(1);\n'.repeat(10_000));
  vi.mocked(highlight).mockClear();
  const ui = await open();
  for (const key of ['j', KEY.end, KEY.home, KEY.end]) {
    ui.press(key);
    expect(ui.screen()).toContain('compute');
  }
  expect(highlight).toHaveBeenCalledTimes(2);
});

test("the grammars are in a bundle of their own, and not in the board's", () => {
  const hasGrammars = (name: string) => readFileSync(path.join(ROOT, 'dist', name), 'utf8').includes('hljs-');
  expect(['board.js', 'syntax.js'].filter(hasGrammars)).toEqual(['syntax.js']);
});
