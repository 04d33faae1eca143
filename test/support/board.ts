import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { openSession, openWorkspace, type Session } from '../../src/core/index.ts';

/** A folder that is removed when the test ends. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(path.join(os.tmpdir(), 't2a-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** All that a child process gets: nothing of the real home folder, or of an agent host running the tests. */
export function cleanEnv(home: string, extra: Record<string, string | undefined> = {}) {
  return { PATH: process.env.PATH, HOME: home, T2A_DB: path.join(home, 't2a.db'), TZ: 'UTC', ...extra };
}

export const START = Date.UTC(2030, 0, 15, 12);

/** A real database file in its own home folder, with a clock that moves only when told to. */
export function testBoard({ start = START, env: extraEnv = {} } = {}) {
  const home = tempFolder();
  const env = cleanEnv(home, extraEnv);
  const workspace = openWorkspace({ env, cwd: home });
  const sessions = new Map<string, Session>();
  let now = start;
  const clock = () => now;
  onTestFinished(() => {
    for (const session of sessions.values()) session.store.close();
  });
  return {
    home,
    env,
    workspace,
    path: workspace.database.value,
    clock,
    advance(ms: number) {
      now += ms;
    },
    /** Each name has a connection of its own, as a process would. */
    as(caller: string) {
      const session = sessions.get(caller) ?? openSession(workspace, { caller, clock, busyMs: 200 });
      sessions.set(caller, session);
      return session;
    },
  };
}

/** The error that a call throws. */
export function refusal(call: () => unknown) {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error('expected the call to be refused');
}
