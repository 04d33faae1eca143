/** What a run shows: a line or a document for each event and, on a terminal, a live line for each worker below them. */
import {
  type Backlog,
  describePause,
  displayWidth,
  firstLine,
  moment,
  type Outcome,
  type Pause,
  type Phrase,
  padEnd,
  plainLine,
  type Retry,
  type Settled,
  span,
  type Task,
  truncate,
  WAITING_FOR_LOCK,
} from '../../core/index.ts';
import { outcomeLine } from '../land/lines.ts';
import type { Output } from '../shell/output/output.ts';
import type { Screen } from '../shell/output/screen.ts';
import type { Cap } from '../../core/pipeline/admission/caps.ts';
import type { Job } from '../../core/pipeline/task-run.ts';
import { LiveLines } from './live-lines.ts';
import * as say from './wording.ts';

const COLOURS = {
  done: 'green',
  review: 'magenta',
  failed: 'red',
  blocked: 'red',
  released: 'yellow',
  lost: 'yellow',
} as const;

export class Display {
  readonly live: LiveLines;
  /** The tasks that this run's lander has sent back. */
  readonly returned = new Set<number>();
  readonly #output: Output;
  /** Why each held task was last said to wait, so that a retry does not say it again. */
  readonly #holds = new Map<number, string>();
  #landed = 0;
  readonly #screen: Screen;
  readonly #workers: readonly string[];
  readonly #jobs: ReadonlyMap<string, Job>;
  #awaited: number | undefined;
  #pause: Pause | null = null;
  #limitedUntil = 0;
  #saidUncounted = false;

  constructor(output: Output, screen: Screen, workers: readonly string[], jobs: ReadonlyMap<string, Job>) {
    this.#output = output;
    this.#screen = screen;
    this.#workers = workers;
    this.#jobs = jobs;
    const atTerminal = !output.json && screen.width !== undefined && process.env.TERM !== 'dumb';
    const source = { lines: (): string[] => this.#workerLines(), changing: (): boolean => jobs.size > 0 };
    this.live = new LiveLines(output, atTerminal ? source : undefined);
  }

  /** Nothing ties this project to a repository yet, so the user may be in the wrong one. */
  firstRunHere(project: string, root: string): void {
    if (this.#output.json) return;
    this.live.writeAbove({ data: null, text: ({ translate }) => translate(say.firstRunHere(project, root)) });
  }

  started({ worker, taken }: Job): void {
    this.#awaited = undefined;
    if (this.live.areShown) {
      this.live.redraw();
      return;
    }
    const { project_name: _name, tracks: _tracks, deps: _deps, dependents: _dependents, ...task } = taken.brief;
    this.live.writeAbove({
      data: { event: 'started', worker, task },
      text: ({ translate }) => `${worker}  ${translate(say.STARTED)} #${task.id} ${plainLine(task.title, 200)}`,
    });
  }

  ended(
    { worker, taken, startedAt, capture, fault, again }: Job,
    { task: settled, outcome, again: told }: Settled,
  ): void {
    const task = settled ?? taken.brief;
    const duration_ms = Date.now() - startedAt;
    const reasons: Partial<Record<Settled['outcome'], string>> = {
      failed: task.last_error,
      blocked: task.blocked_reason,
      released: again ? this.#screen.translate(told ? say.WITH_MESSAGE : say.ANOTHER_MERGE) : '',
      review: task.unchanged_at === null ? '' : this.#screen.translate(say.CHANGED_NOTHING),
    };
    const why = firstLine(fault?.wording.message[this.#screen.language] ?? reasons[outcome] ?? '', 200);
    this.live.writeAbove({
      data: { event: 'ended', worker, task, outcome, duration_ms, output_path: capture.path },
      text: ({ translate, paint }) =>
        `${paint.dim(worker)}  ${paint[COLOURS[outcome]](translate(say.OUTCOMES[outcome]))} #${task.id} ` +
        `${plainLine(task.title, 200)} ${paint.dim(`(${translate(span(duration_ms, true))})`)}${why && `: ${why}`}`,
    });
  }

  warned({ worker, ref }: Job, warning: Phrase): void {
    this.live.writeAbove({
      data: { event: 'warning', worker, task_id: ref.id, message: warning[this.#screen.language] },
      text: ({ translate, paint }) => `${paint.dim(worker)}  ${paint.yellow(translate(warning))}`,
    });
  }

  landing(outcome: Outcome, task: Pick<Task, 'id' | 'title'>, into: string): void {
    const { id } = outcome;
    const hold = outcome.event === 'held' ? `${outcome.reason} ${outcome.detail}` : undefined;
    if (hold && this.#holds.get(id) === hold) return;
    if (hold) this.#holds.set(id, hold);
    else this.#holds.delete(id);
    if (outcome.event === 'landed') this.#landed++;
    if (outcome.event === 'returned') this.returned.add(id);
    this.live.writeAbove({ data: { ...outcome, into }, text: (screen) => outcomeLine(screen, outcome, task, into) });
  }

  /** Says once why a runner with nothing in hand is not taking a ready task. */
  awaiting(retry: Retry | null): void {
    const known = retry?.id === this.#awaited;
    this.#awaited = retry?.id;
    if (!retry || known || this.#output.json) return;
    this.live.writeAbove({ data: retry, text: ({ translate }) => translate(say.retrying(retry)) });
  }

  paused(failed: number[], pause_ms: number): void {
    this.live.writeAbove({
      data: { event: 'paused', failed, pause_ms },
      text: ({ translate }) => translate(say.paused(failed, pause_ms)),
    });
  }

  /** Says when the project's pause begins, changes or ends. */
  pauseIs(paused: Pause | null): void {
    if (JSON.stringify(paused) === JSON.stringify(this.#pause)) return;
    this.#pause = paused;
    this.live.writeAbove({
      data: paused ? { event: 'suspended', paused } : { event: 'resumed' },
      text: ({ translate, paint }) => paint.yellow(translate(paused ? describePause(paused, Date.now()) : say.RESUMED)),
    });
  }

  limited(wait_ms: number, now: number): void {
    const until = now + wait_ms;
    this.#limitedUntil = until;
    this.live.writeAbove({
      data: { event: 'limited', wait_ms, until },
      text: ({ translate, paint }) => paint.yellow(translate(say.waitingOut(wait_ms, moment(until, now)))),
    });
  }

  locked(): void {
    this.live.writeAbove({
      data: { event: 'locked' },
      text: ({ translate, paint }) => paint.yellow(translate(WAITING_FOR_LOCK)),
    });
  }

  capped(cap: Cap, cost_usd: number | null): void {
    this.live.writeAbove({
      data: { event: 'capped', cap, cost_usd },
      text: ({ translate }) => translate(say.CAPS[cap]),
    });
  }

  /** Says once that `--budget` cannot count. */
  uncounted(): void {
    if (this.#saidUncounted) return;
    this.#saidUncounted = true;
    this.live.writeAbove({
      data: { event: 'uncounted' },
      text: ({ translate, paint }) => paint.yellow(translate(say.CANNOT_COUNT)),
    });
  }

  finished({ runs, done }: { runs: number; done: number }, backlog: Backlog): void {
    const { ready, waiting, deferred, reserved, doing, blocked, review, finished } = backlog;
    void this.live.end();
    this.live.writeAbove({
      data: {
        event: 'finished',
        runs,
        done,
        landed: this.#landed,
        remaining: { ready, waiting, deferred, reserved, doing, blocked, review, finished },
      },
      text: ({ translate }) => translate(say.summary(runs, done, this.#landed || undefined, backlog)),
      hint: blocked + review + backlog.unlanded > 0 ? say.SEE_STATUS : undefined,
    });
  }

  #workerLines(): string[] {
    const { translate } = this.#screen;
    const width = Math.max(...this.#workers.map(displayWidth));
    const idle = this.#pause ? say.PAUSED : this.#limitedUntil > Date.now() ? say.WAITS_OUT_LIMIT : say.IDLE;
    return this.#workers.map((worker) => {
      const job = this.#jobs.get(worker);
      if (!job) return `${padEnd(worker, width)}  ${translate(idle)}`;
      const { id, title } = job.taken.brief;
      const doing = job.checking ? translate(say.CHECKING) : job.capture.lastLine;
      const time = translate(span(Date.now() - job.startedAt, true));
      return `${padEnd(worker, width)}  #${id} ${truncate(plainLine(title), 30)} (${time})  ${doing}`;
    });
  }
}
