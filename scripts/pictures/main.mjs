// `npm run pictures`: photographs both layouts of `t2a demo`, and a review, in tmux and in both languages, into docs/images.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from '../stamp.mjs';
import { stageReview } from './review.mjs';
import { svgOf } from './svg.mjs';

const SIZES = { columns: [132, 22], groups: [80, 24], review: [110, 32] };
const LANGUAGES = ['en', 'zh'];
/** Long enough for the agents to have logged, asked and submitted. */
const PLAY_MS = 12_000;
/** Long enough for a key's screen to be drawn. */
const STEP_MS = 2_000;

const bin = path.join(root, 'bin', 't2a');
const home = mkdtempSync(path.join(os.tmpdir(), 't2a-pictures-'));
const env = { PATH: process.env.PATH, HOME: home, USER: 'you', LANG: 'C.UTF-8' };
const server = ['-u', '-S', path.join(home, 'tmux'), '-f', '/dev/null'];
const tmux = (...args) => execFileSync('tmux', [...server, ...args.map(String)], { env, cwd: home, encoding: 'utf8' });

function open(scene, language, folder, args) {
  const [columns, rows] = SIZES[scene];
  const command = [process.execPath, bin, ...args, '--lang', language, '--theme', 'dark'];
  tmux('new-session', '-d', '-s', `${scene}-${language}`, '-c', folder, '-x', columns, '-y', rows, ...command);
}

function photograph(scene, language) {
  const name = `${scene}-${language}`;
  const screen = tmux('capture-pane', '-p', '-e', '-N', '-t', name);
  writeFileSync(path.join(root, 'docs', 'images', `${name}.svg`), svgOf(screen, SIZES[scene][0]));
  console.log(screen);
}

async function demo(layout, language) {
  open(layout, language, home, ['demo', '--layout', layout]);
  await sleep(PLAY_MS);
  photograph(layout, language);
}

async function review(language) {
  const folder = path.join(home, language);
  const steps = stageReview({ bin, folder, env, language });
  open('review', language, folder, ['board', '--db', `${folder}.db`]);
  for (const keys of steps) {
    await sleep(STEP_MS);
    tmux('send-keys', '-t', `review-${language}`, '-l', keys);
  }
  await sleep(STEP_MS);
  photograph('review', language);
}

try {
  await Promise.all(LANGUAGES.map(review));
  await Promise.all(LANGUAGES.flatMap((language) => [demo('columns', language), demo('groups', language)]));
} finally {
  tmux('kill-server');
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
