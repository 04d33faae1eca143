// Builds of t2a that are broken on purpose, to show that the judge notices. Each comes from a patched copy of the source.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '../..');

/** Each puts one statement at the start of a function of `src/core`. */
export const SABOTAGES = {
  'skip-check': ['pipeline/landing/trial.ts', 'async #runCheck(', 'return undefined;'],
  // The target ends where it should, but stops on the way at the first commit of the batch.
  'stop-inside-batch': [
    'pipeline/landing/target.ts',
    'async advance(',
    `const first = (await readLog(this.#root, ['--first-parent', to, '^' + from.tip])).at(-1)?.commit ?? to;
    if (first !== to && !(await this.advance(from, first, push))) from = { local: first, tip: first };`,
  ],
  'land-tip': [
    'pipeline/landing/applicant.ts',
    'function applicantFor(',
    `const tipOfBranch = { ...application.work, commit: application.work.branch };
    const applyTo = (onto) => applyPatch(application.context.repository, tipOfBranch, onto);
    if (!application.isInner) return { ...applicantFor({ ...application, isInner: true }), applyTo };`,
  ],
  'land-history': [
    'git/commits.ts',
    'function commitTree(',
    'parents = [...new Set([...parents, ...(/^T2a-Commit: (.+)$/m.exec(message)?.slice(1) ?? [])])];',
  ],
  'trust-silence': [
    'board/review/agent-review.ts',
    'function concludeReview(',
    "if (ending.state === 'unanswered') ending.state = 'approved';",
  ],
  'allow-push': ['git/clone.ts', 'function withoutPushing(', 'return settings;'],
  'forget-landing': ['board/queue/records.ts', 'function recordLanding(', "input.landed = '0'.repeat(40);"],
  'force-checkout': [
    'pipeline/landing/users-checkout.ts',
    'function obstacleIn(',
    "await (await import('../../git/run.ts')).tryGit(checkout.top, ['checkout', '--', '.']);",
  ],
  'skip-cleanup': ['pipeline/worktrees/cleanup.ts', 'function removeFinished(', 'return [];'],
  'leave-folders': ['pipeline/worktrees/folders.ts', 'function startRemoving(', 'return {};'],
  'leave-processes': [
    'base/system/launch.ts',
    'function launch(',
    'watchdog.tag.variables = {}; options.tag = watchdog.tag; watchdog.tag.endAll = async () => 0;',
  ],
  'delete-unlanded': ['pipeline/worktrees/cleanup.ts', 'function hasNothingToLand(', 'return true;'],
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
