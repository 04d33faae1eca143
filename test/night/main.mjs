// npm run night -- [--short] [--spare] [--seed n | --seeds a-b] [--sabotage name] [--keep]
// Even seeds land with --no-squash. --keep leaves the folder of a night that failed.
// --spare plays a night with two agents, of which the first meets its limit halfway.
import { randomInt } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { night } from './night.mjs';
import { buildSabotaged, SABOTAGES } from './sabotage.mjs';
import { nightWithSpare } from './spare.mjs';

/**
 * `workers` is for each runner, and `kills` for runners and for landers alike. `patience` is the timeout and the lease,
 * and a night fails when nothing has landed for `stall`; both are in seconds.
 */
const FULL = { tasks: 100, runners: 2, workers: 3, kills: 10, patience: 4, stall: 120 };
const SHORT = { ...FULL, tasks: 14, kills: 2, patience: 2 };
/** Most of a night's CPU goes on starting git, and a process with a small heap and few threads forks more cheaply. */
const NODE_FLAGS = ['--max-semi-space-size=1', '--single-threaded', '--v8-pool-size=1'];
/** A broken lander may well stop the night, and that is not worth a long wait. */
const SABOTAGED = { stall: 60 };

function readArguments() {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const { values } = parseArgs({
    options: { seed: text, seeds: text, sabotage: text, short: flag, spare: flag, keep: flag },
  });
  const { seed = `${randomInt(1, 1e6)}`, seeds = seed, sabotage, short, spare, keep } = values;
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(seeds) ?? [];
  if (!(Number(first) <= Number(last))) throw new Error(`Give --seed 7 or --seeds 1-20, not "${seeds}".`);
  if (sabotage !== undefined && !Object.hasOwn(SABOTAGES, sabotage))
    throw new Error(`There is no sabotage "${sabotage}". Choose from: ${Object.keys(SABOTAGES).join(', ')}.`);
  const settings = { ...(short ? SHORT : FULL), ...(sabotage && SABOTAGED), nodeFlags: NODE_FLAGS, spare, keep };
  return { first: Number(first), last: Number(last), sabotage, settings };
}

/** Returns whether the night passed. */
async function play(settings) {
  console.log(`night, with --seed ${settings.seed} (${settings.merges ? 'merges' : 'squashes'})`);
  const started = performance.now();
  const { figures, faults } = await (settings.spare ? nightWithSpare : night)(settings);
  const show = (name, value) => console.log(`  ${name.padEnd(46)} ${value}`);
  show('time', `${((performance.now() - started) / 1000).toFixed(1)} s`);
  for (const [name, value] of Object.entries(figures)) show(name, value);
  for (const [name, found] of Object.entries(faults)) {
    show(name, found.length === 0 ? 0 : `${found.length} FAILED`);
    for (const fault of found.slice(0, 5)) console.log(`    ${fault}`);
  }
  return Object.values(faults).every((found) => found.length === 0);
}

const { first, last, sabotage, settings } = await Promise.resolve()
  .then(readArguments)
  .catch((error) => {
    console.error(error.message);
    process.exit(4);
  });
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => process.exit(128 + os.constants.signals[signal]));

const bin = sabotage ? buildSabotaged(sabotage) : path.resolve(import.meta.dirname, '../../bin/t2a');
const failed = [];
for (let seed = first; seed <= last; seed++) {
  if (!(await play({ ...settings, seed, bin, merges: seed % 2 === 0 }))) failed.push(seed);
}
if (last > first)
  console.log(failed.length ? `Seeds that failed: ${failed.join(', ')}` : `All ${last - first + 1} seeds passed.`);
process.exitCode = failed.length ? 1 : 0;
