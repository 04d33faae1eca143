/** The one way onto a target: build a commit on its tip, check exactly that commit, and advance only if nothing has moved. */
import { isT2aError } from '../../base/errors.ts';
import type { Hold } from '../../board/queue/hold.ts';
import { causeOf } from '../output/cause.ts';
import { treeOf } from '../worktrees/repository.ts';
import type { Failure, Scratch } from './scratch.ts';
import type { Target } from './target.ts';

/** What there is to land on a given tip. `already` is the commit by which the target has it already. */
export type Candidate = { commit: string } | { already: string } | { conflicts: string[] };

export type Passage =
  | { kind: 'landed'; commit: string }
  | { kind: 'conflict'; files: string[]; tip: string }
  | { kind: 'check'; failure: Failure }
  | { kind: 'held'; hold: Hold }
  | { kind: 'withdrawn' };

export interface Applicant {
  taskId: number;
  build(tip: string): Promise<Candidate>;
  /** Asked at the last moment, because a check can take long. */
  stillWanted(): Promise<boolean>;
}

export class Gate {
  readonly #root: string;
  readonly #scratch: Scratch;
  /** The commit that last passed, by task, so that retrying held work does not run its check again. */
  readonly #passed = new Map<number, string>();
  #lastTip: { commit: string; failure: Failure | undefined } | undefined;

  constructor(root: string, scratch: Scratch) {
    this.#root = root;
    this.#scratch = scratch;
  }

  /** A target's failure may have been the machine's, so each round of landings asks afresh. */
  forgetTarget(): void {
    this.#lastTip = undefined;
  }

  async pass(target: Target, applicant: Applicant): Promise<Passage> {
    try {
      for (;;) {
        const passage = await this.#attempt(target, applicant);
        if (passage === 'moved') continue;
        if (passage.kind !== 'held') this.#passed.delete(applicant.taskId);
        return passage;
      }
    } catch (error) {
      if (!isT2aError(error) || error.details?.git === undefined) throw error;
      return { kind: 'held', hold: { reason: 'git_failed', detail: String(error.details.git) } };
    }
  }

  async #attempt(target: Target, { taskId, build, stillWanted }: Applicant): Promise<Passage | 'moved'> {
    const position = await target.position();
    if ('reason' in position) return { kind: 'held', hold: position };
    const { tip } = position;
    const candidate = await build(tip);
    if ('conflicts' in candidate) return { kind: 'conflict', files: candidate.conflicts, tip };
    const failed = 'commit' in candidate ? await this.#check(candidate.commit, tip, taskId) : undefined;
    if (failed) return (await target.localTip()) === position.local ? failed : 'moved';
    if (!(await stillWanted())) return { kind: 'withdrawn' };
    const refusal = await target.advance(position, 'commit' in candidate ? candidate.commit : tip);
    if (refusal) return refusal === 'moved' ? refusal : { kind: 'held', hold: refusal };
    return { kind: 'landed', commit: 'commit' in candidate ? candidate.commit : candidate.already };
  }

  /** The candidate is checked first, so that a task which mends a failing target still lands. */
  async #check(commit: string, tip: string, taskId: number): Promise<Passage | undefined> {
    const passed = this.#passed.get(taskId);
    // No branch holds that commit, so git may have pruned it.
    const same =
      passed && (await treeOf(this.#root, passed).catch(() => undefined)) === (await treeOf(this.#root, commit));
    const failure = same ? undefined : await this.#scratch.check(commit, taskId);
    if (!failure) return void this.#passed.set(taskId, commit);
    if (this.#lastTip?.commit !== tip) this.#lastTip = { commit: tip, failure: await this.#scratch.check(tip, taskId) };
    const alone = this.#lastTip.failure;
    if (!alone) return { kind: 'check', failure };
    const reason = alone.couldNotRun ? 'cannot_check' : 'target_fails';
    return { kind: 'held', hold: { reason, detail: causeOf(alone.output) || alone.line } };
  }
}
