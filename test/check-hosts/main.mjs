// npm run check-hosts -- [host…] [--installed <folder>] [--only <words of a scenario>] [--keep]
// Installs the real hosts, and checks each against a mock model in a network namespace with only loopback.
// --installed keeps the hosts in a folder for next time. --keep leaves each scenario's home and repository.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { HOSTS } from './hosts.mjs';
import { SCENARIOS } from './scenarios.mjs';

function refuse(reason) {
  console.error(reason);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { installed: { type: 'string' }, only: { type: 'string', default: '' }, keep: { type: 'boolean' } },
});
const choices = Object.keys(HOSTS).flatMap((name) => (HOSTS[name].acp ? [name, `acp:${name}`] : name));
const names = positionals.length ? positionals : choices;
const unknown = names.find((name) => !choices.includes(name));
if (unknown) refuse(`There is no host "${unknown}". Choose from: ${choices.join(', ')}.`);
const scenarios = Object.keys(SCENARIOS).filter((title) => title.includes(values.only));
if (scenarios.length === 0) refuse(`No scenario matches. Choose from: ${Object.keys(SCENARIOS).join('; ')}.`);

/** Anybody but root needs a user namespace to make a network namespace. */
function inNamespace(...command) {
  const flags = process.getuid() === 0 ? ['--net'] : ['--net', '--map-root-user'];
  const line = [...flags, 'sh', '-ec', 'ip link set lo up; exec "$@"', 'sh', ...command];
  return spawnSync('unshare', line, { env: { PATH: `${process.env.PATH}:/usr/sbin` }, stdio: 'inherit' }).status === 0;
}

function install(folder) {
  const isThere = ({ package: name, version }) => {
    const manifest = path.join(folder, 'node_modules', name, 'package.json');
    return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  };
  const missing = [...new Set(names.map((name) => HOSTS[name.replace('acp:', '')]))].filter((host) => !isThere(host));
  if (missing.length === 0) return;
  const packages = missing.map((host) => `${host.package}@${host.version}`);
  console.log(`Installing ${packages.join(', ')}`);
  const flags = ['--ignore-scripts', '--save-exact', '--no-audit', '--no-fund', '--prefix', folder];
  execFileSync('npm', ['install', ...flags, ...packages], { stdio: 'inherit' });
}

if (!inNamespace('true')) refuse('No network namespace could be made. This check needs Linux, with unshare and ip.');

const scratch = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-hosts-')));
process.on('exit', () =>
  values.keep ? console.log(`\nKept ${scratch}`) : rmSync(scratch, { recursive: true, force: true }),
);
process.on('SIGINT', () => process.exit(130));

const installed = path.resolve(values.installed ?? path.join(scratch, 'installed'));
install(installed);
const oneHost = path.join(import.meta.dirname, 'one-host.mjs');
for (const name of names) {
  if (!inNamespace(process.execPath, oneHost, name, installed, scratch, ...scenarios)) process.exitCode = 1;
}
