/** Starts the agent with the task's brief, and waits for it to end. */

import type { Phrase } from '../../base/text/phrase.ts';
import type { AgentEnd, AgentTurn } from '../agents/command.ts';
import { programOf, runAgent } from '../agents/named.ts';
import { editsInCheckout } from '../agents/outside.ts';
import { promptFor } from '../agents/prompt.ts';
import { followUp, mainCheckoutOf } from '../agents/run-program.ts';
import * as sayOfAgent from '../agents/wording.ts';
import { CheckoutChanges } from '../checkout-changes.ts';
import type { AgentFindings } from '../verdict.ts';
import * as say from '../wording.ts';
import { updateNotes } from '../worktrees/folders.ts';
import { filesOutsideGit } from './collect.ts';
import type { RunInProgress, RunStep } from './step.ts';

export function findingsOf(end: AgentEnd, hasReported: boolean, timeoutMs: number): AgentFindings {
  const { exit, limit, question, cause, output, overBudget, silentMs } = end;
  const endedWell = exit.timedOut || limit || overBudget ? hasReported : !end.failed;
  const summary = exit.timedOut
    ? say.commandFailed(silentMs ? say.wasSilent(silentMs) : say.timedOut(timeoutMs), '')
    : say.commandFailed(say.exited(exit.how), cause);
  return {
    lastWords: end.result,
    ...(!endedWell && { failure: { summary, output: output === cause && !exit.timedOut ? '' : output } }),
    ...(limit && (!hasReported || end.fault) && { limit: { ...limit, cause } }),
    ...(overBudget && !hasReported && { overBudget }),
    ...(!end.failed && !exit.timedOut && typeof end.usage?.cost_usd !== 'number' && { hasNoCost: true }),
    ...(question && !hasReported && { question }),
  };
}

interface Missing {
  hasReported: boolean;
  unticked: number[];
}

/** What a program's report lacks. Undefined if it lacks nothing, or if the run is not about to be handed in anyway. */
async function missingFromReport(run: RunInProgress, end: AgentEnd): Promise<Missing | undefined> {
  const { settings } = run.context;
  const { claim, reported, restartAsked, hasUnreadMessage } = await run.readBoard();
  const { failure, question } = findingsOf(end, reported !== null, settings.timeoutMs);
  const endsOtherwise = failure || question || claim !== 'active' || restartAsked || hasUnreadMessage;
  if (endsOtherwise || run.processes.stop.aborted) return undefined;
  // With `--trust-exit`, the user has said that ending well is report enough.
  const hasReported = reported !== null || settings.trustExit;
  const unticked = await run.ask('untickedItems', run.ref).catch(() => []);
  return hasReported && unticked.length === 0 ? undefined : { hasReported, unticked };
}

/** Runs the agent, and reminds it once if its report lacks something. Both turns share the time limit. */
async function runAndRemind(run: RunInProgress, turn: AgentTurn): Promise<AgentEnd> {
  const { clock, language } = run.context;
  const { command } = run.agent;
  const program = programOf(run.agent);
  const deadline = clock.steady() + turn.options.timeoutMs;
  const end = await runAgent(run.agent, turn, run.taken.conversation);
  if (!program || !end.conversation || end.failed) return end;
  const missing = await missingFromReport(run, end);
  const timeoutMs = Math.floor(deadline - clock.steady());
  if (!missing || timeoutMs <= 0) return end;
  run.capture.note(`${sayOfAgent.REMINDING[language]}\n`);
  const parts = [
    sayOfAgent.reminder(run.ref.id, missing.hasReported, missing.unticked),
    sayOfAgent.PROMPT.report(run.ref.id),
  ];
  const prompt = parts.map((part) => `${part[language]}\n`).join('');
  return followUp(program, { ...turn, prompt, extra: command, options: { ...turn.options, timeoutMs } }, end);
}

const ADMITS_FAILURE =
  /\b(could ?n[o'’]t|can(not|['’]t)|(un|not |n['’]t )able to) (finish|complete)\b|(未能|无法)完成/i;

async function whyUnfinished(run: RunInProgress, end: AgentEnd): Promise<Phrase | undefined> {
  const missing = await missingFromReport(run, end);
  if (missing)
    return missing.hasReported ? sayOfAgent.leftUnticked(missing.unticked.length) : sayOfAgent.NEVER_REPORTED;
  if (!end.question) return undefined;
  const result = await run.ask('reportedResult', run.ref).catch(() => '');
  return ADMITS_FAILURE.test(`${result}\n${end.result}`) ? sayOfAgent.GAVE_UP : undefined;
}

async function noteDoubts(run: RunInProgress, end: AgentEnd, startedAt: number): Promise<void> {
  const { context, worktree, cwd, findings } = run;
  const { git, language } = context;
  const unfinished = await whyUnfinished(run, end);
  if (unfinished) findings.doubts.push({ kind: 'unfinished', message: unfinished[language], files: [] });
  if (!git || !worktree) return;
  const checkouts = [git.repository.root, mainCheckoutOf(git.repository) ?? []].flat();
  const edited = editsInCheckout(end.edited ?? [], { cwd, top: worktree.top, checkouts }, startedAt);
  if (edited.length > 0) run.warn(sayOfAgent.editedCheckout(edited));
  // An edit stays even if its run fails, and a failed run keeps no doubts.
  const files = [...new Set([...(worktree.notes.editedCheckout ?? []), ...edited])];
  if (files.length === 0) return;
  updateNotes(worktree, { editedCheckout: files });
  findings.doubts.push({ kind: 'outside', message: sayOfAgent.editedCheckout(files)[language], files });
}

export const agent: RunStep<'agent'> = {
  name: 'agent',
  async run(run) {
    const { context, taken, capture, processes, cwd, findings } = run;
    const { settings, language } = context;
    const turn: AgentTurn = {
      context,
      capture,
      runBudget: run.runBudget,
      taskId: taken.brief.id,
      prompt: promptFor(taken.brief, settings.check, language, run.worktree),
      options: { cwd, env: { ...processes.env, PWD: cwd }, timeoutMs: processes.timeoutMs, stop: processes.stop },
    };
    run.filesBefore = await filesOutsideGit(run);
    if (context.sharedRepository) {
      run.inCheckout = new CheckoutChanges(context.sharedRepository, taken.brief);
      // The repository is recorded so that a purge can find the private clone.
      await run.ask('record', { ...run.ref, evidence: { repository: context.sharedRepository.root } });
    }
    await run.inCheckout?.start();
    const startedAt = context.clock.steady();
    const timeOfDay = context.clock.now();
    const end = await runAndRemind(run, turn);
    run.runBudget?.release();
    Object.assign(run.evidence, end.usage, {
      conversation: end.conversation ?? null,
      agent_ms: Math.round(context.clock.steady() - startedAt),
    });
    findings.agent = findingsOf(end, (await run.readBoard()).reported !== null, settings.timeoutMs);
    if (end.fault) findings.runnerFault = end.fault;
    if (programOf(run.agent)) await noteDoubts(run, end, timeOfDay);
  },
};
