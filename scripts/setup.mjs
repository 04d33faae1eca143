// Makes a checkout runnable: dependencies, the native module, the bundles. Each step is skipped when up to date.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fingerprint, root, sourceStamp, stampFile } from './stamp.mjs';
import { npm, step } from './steps.mjs';

const installStampFile = path.join(root, 'node_modules', '.t2a-stamp');
const onNode20 = process.versions.node.startsWith('20.');

const stored = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/** SQLite is tried in a child process, because a binary built for another Node can crash the process that loads it. */
function sqliteLoads() {
  return spawnSync(process.execPath, ['-e', "require('better-sqlite3')(':memory:')"], { cwd: root }).status === 0;
}

function install() {
  const lock = fingerprint(['package-lock.json']);
  const wanted = `${lock} ${process.versions.modules}`;
  const found = stored(installStampFile);
  if (found === wanted) return;
  // Someone who ran `npm ci` by hand has no stamp, but may have everything that is needed.
  const usable = found === '' && existsSync(path.join(root, 'node_modules', 'esbuild')) && sqliteLoads();
  if (!usable) {
    npm('installing dependencies', ['ci', '--ignore-scripts', '--include=dev']);
    // better-sqlite3 13 ships compiled, but needs Node 22. Version 12 is compiled here, and -O1 more than halves the
    // time.
    const compile = { CFLAGS: '-O1', CXXFLAGS: '-O1', JOBS: String(os.availableParallelism()) };
    if (onNode20) npm('building SQLite, which takes about a minute', ['rebuild', 'better-sqlite3'], compile);
    else npm('fetching SQLite', ['install', '--no-save', '--ignore-scripts', '--include=dev', 'better-sqlite3@13']);
  }
  writeFileSync(installStampFile, wanted);
}

install();
if (stored(stampFile) !== sourceStamp()) step('building', process.execPath, ['scripts/build.mjs']);
