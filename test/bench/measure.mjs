// Whole processes, timed in turns, so that a busy moment slows every case alike.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const BIN = path.resolve(import.meta.dirname, '../../bin/t2a');

/** A home folder for this run, removed at exit. */
export const scratch = mkdtempSync(path.join(os.tmpdir(), 't2a-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

/** No NODE_EXTRA_CA_CERTS, which would triple the baseline and flatter every ratio. */
export const benchEnv = (extra = {}) => ({ PATH: process.env.PATH, HOME: scratch, T2A_AGENT: 'bench', ...extra });

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

export async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { ms: performance.now() - started, result };
}

/** Runs a program to its end, and refuses to time a failure. */
export function run(program, args, { env, exit = 0, ...options } = {}) {
  const started = performance.now();
  const result = spawnSync(program, args, { cwd: scratch, env: benchEnv(env), maxBuffer: 2 ** 30, ...options });
  const ms = performance.now() - started;
  if (![exit].flat().includes(result.status)) {
    throw new Error(`${args.join(' ')} exited ${result.status}: ${result.error ?? ''}${result.stdout}${result.stderr}`);
  }
  return { ms, stdout: result.stdout };
}

export const t2a = (db, args, options = {}) =>
  run(process.execPath, [BIN, ...args], { ...options, env: { T2A_DB: db, ...options.env } });

export const bareNode = () => run(process.execPath, ['-e', '0']).ms;

/**
 * Every time of each case, and of `node -e 0` as `baseline`. A case takes the round's number and returns its
 * milliseconds. A first round only warms the caches.
 */
export async function sample(cases, rounds) {
  const all = Object.entries({ baseline: bareNode, ...cases });
  const times = all.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, [, measure]] of all.entries()) times[index].push(await measure(round));
  }
  return Object.fromEntries(all.map(([name], index) => [name, times[index].slice(1)]));
}

/** As `sample`, but only the medians. */
export async function interleave(cases, rounds) {
  return Object.fromEntries(Object.entries(await sample(cases, rounds)).map(([name, all]) => [name, median(all)]));
}

/** Round by round, so that a machine whose speed drifts affects both sides alike. */
export const medianRatio = (these, those) => median(these.map((one, round) => one / those[round]));

/** As `t2a`, with the command's peak resident memory as `mb`. */
export function withPeak(db, args, options = {}) {
  const [probe, answer] = [path.join(scratch, 'peak.cjs'), path.join(scratch, 'peak.txt')];
  // Linux carries the parent's maxRSS over an exec, so the process's own high-water mark is read where there is one.
  writeFileSync(
    probe,
    `const fs = require('fs');
     const own = () => /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1];
     process.on('exit', () => fs.writeFileSync(${JSON.stringify(answer)},
       process.platform === 'linux' ? own() : String(process.resourceUsage().maxRSS)));`,
  );
  const result = run(process.execPath, ['-r', probe, BIN, ...args], {
    ...options,
    env: { T2A_DB: db, ...options.env },
  });
  return { ...result, mb: Number(readFileSync(answer, 'utf8')) / 1024 };
}

export const peakMb = (db, args, options) => withPeak(db, args, options).mb;

/** Prints one figure against its limit: `most` or `least`. A miss fails the run. */
export function report(name, value, unit, { most, least, note = '' } = {}) {
  const missed = value > most || value < least || Number.isNaN(value);
  if (missed) process.exitCode = 1;
  const limit = most !== undefined ? `≤ ${most}` : least !== undefined ? `≥ ${least}` : '';
  const figure = `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ${unit}`;
  console.log(
    `  ${name.padEnd(52)} ${figure.padEnd(14)} ${limit.padEnd(7)} ${missed ? 'MISSED ' : ''}${note}`.trimEnd(),
  );
}
