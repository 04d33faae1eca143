/** Reads the task's diff, and whether it merges, from git in the background. Answers that come too late are dropped. */
import {
  type Changes,
  type MergeOutlook,
  mergeOutlook,
  pause,
  readSubmittedChanges,
  SECOND_MS,
  type Submission,
} from '../../../core/index.ts';
import type { App } from '../../app.ts';
import type { Highlighter } from './passages.ts';

/** How often git is asked again about what may have changed. */
const ASK_AGAIN_MS = 5 * SECOND_MS;

export class Inquiry {
  /** Undefined until git has answered. */
  changes: Changes | undefined;
  merge: MergeOutlook | undefined;
  /** The highlighter is loaded while git reads the changes, so the diff is never drawn without colours. */
  highlighter: Highlighter | undefined;
  readonly #app: App;
  #subject = '';
  #asking: AbortController | undefined;
  #answered = { at: 0, event: 0 };

  constructor(app: App) {
    this.#app = app;
  }

  /** Call this at every load. It asks git only if the stored answers are stale, or are about other work. */
  follow(submission: Submission, since: boolean): void {
    const { taskId, commit, attempt, running } = submission;
    const { now, overview } = this.#app.state;
    const subject = JSON.stringify([taskId, commit, attempt, since]);
    const event = overview?.lastEvent?.id ?? 0;
    const isNew = subject !== this.#subject;
    // Any event may be a landing, which changes what merges.
    const isStale =
      !this.#asking && now - this.#answered.at >= ASK_AGAIN_MS && (running || event !== this.#answered.event);
    if (!isNew && !isStale) return;
    if (isNew) [this.changes, this.merge] = [undefined, undefined];
    this.#subject = subject;
    this.#asking?.abort();
    const asking = new AbortController();
    this.#asking = asking;
    this.#app.attempt(() =>
      this.#ask(submission, since, asking.signal).finally(() => {
        if (asking.signal.aborted) return;
        this.#asking = undefined;
        this.#answered = { at: this.#app.session.clock(), event };
      }),
    );
  }

  /** The next load asks about everything again. */
  forget(): void {
    this.#subject = '';
  }

  async #ask(submission: Submission, since: boolean, signal: AbortSignal): Promise<void> {
    const { session } = this.#app;
    // Waits a tick, since the calling load is inside a transaction. If a key is held down, the review may also move on
    // meanwhile, and git need not be started at all.
    await pause(0);
    if (signal.aborted) return;
    const [changes, { highlight }] = await Promise.all([
      (!submission.running && this.changes) || readSubmittedChanges(session, submission, since),
      import('./syntax/main.ts'),
    ]);
    if (signal.aborted) return;
    this.changes = changes;
    this.highlighter = highlight;
    this.#app.refresh();
    const merge = await mergeOutlook(session, submission, signal);
    if (!signal.aborted) this.merge = merge;
  }
}
