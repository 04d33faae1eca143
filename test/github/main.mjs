// npm run check-github -- [debian] [conda-forge] [--gh <program>] [--installed <folder>] [--only <words>] [--keep]
// Checks t2a with the real gh against a fake GitHub, in a network namespace with only loopback.
// --gh names a copy to use instead. --installed keeps the copies for next time. --keep leaves each scenario's folder.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { CALLS } from './calls.mjs';
import { SCENARIOS } from './scenarios.mjs';
import { SOURCES, withoutNetwork } from './versions.mjs';

function refuse(reason) {
  console.error(reason);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    gh: { type: 'string', multiple: true, default: [] },
    installed: { type: 'string' },
    only: { type: 'string', default: '' },
    keep: { type: 'boolean' },
  },
});
const sources = positionals.length || values.gh.length ? positionals : Object.keys(SOURCES);
const unknown = sources.find((source) => !Object.hasOwn(SOURCES, source));
if (unknown) refuse(`There is no source "${unknown}". Choose from: ${Object.keys(SOURCES).join(', ')}.`);
const all = Object.keys({ ...CALLS, ...SCENARIOS });
const titles = all.filter((title) => title.includes(values.only));
if (titles.length === 0) refuse(`No scenario matches. Choose from: ${all.join('; ')}.`);
if (!withoutNetwork('true')) refuse('No network namespace could be made. This check needs Linux, with unshare and ip.');

const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-github-')));
process.on('exit', () =>
  values.keep ? console.log(`\nKept ${scratch}`) : rmSync(scratch, { recursive: true, force: true }),
);
process.on('SIGINT', () => process.exit(130));

function install(source) {
  try {
    return SOURCES[source](path.resolve(values.installed ?? scratch, source));
  } catch (error) {
    return refuse(`gh could not be installed from ${source}: ${error.message}. Name a copy with --gh.`);
  }
}

const programs = [...sources.map(install), ...values.gh.map((program) => path.resolve(program))];
const oneVersion = path.join(import.meta.dirname, 'one-version.mjs');
for (const [index, program] of programs.entries()) {
  const folder = path.join(scratch, String(index + 1));
  if (!withoutNetwork(process.execPath, oneVersion, program, folder, ...titles)) process.exitCode = 1;
}
