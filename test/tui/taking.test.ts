import { expect, test } from 'vitest';
import { repositoryRun, until } from '../run/repository-run.ts';
import { CLEAN_GIT } from '../support/repository.ts';
import { HAS_TMUX, terminalOn } from './tmux.ts';

const PATIENT = { timeout: 60_000 };

test.skipIf(!HAS_TMUX)('a running task is taken over from the board, finished by hand, and lands', async () => {
  const p = repositoryRun();
  p.add(`echo half > a.txt; touch "$HOME/started"; ${until('never')}`);
  const runner = p.start(['--land', '--watch', '--check', 'grep rest a.txt']);
  await p.reached('started');
  const terminal = await terminalOn(p, { ...CLEAN_GIT, SHELL: '/bin/sh' });
  const shows = (words: string | RegExp) => expect.poll(terminal.screen, PATIENT).toMatch(words);
  terminal.openBoard();
  await shows('A task');
  terminal.type('C');
  await shows('Take it over?');
  terminal.type('y');
  await shows('this is its folder');
  terminal.run('echo "rest$T2A_CLAIM" >> a.txt; exit');
  await shows('d hands it in');
  terminal.type('d');
  await expect.poll(() => p.task(1).landing, PATIENT).toBe('landed');
  expect(p.git('show', 'main:a.txt')).toBe('half\nrest');
  expect(p.task(1).finished_by).toBe('ann');
  runner.child.kill();
  await runner.ended;
});
