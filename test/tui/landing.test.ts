/** Landing and reverting from the board, with real git and a real child process. */
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import * as core from '../../src/core/index.ts';
import { project } from '../landing/project.ts';
import { testBoard } from '../support/board.ts';
import { BIN, testCli } from '../support/cli.ts';
import { CLEAN_GIT, scratchRepository, write } from '../support/repository.ts';
import { actingOn } from './acting.ts';
import { KEY } from './harness.ts';
import { HAS_TMUX, terminalOn } from './tmux.ts';

const TWO_FILES = ['echo 1 > one.txt', 'echo 2 > two.txt'];
/** A check that goes on until the test lets it end. */
const SLOW = 'printf yes > "$HOME/started"; until [ -e "$HOME/go" ]; do sleep 0.05; done';

async function finished(jobs = TWO_FILES, ...flags: string[]) {
  const board = testBoard({ start: Date.now() });
  const repository = project(scratchRepository(), testCli(board.home));
  await repository.add(...jobs);
  await repository.run(...flags);
  const open = (id: number, { cwd = repository.root, ...options } = {}) => {
    const ui = actingOn(id, { width: 100, ...options }, board);
    const workspace = core.openWorkspace({ env: { ...board.env, ...CLEAN_GIT }, cwd, db: board.path });
    ui.app.update({ launcher: { bin: BIN, workspace } });
    return ui;
  };
  const checking = () => expect.poll(() => repository.noted('started')).toBe('yes');
  return { ...repository, board, open, checking, letCheckEnd: () => writeFileSync(path.join(board.home, 'go'), '') };
}

test('keys work while a check runs, and the outcome is a notice', async () => {
  const { open, checking, letCheckEnd, files } = await finished();
  const ui = open(1);
  ui.press('S', 'e', SLOW, KEY.enter, 'y');
  await checking();
  ui.press('G');
  expect(ui.screen()).toContain('still landing #1');
  letCheckEnd();
  await ui.shows('Landed #1 on main.');
  expect(files()).toContain('one.txt');
  expect(files()).not.toContain('two.txt');
});

test('a check that is known only from the board is shown, and never run', async () => {
  const { open, files, noted, board } = await finished(['echo 1 > one.txt'], '--check', 'printf x >> "$HOME/ran"');
  // Without this user's own state, it is as if somebody else had given the check.
  rmSync(path.join(board.home, '.local/state/t2a'), { recursive: true });
  const ui = open(1);
  ui.press('S');
  expect(ui.screen()).toContain('printf x');
  ui.press(KEY.enter);
  expect(ui.screen()).toContain('Type the check');
  ui.press('test -e one.txt', KEY.enter, 'y');
  await ui.shows('Landed #1');
  expect([noted('ran'), files().includes('one.txt')]).toEqual(['x', true]);
  expect(core.showTask(board.as('bob'), { id: 1 }).tracks.at(-1)).toMatchObject({ kind: 'land', actor: 'ann' });
});

test('landing and reverting use the check that this user last gave, with no need to type it', async () => {
  const { open, noted } = await finished(['echo 1 > one.txt'], '--check', 'printf x >> "$HOME/ran"');
  const ui = open(1);
  ui.press('S');
  expect(ui.screen()).toContain('Check: printf x');
  ui.press('y');
  await ui.shows('Landed #1');
  expect(noted('ran')).toBe('xx');
  ui.press('R', 'Wrong', KEY.enter);
  await ui.shows('Check: printf x');
  ui.press('y');
  await ui.shows('Reverted and reopened #1.');
  expect(noted('ran')).toBe('xxx');
});

test('work that a git hook refuses is not called a conflict', async () => {
  const { open, root } = await finished(['echo 1 > one.txt']);
  write(root, '.git/hooks/pre-commit', '#!/bin/sh\necho "No ones"; test ! -e one.txt\n');
  const ui = open(1);
  ui.press('S', 'y');
  await ui.shows('#1 went back, as a git hook refused it');
});

test('landing all says what went back, and a revert asks before it undoes the rest', async () => {
  const { open, files } = await finished(['echo 1 > same.txt', 'echo 2 > same.txt']);
  const ui = open(1);
  ui.press('G', 'y');
  await ui.shows('Landed #1 on main. #2 went back, as it conflicts in same.txt.');
  ui.press('R', '--force is no flag here', KEY.enter);
  await ui.shows('A new commit undoes its work');
  ui.press('n');
  expect([ui.screen().includes('--force is no flag here'), files().includes('same.txt')]).toEqual([true, true]);
  ui.press(KEY.enter);
  await ui.shows('A new commit undoes its work');
  ui.press('y');
  await ui.shows('Reverted and reopened #1.');
  expect(files()).not.toContain('same.txt');
  expect(ui.task().tracks.at(-1).content).toContain('--force is no flag here');
});

test("outside the repository, the refusal is in the board's language", async () => {
  const { open, board } = await finished(['echo 1 > one.txt']);
  const ui = open(1, { cwd: board.home, settings: { language: 'zh' } });
  ui.press('S', 'y');
  await ui.shows('需要 git 工作区');
  expect([ui.app.state.backgroundJob.state, ui.task().landing]).toEqual(['failed', 'waiting']);
});

test.skipIf(!HAS_TMUX)('a landing goes on to its end after the board has quit', async () => {
  const { root, board, checking, letCheckEnd, files, show, leftovers } = await finished(['echo 1 > one.txt']);
  const terminal = await terminalOn(board, CLEAN_GIT);
  terminal.run(`cd "${root}"; "$NODE" "$BIN" board; echo "left with $?"`);
  await terminal.shows('S land');
  terminal.type(`Ge${SLOW}\ry`);
  await checking();
  terminal.type('q');
  await terminal.shows('left with 0');
  letCheckEnd();
  await expect.poll(async () => (await show(1)).landing).toBe('landed');
  await expect.poll(leftovers).toEqual([]);
  expect(files()).toContain('one.txt');
});

test('approving names the keys that land the work, not a command', async () => {
  const ui = (await finished(['echo 1 > one.txt'], '--submit')).open(1);
  ui.press('a');
  expect(ui.screen()).toContain('#1 is done. It waits to land: S lands it, G all.');
});
