// Landers that are broken on purpose, to show that the judge notices. Each is built from a patched copy of the source.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '../..');

/** Each puts one statement at the start of a function of `src/core`. */
export const SABOTAGES = {
  'skip-check': ['pipeline/landing/scratch.ts', 'async check(', 'return undefined;'],
  'land-tip': [
    'pipeline/landing/candidates.ts',
    'function landingCandidate(',
    'work = { ...work, commit: await commitAt(both.repository.root, work.branch) };',
  ],
  'forget-landing': ['board/queue/records.ts', 'function recordLanding(', "input.landed = '0'.repeat(40);"],
  'force-checkout': [
    'pipeline/landing/checkout.ts',
    'function obstacleIn(',
    "await git(folder.top, 'reset', '--quiet', '--hard');",
  ],
  'skip-cleanup': ['pipeline/worktrees/cleanup.ts', 'function removeFinished(', 'return [];'],
  'delete-unlanded': ['pipeline/worktrees/cleanup.ts', 'function branchIsSpent(', 'return true;'],
};

export function patchedSource(name) {
  const [file, opening, statement] = SABOTAGES[name];
  const source = readFileSync(path.join(ROOT, 'src/core', file), 'utf8');
  if (source.split(opening).length !== 2) throw new Error(`${file} no longer has one "${opening}": update ${name}.`);
  const body = source.indexOf(' {\n', source.indexOf(opening)) + 3;
  return `${source.slice(0, body)}${statement}\n${source.slice(body)}`;
}

/** Returns the path of the broken program, which is removed at exit. */
export function buildSabotaged(name) {
  const copy = mkdtempSync(path.join(os.tmpdir(), 't2a-sabotage-'));
  process.on('exit', () => rmSync(copy, { recursive: true, force: true }));
  for (const entry of readdirSync(ROOT).filter((one) => !['.git', 'dist'].includes(one))) {
    const [from, to] = [path.join(ROOT, entry), path.join(copy, entry)];
    if (['bin', 'scripts', 'src'].includes(entry)) cpSync(from, to, { recursive: true });
    else symlinkSync(from, to);
  }
  writeFileSync(path.join(copy, 'src/core', SABOTAGES[name][0]), patchedSource(name));
  execFileSync(process.execPath, ['scripts/build.mjs'], { cwd: copy, stdio: 'inherit' });
  return path.join(copy, 'bin/t2a');
}
