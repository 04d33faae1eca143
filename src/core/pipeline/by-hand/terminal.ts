/** Programs that run in a task's folder on the person's own terminal. */

import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { messageOf, T2aError } from '../../base/errors.ts';
import { succeeds } from '../../base/system/foreground.ts';
import { withoutTags } from '../../base/system/process-tag.ts';
import type { Session } from '../../board/session.ts';
import { withoutGitRedirection } from '../../git/run.ts';
import type { Environment } from '../../store/workspace/environment.ts';
import { openWorkspace } from '../../store/workspace/workspace.ts';
import { identifyCaller } from '../agents/caller.ts';
import { cwdOf, type Folder, readFolder, variablesOf } from '../worktrees/folders.ts';
import * as say from './wording.ts';

/** With these, a `t2a` typed in the folder would act as a runner's agent. */
const RUN_VARIABLES = /^(T2A|TASKCLI)_(RUN|CLAIM|TASK_ID)$/;

function environmentIn(cwd: string, folder: Folder | undefined, env: Environment): Environment {
  const own = Object.entries(withoutTags(withoutGitRedirection(env))).filter(([name]) => !RUN_VARIABLES.test(name));
  return { ...Object.fromEntries(own), ...(folder && variablesOf(folder)), PWD: cwd };
}

/** Its output goes to stderr, which leaves stdout to the command's answer. */
export function runSetup(line: string, folder: Folder, env: Environment): Promise<boolean> {
  const cwd = cwdOf(folder);
  return succeeds(spawn(line, { cwd, env: environmentIn(cwd, folder, env), shell: true, stdio: ['ignore', 2, 2] }));
}

/** Starts the command, or the person's shell if there is none, and waits for it to exit. */
export async function workIn(session: Session, top: string, command: string[] | null, env: Environment): Promise<void> {
  const folder = readFolder(top);
  const cwd = folder && existsSync(cwdOf(folder)) ? cwdOf(folder) : top;
  const shell = env.SHELL || (process.platform === 'win32' ? env.ComSpec || 'cmd.exe' : 'sh');
  const [program = shell, ...args] = command ?? [];
  // `T2A_AGENT` is set only if `task done` would fail without it. An agent program that inherited it would release all
  // of the person's tasks as it exits.
  const usualName = identifyCaller(openWorkspace({ env, cwd }), { isTerminal: () => true }).value;
  const name = command || usualName === session.caller ? {} : { T2A_AGENT: session.caller };
  const inherited = { ...environmentIn(cwd, folder, env), T2A_DB: session.store.path, ...name };
  await succeeds(spawn(program, args, { cwd, env: inherited, stdio: 'inherit' })).catch((error: unknown) => {
    throw new T2aError('RUN_FAILED', say.couldNotStart(program, messageOf(error), command === null));
  });
}
