/** A shell in the task's worktree, to try the work by hand and to fix it. */

import { loadByHand } from '../../../core/index.ts';
import { currentTask } from '../../actions/perform.ts';
import { awayFromBoard } from '../../actions/take.ts';
import type { ScreenContext } from '../../screen.ts';
import type { ReviewState } from './state.ts';
import { SHELL } from './wording.ts';

export async function openShell(context: ScreenContext<ReviewState>): Promise<void> {
  const { app, state } = context;
  const { top: screen, env, session } = app;
  const { id } = state.card;
  const attempt = state.submission?.attempt;
  const { openForReview, saveFolder, workIn } = await loadByHand();
  const folder = attempt && (await openForReview(session, attempt, env).catch(() => undefined));
  // The person may have moved on while git was running.
  if (app.top !== screen) return;
  if (!folder) return app.notify(SHELL.gone, 'warning');
  await awayFromBoard(context, async (person) => {
    await folder.setUp(person);
    person.tell(SHELL.entered(id));
    await workIn(session, folder.top, null, env);
    if (!app.state.readOnly && currentTask(app, id)?.status === 'review') await saveFolder(session, id);
  });
  state.inquiry.forget();
  app.refresh();
}
