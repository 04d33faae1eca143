/** Landing takes minutes, so the board leaves it to a `t2a` process of its own. */
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { type ErrorDocument, isRecord, type Language, T2aError, type Workspace } from '../../core/index.ts';
import { BACKGROUND_JOB } from './wording.ts';

/** How to start t2a as the board itself was started. */
export interface Launcher {
  /** The path of `bin/t2a`. */
  bin: string;
  workspace: Workspace;
}

export type Answer<Data> = { ok: true; data: Data; hint?: string } | ErrorDocument;

function parseAnswer<Data>(printed: string): Answer<Data> {
  const answer: unknown = printed.endsWith('}\n') ? JSON.parse(printed) : undefined;
  if (!isRecord(answer)) throw new T2aError('ERROR', { message: BACKGROUND_JOB.died });
  return answer as Answer<Data>;
}

/** Runs a t2a command with `--json`. The process is detached, so it carries on if the board or its terminal closes. */
export async function runT2a<Data>(
  { bin, workspace }: Launcher,
  args: string[],
  language: Language,
): Promise<Answer<Data>> {
  const child = spawn(process.execPath, [bin, '--json', '--db', workspace.database.value, ...args], {
    cwd: workspace.cwd,
    env: { ...workspace.env, T2A_LANG: language },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  child.on('error', (error) => child.stdout.destroy(error)).unref();
  (child.stdout as Socket).unref();
  return parseAnswer(await text(child.stdout));
}
