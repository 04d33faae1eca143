// `npm run pictures`: photographs `t2a demo` in tmux, in both layouts and both languages, into docs/images.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../stamp.mjs';
import { svgOf } from './svg.mjs';

const SIZES = { columns: [132, 22], groups: [80, 24] };
/** Long enough for the agents to have logged, asked and submitted. */
const PLAY_MS = 12_000;

const home = mkdtempSync(path.join(os.tmpdir(), 't2a-pictures-'));
const env = { PATH: process.env.PATH, HOME: home, USER: 'you', LANG: 'C.UTF-8' };
const server = ['-u', '-S', path.join(home, 'tmux'), '-f', '/dev/null'];
const tmux = (...args) => execFileSync('tmux', [...server, ...args.map(String)], { env, cwd: home, encoding: 'utf8' });

const pictures = Object.entries(SIZES).flatMap(([layout, size]) =>
  ['en', 'zh'].map((language) => ({ name: `${layout}-${language}`, layout, language, size })),
);
try {
  for (const { name, layout, language, size } of pictures) {
    const demo = [path.join(root, 'bin', 't2a'), 'demo', '--layout', layout, '--lang', language, '--theme', 'dark'];
    tmux('new-session', '-d', '-s', name, '-x', size[0], '-y', size[1], process.execPath, ...demo);
  }
  await sleep(PLAY_MS);
  for (const { name, size } of pictures) {
    const screen = tmux('capture-pane', '-p', '-e', '-N', '-t', name);
    writeFileSync(path.join(root, 'docs', 'images', `${name}.svg`), svgOf(screen, size[0]));
    console.log(screen);
  }
} finally {
  tmux('kill-server');
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
