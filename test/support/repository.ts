import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { tempFolder } from './board.ts';

export const CLEAN_GIT = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

export function gitIn(folder: string, ...args: string[]) {
  return execFileSync('git', ['-C', folder, '-c', 'user.name=ann', '-c', 'user.email=ann@example.com', ...args], {
    env: { PATH: process.env.PATH, ...CLEAN_GIT },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trimEnd();
}

export function write(folder: string, file: string, content: string) {
  mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
  writeFileSync(path.join(folder, file), content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
}

export const contentOf = (folder: string, file: string) => readFileSync(path.join(folder, file), 'utf8');

export function commitAll(folder: string, message = 'Work') {
  gitIn(folder, 'add', '-A');
  gitIn(folder, 'commit', '-qm', message);
}

/** A repository with one commit and no identity, in a folder whose name a shell would trip over. */
export function scratchRepository() {
  for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(CLEAN_GIT)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const root = path.join(tempFolder(), "ann's 商店");
  write(root, 'shared.txt', 'start\n');
  gitIn(root, 'init', '-qb', 'main');
  commitAll(root, 'Start');
  return root;
}
