// `npm run pictures`: photographs both layouts of `t2a demo`, and its review, in tmux and in both languages, into docs/images.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../stamp.mjs';
import { svgOf } from './svg.mjs';

const SIZES = { columns: [132, 24], groups: [80, 24], review: [110, 34] };
/** For each language: what the caption says at the moment to photograph, and a comment on the weakened test. */
const WORDS = {
  en: { moment: 'conflict to settle', comment: 'Keep this test as it was, and fix the code.' },
  zh: { moment: '冲突已交回', comment: '请保持这个测试不变，去修正代码。' },
};
/** Long enough for a key's screen to be drawn. */
const STEP_MS = 1_500;
const GIVE_UP_MS = 180_000;

const bin = path.join(root, 'bin', 't2a');
const home = mkdtempSync(path.join(os.tmpdir(), 't2a-pictures-'));
const env = { PATH: process.env.PATH, HOME: home, USER: 'you', LANG: 'C.UTF-8' };
const server = ['-u', '-S', path.join(home, 'tmux'), '-f', '/dev/null'];
const tmux = (...args) => execFileSync('tmux', [...server, ...args.map(String)], { env, cwd: home, encoding: 'utf8' });

async function waitFor(language, words) {
  const deadline = Date.now() + GIVE_UP_MS;
  while (!tmux('capture-pane', '-p', '-t', language).includes(words)) {
    if (Date.now() > deadline) throw new Error(`The demo never showed "${words}".`);
    await sleep(400);
  }
}

async function resize(language, scene) {
  const [columns, rows] = SIZES[scene];
  tmux('resize-window', '-t', language, '-x', columns, '-y', rows);
  await sleep(STEP_MS);
}

function photograph(language, scene) {
  const screen = tmux('capture-pane', '-p', '-e', '-N', '-t', language);
  writeFileSync(path.join(root, 'docs', 'images', `${scene}-${language}.svg`), svgOf(screen, SIZES[scene][0]));
  console.log(tmux('capture-pane', '-p', '-t', language));
}

/** The layout follows the terminal's width, so one demo serves for all the pictures of a language. */
async function tour(language) {
  const { moment, comment } = WORDS[language];
  const [columns, rows] = SIZES.columns;
  const command = [process.execPath, bin, 'demo', '--lang', language, '--theme', 'dark'];
  tmux('new-session', '-d', '-s', language, '-x', columns, '-y', rows, ...command);
  await waitFor(language, moment);
  photograph(language, 'columns');
  await resize(language, 'groups');
  photograph(language, 'groups');
  await resize(language, 'review');
  await waitFor(language, language === 'en' ? 'Your turn' : '轮到你了');
  for (const keys of ['i', 'j', 'V', '/startsWith\r', `c${comment}\r`, '\x1b']) {
    tmux('send-keys', '-t', language, '-l', keys);
    await sleep(STEP_MS);
  }
  photograph(language, 'review');
}

try {
  await Promise.all(Object.keys(WORDS).map(tour));
} finally {
  tmux('kill-server');
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
