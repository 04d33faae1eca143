/** A shell in the task's worktree, to try the work by hand. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openWorktreeOf, plainLine, withoutGitRedirection } from '../../../core/index.ts';
import type { ScreenContext } from '../../screen.ts';
import type { ReviewState } from './state.ts';
import { SHELL } from './wording.ts';

export async function openShell({ app, state, view }: ScreenContext<ReviewState>): Promise<void> {
  const { top: screen, env } = app;
  const attempt = state.submission?.attempt;
  const folder =
    attempt && (await openWorktreeOf(attempt, env, { T2A_DB: app.session.store.path }).catch(() => undefined));
  // The person may have moved on while git was running.
  if (app.top !== screen) return;
  if (!folder) return app.notify(SHELL.gone, 'warning');
  const shell = env.SHELL || (process.platform === 'win32' ? env.ComSpec || 'cmd.exe' : 'sh');
  // Ctrl-C in the shell may reach the whole process group, and is not meant for the board.
  const ignore = (): void => {};
  await app.terminal.suspendFor(async () => {
    process.on('SIGINT', ignore);
    process.stdout.write(`${plainLine(view.translate(SHELL.entered(state.card.id)))}\n`);
    const child = spawn(shell, {
      cwd: folder,
      env: withoutGitRedirection({ ...env, PWD: folder }),
      stdio: 'inherit',
    });
    await once(child, 'exit').catch((error: Error) => app.notify(SHELL.failed(shell, error.message), 'danger'));
    process.off('SIGINT', ignore);
  });
  state.inquiry.forget();
}
