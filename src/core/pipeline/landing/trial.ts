/** Makes a batch's commits as the user's own git would, hooks and signature included, and checks the last in a clean clone. */

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Phrase } from '../../base/text/phrase.ts';
import { plainLine } from '../../base/text/plain.ts';
import type { Hold } from '../../board/queue/hold.ts';
import * as say from '../../board/queue/wording.ts';
import { checkOutBranch, configureClone, fetchFromClone, stageTree } from '../../git/clone.ts';
import { commitSigned, commitTree, filesChanged } from '../../git/commits.ts';
import { isSet, readGitConfig } from '../../git/config.ts';
import { changedPaths, writeTree } from '../../git/files.ts';
import { commitHookVariables, gitLineWithHooks, hasHook, hookLine } from '../../git/hooks.ts';
import { applyPatch } from '../../git/merge.ts';
import { patchBetween } from '../../git/patches.ts';
import { changeRefs } from '../../git/refs.ts';
import type { PushDestination } from '../../git/remote.ts';
import { pushArguments, pushCommit, uploadLargeFiles } from '../../git/remote.ts';
import { limitForCheck, noteCheckTime } from '../checks/memory.ts';
import { causeOf } from '../output/cause.ts';
import type { LineResult } from '../shell-line.ts';
import { couldNotStart } from '../shell-line.ts';
import type { TearDown } from '../worktrees/folders.ts';
import { Scratch } from '../worktrees/scratch.ts';
import { stampOf } from '../worktrees/supplies.ts';
import type { LanderActivity } from './activity.ts';
import type { LanderContext } from './lander.ts';
import { withTrailersOf } from './messages.ts';

/** One task's change, applied on top of those before it. `commit` is a plain commit of that, on `parent`. */
export interface Draft {
  id: number;
  parent: string;
  tree: string;
  commit: string;
  message: string;
  /** With `--no-squash`, the message of the merge commit that goes round it. */
  mergeMessage?: string | undefined;
  /** Further parents, if the commit also settles a conflict between a pull request and its target. */
  merges?: string[];
  /** Whether a hook may rewrite the files that the patch changes, as a formatter does. */
  mayBeReformatted: boolean;
}

export interface Failure {
  stage: 'setup' | 'hook' | 'check';
  /** Why, in one line. */
  cause: string;
  output: string;
  /** The tracked files that the check changed. */
  files: string[];
  /** The code was never judged: the setup failed, or the shell could not find or start the command. */
  couldNotRun: boolean;
  timedOut: boolean;
  ms: number;
}

export interface MadeCommit {
  /** What the target moves to, for this task. */
  commit: string;
  /** The files that a hook rewrote. */
  reformatted: string[];
}

export type TrialResult = { made: MadeCommit[] } | { failure: Failure } | { hold: Hold };

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg'] as const;

export class LandingTrial {
  readonly #context: LanderContext;
  readonly #activity: LanderActivity;
  readonly #scratch: Scratch;
  /** The commit that the scratch clone is set up for. */
  #readyFor: string | undefined;

  constructor(context: LanderContext, activity: LanderActivity, tearDown: TearDown) {
    const { repository, options, runLine, emit } = context;
    let announced = options.setup;
    const onSetup = (line: string): void => {
      if (line !== announced) emit({ event: 'setup', line });
      announced = line;
    };
    this.#context = context;
    this.#activity = activity;
    this.#scratch = new Scratch({ repository, setup: options.setup, runLine, tearDown, onSetup });
  }

  #failure(stage: Failure['stage'], result: LineResult, limitMs = this.#context.options.timeoutMs): Failure {
    const { language } = this.#context;
    const { output, line, timedOut, ms } = result;
    const cause = timedOut
      ? say.stoppedAfter(limitMs)[language]
      : causeOf(output) || (stage === 'hook' ? `exit ${result.how}` : line);
    return { stage, cause, output, files: [], couldNotRun: stage === 'setup' || couldNotStart(result), timedOut, ms };
  }

  #changed(stage: Failure['stage'], cause: Phrase, output: string, files: string[] = []): Failure {
    return { stage, cause: cause[this.#context.language], output, files, couldNotRun: false, timedOut: false, ms: 0 };
  }

  async #checkOut(commit: string, branch: string): Promise<Failure | undefined> {
    this.#activity.start('setup');
    this.#readyFor = undefined;
    const failed = await this.#scratch.checkOut(commit, branch);
    if (failed) return this.#failure('setup', failed);
    this.#readyFor = commit;
    return undefined;
  }

  /** The tracked files that differ from `HEAD`, each with its stamp. */
  async #editedFiles(): Promise<Map<string, string>> {
    const { top } = this.#scratch.folder;
    const tracked = (await changedPaths(top, 'no')).filter(({ file }) => !existsSync(path.join(top, file, '.git')));
    return new Map(tracked.map(({ file }) => [file, stampOf(top, file)]));
  }

  async #runCheck(check: string, taskId: number): Promise<Failure | undefined> {
    const { repository, options } = this.#context;
    const timeoutMs = limitForCheck(repository, check, options.timeoutMs);
    const before = await this.#editedFiles();
    const result = await this.#scratch.run(check, { env: { T2A_TASK_ID: String(taskId) }, timeoutMs });
    if (!result.passed) return this.#failure('check', result, timeoutMs);
    noteCheckTime(repository, check, result.ms);
    // A check that changes tracked files counts as failed, because the files that passed are not the ones that would
    // land.
    const files = [...(await this.#editedFiles())].flatMap(([file, stamp]) => (before.get(file) === stamp ? [] : file));
    return files.length > 0 ? this.#changed('check', say.checkChangedFiles(files), '', files) : undefined;
  }

  /** Whether the target passes the check by itself. */
  async checkTarget(tip: string, branch: string, taskId: number): Promise<Failure | undefined> {
    const { repository, options } = this.#context;
    const failed = await this.#checkOut(tip, branch);
    if (failed || options.check === undefined) return failed;
    this.#activity.start('target check');
    const failure = await this.#runCheck(options.check, taskId);
    // The target has passed before, so the limit may be what is wrong. The next try gets twice as long.
    if (failure?.timedOut) noteCheckTime(repository, options.check, Math.round(failure.ms * 0.4));
    return failure;
  }

  /** Runs the user's hooks with this tree staged on `parent`. A hook may change both the files and the message. */
  async #runCommitHooks(
    draft: Draft,
    tree: string,
    parent: string,
    branch: string,
  ): Promise<{ tree: string; message: string; reformatted: string[] } | Failure> {
    const { repository } = this.#context;
    const { top } = this.#scratch.folder;
    await checkOutBranch(top, branch, parent);
    await stageTree(top, tree);
    const before = await writeTree(top);
    const file = path.join(top, '.git', 'COMMIT_EDITMSG');
    writeFileSync(file, `${draft.message}\n`);
    const env = { ...(await commitHookVariables(repository)), T2A_TASK_ID: String(draft.id) };
    const argumentsOf = { 'pre-commit': [], 'prepare-commit-msg': [file, 'message'], 'commit-msg': [file] };
    for (const name of COMMIT_HOOKS.filter((one) => hasHook(repository, one))) {
      const result = await this.#scratch.run(hookLine(repository, name, ...argumentsOf[name]), { cwd: top, env });
      if (!result.passed) return this.#failure('hook', result);
    }
    const message = withTrailersOf(draft.message, readFileSync(file, 'utf8'));
    const after = await writeTree(top);
    if (after === before) return { tree, message, reformatted: [] };
    const [reformatted, own] = await Promise.all([filesChanged(top, before, after), filesChanged(top, parent, before)]);
    if (!draft.mayBeReformatted || !reformatted.every((one) => own.includes(one)))
      return this.#changed(
        'hook',
        say.hookChangedFiles(reformatted),
        (await patchBetween(top, before, after, 3000)) ?? '',
      );
    await fetchFromClone(
      repository.root,
      top,
      await commitTree({ ...repository, root: top }, after, [parent], message),
      parent,
    );
    return { tree: after, message, reformatted };
  }

  /** The commits are made in the user's repository, where their identity and their signing key apply. */
  async #commit(tree: string, parents: string[], message: string, signs: boolean): Promise<string | Hold> {
    const { repository } = this.#context;
    if (!signs) return commitTree(repository, tree, parents, message);
    const signed = await commitSigned(repository, tree, parents, message);
    return 'commit' in signed ? signed.commit : { reason: 'cannot_sign', detail: plainLine(signed.refusal, 500) };
  }

  /** Makes a merge commit. It holds no work of its own, so no hook is run. */
  async commitMerge(tree: string, parents: string[], message: string): Promise<string | Hold> {
    const signs = isSet(await readGitConfig(this.#context.repository.root), 'commit.gpgsign');
    return this.#commit(tree, parents, message, signs);
  }

  async #makeCommits(tip: string, drafts: Draft[], branch: string, runsHooks: boolean): Promise<TrialResult> {
    const { repository } = this.#context;
    const signs = isSet(await readGitConfig(repository.root), 'commit.gpgsign');
    const made: MadeCommit[] = [];
    for (const draft of drafts) {
      const parent = made.at(-1)?.commit ?? tip;
      const isReformatted = made.some(({ reformatted }) => reformatted.length > 0);
      const merged = isReformatted
        ? await applyPatch(repository, { base: draft.parent, commit: draft.commit }, parent)
        : { tree: draft.tree };
      // The batch is halved until this task comes first, and meets its conflict in the ordinary way.
      if (merged.conflicts) return { failure: this.#changed('hook', say.hookChangedFiles(merged.conflicts), '') };
      const hooked = runsHooks
        ? await this.#runCommitHooks(draft, merged.tree, parent, branch)
        : { ...merged, message: draft.message, reformatted: [] };
      if ('stage' in hooked) return { failure: hooked };
      const isAsDrafted = !signs && !runsHooks && parent === draft.parent;
      let commit = isAsDrafted
        ? draft.commit
        : await this.#commit(hooked.tree, [parent, ...(draft.merges ?? [])], hooked.message, signs);
      if (typeof commit === 'string' && draft.mergeMessage)
        commit = await this.#commit(hooked.tree, [parent, commit], draft.mergeMessage, signs);
      if (typeof commit !== 'string') return { hold: commit };
      made.push({ commit, reformatted: hooked.reformatted });
    }
    return { made };
  }

  /** Hooks need the project's dependencies, so the clone is set up first, and the check then uses the same clone. */
  async #makeThroughHooks(tip: string, drafts: Draft[], branch: string): Promise<TrialResult> {
    const failure = await this.#checkOut((drafts.at(-1) as Draft).commit, branch);
    if (failure) return { failure };
    const setupEditedFiles = (await this.#editedFiles()).size > 0;
    this.#activity.start('hooks');
    this.#readyFor = undefined;
    const result = await this.#makeCommits(tip, drafts, branch, true);
    const last = 'made' in result ? result.made.at(-1)?.commit : undefined;
    if (!last) return result;
    await checkOutBranch(this.#scratch.folder.top, branch, last);
    if (!setupEditedFiles) this.#readyFor = last;
    return result;
  }

  async run(tip: string, drafts: Draft[], branch: string): Promise<TrialResult> {
    const { repository, options } = this.#context;
    this.#readyFor = undefined;
    const runsHooks = COMMIT_HOOKS.some((name) => hasHook(repository, name));
    const result = await (runsHooks
      ? this.#makeThroughHooks(tip, drafts, branch)
      : this.#makeCommits(tip, drafts, branch, false));
    const last = 'made' in result ? result.made.at(-1)?.commit : undefined;
    if (!last || options.check === undefined) return result;
    const failed = this.#readyFor === last ? undefined : await this.#checkOut(last, branch);
    this.#activity.start('check');
    const failure = failed ?? (await this.#runCheck(options.check, (drafts.at(-1) as Draft).id));
    return failure ? { failure } : result;
  }

  /**
   * A pre-push hook expects the pushed commit to be checked out and set up, so it is asked in the clone, by a push that
   * sends nothing. Returns what it said, if it refused.
   */
  async #askPushHook(to: PushDestination, commit: string, branch: string): Promise<string | undefined> {
    const { repository } = this.#context;
    const failure = this.#readyFor === commit ? undefined : await this.#checkOut(commit, branch);
    if (failure) return failure.cause;
    const { top } = this.#scratch.folder;
    this.#readyFor = undefined;
    // The check may have moved the branch, and hooks tell by its name what is being pushed.
    await changeRefs(top, [{ ref: `refs/heads/${branch}`, to: commit }]);
    await configureClone(repository, top, true);
    const line = gitLineWithHooks(repository, pushArguments(to, `refs/heads/${branch}`, '--dry-run'));
    const { passed, output } = await this.#scratch.run(line, { cwd: top, env: { GIT_TERMINAL_PROMPT: '0' } });
    return passed ? undefined : output;
  }

  /** Nothing leaves the machine, not even a large file, before the user's hook has agreed. */
  async push(to: PushDestination, commit: string, branch: string): Promise<string | undefined> {
    const { repository } = this.#context;
    return (
      (hasHook(repository, 'pre-push') ? await this.#askPushHook(to, commit, branch) : undefined) ??
      (await uploadLargeFiles(repository, to.remote, commit)) ??
      pushCommit(repository.root, to, commit)
    );
  }

  close(): Promise<void> {
    this.#readyFor = undefined;
    return this.#scratch.remove();
  }
}
