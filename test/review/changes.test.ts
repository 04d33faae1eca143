import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { approveTask, mergeOutlook, readSubmittedChanges, rejectTask, submitTask } from '../../src/core/index.ts';
import { parsePatch } from '../../src/core/pipeline/review/parse.ts';
import { gitIn } from '../support/repository.ts';
import { reviewedProject } from './attempts.ts';

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `line ${n + 1}\n`).join('');
const changesOf = (p, since = false) => readSubmittedChanges(p.reviewer, p.submission(), since);
const changedLines = ({ files }) =>
  files.flatMap(({ path, hunks }) =>
    hunks.flatMap(({ lines }) =>
      lines.filter(({ sign }) => sign !== ' ').map(({ sign, text }) => `${path} ${sign}${text}`),
    ),
  );

test('each kind of change is told apart, under any name, with the numbers of both sides', async () => {
  const odd = 'a b/"q"\t\\ b/\x1b[2J\n.txt';
  const p = reviewedProject({ 'long.txt': numbered(20), 'gone.txt': 'x\n', '旧 名.txt': numbered(9), 'run.sh': 'y\n' });
  p.git('config', 'diff.suppressBlankEmpty', 'true');
  p.add();
  const { top, handIn } = await p.start({
    'long.txt': numbered(20).replace('line 10\n', '++ ten\ndiff --git a/x b/x\n').trimEnd(),
    'logo.png': '\0\x01',
    empty: '',
    [odd]: '\x1b[31mred\r\n',
  });
  rmSync(path.join(top, 'gone.txt'));
  gitIn(top, 'mv', '旧 名.txt', '新 名.txt');
  chmodSync(path.join(top, 'run.sh'), 0o755);
  symlinkSync('run.sh', path.join(top, 'link'));
  await handIn();
  const { files, source } = await changesOf(p);
  expect(source).toBe('commit');
  expect(files).toMatchObject([
    { path: odd, change: 'added', hunks: [{ lines: [{ text: '\x1b[31mred\r' }] }] },
    { path: 'empty', change: 'added', hunks: [] },
    { path: 'gone.txt', change: 'deleted', removed: 1 },
    { path: 'link', change: 'added', newMode: '120000' },
    { path: 'logo.png', binary: true, hunks: [] },
    { path: 'long.txt', change: 'modified', added: 3, removed: 2 },
    { path: 'run.sh', oldMode: '100644', newMode: '100755' },
    { path: '新 名.txt', change: 'renamed', from: '旧 名.txt' },
  ]);
  const [middle, end] = files[5].hunks;
  expect(middle.heading).toBe('@@ -7,7 +7,8 @@ line 6');
  expect(middle.lines.slice(3, 7).map(({ before, after }) => [before, after])).toEqual([
    [10, undefined],
    [undefined, 10],
    [undefined, 11],
    [11, 12],
  ]);
  expect(end.lines.at(-1)).toMatchObject({ sign: '+', after: 21, unterminated: true });
});

test('a patch that was cut inside a hunk keeps what it has, and says how to see the rest', () => {
  const cut = ' a | 9 +\n\ndiff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -0,0 +1,9 @@\n+one\n[...] git diff abc t2a/1\n';
  expect(parsePatch(cut)).toMatchObject({ files: [{ path: 'a', added: 1 }], rest: 'git diff abc t2a/1' });
});

test('what was handed in is shown, even when the branch has moved, gone, or gone with its repository', async () => {
  const p = reviewedProject();
  p.add();
  const { branch } = await p.attempt({ 'big.txt': numbered(50_000) });
  p.git('switch', '-q', branch);
  p.commit({ 'late.txt': 'by hand\n' });
  p.git('switch', '-q', 'main');
  expect(await changesOf(p)).toMatchObject({ files: [{ added: 50_000 }], branchMoved: true, rest: undefined });
  p.git('branch', '-D', branch);
  expect(await changesOf(p)).toMatchObject({ files: [{ added: 50_000 }], source: 'commit', branchMoved: false });
  rmSync(p.root, { recursive: true });
  expect(await changesOf(p)).toMatchObject({
    files: [{ path: 'big.txt' }],
    source: 'stored',
    rest: expect.stringMatching(/^git diff /),
  });
  expect(await mergeOutlook(p.reviewer, p.submission())).toMatchObject({ state: 'unknown' });
});

test('a task with no branch has no changes, check or merge', async () => {
  const p = reviewedProject();
  submitTask(p.reviewer, { id: p.add(), result: 'Wrote it up.' });
  expect(await changesOf(p)).toMatchObject({ files: [], source: 'none' });
  expect(p.submission().check.state).toBe('none');
  expect(await mergeOutlook(p.reviewer, p.submission())).toBeUndefined();
});

test('uncommitted work is shown while it runs, and the agent finds its worktree as it left it', async () => {
  const p = reviewedProject({ '.gitignore': '*.log\n' });
  p.add();
  const { top } = await p.start({ 'shared.txt': 'edited\n', 'new.txt': 'new\n', 'noise.log': 'x\n' }, 'true');
  const status = gitIn(top, 'status', '--porcelain');
  const changes = await changesOf(p);
  expect(changes.source).toBe('files');
  expect(changedLines(changes)).toEqual(['new.txt +new', 'shared.txt -start', 'shared.txt +edited']);
  expect(gitIn(top, 'status', '--porcelain')).toBe(status);
  expect(p.submission()).toMatchObject({ running: true, check: { state: 'pending' } });
  rmSync(top, { recursive: true });
  expect(await changesOf(p)).toMatchObject({ files: [], source: 'commit' });
});

test('"since" starts at the attempt that was sent back, and leaves out what the target gained', async () => {
  const p = reviewedProject({ 'a.txt': numbered(20) });
  p.add();
  await p.attempt({ 'a.txt': `first\n${numbered(20)}` });
  expect(await changesOf(p, true)).toMatchObject({ since: false, files: [{ added: 1 }] });
  rejectTask(p.reviewer, { id: 1, reason: 'More' });
  await (await p.start({ 'b.txt': 'second\n' })).handIn({ verb: 'fail', text: 'Crashed' });
  p.board.advance(3_600_000);
  p.commit({ 'a.txt': `${numbered(20)}theirs\n`, 'theirs.txt': 'theirs\n' });
  await p.attempt({ 'c.txt': 'third\n' });
  expect(changedLines(await changesOf(p, true))).toEqual(['b.txt +second', 'c.txt +third']);
  expect(changedLines(await changesOf(p))).toEqual(['a.txt +first', 'b.txt +second', 'c.txt +third']);
  rejectTask(p.reviewer, { id: 1, reason: 'Yet more' });
  await p.attempt({ 'c.txt': 'fourth\n' });
  expect(changedLines(await changesOf(p, true))).toEqual(['c.txt -third', 'c.txt +fourth']);
});

test('"since" shows how a conflict with the target was resolved', async () => {
  const p = reviewedProject();
  p.add();
  await p.attempt({ 'shared.txt': 'mine\n', 'same.txt': 'same\n' });
  rejectTask(p.reviewer, { id: 1, reason: 'Merge main' });
  p.commit({ 'shared.txt': 'theirs\n' });
  await p.attempt({ 'shared.txt': 'both\n' });
  const lines = changedLines(await changesOf(p, true)).filter((line) => !/[<=>]{7}/.test(line));
  expect(lines).toEqual(['shared.txt -theirs', 'shared.txt -mine', 'shared.txt +both']);
});

test("the check's outcome is that of the latest run", async () => {
  const p = reviewedProject();
  p.add();
  await (await p.start({ a: '1' }, 'npm test')).handIn({ verb: 'fail', checked: 'failed', text: 'It failed\n2 of 3' });
  expect(p.submission().check).toEqual({ state: 'failed', line: 'npm test', output: 'It failed\n2 of 3' });
  p.board.advance(3_600_000);
  await p.attempt({ a: '2' }, 'npm test');
  expect(p.submission().check).toMatchObject({ state: 'passed', output: '' });
  rejectTask(p.reviewer, { id: 1, reason: 'Again' });
  await p.attempt({ a: '3' });
  expect(p.submission().check.state).toBe('none');
});

test('a conflict is foreseen with a task that only waits to land, and nothing is changed', async () => {
  const p = reviewedProject();
  for (const text of ['one\n', 'two\n']) {
    p.add();
    await p.attempt({ 'shared.txt': text });
  }
  const refs = p.git('for-each-ref');
  expect(await mergeOutlook(p.reviewer, p.submission(2))).toEqual({ state: 'clean' });
  approveTask(p.reviewer, { id: 1 });
  expect(await mergeOutlook(p.reviewer, p.submission(2))).toEqual({
    state: 'conflict',
    files: ['shared.txt'],
    with: [1],
  });
  expect(await mergeOutlook(p.reviewer, p.submission(1))).toEqual({ state: 'clean' });
  expect(p.git('for-each-ref')).toBe(refs);
});
