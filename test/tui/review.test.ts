import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { instructionsIn } from '../../src/core/board/history/instructions.ts';
import {
  approveTask,
  displayWidth,
  logOnTask,
  rejectTask,
  removeTask,
  showTask,
  submitTask,
} from '../../src/core/index.ts';
import { reviewedProject } from '../review/attempts.ts';
import { write } from '../support/repository.ts';
import { KEY, openOn } from './harness.ts';
import { pointer } from './pointer.ts';

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line ${n + 1}\n`).join('');
const CHANGED = {
  'a.txt': numbered(40).replace('line 5\n', 'five\n').replace('line 30\n', 'thirty\n'),
  'b.txt': 'bee\n',
};

async function submitted(work: Record<string, string> = CHANGED) {
  const p = reviewedProject({ 'a.txt': numbered(40) });
  p.add('Add a cart', '- [x] Totals\n- [ ] Taxes');
  return { ...p, ...(await p.attempt(work, 'npm test')) };
}

/** Opens the review of the selected task, and waits for git. */
async function review(p, options = {}) {
  const ui = openOn(p.board, options);
  const read = () => expect.poll(() => ui.app.top.state.changes, { timeout: 10_000 }).toBeDefined();
  ui.press('V');
  await read();
  return {
    ...ui,
    read,
    at: () =>
      ui
        .screen()
        .match(/▌[^▌\n]*$/gm)
        .at(-1),
  };
}

const taskOf = (p, id = 1) => showTask(p.reviewer, { id });
const reasonOf = (p) => instructionsIn(taskOf(p).tracks).sentBack;

test('one screen has the result, the checklist, the check, the merge and the diff by file', async () => {
  const ui = await review(await submitted(), { width: 120, height: 40 });
  await ui.shows('✓ check passed · ✓ merges cleanly · checklist 1/2 · 2 files +3 -2');
  expect(ui.screen()).toMatch(/Review 1 of 1 · #1 Add a cart[\s\S]*Done\.[\s\S]*✓ Totals[\s\S]*○ Taxes/);
  expect(ui.screen()).toMatch(/M a.txt +\+2 -2 │[\s\S]*A b.txt +\+1 │/);
  expect(ui.screen()).toMatch(/ 4 {3}4 {3}line 4.*\n.* 5 {5}- line 5.*\n.* {5}5 \+ five/);
  expect(ui.toneOf('@@ -2')).toBe('accent');
});

test('a failed check shows its output, and a conflict its task and files', async () => {
  const failed = reviewedProject();
  failed.add();
  await (await failed.start({ a: '1' }, 'npm test')).handIn({
    verb: 'fail',
    checked: 'failed',
    text: 'It failed\nexpected 2',
  });
  expect((await review(failed)).screen()).toMatch(/! check failed[\s\S]*\$ npm test[\s\S]*expected 2/);

  const p = await submitted({ 'shared.txt': 'one\n' });
  p.add();
  await p.attempt({ 'shared.txt': 'two\n' });
  const ui = await review(p);
  ui.press(KEY.tab);
  await ui.shows(/#2 .*\n.*merges cleanly/);
  approveTask(p.reviewer, { id: 1 });
  p.board.advance(15_000);
  await ui.shows(/conflicts with #1[\s\S]*It conflicts in shared.txt/);
});

test('keys go from file to file and from hunk to hunk', async () => {
  const ui = await review(await submitted());
  const after = (key: string) => {
    ui.press(key);
    return ui.at();
  };
  expect([...']}}]][[['].map(after).map((row) => row.match(/\w\.txt|@@ -\d+|Result/)[0])).toEqual([
    'a.txt',
    '@@ -2',
    '@@ -27',
    'b.txt',
    'b.txt',
    'a.txt',
    'Result',
    'Result',
  ]);
});

test('`/` searches the diff and `n` goes to the next match, rather than to the filter and a new task', async () => {
  const ui = await review(
    await submitted({ 'c.txt': `${numbered(50)}Needle\n${numbered(50)}${'x'.repeat(63)}needle\n` }),
  );
  ui.press('n');
  expect(ui.screen()).toContain('Search with / first');
  ui.press('/needle\r');
  expect(ui.app.state.filter).toBeUndefined();
  expect(ui.at()).toContain('51 + Needle');
  expect(ui.screen()).toContain('/needle 1/2');
  expect(ui.rawScreen()).toContain('\x1b[7m');
  expect(ui.toneOf('Needle')).toBe('warning');
  ui.press('n');
  expect(ui.at()).toMatch(/102 \+ x+nee\b/);
  ui.press('n');
  expect(ui.at()).toContain('Needle');
  ui.press('N', '/line 7', KEY.escape);
  expect(ui.screen()).toContain('/needle 2/2');
  ui.press('/NEEDLE\r');
  expect(ui.screen()).toContain('no match');
  ui.press(KEY.escape);
  expect(ui.screen()).toMatch(/Review 1 of 1(?![\s\S]*no match)/);
});

test('comments show under their lines, can be edited and removed, and go back with the reason', async () => {
  const p = await submitted();
  const ui = await review(p);
  ui.press('/line 5\r', 'c', 'keep this', KEY.enter, '/thirty\r', 'c', 'wrong', KEY.enter);
  expect(ui.screen()).toMatch(/\+ thirty.*\n +┃ wrong/);
  ui.press('c', ' 数字', KEY.enter, ']', 'c', 'needless', KEY.enter, '/bee\r', 'c', 'drop me', KEY.enter);
  expect(ui.screen()).toContain('4 comments');
  ui.press('\x1b[3~', 'y');
  expect(ui.screen()).not.toContain('drop me');
  ui.press('x', 'Nearly.', KEY.enter);
  expect(reasonOf(p)).toBe(
    'Nearly.\n\na.txt:5: keep this\n  > -line 5\na.txt:30: wrong 数字\n  > +thirty\nb.txt: needless',
  );
  expect(ui.app.onBoard).toBe(true);

  ui.press('u', 'V');
  await ui.shows('3 comments');
  ui.press('x', KEY.enter);
  expect(reasonOf(p)).toMatch(/^a.txt:5: keep this/);
  await p.attempt({ 'b.txt': 'sea\n' });
  expect((await review(p)).screen()).not.toMatch(/\d comments/);
});

test("a comment outlasts the board and somebody else's verdict, follows its line, and is logged by an approval", async () => {
  const p = await submitted();
  const first = await review(p);
  first.press('/thirty\r', 'c', 'spell it', KEY.enter, '/bee\r', 'c', 'no bees', KEY.enter);
  first.ink.unmount();
  rejectTask(p.board.as('bob'), { id: 1, reason: 'Again' });
  const second = await p.start({ 'a.txt': `new\n${CHANGED['a.txt']}` });
  rmSync(path.join(second.top, 'b.txt'));
  await second.handIn();
  const ui = await review(p, { height: 60 });
  expect(ui.screen()).toMatch(/b.txt:1: no bees[\s\S]*31 \+ thirty.*\n +┃ spell it/);
  ui.press('q', 'a');
  await expect.poll(() => taskOf(p).status).toBe('done');
  expect(taskOf(p).tracks.at(-1).content).toContain('a.txt:30: spell it');
});

test('a verdict brings up the next task, undo goes back, and a double press approves nothing unseen', async () => {
  const p = await submitted();
  for (const title of ['Second', 'Third']) submitTask(p.board.as('bob'), { id: p.add(title), result: 'Wrote it up.' });
  const ui = await review(p);
  ui.press('aa');
  await expect.poll(() => [1, 2].map((id) => taskOf(p, id).status)).toEqual(['done', 'review']);
  await ui.shows(/Review 1 of 2 · #2 Second[\s\S]*Wrote it up[\s\S]*It has no branch/);
  ui.press('x', KEY.enter);
  expect(ui.screen()).toContain('Say what should change');
  ui.press('More', KEY.enter);
  expect(ui.screen()).toContain('Review 1 of 1 · #3 Third');
  ui.press('u');
  await ui.shows(/Review \d of 2 · #2 Second/);
});

test("others' changes never move the cursor or the screen, and a verdict on a task that has moved is refused", async () => {
  const p = await submitted();
  const ui = await review(p);
  ui.press('/thirty\r');
  logOnTask(p.board.as('bob'), { id: 1, content: 'Looking too' });
  approveTask(p.board.as('bob'), { id: 1 });
  await ui.shows('Done · #1');
  await ui.read();
  ui.resize(50, 20);
  expect(ui.at()).toContain('thirty');
  ui.press('x');
  expect(ui.app.top.kind.modal).toBeUndefined();
  removeTask(p.reviewer, { id: 1, confirmed: true });
  await ui.shows('Deleted · #1');
});

test('`s` shows only what changed since the task was sent back', async () => {
  const p = await submitted();
  const ui = await review(p, { height: 50 });
  ui.press('s');
  expect(ui.screen()).toContain('No earlier attempt');
  rejectTask(p.reviewer, { id: 1, reason: 'More' });
  await p.attempt({ 'b.txt': 'bee\nwasp\n' });
  await ui.shows(/Review 1 of 1[\s\S]*\+ wasp/);
  ui.press('s');
  await ui.shows(/1 file \+1 -0[\s\S]*since last time[\s\S]*\+ wasp/);
  ui.press('s');
  await ui.shows('2 files +4 -2');
});

test('the uncommitted work of a running task is followed', async () => {
  const p = reviewedProject();
  p.add();
  const { top } = await p.start({ 'new.txt': 'early\n' });
  const ui = await review(p);
  expect(ui.screen()).toMatch(/committed or not[\s\S]*\+ early/);
  write(top, 'new.txt', 'early\nlate\n');
  p.board.advance(15_000);
  await ui.shows('+ late');
});

test.each(['en', 'zh'])(
  'at 40 columns both verdicts show, and no character is lost or let through: %s',
  async (language) => {
    const long = `${'购物车'.repeat(12)}${'x'.repeat(50)}`;
    const p = await submitted({ 'logo.png': '\0', '\x1b[2J名.txt': `\x1b]0;title\x07\u202e\r+fake\n${long}\n` });
    const ui = await review(p, { width: 40, height: 50, settings: { language } });
    expect(ui.screen()).toMatch(
      language === 'en' ? /A binary file[\s\S]*a approve {2}x send back/ : /二进制文件[\s\S]*a 通过 {2}x 退回/,
    );
    expect(ui.rawScreen()).not.toMatch(new RegExp(`${'\x1b'}(\\[2J|])|\u202e|\r`));
    expect(ui.screen()).toContain('^[[2J名.txt');
    expect(ui.screen().replace(/[\s+]/g, '')).toContain(`^[]0;title^G<U202E>^Mfake2${long}`);
    expect(Math.max(...ui.screen().split('\n').map(displayWidth))).toBeLessThanOrEqual(40);
  },
);

test('a 50,000-line diff is all there', async () => {
  const ui = await review(await submitted({ 'big.txt': numbered(50_000) }));
  ui.press(KEY.end);
  expect(ui.at()).toContain('50000 + line 50000');
  ui.press('/line 25000\r');
  expect(ui.at()).toContain('25000 + line 25000');
});

test('the mouse picks a file and a line, a second click comments, and the wheel scrolls', async () => {
  const ui = await review(await submitted({ ...CHANGED, 'b.txt': numbered(90) }), { width: 120 });
  const mouse = pointer(ui.screen);
  ui.press(mouse.click('b.txt'));
  expect(ui.screen()).toContain('2/2 b.txt');
  ui.press(mouse.wheelDown('line 3'), mouse.wheelDown('line 9'));
  expect(ui.screen()).not.toContain('+ line 3 ');
  ui.press(mouse.click('line 12'));
  expect(ui.at()).toContain('line 12');
  ui.press(mouse.click('line 12'));
  expect(ui.screen()).toContain('b.txt:12');
});

test('`!` starts a shell in the worktree, which is made again from the branch for as long as there is one', async () => {
  const p = await submitted();
  const where = path.join(p.board.home, 'where');
  write(p.board.home, 'shell', `#!/bin/sh\necho "$(pwd) $(cat b.txt)" > '${where}'\n`);
  const shell = async () => {
    rmSync(where, { force: true });
    const ui = await review(p, { env: { ...p.board.env, SHELL: path.join(p.board.home, 'shell') } });
    ui.press('!');
    return ui;
  };
  for (const _ of ['the folder of the run', 'a new folder']) {
    await shell();
    await expect.poll(() => readFileSync(where, 'utf8')).toBe(`${p.top} bee\n`);
    rmSync(p.top, { recursive: true });
  }
  p.git('branch', '-D', p.branch);
  await (await shell()).shows(/\+2 -2[\s\S]*Its worktree is gone/);
});

test('a fix from the shell of a folder that was made again, with its setup, is shown and approved', async () => {
  const p = await submitted();
  rmSync(p.top, { recursive: true });
  write(path.dirname(p.top), 'check.json', JSON.stringify({ check: 'make', setup: 'echo installed > from-setup' }));
  write(p.board.home, 'shell', '#!/bin/sh\necho "fixed $(cat from-setup)" > b.txt\n');
  const ui = await review(p, { env: { ...p.board.env, SHELL: path.join(p.board.home, 'shell') } });
  const handedIn = taskOf(p).pending_commit;
  ui.press('!');
  await expect.poll(() => taskOf(p).pending_commit).not.toBe(handedIn);
  await ui.shows(/2 files/);
  ui.press(']]');
  await ui.shows(/fixed installed/);
  ui.press('a');
  await expect.poll(() => taskOf(p).landing).toBe('waiting');
  expect(p.git('show', `${taskOf(p).pending_commit}:b.txt`)).toBe('fixed installed');
  expect(taskOf(p).folder).toBe(p.top);
});

test('Enter in "Needs you" opens the review, and the last verdict leads back', async () => {
  const p = await submitted();
  const ui = openOn(p.board);
  ui.press('i', KEY.enter);
  await ui.shows(/Review 1 of 1[\s\S]*2 files/);
  ui.press('a');
  await expect.poll(() => taskOf(p).status).toBe('done');
  expect(ui.app.state.stack).toHaveLength(2);
});

test('the list of files says which are binary, in place of their counts', async () => {
  const ui = await review(await submitted({ 'logo.png': '\0\x01' }));
  expect(ui.line('logo.png')).toMatch(/A logo.png +binary/);
});
