/** Rewords a refusal for the board from its code and details, so that the next step is a key and not a command. */
import { type Dep, type Phrase, type Status, T2aError, type Task, type Verb, whyNot } from '../../core/index.ts';
import type { TaskContext } from '../keys/binding.ts';
import { CANNOT } from './wording.ts';

export interface Attempt {
  verb: Verb;
  /** The task as the person saw it. */
  task: Task;
}

function reworded({ code, details }: T2aError, attempt: Attempt | undefined): Phrase | undefined {
  // A refusal among many tasks already names its task and says that nothing changed.
  if (details?.task_id !== undefined) return undefined;
  if (code === 'DEP_NOT_READY' && attempt && !details?.wakes_at) {
    const pending = (details?.pending as Dep[] | undefined)?.map(({ id }) => id);
    return CANNOT.waiting(attempt.task.id, pending?.length ? pending : attempt.task.waiting_on);
  }
  const status = code === 'INVALID_STATUS' && (details?.status as Status | undefined);
  if (!status) return undefined;
  if (!attempt) return CANNOT.nowIn(status);
  const { verb, task } = attempt;
  if (verb === 'approve' || verb === 'reject') return CANNOT.notInReview(task.id, status);
  return verb === 'release' ? CANNOT.notClaimed(task.id) : CANNOT.moveFirst(task.id, status);
}

export function inBoardWords(error: T2aError, attempt: Attempt | undefined): T2aError {
  const message = reworded(error, attempt);
  return message ? new T2aError(error.code, { message }, error.details) : error;
}

/** Why the verb cannot apply to the task, even with the person's agreement. */
export function whyRefused({ app, task }: TaskContext, verb: Verb): Phrase | undefined {
  const refusal = whyNot(verb, task, app.session.caller, app.state.now, task);
  return refusal && inBoardWords(refusal, { verb, task }).wording.message;
}
