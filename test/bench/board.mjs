// The built board on a pseudo-terminal, 200 × 50 unless a figure says otherwise.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { makeBoard } from './boards.mjs';
import { BIN, interleave, median, report, scratch, t2a } from './measure.mjs';
import { keysInDiff } from './review.mjs';
import { FRAME_END, inTerminal } from './terminal.mjs';

const KEY_REPEAT_MS = 33;
const REFRESHES = 20_000;

export default async function board() {
  const db = makeBoard(100_000, 'chains');
  await firstFrame(db);
  await idle(db);
  await keyPresses(db);
  await keysInDiff();
  await heldKey(db);
  await countdowns(db);
  await outsideChanges(db);
  await memory(db);
}

async function open(db, { env, ...options } = {}) {
  const terminal = await inTerminal([BIN, 'board'], { ...options, env: { T2A_DB: db, ...env } });
  await terminal.sees('Task ');
  await terminal.sees(FRAME_END);
  return terminal;
}

/** What the program spent while `work` went on. */
async function cost(terminal, work) {
  const read = async () => {
    const { bytes, frames } = terminal;
    return { bytes, frames, cpuMs: await terminal.ask('cpuMs'), ms: performance.now() };
  };
  const before = await read();
  await work();
  return Object.fromEntries(Object.entries(await read()).map(([name, value]) => [name, value - before[name]]));
}

async function firstFrame(db) {
  const start = async () => {
    const terminal = await open(db, { probed: false });
    const ms = terminal.lastOutputAt - terminal.startedAt;
    // A board that is killed saves no code cache, so every round would be a first use.
    await terminal.close('q');
    return ms;
  };
  const ms = await interleave({ start }, 11);
  const note = `${ms.start.toFixed(0)} ms`;
  report('first frame, 100,000 tasks', ms.start / ms.baseline, '× node', { most: 10, note: `${note}; the aim is 8` });
}

async function idle(db) {
  const terminal = await open(db);
  // An idle board redraws every 30 s. V8 compiles during the first redraw, so the next two are the ones measured.
  await sleep(35_000);
  const { bytes, cpuMs, ms } = await cost(terminal, () => sleep(60_000));
  await terminal.close();
  report('output while nothing ticks', bytes, 'bytes', { most: 0, note: 'in a minute' });
  report('CPU while nothing ticks', (100 * cpuMs) / ms, '%', { most: 1 });
}

/** Each key moves down to a card not yet visited, and most scroll, so no frame is a repeat of an earlier one. */
async function keyPresses(db) {
  const rows = path.join(scratch, 'rows.txt');
  const boards = [await open(db), await open(makeBoard(100, 'chains'))];
  writeFileSync(rows, boards[0].lastFrame());
  const stock = await inTerminal([path.join(import.meta.dirname, 'stock-ink.mjs'), rows], {
    env: { NODE_ENV: 'production' },
  });
  await stock.sees(FRAME_END);
  const terminals = [...boards, stock];
  const samples = terminals.map(() => []);
  for (let round = 0; round < 65; round++) {
    for (const [index, terminal] of terminals.entries()) {
      const { cpuMs } = await cost(terminal, () => {
        terminal.forget();
        terminal.type('j');
        return terminal.sees(FRAME_END);
      });
      samples[index].push(cpuMs);
    }
    await sleep(KEY_REPEAT_MS);
  }
  for (const terminal of terminals) await terminal.close();
  const [large, small, ink] = samples.map(median);
  const against = (ms) => `${large.toFixed(1)} ms of CPU against ${ms.toFixed(1)}`;
  report('a key press, against one with 100 tasks', large / small, '×', { most: 1.2, note: against(small) });
  report('a key press, against stock Ink redrawing a frame', large / ink, '×', {
    most: 0.9,
    note: `${against(ink)}; the aim is 0.7`,
  });
}

async function heldKey(db) {
  const terminal = await open(db);
  let releasedAt;
  const { cpuMs, ms } = await cost(terminal, async () => {
    for (let count = 0; count < 150; count++) {
      terminal.type('j');
      releasedAt = performance.now();
      await sleep(KEY_REPEAT_MS);
    }
  });
  do await sleep(500);
  while (performance.now() - terminal.lastOutputAt < 500);
  const lag = terminal.lastOutputAt - releasedAt;
  await terminal.close();
  const note = `${((100 * cpuMs) / ms).toFixed(0)}% CPU while held`;
  report('last frame after a key is held for 5 s', lag, 'ms', { least: 0, most: 100, note });
}

async function countdowns(db) {
  for (let agent = 1; agent <= 5; agent++) t2a(db, ['task', 'next', '--agent', `worker-${agent}`]);
  const terminal = await open(db);
  // V8 is still compiling in the background for the first few ticks.
  await sleep(4000);
  const { bytes, frames, cpuMs, ms } = await cost(terminal, () => sleep(5000));
  await terminal.close();
  report('output a tick, five countdowns', bytes / frames, 'bytes', { most: 2000, note: `${frames} ticks` });
  report('CPU with five countdowns', (100 * cpuMs) / ms, '%');
}

let renames = 0;

/** Another connection, which renames the first claimed task. `rename` returns how the new title starts. */
function renamer(db) {
  const writer = new Database(db);
  writer.pragma('synchronous = OFF');
  const id = writer.prepare("SELECT id FROM tasks WHERE status = 'doing' ORDER BY position").pluck().get();
  const update = writer.prepare('UPDATE tasks SET title = ? WHERE id = ?');
  return {
    rename() {
      // Ink sends a row from its first change, so each title starts differently from the last.
      const start = `${++renames % 2 ? '@' : '%'}${renames}`;
      update.run(`${start} Task renamed`, id);
      return start;
    },
    close: () => writer.close(),
  };
}

async function outsideChanges(db) {
  const terminal = await open(db);
  const { rename, close } = renamer(db);
  const delays = [];
  for (let count = 0; count < 20; count++) {
    // Spread over the board's polling interval.
    await sleep(count * 5);
    terminal.forget();
    const title = rename();
    const committedAt = performance.now();
    delays.push((await terminal.sees(title)) - committedAt);
  }
  close();
  await terminal.close();
  const note = `median ${median(delays).toFixed(0)} ms`;
  report("another process's change shown, slowest of 20", Math.max(...delays), 'ms', { most: 300, note });
}

/** A title keeps changing, and a refresh counts when its frame reaches the terminal. A small window keeps it short. */
async function memory(db) {
  const terminal = await open(db, { width: 60, height: 12, env: { BENCH_HURRY: '1' } });
  const { rename, close } = renamer(db);
  const renaming = setInterval(rename, 1);
  let peakMb = 0;
  const heapMb = [];
  // Bounded caches are still filling during the first half.
  for (const frames of [REFRESHES / 2, REFRESHES]) {
    while (terminal.frames < frames) {
      terminal.forget();
      await Promise.all([terminal.sees(FRAME_END), sleep(200)]);
      peakMb = Math.max(peakMb, await terminal.ask('residentMb'));
    }
    heapMb.push(await terminal.ask('liveHeapMb'));
  }
  clearInterval(renaming);
  close();
  await terminal.close();
  report('peak memory over 20,000 refreshes at 60 × 12', peakMb, 'MB', { most: 200, note: 'timers shortened' });
  const note = `${heapMb.map((mb) => mb.toFixed(1)).join(' MB, then ')} MB`;
  report('heap growth over the last 10,000', heapMb[1] - heapMb[0], 'MB', { most: 2, note });
}
