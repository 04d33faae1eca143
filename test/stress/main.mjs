// npm run stress -- [drain] [kills] [--short] [--seed n] [--tasks n] [--workers n] [--cli n] [--kills n] [--seconds n]
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { drain } from './drain.mjs';
import { killWriters } from './kills.mjs';

const MODES = { drain, kills: killWriters };
/**
 * `cli` of the workers start a process for every call, which costs as much as dozens of calls to a server.
 * `seconds` bounds each mode; one that has not finished by then fails.
 */
const FULL = { tasks: 10_000, workers: 64, cli: 4, kills: 1000, seconds: 900 };
const SHORT = { tasks: 400, workers: 16, cli: 2, kills: 20, seconds: 180 };
/** Time for the calls under way to be answered, and for the judge. */
const GRACE_SECONDS = 60;

function stop(message, code) {
  console.error(message);
  process.exit(code);
}

function readArguments() {
  const numbers = ['seed', ...Object.keys(FULL)].map((name) => [name, { type: 'string' }]);
  const options = { short: { type: 'boolean' }, ...Object.fromEntries(numbers) };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { short, ...given } = values;
  const settings = { seed: randomInt(1, 1e6), ...(short ? SHORT : FULL) };
  for (const [name, value] of Object.entries(given)) {
    if (!/^[1-9]\d*$/.test(value)) throw new Error(`--${name} takes a whole number from 1, not "${value}".`);
    settings[name] = Number(value);
  }
  if (settings.cli >= settings.workers) throw new Error('--cli must be less than --workers: the rest use MCP.');
  const unknown = positionals.find((mode) => !Object.hasOwn(MODES, mode));
  if (unknown) throw new Error(`There is no mode "${unknown}": use drain or kills.`);
  return { settings, modes: positionals.length > 0 ? positionals : Object.keys(MODES) };
}

async function runMode(mode, settings) {
  console.log(`${mode}, with --seed ${settings.seed}`);
  const hung = setTimeout(() => stop(`${mode} hung.`, 1), (settings.seconds + GRACE_SECONDS) * 1000);
  const started = performance.now();
  const { figures, faults } = await MODES[mode](settings);
  clearTimeout(hung);
  const show = (name, value) => console.log(`  ${name.padEnd(28)} ${value}`);
  show('time', `${((performance.now() - started) / 1000).toFixed(1)} s`);
  for (const [name, value] of Object.entries(figures)) show(name, value);
  for (const [name, found] of Object.entries(faults)) {
    show(name, found.length === 0 ? 0 : `${found.length} FAILED`);
    for (const fault of found.slice(0, 5)) console.log(`    ${fault}`);
    if (found.length > 0) process.exitCode = 1;
  }
}

const { settings, modes } = await Promise.resolve()
  .then(readArguments)
  .catch((error) => stop(error.message, 4));
for (const mode of modes) await runMode(mode, settings);
// The servers are still running; exiting ends them.
process.exit();
