/** Leaving the board to work in a task's folder. */
import { asT2aError, loadByHand, type Person, type Phrase, plainText, type Task } from '../../core/index.ts';
import type { App } from '../app.ts';
import type { TaskContext } from '../keys/binding.ts';
import { openConfirm } from '../screens/confirm.tsx';
import { currentTask, overrideWarning } from './perform.ts';
import { TAKE } from './wording.ts';

/** Gives the terminal to `work`. If that fails, the footer says why once the board is back. */
export function awayFromBoard(
  { app, view }: Pick<TaskContext, 'app' | 'view'>,
  work: (person: Person) => Promise<void>,
): Promise<void> {
  const tell = (news: Phrase): void => void process.stdout.write(`${plainText(view.translate(news))}\n`);
  return app.terminal.suspendFor(() =>
    work({ env: app.env, cwd: process.cwd(), tell }).catch((error: unknown) =>
      app.notify(asT2aError(error).wording.message, 'danger'),
    ),
  );
}

async function takeAndOpen(app: App, task: Task, person: Person): Promise<void> {
  const { takeTask, workIn } = await loadByHand();
  const { id, folder, resume, claim_id } = await takeTask(app.session, { id: task.id, force: task }, person);
  person.tell(TAKE.entered(id));
  await workIn(app.session, folder, resume, app.env);
  if (currentTask(app, id)?.claim_id === claim_id) app.notify(TAKE.stillYours(id));
}

export function takeOver(context: TaskContext): void | Promise<void> {
  const { app, task } = context;
  const run = (): Promise<void> => awayFromBoard(context, (person) => takeAndOpen(app, task, person));
  const warning = overrideWarning(task, app.session.caller);
  if (!warning && task.status !== 'review') return run();
  openConfirm(app, {
    title: TAKE.question,
    subject: task,
    warning,
    paragraphs: [task.status === 'review' ? TAKE.leavesReview : TAKE.stopsAgent],
    yes: { label: TAKE.word, run },
  });
}
