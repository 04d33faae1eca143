/** Review, questions and explanations: where agents and people hand work to each other. */
import {
  approveTask,
  blockTask,
  explainTask,
  rejectTask,
  submitTask,
  tellTask,
  unblockTask,
} from '../../core/index.ts';
import { flag, ID, ID_AND_CLAIM, required, text } from '../fields.ts';
import { recordReply, taskReply } from '../replies/records.ts';
import { type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

/** Of a long explanation, the top of the chain and the tasks that can move now are what an agent can use. */
const [FIRST_REASONS, MOST_REASONS] = [8, 20];

export const STEERING_TOOLS: Tool[] = [
  tool({
    name: 'task_submit',
    title: 'Submit for review',
    description: 'Use instead of task_done when someone else should check the work before it counts as finished.',
    effect: 'ensures',
    fields: { ...ID_AND_CLAIM, result: text('What you did and how to check it'), subject: text('Commit subject') },
    run: (args, { session, claims }) => {
      const task = claims.ended(submitTask(session, args));
      return taskReply(task, say.afterFinish(task, args.result));
    },
  }),
  tool({
    name: 'task_block',
    title: 'Ask a person',
    description:
      'You need a decision, access or information from a person: ask, and let the task go. Then call task_next.',
    effect: 'adds',
    fields: { ...ID_AND_CLAIM, reason: required(text('The question, complete in itself')) },
    run: (args, { session, claims }) => {
      const task = claims.ended(blockTask(session, args));
      return taskReply(task, say.afterFinish(task, undefined));
    },
  }),
  tool({
    name: 'task_unblock',
    title: 'Answer a question',
    description: 'Return a blocked task to todo once you have the answer. Its next claimer reads it.',
    effect: 'ensures',
    fields: { ...ID, answer: text() },
    run: (args, { claims }) => taskReply(claims.managing(args.id, (session) => unblockTask(session, args))),
  }),
  tool({
    name: 'task_review',
    title: 'Approve or send back',
    description: 'Judge work that someone else submitted. Get some with task_next and statuses ["review"].',
    effect: 'ensures',
    fields: {
      ...ID_AND_CLAIM,
      approve: required(flag('false sends it back to todo')),
      reason: text('What must change'),
    },
    run: (args, { claims }) => {
      const task = claims.managing(args.id, (session) => (args.approve ? approveTask : rejectTask)(session, args));
      return taskReply(task, say.afterFinish(task, undefined));
    },
  }),
  tool({
    name: 'task_tell',
    title: 'Message the holder',
    description: "Send a message that the task's holder, or next claimer, must read before finishing.",
    effect: 'adds',
    fields: { ...ID, content: required(text()), restart: flag('Have its runner start it again now') },
    run: (args, { session }) => {
      const { message, outlook } = tellTask(session, args);
      return recordReply(message, say.wholeLine(message.task_id), [outlook]);
    },
  }),
  tool({
    name: 'task_why',
    title: 'Explain a wait',
    description: 'Why a task is not ready, down to the tasks that can move now.',
    effect: 'reads',
    fields: ID,
    run: ({ id }, { session, language }) => {
      const { ready, reasons } = explainTask(session, { id, lang: language });
      const useful = reasons.filter(
        ({ can_move }, index) => reasons.length <= MOST_REASONS || index < FIRST_REASONS || can_move,
      );
      const shown = useful.slice(0, MOST_REASONS);
      const remedy = say.wholeInShell('task why', [id]);
      const notes = shown.length < reasons.length ? [say.fewerReasons(shown.length, reasons.length), remedy] : [];
      return recordReply({ ready, reasons: shown }, remedy, notes);
    },
  }),
];
