/** Leaving the board for `t2a plan`, which asks its own questions. */

import { spawn } from 'node:child_process';
import { type Phrase, succeeds } from '../../core/index.ts';
import type { App } from '../app.ts';
import type { AnyContext } from '../keys/binding.ts';
import { whyDisabled } from './perform.ts';
import { awayFromBoard } from './take.ts';
import { PLAN } from './wording.ts';

/** Planning is refused over ssh: the board runs on the remote machine, but the code and the agent are local. */
export function whyNoPlan(app: App): Phrase | undefined {
  return whyDisabled(app) ?? (app.state.launcher?.workspace.hasRemoteCaller ? PLAN.notOverSsh : undefined);
}

export async function planFromBoard(context: AnyContext): Promise<void> {
  const { app, view } = context;
  const { launcher, overview } = app.state;
  if (!launcher) return;
  const { bin, workspace } = launcher;
  const project = overview?.projectId === undefined ? [] : [`--project=${overview.projectName}`];
  const args = [bin, '--db', workspace.database.value, `--agent=${app.session.caller}`, ...project, 'plan'];
  const env = { ...workspace.env, T2A_LANG: view.language };
  await awayFromBoard(context, async ({ tell }) => {
    await succeeds(spawn(process.execPath, args, { cwd: workspace.cwd, env, stdio: 'inherit' }));
    // Waits for Enter, because the board would hide the last output, which says where the plan is or what went wrong.
    tell(PLAN.goBack);
    await succeeds(
      spawn(process.platform === 'win32' ? 'pause >nul' : 'read -r line', { shell: true, stdio: 'inherit' }),
    );
  });
  app.refresh();
}
