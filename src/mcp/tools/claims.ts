/** Taking a task, keeping it, and ending the claim. */
import { type Brief, claimTask, doneTask, failTask, heartbeatTask, nextTask, releaseTask } from '../../core/index.ts';
import { flag, HELD, ID, list, text, whole, words } from '../fields.ts';
import { briefReply, taskReply } from '../replies/records.ts';
import { type Call, type Reply, type Tool, tool } from '../tool.ts';
import * as say from '../wording.ts';

const lease = text('Such as 90s or 2h');

function claimed(brief: Brief, { claims }: Call): Reply {
  return briefReply(claims.holding(brief), [say.afterClaim(brief)]);
}

export const CLAIM_TOOLS: Tool[] = [
  tool({
    name: 'task_next',
    title: 'Claim next task',
    description:
      'Start here to get work: claims the first ready task and returns all you need to do it. NO_TASK means none is ready.',
    effect: 'adds',
    fields: { project: text(), lease, statuses: list('Default todo'), label: words() },
    run: (args, call) => claimed(nextTask(call.session, { ...args, status: args.statuses }), call),
  }),
  tool({
    name: 'task_claim',
    title: 'Claim task',
    description: 'Claim one particular task before working on it. CONFLICT means it is taken.',
    effect: 'ensures',
    fields: { ...ID, lease },
    run: (args, call) => claimed(claimTask(call.session, args), call),
  }),
  tool({
    name: 'task_heartbeat',
    title: 'Renew lease',
    description:
      'Keep a task you hold: call before lease_until and before a long step. On CONFLICT stop working on it.',
    effect: 'adds',
    fields: { ...HELD, lease },
    run: (args, { session, claims }) => taskReply(claims.holding(heartbeatTask(session, args))),
  }),
  tool({
    name: 'task_done',
    title: 'Finish task',
    description: 'Finish a task once the work is complete and checked. Goes to review if the project requires it.',
    effect: 'ensures',
    fields: { ...HELD, result: text('What you did and where; dependent tasks read it') },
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
    fields: { ...HELD, error: text(), max: whole(), retry: flag('false blocks it now') },
    run: (args, { session, claims }) => taskReply(claims.ended(failTask(session, args))),
  }),
  tool({
    name: 'task_release',
    title: 'Release task',
    description: 'Give a task back unfinished, without counting a failure. Log where you got to first.',
    effect: 'ensures',
    fields: HELD,
    run: (args, { session, claims }) => taskReply(claims.ended(releaseTask(session, args))),
  }),
];
