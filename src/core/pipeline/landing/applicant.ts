/** A waiting task as the gate sees it: what holds it, its patch, and what the board is told of the outcome. */

import { idList } from '../../base/text/phrase.ts';
import { fileList } from '../../base/text/plain.ts';
import type { Hold } from '../../board/queue/hold.ts';
import type { ConflictTurn, WorkAndBlockers } from '../../board/queue/queue.ts';
import * as say from '../../board/queue/wording.ts';
import { filesChanged, isAncestor } from '../../git/commits.ts';
import { applyPatch } from '../../git/merge.ts';
import type { Applicant, Passage } from './gate.ts';
import type { LanderContext } from './lander.ts';
import { landingMessage, mergeMessage } from './messages.ts';
import type { Group } from './queue-reader.ts';
import { heldOutcome, holdBeforeMerging, holdForRequest, othersInFiles } from './queue-reader.ts';
import type { LandingOutcome } from './result.ts';

export interface Application {
  context: LanderContext;
  group: Group;
  tip: string;
  work: WorkAndBlockers;
  /** The outcome is undefined if the task has left the queue. */
  onDecided(outcome: LandingOutcome | undefined): void;
}

/**
 * Conflicts take turns. While one task settles a conflict in a file, the others that conflict there wait, since they
 * would have to settle it again afterwards. Tasks that change that file without conflicting wait too, but only while
 * the settling task is under way, and not while it waits for a person.
 */
async function turnToWaitFor(
  { context, group, work }: Application,
  ahead: readonly number[],
  conflicts?: string[],
): Promise<Hold | undefined> {
  const turns = (await context.ask('conflictTurns', {})).filter(
    ({ id, target }) => target === group.target.name && !ahead.includes(id),
  );
  if (turns.some(({ id }) => id === work.id)) return undefined;
  const isUnderWay = ({ status }: ConflictTurn): boolean =>
    status === 'doing' || status === 'done' || (status === 'todo' && context.startsRuns());
  const candidates = conflicts ? turns : turns.filter(isUnderWay);
  if (candidates.length === 0) return undefined;
  const files = conflicts ?? (await filesChanged(context.repository.root, work.base, work.commit));
  const turn = candidates.find((one) => one.files.some((file) => files.includes(file)));
  return (
    turn && { reason: 'turn', detail: idList([turn.id]), files: turn.files.filter((file) => files.includes(file)) }
  );
}

async function sendBack(
  application: Application,
  passage: Extract<Passage, { kind: 'conflict' | 'refused' }>,
): Promise<LandingOutcome | undefined> {
  const { context, group, work } = application;
  const { ask, options, language } = context;
  const into = group.target.name;
  const failure = passage.kind === 'refused' ? passage.failure : undefined;
  // A file that the check generates goes stale when another task lands, which is a conflict in all but name.
  const files = passage.kind === 'conflict' ? passage.files : passage.failure.files;
  const turn = files.length > 0 ? await turnToWaitFor(application, [], files) : undefined;
  if (turn) return heldOutcome(work.id, turn);
  const others = files.length > 0 ? await othersInFiles(context, work, passage.tip, files) : [];
  const isStale =
    failure?.files.length &&
    passage.tip !== work.base &&
    !(await isAncestor(context.repository.root, passage.tip, work.base));
  const reason = !failure ? 'conflict' : failure.stage === 'hook' ? 'hook' : 'check';
  const detail =
    failure?.stage === 'setup'
      ? say.setupFailedAtLanding(failure.cause)[language]
      : (failure?.cause ?? fileList(files));
  const summary = {
    conflict: say.conflicted(into, files, others),
    hook: say.refusedByHook(detail),
    check: say.failedOnTarget(into, detail),
  }[reason];
  const error = `${summary[language]}\n${failure?.output ?? ''}`.trim();
  const counted = others.length === 0 && !isStale;
  const task = await ask('recordReturn', {
    id: work.id,
    commit: work.commit,
    check: options.check,
    reason,
    error,
    counted,
    files,
    into,
  });
  return task
    ? { event: 'returned', id: work.id, reason, files, with: others, detail, blocked: task.status === 'blocked' }
    : undefined;
}

async function outcomeOf(application: Application, passage: Passage): Promise<LandingOutcome | undefined> {
  const { context, group, work } = application;
  const { id, commit } = work;
  switch (passage.kind) {
    case 'landed': {
      const { name: into, pushedTo } = group.target;
      const note =
        passage.reformatted.length > 0 ? say.reformattedByHook(passage.reformatted)[context.language] : undefined;
      await context.ask('recordLanding', {
        id,
        commit,
        landed: passage.commit,
        into,
        keep: context.options.keep,
        landingMs: passage.ms,
        note,
      });
      return { event: 'landed', id, commit: passage.commit, ...(pushedTo && { pushed_to: pushedTo }) };
    }
    case 'held':
      return heldOutcome(id, passage.hold);
    case 'withdrawn':
      return undefined;
    default:
      return sendBack(application, passage);
  }
}

export function applicantFor(application: Application): Applicant {
  const { context, group, tip, work } = application;
  const { repository, ask, options } = context;
  return {
    id: work.id,
    message: landingMessage(work),
    mergeMessage: options.squash ? undefined : mergeMessage(work),
    // A reviewer approved these very lines, so any change to them needs approval again.
    mayBeReformatted: !work.approved,
    applyTo: (commit) => applyPatch(repository, work, commit),
    async obstacle(ahead) {
      const now = await ask('work', { id: work.id });
      if (now?.status !== 'done' || now.commit !== work.commit) return { kind: 'withdrawn' };
      const lacksCheck = now.check_line !== null && options.check === undefined;
      const hold: Hold | undefined =
        holdForRequest(now, options) ??
        (await holdBeforeMerging(repository, now, group, { name: group.target.name, tip }, ahead)) ??
        (lacksCheck
          ? { reason: 'cannot_check', detail: '', check: now.check_line ?? '' }
          : await turnToWaitFor(application, ahead));
      return hold && { kind: 'held', hold };
    },
    decide: async (passage) => application.onDecided(await outcomeOf(application, passage)),
  };
}
