/** Undoes a landed task, through the same gate by which it landed. */
import { T2aError } from '../../base/errors.ts';
import type { TaskRef } from '../../base/model.ts';
import type { Reverted } from '../../board/queue/records.ts';
import * as say from '../../board/queue/wording.ts';
import { causeOf } from '../output/cause.ts';
import { commitAt, isAncestor } from '../worktrees/repository.ts';
import { revertCandidate } from './candidates.ts';
import type { Candidate, Gate, Passage } from './gate.ts';
import type { LanderContext } from './lander.ts';
import { Target } from './target.ts';

function refusal(id: number, into: string, passage: Passage): T2aError {
  if (passage.kind === 'held') {
    const { reason, detail, files = [] } = passage.hold;
    return new T2aError('LAND_FAILED', say.revertHeld(id, say.whyHeld(reason, detail)), { id, into, reason, files });
  }
  const files = passage.kind === 'conflict' ? passage.files : [];
  const why =
    passage.kind === 'check'
      ? say.revertFailsCheck(id, causeOf(passage.failure.output) || passage.failure.line)
      : say.revertConflicts(id, files);
  return new T2aError('LAND_FAILED', why, { id, into, reason: passage.kind, files });
}

export async function revertTask(context: LanderContext, gate: Gate, id: TaskRef, reason: string): Promise<Reverted> {
  const { repository, ask, options } = context;
  const task = await ask('landings', { id });
  if (task.check_line !== null && options.check === undefined)
    throw new T2aError('LAND_FAILED', say.revertNeedsCheck(task.id, task.check_line), {
      id: task.id,
      reason: 'cannot_check',
      files: [],
    });
  const { target: landedOn = '', landed_commit = '' } = task.runs[0] ?? {};
  // A branch that has been merged and deleted has left its work on another one, presumably the current.
  const from = (await commitAt(repository.root, `refs/heads/${landedOn}`)) && landedOn;
  const target = await Target.open(repository, { into: undefined, from, push: options.push });
  const build = async (tip: string): Promise<Candidate> => {
    if (await isAncestor(repository.root, landed_commit, tip)) return revertCandidate(repository, task, reason, tip);
    throw new T2aError('LAND_FAILED', say.notOnTarget(task.id, target.name));
  };
  const passage = await gate.pass(target, { taskId: task.id, build, stillWanted: async () => true });
  if (passage.kind !== 'landed') throw refusal(task.id, target.name, passage);
  return ask('recordRevert', { id: task.id, commit: passage.commit, reason });
}
