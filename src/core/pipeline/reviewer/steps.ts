/** A review run's way from being claimed to its verdict. It works in a scratch clone, so what it writes is thrown away. */

import { T2aError } from '../../base/errors.ts';
import type { ReviewOrder } from '../../board/review/agent-review.ts';
import { patchBetween } from '../../git/patches.ts';
import { anchoredAt, runAgent } from '../agents/named.ts';
import { causeOf } from '../output/cause.ts';
import { earlierOnSameBase } from '../review/changes.ts';
import { findingsOf } from '../steps/agent.ts';
import { tearDownFor, throwAsFault } from '../steps/prepare.ts';
import type { RunInProgress, RunStep } from '../steps/step.ts';
import { TaskFault } from '../task-fault.ts';
import { cwdOf, variablesOf } from '../worktrees/folders.ts';
import type { Repository } from '../worktrees/repository.ts';
import { Scratch } from '../worktrees/scratch.ts';
import type { ShownPatch } from './prompt.ts';
import { reviewPromptFor } from './prompt.ts';
import * as say from './wording.ts';

/** In characters: about 25,000 tokens, which leaves a model room to read the files too. */
const MOST_PATCH = 100_000;

/** A second review gets only what changed since the first, provided that git still has the earlier attempt. */
async function patchFor({ root }: Repository, { attempt, commit, earlier }: ReviewOrder): Promise<ShownPatch> {
  const since = earlier?.attempt ? await earlierOnSameBase(earlier.attempt, attempt).catch(() => undefined) : undefined;
  const [from, to] = [since ?? attempt.base, commit ?? attempt.base];
  const text = await patchBetween(root, from, to, MOST_PATCH);
  if (text === undefined) throw new TaskFault(new T2aError('NOT_FOUND', say.workIsGone(to)));
  return { text, from, to, isSince: since !== undefined };
}

export function reviewSteps(
  run: RunInProgress,
  order: ReviewOrder,
  repository: Repository,
): RunStep<'prepare' | 'review' | 'tidy'>[] {
  const { context, taken, capture, processes, findings, runLine } = run;
  const { settings, language, clock } = context;
  const scratch = new Scratch({ repository, setup: settings.setup, runLine, tearDown: tearDownFor(run) });
  let prompt = '';

  async function prepare(): Promise<void> {
    capture.open(language);
    await run.ask('record', { ...run.ref, evidence: { output_path: capture.path } });
    const patch = await patchFor(repository, order);
    const failed = await scratch
      .checkOut(patch.to, order.attempt.branch)
      .catch((error: unknown) => throwAsFault(error, repository, order.attempt.base, runLine));
    // The work can still be read without its dependencies.
    const warning = failed && say.notSetUp(failed.line, causeOf(failed.output));
    if (warning) run.warn(warning);
    prompt = reviewPromptFor({ brief: taken.brief, order, patch, check: settings.check, warning }, language);
  }

  async function review(): Promise<void> {
    const cwd = cwdOf(scratch.folder);
    const env = { ...processes.env, ...variablesOf(scratch.folder), PWD: cwd };
    const options = { cwd, env, timeoutMs: processes.timeoutMs, stop: processes.stop };
    const startedAt = clock.steady();
    // The clone's own copy of a reviewing script would be whatever the author made of it.
    const agent = anchoredAt(context.cwd, run.agent);
    const end = await runAgent(agent, {
      context,
      capture,
      taskId: run.ref.id,
      prompt,
      options,
      runBudget: run.runBudget,
    });
    Object.assign(run.evidence, end.usage, {
      conversation: end.conversation ?? null,
      agent_ms: Math.round(clock.steady() - startedAt),
    });
    await run.readBoard();
    // A hang or a limit counts even after an answer, since the reviewer may have had more to say.
    findings.agent = findingsOf(end, false, settings.timeoutMs);
    if (end.fault) findings.runnerFault = end.fault;
  }

  return [
    { name: 'prepare', run: prepare },
    { name: 'review', run: review },
    // A clone that cannot be removed now is no reason to lose the answer. The next lander removes it.
    { name: 'tidy', runsAnyway: () => true, run: () => scratch.remove().catch(() => {}) },
  ];
}
