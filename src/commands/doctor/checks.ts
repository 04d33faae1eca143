/** The checks of `t2a doctor`. They are independent, so that whatever is broken, the others still answer. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {
  asT2aError,
  changesWhenOpened,
  checkWritable,
  findCheckout,
  findViolations,
  folderRisk,
  isSharedName,
  type Language,
  openSession,
  type Phrase,
  permissionRisk,
  projectInUse,
  pruneAdvice,
  readConfig,
  type Session,
  sqliteVersion,
  trialCopy,
  type Wording,
} from '../../core/index.ts';
import type { Invocation } from '../shell/context.ts';
import { terminalWidth } from '../shell/stdio.ts';
import * as say from './wording.ts';

export interface Check {
  name: say.CheckName;
  ok: boolean;
  level: 'ok' | 'warn' | 'fail';
  detail: string;
  hint?: string;
}

type Finding = Wording & { level: Check['level'] };

const fine = (message: Phrase): Finding => ({ level: 'ok', message });
const warning = (message: Phrase, hint?: Phrase): Finding => ({ level: 'warn', message, hint });

const risk = (found: Wording | undefined, otherwise: Phrase): Finding =>
  found ? { level: 'warn', ...found } : fine(otherwise);

/** The wait for the lock is short, because a check should report a held lock rather than wait for it. */
const LOCK_WAIT_MS = 2000;

export const BUILT_FILES = [
  ...['acp', 'agent', 'board', 'chrono', 'cli', 'credentials', 'demo', 'hand'],
  ...['import', 'init', 'land', 'mcp', 'plan', 'run', 'setup', 'syntax'],
].map((name) => `${name}.js`);

function bundles({ installFolder }: Invocation): Finding {
  const folder = path.join(installFolder, 'dist');
  const missing = BUILT_FILES.filter((name) => !existsSync(path.join(folder, name)));
  return missing.length ? { level: 'fail', ...say.missingBundles(missing, folder) } : fine(say.ALL_BUNDLES);
}

function config({ workspace: { configPath } }: Invocation): Finding {
  readConfig(configPath);
  return fine(existsSync(configPath) ? say.same(configPath) : say.notCreated(say.same(configPath)));
}

function caller({ caller: who }: Invocation): Finding {
  return isSharedName(who) ? warning(say.because(who), say.SHARED_NAME) : fine(say.because(who));
}

function terminal(): Finding {
  const { env } = process;
  const columns = terminalWidth('stdout');
  if (columns === undefined) return fine(say.NOT_A_TERMINAL);
  // Of a terminal on another machine, only the width is known.
  const { rows } = process.stdout;
  const detail = say.same(`${columns}×${rows ?? '?'}, ${env.TERM ?? 'TERM=?'}`);
  return columns < 30 || rows < 10 || env.TERM === 'dumb' ? warning(detail, say.POOR_TERMINAL) : fine(detail);
}

function database({ workspace }: Invocation, session: Session): Finding {
  checkWritable(session);
  const where = say.because(workspace.database);
  return fine(existsSync(session.store.path) ? where : say.notCreated(where));
}

function invariants(session: Session): Finding {
  const violations = findViolations(session);
  return violations.length ? { level: 'fail', ...say.violated(violations) } : fine(say.SOUND);
}

function project({ workspace }: Invocation, session: Session): Finding {
  const inUse = projectInUse(session);
  return fine(
    inUse ? say.because({ value: inUse.name, source: workspace.project?.source ?? 'default' }) : say.NO_PROJECT,
  );
}

function failure(error: unknown): Finding {
  const { code, wording } = asT2aError(error);
  // A busy moment, or a choice of project still to be made, is no fault of the board.
  return { level: code === 'BUSY' || code === 'USAGE' ? 'warn' : 'fail', ...wording };
}

/** Compares the board with git. Every finding is only a warning, since the board works without git. */
async function repository(session: Session): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    const { findDisagreements } = await import('../land/main.ts');
    for await (const found of findDisagreements(session, process.cwd())) findings.push({ level: 'warn', ...found });
  } catch (error) {
    findings.push({ ...failure(error), level: 'warn' });
  }
  return findings.length > 0 ? findings : [fine(say.GIT_AGREES)];
}

export async function runChecks(invocation: Invocation, language: Language): Promise<{ checks: Check[]; db: string }> {
  const checks: Check[] = [];
  const check = (name: say.CheckName, look: () => Finding): boolean => {
    let finding: Finding;
    try {
      finding = look();
    } catch (error) {
      finding = failure(error);
    }
    const { level, message, hint } = finding;
    checks.push({
      name,
      ok: level !== 'fail',
      level,
      detail: message[language],
      ...(hint && { hint: hint[language] }),
    });
    return level !== 'fail';
  };

  let session: Session | undefined;
  let db = '';
  let scratch: string | undefined;
  const board = (file = db): Session => {
    const { workspace } = invocation;
    const options = { caller: 'doctor', busyMs: LOCK_WAIT_MS };
    session ??= openSession({ ...workspace, database: { ...workspace.database, value: file } }, options);
    return session;
  };
  check('node', () => fine(say.same(`${process.version}, ${process.platform} ${process.arch}`)));
  const loaded = check('sqlite', () => fine(say.same(`SQLite ${sqliteVersion()}`)));
  check('bundles', () => bundles(invocation));
  const configured = check('config', () => config(invocation));
  const opened = check('database', () => {
    const chosen = invocation.workspace.database;
    db = chosen.value;
    if (!loaded) return warning(say.because(chosen));
    if (!changesWhenOpened(db)) return database(invocation, board());
    scratch = mkdtempSync(path.join(os.tmpdir(), 't2a-doctor-'));
    board(trialCopy(db, scratch, Date.now));
    return fine(say.checkedInCopy(say.because(chosen)));
  });
  if (db) {
    check('folder', () => risk(folderRisk(db), say.LOCAL_FOLDER));
    check('permissions', () => risk(permissionRisk(db), say.PRIVATE));
  }
  const unopened = warning(say.NOT_CHECKED);
  const sound = check('invariants', () => (loaded && opened ? invariants(board()) : unopened));
  if (loaded && opened && sound) check('size', () => risk(pruneAdvice(board()), say.LITTLE_TO_PRUNE));
  check('project', () => (loaded && opened ? project(invocation, board()) : unopened));
  if (loaded && opened && findCheckout(process.cwd()))
    for (const finding of await repository(board())) check('git', () => finding);
  if (configured) check('caller', () => caller(invocation));
  check('terminal', terminal);
  session?.store.close();
  if (scratch) rmSync(scratch, { recursive: true, force: true });
  return { checks, db };
}
