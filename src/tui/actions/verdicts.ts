/** Approves work or sends it back. Both verdicts include the comments that were written on the review screen. */
import {
  approveTask,
  type Finished,
  markCommentsSent,
  rejectTask,
  together,
  unsentComments,
  withComments,
} from '../../core/index.ts';
import { applyTo, applyWithText, type Change, type Selection } from './selection.ts';
import { landingCaveat } from './unlanded.ts';
import { ASK, CHANGES, DID, WORDS } from './wording.ts';

/** `next` is called once the verdict is saved, which may be after a question or a wait. */
export type Verdict = (selection: Selection, next?: () => void) => void | Promise<void>;

interface Comments {
  count: number;
  /** The reason, followed by the comments on this task. */
  after(reason: string, id: number): string;
  onSaved(): void;
}

function commentsOn({ app, task, ids }: Selection, next?: () => void): Comments {
  const tasks = task ? [task] : app.read((queries) => queries.assignedOrSubmitted(ids));
  const unsent = new Map(tasks.map((each) => [each.id, unsentComments(app.session, each)]));
  return {
    count: [...unsent.values()].flat().length,
    after: (reason, id) => withComments(reason, unsent.get(id) ?? []),
    onSaved() {
      for (const each of tasks) app.attempt(() => markCommentsSent(app.session, each, unsent.get(each.id) ?? []));
      next?.();
    },
  };
}

export const approve: Verdict = (selection, next) => {
  const { count, after, onSaved } = commentsOn(selection, next);
  const change: Change<Finished> = {
    words: CHANGES.approve,
    verb: () => 'approve',
    each: (session, input) => approveTask(session, { ...input, reason: after('', input.id) }),
    one: {
      label: WORDS.approve,
      notice: DID.finished,
      caveat: (approved) => together(count ? DID.commentsLogged : undefined, landingCaveat(approved)),
    },
  };
  return applyTo(selection, change, { onDone: onSaved });
};

export const sendBack: Verdict = (selection, next) => {
  const { count, after, onSaved } = commentsOn(selection, next);
  const prompt =
    selection.task && count
      ? { title: ASK.rejectWith(count), placeholder: ASK.rejectMore }
      : { title: ASK.reject, placeholder: ASK.rejectReason, required: ASK.rejectRequired };
  applyWithText(selection, { ...prompt, verb: WORDS.reject, onSaved }, (reason) => ({
    words: CHANGES.reject,
    verb: () => 'reject',
    each: (session, input) => rejectTask(session, { ...input, reason: after(reason, input.id) }),
    one: { label: WORDS.reject, notice: DID.rejected },
  }));
};
