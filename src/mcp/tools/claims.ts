/** Taking a task, keeping it, and ending the claim. */
import {
  type Brief,
  claimTask,
  doneTask,
  failTask,
  heartbeatTask,
  isMessage,
  nextTask,
  parseWait,
  releaseTask,
  SECOND_MS,
  T2aError,
  waitForNext,
} from '../../core/index.ts';
import { flag, ID, ID_AND_CLAIM, list, text, whole, words } from '../fields.ts';
import { briefReply, taskReply } from '../replies/records.ts';
import { type Call, type Reply, type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

const lease = text('Such as 2h. Leave out to have it renewed for you');

/** Some hosts give up on a call after a minute. */
const LONGEST_WAIT_MS = 50 * SECOND_MS;

function claimed(brief: Brief, lease: string | undefined, { claims }: Call): Reply {
  const reply = briefReply(claims.claimed(brief, lease), [say.afterClaim(brief, lease === undefined)]);
  return { ...reply, messages: brief.tracks.filter(isMessage) };
}

export const CLAIM_TOOLS: Tool[] = [
  tool({
    name: 'task_next',
    title: 'Claim next task',
    description:
      'Start here to get work: claims the first ready task and returns all you need to do it. NO_TASK means none is ready.',
    effect: 'adds',
    fields: {
      project: text(),
      lease,
      statuses: list('Default todo'),
      label: words(),
      wait: text('Wait up to this long, at most 50s'),
    },
    run: (args, call) => {
      const input = { ...args, status: args.statuses };
      const reply = (brief: Brief): Reply => claimed(brief, args.lease, call);
      if (args.wait === undefined) return reply(nextTask(call.session, input));
      const timeoutMs = parseWait(args.wait, 'wait');
      if (timeoutMs > LONGEST_WAIT_MS) throw new T2aError('USAGE', say.WAIT_TOO_LONG, { limit: LONGEST_WAIT_MS });
      return waitForNext(call.session, input, { timeoutMs, signal: call.signal }).then(reply);
    },
  }),
  tool({
    name: 'task_claim',
    title: 'Claim task',
    description: 'Claim one particular task before working on it. CONFLICT means it is taken.',
    effect: 'ensures',
    fields: { ...ID, lease },
    run: (args, call) => claimed(claimTask(call.session, args), args.lease, call),
  }),
  tool({
    name: 'task_heartbeat',
    title: 'Renew lease',
    description:
      'Keep a task you hold through a long step with no other call about it. On CONFLICT stop working on it.',
    effect: 'adds',
    fields: { ...ID_AND_CLAIM, lease },
    run: (args, { session, claims }) => taskReply(claims.claimed(heartbeatTask(session, args), args.lease)),
  }),
  tool({
    name: 'task_done',
    title: 'Finish task',
    description: 'Finish a task once the work is complete and checked. Goes to review if the project requires it.',
    effect: 'ensures',
    fields: {
      ...ID_AND_CLAIM,
      result: text('What you did and where; dependent tasks read it'),
      subject: text('Commit subject'),
    },
    run: (args, { session, claims }) => {
      const task = claims.ended(doneTask(session, args));
      return taskReply(task, say.afterFinish(task, args.result));
    },
  }),
  tool({
    name: 'task_fail',
    title: 'Report failure',
    description:
      'You tried and could not do it: say why. It is offered again, or blocked for a person after max (3) attempts.',
    effect: 'adds',
    fields: { ...ID_AND_CLAIM, error: text(), max: whole(), retry: flag('false blocks it now') },
    run: (args, { session, claims }) => taskReply(claims.ended(failTask(session, args))),
  }),
  tool({
    name: 'task_release',
    title: 'Release task',
    description: 'Give a task back unfinished, without counting a failure. Log where you got to first.',
    effect: 'ensures',
    fields: ID_AND_CLAIM,
    run: (args, { session, claims }) => taskReply(claims.ended(releaseTask(session, args))),
  }),
];
