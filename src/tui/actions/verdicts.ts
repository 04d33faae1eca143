/** Approving and sending back. Either takes along the comments that were written in the task's review. */
import { approveTask, markCommentsSent, rejectTask, together, unsentComments, withComments } from '../../core/index.ts';
import type { TaskContext } from '../keys/binding.ts';
import { openPrompt } from '../screens/prompt.tsx';
import { perform } from './perform.ts';
import { landingCaveat } from './unlanded.ts';
import { ASK, DID, WORDS } from './wording.ts';

/** `next` is called once the verdict is saved, which may be after a question or a wait. */
export type Verdict = (context: TaskContext, next?: () => void) => void | Promise<void>;

export const approve: Verdict = ({ app, task }, next) => {
  const { session } = app;
  const comments = unsentComments(session, task);
  return perform(app, {
    guard: { verb: 'approve', task, label: WORDS.approve },
    run: (authority) => approveTask(session, { ...authority, id: task.id, reason: withComments('', comments) }),
    notice: DID.finished,
    caveat: (approved) => together(comments.length ? DID.commentsLogged : undefined, landingCaveat(approved)),
    onDone() {
      app.attempt(() => markCommentsSent(session, task, comments));
      next?.();
    },
  });
};

export const sendBack: Verdict = ({ app, task }, next) => {
  const { session } = app;
  const comments = unsentComments(session, task);
  openPrompt(app, {
    title: comments.length ? ASK.rejectWith(comments.length) : ASK.reject,
    subject: task,
    ...(comments.length
      ? { placeholder: ASK.rejectMore }
      : { placeholder: ASK.rejectReason, required: ASK.rejectRequired }),
    verb: WORDS.reject,
    action: (reason) => ({
      guard: { verb: 'reject', task, label: WORDS.reject },
      run: (authority) => rejectTask(session, { ...authority, id: task.id, reason: withComments(reason, comments) }),
      notice: DID.rejected,
    }),
    onSaved() {
      app.attempt(() => markCommentsSent(session, task, comments));
      next?.();
    },
  });
};
