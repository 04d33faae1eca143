// npm run check-install -- [tarball] [git]
// Installs a copy of this checkout with the README's own commands, deletes the copy, and uses what was installed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BUNDLES } from '../../scripts/bundler-plugins.mjs';
import { exampleIn } from '../support/examples.mjs';

const ROOT = path.resolve(import.meta.dirname, '../..');
const WAYS = ['tarball', 'git'];
const PACKAGE = 'AGENT.md LICENSE README.md README.zh-CN.md bin dist node_modules package.json';
const DIST = ['NOTICES.txt', 'chrono.js', ...Object.keys(BUNDLES).map((name) => `${name}.js`)].sort().join(' ');

const sh = (script, options) => execFileSync('sh', ['-ec', script], { encoding: 'utf8', ...options });
const listing = (folder) => readdirSync(folder).sort().join(' ');

/** Like a fresh clone, but with changes that are not yet committed. */
function copyCheckout(to, env) {
  const files = sh('git ls-files -z --cached --others --exclude-standard', { cwd: ROOT }).split('\0');
  for (const file of files.filter((one) => one && existsSync(path.join(ROOT, one)))) {
    cpSync(path.join(ROOT, file), path.join(to, file));
  }
  sh('git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm copy', { cwd: to, env });
}

/** npm keeps the user's registry settings, and nothing else of theirs or of the npm that is running this. */
function installEnv(home, prefix) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|nodedir)$)/.test(name));
  return {
    ...Object.fromEntries(inherited),
    PATH: process.env.PATH.split(path.delimiter)
      .filter((folder) => !folder.startsWith(ROOT))
      .join(path.delimiter),
    HOME: home,
    npm_config_userconfig: process.env.npm_config_userconfig ?? path.join(os.homedir(), '.npmrc'),
    npm_config_prefix: prefix,
    // On Node 20 SQLite is compiled, and this halves the wait.
    ...{ CFLAGS: '-O1', CXXFLAGS: '-O1', JOBS: String(os.availableParallelism()) },
  };
}

async function useBoard(program, title, options) {
  const tmux = (line) => sh(`tmux -u -S tmux.socket -f /dev/null ${line}`, options);
  tmux(`new-session -d -x 80 -y 24 ${program} board`);
  try {
    for (let tries = 0; tries < 200 && !tmux('capture-pane -p').includes(title); tries++) await sleep(100);
    assert.match(tmux('capture-pane -p'), new RegExp(title));
  } finally {
    tmux('kill-server');
  }
}

async function use(program, options) {
  const data = (line) => JSON.parse(sh(`${program} ${line} --json`, options)).data;
  const added = ['shell', 'mcp'].map((face) => data(`task add By-${face}`).id);
  await useBoard(program, 'By-shell', options);

  const { id, claim_id: claim } = data('task next');
  assert.equal(data(`task heartbeat ${id} --claim ${claim}`).status, 'doing');
  assert.equal(data(`task done ${id} --claim ${claim}`).status, 'done');

  const client = new Client({ name: 'check-install', version: '1' });
  await client.connect(new StdioClientTransport({ command: program, args: ['mcp'], ...options }));
  const call = async (name, args) => JSON.parse((await client.callTool({ name, arguments: args })).content[0].text);
  const next = await call('task_next', {});
  assert.equal((await call('task_done', { id: next.id })).status, 'done');
  await client.close();
  assert.deepEqual([id, next.id], added);
  assert.equal(data('doctor').ok, true);
}

async function check(way) {
  const scratch = mkdtempSync(path.join(os.tmpdir(), 't2a-install-'));
  const [clone, prefix, home] = ['clone', 'prefix', 'home'].map((name) => path.join(scratch, name));
  try {
    mkdirSync(home);
    const env = installEnv(home, prefix);
    copyCheckout(clone, env);
    sh(exampleIn('README.md', way), { cwd: clone, env, stdio: ['ignore', 2, 2] });
    rmSync(clone, { recursive: true });

    const installed = path.join(prefix, 'lib', 'node_modules', 't2a');
    const { dependencies } = JSON.parse(readFileSync(path.join(installed, 'package.json'), 'utf8'));
    assert.equal(listing(installed), PACKAGE);
    assert.equal(listing(path.join(installed, 'dist')), DIST);
    assert.deepEqual(Object.keys(dependencies), ['better-sqlite3']);

    const user = { PATH: `${path.join(prefix, 'bin')}${path.delimiter}${env.PATH}`, HOME: home, LANG: 'C.UTF-8' };
    for (const program of ['t2a', 'taskcli']) await use(program, { cwd: home, env: user });
    console.log(`${way}: t2a and taskcli ran the board, the agent loop and MCP on Node ${process.versions.node}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

const named = process.argv.slice(2);
for (const way of named.length > 0 ? named : WAYS) {
  assert(WAYS.includes(way), `There is no way called "${way}": use ${WAYS.join(' or ')}.`);
  await check(way);
}
