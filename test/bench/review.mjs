// The review screen on a pseudo-terminal, 200 × 50.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, median, report, run, scratch, t2a } from './measure.mjs';
import { FRAME_END, inTerminal } from './terminal.mjs';

const KEY_REPEAT_MS = 33;

/** A board whose one task is in review, with a diff of this many lines. */
function boardWithDiff(lines) {
  const cwd = path.join(scratch, `review-${lines}`);
  const db = `${cwd}.db`;
  const git = (...args) =>
    run('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], { cwd });
  mkdirSync(cwd);
  git('init', '-q');
  git('commit', '-q', '--allow-empty', '-m', 'Start');
  const code = Array.from(
    { length: lines },
    (_, n) => `const line${n + 1} = compute(${n % 7}, '${'x'.repeat(n % 40)}');\n`,
  );
  writeFileSync(`${cwd}.ts`, code.join(''));
  t2a(db, ['task', 'add', 'Write the code'], { cwd });
  t2a(db, ['run', '--worktree', '--submit', '--', 'cp', `${cwd}.ts`, 'code.ts'], { cwd });
  return db;
}

/** Opens the review, and goes to the middle of the diff, with the cursor at the foot of the screen. */
async function inReview(lines) {
  const terminal = await inTerminal([BIN, 'board'], { env: { T2A_DB: boardWithDiff(lines) } });
  await terminal.sees('Write the code');
  const pressedAt = performance.now();
  terminal.type('V');
  const openMs = (await terminal.sees('compute')) - pressedAt;
  await terminal.sees('cleanly');
  terminal.type(`/line${lines / 2} \r${'j'.repeat(50)}`);
  await sleep(1000);
  return { terminal, openMs };
}

/** Each key scrolls, so every row of the diff is redrawn. */
export async function keysInDiff() {
  const reviews = [await inReview(50_000), await inReview(500)];
  const samples = reviews.map(() => []);
  for (let round = 0; round < 65; round++) {
    for (const [index, { terminal }] of reviews.entries()) {
      const before = await terminal.ask('cpuMs');
      terminal.forget();
      terminal.type('j');
      await terminal.sees(FRAME_END);
      samples[index].push((await terminal.ask('cpuMs')) - before);
    }
    await sleep(KEY_REPEAT_MS);
  }
  for (const { terminal } of reviews) await terminal.close();
  const [large, small] = samples.map(median);
  const note = `${large.toFixed(1)} ms of CPU against ${small.toFixed(1)}`;
  report('a key in a 50,000-line diff, against a 500-line one', large / small, '×', { most: 1.2, note });
  report('opening a 50,000-line diff', reviews[0].openMs, 'ms');
}
