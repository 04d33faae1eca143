import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { BIN } from '../support/cli.ts';

export const HAS_TMUX = spawnSync('tmux', ['-V']).status === 0;

/** A real terminal with a plain shell in it, on a tmux server of its own. `board` is a `testBoard()`. */
export async function terminalOn(board, extraEnv = {}) {
  const { home } = board;
  const env = { ...board.env, LANG: 'C.UTF-8', PS1: 'ready> ', NODE: process.execPath, BIN, ...extraEnv };
  const server = ['-u', '-S', path.join(home, 'tmux'), '-f', '/dev/null'];
  const tmux = (...args: string[]) => execFileSync('tmux', [...server, ...args], { env, cwd: home, encoding: 'utf8' });
  tmux('new-session', '-d', '-x', '80', '-y', '24', 'env', 'PS1=ready> ', 'sh', '-i');
  onTestFinished(() => void tmux('kill-server'));
  const screen = () => tmux('capture-pane', '-p');
  const shows = (words: string | RegExp) => expect.poll(screen).toMatch(words);
  const type = (text: string) => tmux('send-keys', '-l', text);
  const run = (command: string) => type(`${command}\r`);
  await shows('ready>');
  return {
    tmux,
    screen,
    shows,
    type,
    run,
    scrollback: () => tmux('capture-pane', '-p', '-S', '-'),
    modes: () =>
      tmux(
        'display',
        '-p',
        'alternate=#{alternate_on} cursor=#{cursor_flag} mouse=#{mouse_any_flag} wrap=#{wrap_flag}',
      ).trim(),
    /** The line discipline: echo, line editing, signals. */
    stty: () =>
      execFileSync('sh', ['-c', 'stty -g < "$0"', tmux('display', '-p', '#{pane_tty}').trim()], {
        env,
        encoding: 'utf8',
      }),
    openBoard: (flags = '') => run(`sh -c 'echo $$ > pid; exec "$NODE" "$BIN" board --user ann ${flags}'`),
    signal: (name: string) => process.kill(Number(readFileSync(path.join(home, 'pid'), 'utf8')), name),
  };
}
