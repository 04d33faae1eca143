/** Undoes a landed task, through the same gate by which it landed. */

import { T2aError } from '../../base/errors.ts';
import type { TaskRef } from '../../base/model.ts';
import type { Landings } from '../../board/queue/queue.ts';
import type { Reverted } from '../../board/queue/records.ts';
import * as say from '../../board/queue/wording.ts';
import { commitAt, commitsPresent, isAncestor, readLog } from '../../git/commits.ts';
import type { Merged, Patch } from '../../git/merge.ts';
import { applyPatch } from '../../git/merge.ts';
import type { Repository } from '../worktrees/repository.ts';
import type { Applicant, Gate, Passage } from './gate.ts';
import type { Offered, Proposer } from './github/proposer.ts';
import type { LanderContext } from './lander.ts';
import { landingRevertedBy, revertMessage, taskCodeIn, workLandedBy } from './messages.ts';
import { Target } from './target.ts';

const MOST_TRIES = 10;

function refusal(id: number, into: string, passage: Passage): T2aError {
  if (passage.kind === 'held') {
    const { reason, detail, files = [] } = passage.hold;
    return new T2aError('LAND_FAILED', say.revertHeld(id, say.whyHeld(reason, detail)), { id, into, reason, files });
  }
  if (passage.kind !== 'refused') {
    const files = passage.kind === 'conflict' ? passage.files : [];
    return new T2aError('LAND_FAILED', say.revertConflicts(id, files), { id, into, reason: 'conflict', files });
  }
  const { stage, cause } = passage.failure;
  const why = stage === 'hook' ? say.revertRefusedByHook(id, cause) : say.revertFailsCheck(id, cause);
  return new T2aError('LAND_FAILED', why, { id, into, reason: stage === 'hook' ? 'hook' : 'check', files: [] });
}

/**
 * The patch that undoes one landing. If the user merged the work by hand, their merge may hold more than this task or
 * less, so the task's own patch is reversed where it is still available.
 */
async function undoingOf(root: string, task: Landings, run: Landings['runs'][number]): Promise<Patch> {
  const { base, work_commit, landed_commit } = run;
  // A pull request that was merged by rebase has left several commits, from the first that names the task to this one.
  const earlier = task.runs.slice(task.runs.indexOf(run) + 1).map((one) => one.landed_commit);
  const before = [...(await commitsPresent(root, [base, ...earlier]))];
  const since = before.length ? await readLog(root, ['--first-parent', landed_commit, '--not', ...before]) : [];
  const first = since.findLast(({ message }) => taskCodeIn(message) === task.code && workLandedBy(message));
  const request = task.pull_request;
  if (request && first) return { base: landed_commit, commit: first.parent };
  // A request's merge is all this task's, together with whatever people added to it.
  if (request?.state === 'merged' && request.work === work_commit)
    return { base: landed_commit, commit: `${landed_commit}^` };
  const [landing] = await readLog(root, ['--max-count=1', landed_commit]);
  const wasByHand = workLandedBy(landing?.message ?? '') === undefined;
  const isKnown = wasByHand && work_commit && (await commitsPresent(root, [base, work_commit])).size === 2;
  return isKnown ? { base: work_commit, commit: base } : { base: landed_commit, commit: `${landed_commit}^` };
}

async function withoutTask(repository: Repository, task: Landings, tip: string): Promise<Merged> {
  let merged: Merged = { tree: tip };
  for (const run of task.runs)
    if (!merged.conflicts)
      merged = await applyPatch(repository, await undoingOf(repository.root, task, run), merged.tree);
  return merged;
}

/** Returns nothing if it must start again, because the target has moved. */
async function tryRevert(
  context: LanderContext,
  gate: Gate,
  proposer: Proposer,
  target: Target,
  task: Landings,
  reason: string,
): Promise<Passage | Offered | undefined> {
  const { repository, ask } = context;
  const landed = task.runs[0]?.landed_commit ?? '';
  const position = await target.position();
  if ('reason' in position) return { kind: 'held', hold: position };
  if (!(await isAncestor(repository.root, landed, position.tip)))
    throw new T2aError('LAND_FAILED', say.notOnTarget(task.id, target.name));
  // A revert that was killed may have got as far as the target.
  const since = await readLog(repository.root, ['--first-parent', target.landedUpTo(position) ?? landed, `^${landed}`]);
  const earlier = since.find(({ message }) => landingRevertedBy(message) === landed);
  if (earlier) return { kind: 'landed', commit: earlier.commit, reformatted: [], ms: 0 };
  const hold = await target.unpushedHold(position, ask);
  if (hold) return { kind: 'held', hold };
  const [landing] = await readLog(repository.root, ['--max-count=1', '--no-merges', '--topo-order', landed]);
  let passage: Passage | undefined;
  const applicant: Applicant = {
    id: task.id,
    message: revertMessage(task, landed, landing?.message ?? '', reason),
    mayBeReformatted: true,
    obstacle: async () => undefined,
    applyTo: (tip) => withoutTask(repository, task, tip),
    async decide(decided) {
      passage = decided;
    },
  };
  if (!context.options.pr) {
    await gate.pass(target, position, [applicant]);
    return passage;
  }
  const whole = await ask('wholeTask', { id: task.id });
  if (!whole) return { kind: 'withdrawn' };
  const isOpen = whole.pull_request?.state === 'open';
  if (isOpen && whole.pull_request?.revert_reason === null)
    return { kind: 'held', hold: { reason: 'pull_request', detail: whole.pr_url ?? '' } };
  const described = {
    ...whole,
    content: '',
    result: reason,
    doubts: [],
    external_key: null,
    check_line: context.options.check ?? null,
  };
  const offer = { target, tip: position.tip, task: whole, applicant, described, work: landed, revert_reason: reason };
  return proposer.propose(offer, isOpen);
}

export async function revertTask(
  context: LanderContext,
  gate: Gate,
  proposer: Proposer,
  id: TaskRef,
  reason: string,
): Promise<Reverted> {
  const { repository, ask, options } = context;
  const task = await ask('landings', { id });
  if (task.pull_request?.state === 'merged' && !options.pr && !options.direct)
    throw new T2aError('LAND_FAILED', say.revertNeedsRequest(task.id));
  if (task.check_line !== null && options.check === undefined)
    throw new T2aError('LAND_FAILED', say.revertNeedsCheck(task.id, task.check_line), {
      id: task.id,
      reason: 'cannot_check',
      files: [],
    });
  const landedOn = task.runs[0]?.target ?? '';
  // A branch that has been merged and deleted has left its work on another one, presumably the current.
  const from = options.pr || (await commitAt(repository.root, `refs/heads/${landedOn}`)) ? landedOn : undefined;
  const target = await Target.open(repository, { into: undefined, from, push: options.push, pr: options.pr });
  if (options.pr) await proposer.forgeOf(target);
  let passage: Passage | Offered | undefined;
  for (let tries = 0; !passage && tries < MOST_TRIES; tries++)
    passage = await tryRevert(context, gate, proposer, target, task, reason);
  passage ??= { kind: 'held', hold: { reason: 'target_moving', detail: target.name } };
  if (passage.kind === 'proposed')
    return { ...passage.task, revert_commit: passage.commit, landed_dependents: task.dependents };
  if (passage.kind !== 'landed') throw refusal(task.id, target.name, passage);
  return ask('recordRevert', { id: task.id, commit: passage.commit, reason });
}
