/** Pausing the fleet, and talking to one of its agents. */
import { pauseWork, resumeWork, shortName, tellTask } from '../../core/index.ts';
import { perform } from '../actions/perform.ts';
import type { AnyContext, TaskContext } from '../keys/binding.ts';
import { openPrompt } from '../screens/prompt.tsx';
import { MESSAGE, PAUSE, WORDS } from './wording.ts';

/** Pauses or resumes whatever the header names: one project, or all of them. */
export function pauseOrResume({ app }: AnyContext): Promise<void> {
  const { overview, scope } = app.state;
  const input = scope.allProjects ? scope : { project: overview?.projectName };
  if (overview?.fleet.paused)
    return perform(app, { run: () => resumeWork(app.session, input), notice: () => PAUSE.resumed });
  return perform(app, { run: () => pauseWork(app.session, input), notice: () => PAUSE.paused });
}

export function sendMessage({ app, task }: TaskContext): void {
  openPrompt(app, {
    title: MESSAGE.title,
    subject: task,
    placeholder: MESSAGE.placeholder,
    required: MESSAGE.required,
    verb: WORDS.send,
    action: (content) => ({
      run: () => tellTask(app.session, { id: task.id, content }),
      notice: ({ message }) => MESSAGE.sent(task.id, message.holder && shortName(message.holder)),
    }),
  });
}
