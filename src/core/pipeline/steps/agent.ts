/** Starts the agent with the task's brief, and waits for it to end. */

import type { AgentEnd, AgentTurn } from '../agents/command.ts';
import { runAgent } from '../agents/named.ts';
import { promptFor } from '../agents/prompt.ts';
import type { AgentFindings } from '../verdict.ts';
import * as say from '../wording.ts';
import { filesOutsideGit } from './collect.ts';
import type { RunStep } from './step.ts';

export function findingsOf(end: AgentEnd, hasReported: boolean, timeoutMs: number): AgentFindings {
  const { exit, limit, question, cause, output } = end;
  const endedWell = exit.timedOut || limit ? hasReported : !end.failed;
  const summary = exit.timedOut
    ? say.commandFailed(say.timedOut(timeoutMs), '')
    : say.commandFailed(say.exited(exit.how), cause);
  return {
    lastWords: end.result,
    ...(!endedWell && { failure: { summary, output: output === cause && !exit.timedOut ? '' : output } }),
    ...(limit && !hasReported && { limit: { ...limit, cause } }),
    ...(question && !hasReported && { question }),
  };
}

export const agent: RunStep<'agent'> = {
  name: 'agent',
  async run(run) {
    const { context, taken, capture, processes, cwd, findings } = run;
    const { settings, language } = context;
    const turn: AgentTurn = {
      context,
      capture,
      taskId: taken.brief.id,
      prompt: promptFor(taken.brief, settings.check, language, run.worktree),
      options: { cwd, env: { ...processes.env, PWD: cwd }, timeoutMs: processes.timeoutMs, stop: processes.stop },
    };
    run.filesBefore = await filesOutsideGit(run);
    const startedAt = context.clock.steady();
    const end = await runAgent(settings.agent, turn, taken.conversation);
    Object.assign(run.evidence, end.usage, {
      conversation: end.conversation ?? null,
      agent_ms: Math.round(context.clock.steady() - startedAt),
    });
    findings.agent = findingsOf(end, (await run.readBoard()).reported !== null, settings.timeoutMs);
    if (end.fault) findings.runnerFault = end.fault;
  },
};
