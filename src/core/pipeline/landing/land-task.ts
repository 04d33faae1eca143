/** Takes one task through the gate, and tells the board what came of it. */
import os from 'node:os';
import type { Hold } from '../../board/queue/hold.ts';
import * as say from '../../board/queue/wording.ts';
import { causeOf } from '../output/cause.ts';
import { landingCandidate } from './candidates.ts';
import type { Gate } from './gate.ts';
import type { LanderContext } from './lander.ts';
import { conflictWith, heldOutcome, holdBeforeMerging } from './obstacles.ts';
import type { LandingOutcome, Returned } from './result.ts';
import type { Target } from './target.ts';

/** Returns nothing if the task has left the queue meanwhile. */
export async function landTask(
  context: LanderContext,
  gate: Gate,
  target: Target,
  id: number,
): Promise<LandingOutcome | undefined> {
  const { repository, ask, options, language } = context;
  const work = await ask('work', { id });
  if (work?.status !== 'done') return undefined;
  const ref = { id, commit: work.commit, check: options.check };

  const held = async (hold: Hold): Promise<LandingOutcome> => {
    // The machine that has the commit will land it, and knows better why it waits.
    if (hold.reason !== 'missing' || work.host === os.hostname())
      await ask('recordHold', { ...ref, reason: hold.reason, detail: hold.detail });
    return heldOutcome(id, hold);
  };
  const returned = async (why: Omit<Returned, 'blocked'>, error: string): Promise<LandingOutcome | undefined> => {
    const task = await ask('recordReturn', { ...ref, reason: why.reason, error, counted: why.with.length === 0 });
    return task ? { event: 'returned', ...why, blocked: task.status === 'blocked' } : undefined;
  };

  const hold = await holdBeforeMerging(repository.root, work);
  if (hold) return held(hold);
  if (work.check_line !== null && options.check === undefined)
    return held({ reason: 'cannot_check', detail: '', check: work.check_line });
  const passage = await gate.pass(target, {
    taskId: id,
    build: (tip) => landingCandidate(context, work, tip, options.squash),
    stillWanted: async () => {
      const now = await ask('work', { id });
      return now?.status === 'done' && now.commit === work.commit;
    },
  });
  switch (passage.kind) {
    case 'landed':
      await ask('recordLanding', { ...ref, landed: passage.commit, into: target.name, keep: options.keep });
      return { event: 'landed', id, commit: passage.commit };
    case 'conflict': {
      const why = await conflictWith(context, work, passage.tip, passage.files);
      return returned(why, say.conflicted(target.name, why.files, why.with)[language]);
    }
    case 'check': {
      const { output, line } = passage.failure;
      const detail = causeOf(output) || line;
      const error = `${say.failedOnTarget(target.name, detail)[language]}\n${output}`.trim();
      return returned({ id, reason: 'check', files: [], with: [], detail }, error);
    }
    case 'held':
      return held(passage.hold);
    case 'withdrawn':
      return undefined;
  }
}
