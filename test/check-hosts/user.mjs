// A new user of one host: an empty environment, a home of their own, a repository and a board.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { HOSTS } from './hosts.mjs';

const T2A = path.resolve(import.meta.dirname, '../../bin/t2a');
const SYSTEM_TOOLS = 'bash cat cp env git grep ls mkdir mv ps rm sh test uname which'.split(' ');
const PATIENCE_MS = 300_000;

const find = (tool) =>
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.resolve(folder, tool))
    .find(existsSync);

/** The only folder on the user's PATH, so that no other copy of a host can be found. */
function linkPrograms(bin, name, installed) {
  const programs = {
    ...Object.fromEntries(SYSTEM_TOOLS.map((tool) => [tool, find(tool)])),
    node: process.execPath,
    t2a: T2A,
    [name]: path.join(installed, 'node_modules', HOSTS[name].program),
  };
  for (const [link, target] of Object.entries(programs)) if (target) symlinkSync(target, path.join(bin, link));
}

export async function newUser(folder, name, installed, modelUrl) {
  const [bin, home, tmp, repository] = ['bin', 'home', 'tmp', 'shop'].map((one) => path.join(folder, one));
  for (const one of [bin, home, tmp, repository]) mkdirSync(one, { recursive: true });
  linkPrograms(bin, name, installed);
  const files = {
    '.gitconfig': '[user]\nname = user\nemail = user@example.com\n',
    ...HOSTS[name].homeFiles(modelUrl, repository),
  };
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(home, file)), { recursive: true });
    writeFileSync(path.join(home, file), content);
  }
  const env = { PATH: bin, HOME: home, TMPDIR: tmp, ...HOSTS[name].env(modelUrl) };

  /** Never rejects. `output` is stdout and stderr together. */
  const attempt = (program, ...args) =>
    new Promise((resolve) => {
      const options = { cwd: repository, env, timeout: PATIENCE_MS };
      execFile(path.join(bin, program), args.map(String), options, (error, stdout, stderr) =>
        resolve({ failed: Boolean(error), stdout, output: `${stdout}${stderr}` || error?.message }),
      ).stdin.end();
    });

  async function run(...line) {
    const { failed, stdout, output } = await attempt(...line);
    if (failed) throw new Error(`${line.join(' ')} failed: ${output}`);
    return stdout.trim();
  }

  const t2a = async (...args) => JSON.parse(await run('t2a', ...args, '--json')).data;

  /** Puts more of this machine's tools on the user's PATH. */
  function install(...tools) {
    for (const tool of tools) {
      if (!find(tool)) throw new Error(`This scenario needs ${tool}, which is not installed.`);
      symlinkSync(find(tool), path.join(bin, tool));
    }
  }

  await run('git', 'init', '--initial-branch', 'main');
  await run('git', 'commit', '--allow-empty', '--message', 'Start');
  await t2a('init');
  return { env, repository, attempt, run, t2a, install };
}
