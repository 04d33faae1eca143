// Runs one step of setting up, and stops everything if it fails.
import { spawnSync } from 'node:child_process';
import { root } from './stamp.mjs';

/** Progress goes to stderr, so that `npm start -- … --json` still prints one document. */
export function step(what, command, args, env = {}) {
  console.error(`t2a: ${what}…`);
  const shell = command === 'npm' && process.platform === 'win32';
  const { status } = spawnSync(command, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: ['ignore', 2, 2],
    shell,
  });
  if (status === 0) return;
  console.error(`t2a: ${what} failed; the output above says why.`);
  process.exit(1);
}

export const npm = (what, args, env) =>
  step(what, 'npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], env);
