/** Shows a runner's events as lines or as JSON and, on a terminal, a live line for each worker below them. */
import type { Phrase, RunEvent, RunNotice, WorkerStatus } from '../../core/index.ts';
import {
  describePause,
  displayWidth,
  moment,
  padEnd,
  plainLine,
  type Runner,
  shortName,
  span,
  truncate,
  WAITING_FOR_LOCK,
} from '../../core/index.ts';
import { landingLine, requestLines, taskLabel } from '../land/lines.ts';
import type { Output } from '../shell/output/output.ts';
import type { Screen } from '../shell/output/screen.ts';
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

type Colour = (typeof COLOURS)[keyof typeof COLOURS];

function outcomeLabel(event: Extract<RunEvent, { event: 'ended' | 'reviewed' }>): [Colour, Phrase] {
  if (event.event === 'ended')
    return [
      COLOURS[event.outcome],
      event.task.agent_review?.state === 'due' ? say.TO_REVIEWER : say.OUTCOMES[event.outcome],
    ];
  const { answer, task } = event;
  if (answer === 'due') return ['yellow', say.ANSWERS.due];
  if (task.status === 'review') return ['magenta', say.leftToYou(say.ANSWERS[answer])];
  return [answer === 'approved' ? 'green' : 'yellow', say.ANSWERS[answer]];
}

/** A worker's name, and its agent's where there is a choice of them. */
type NameOf = (run: { worker: string; agent: string }) => string;

function eventLine(event: RunEvent, screen: Screen, nameOf: NameOf): string {
  const { translate, paint } = screen;
  const caution = (sentence: Phrase): string => paint.yellow(translate(sentence));
  switch (event.event) {
    case 'started':
    case 'reviewing':
      return `${nameOf(event)}  ${translate(event.event === 'started' ? say.STARTED : say.REVIEWING)} ${taskLabel(event.task)}`;
    case 'ended':
    case 'reviewed': {
      const { task, duration_ms, reason } = event;
      const [colour, words] = outcomeLabel(event);
      const lead = `${paint.dim(nameOf(event))}  ${paint[colour](translate(words))}`;
      const time = paint.dim(`(${translate(span(duration_ms, true))})`);
      return `${lead} ${taskLabel(task)} ${time}${reason && `: ${reason}`}`;
    }
    case 'warning':
      return `${paint.dim(shortName(event.worker))}  ${paint.yellow(event.message)}`;
    case 'paused':
      return translate(say.paused(event.failed, event.pause_ms));
    case 'suspended':
      return caution(describePause(event.paused, Date.now()));
    case 'resumed':
      return caution(say.RESUMED);
    case 'stopping':
      return caution(say.stopping(event));
    case 'limited':
      return caution(say.waitingOut(event, moment(event.until, event.until - event.wait_ms)));
    case 'dropped':
      return caution(say.dropped(event));
    case 'locked':
      return caution(WAITING_FOR_LOCK);
    case 'capped':
      return translate(say.CAPS[event.cap]);
    case 'uncounted':
      return caution(say.CANNOT_COUNT);
    case 'finished': {
      const { runs, done, landed, remaining, requests = [] } = event;
      const summary = say.summary(runs, done, landed || undefined, remaining, requests.length);
      return [translate(summary), requestLines(screen, requests)].filter(Boolean).join('\n');
    }
    default:
      return landingLine(screen, event);
  }
}

const noticeText = (notice: RunNotice): Phrase =>
  notice.notice === 'retry due' ? say.retrying(notice.retry) : say.firstRunHere(notice.project, notice.root);

export function lineFor(
  event: RunEvent | RunNotice,
  screen: Screen,
  nameOf: NameOf = ({ worker }) => shortName(worker),
): string {
  return 'notice' in event ? screen.translate(noticeText(event)) : eventLine(event, screen, nameOf);
}

function workerLines(workers: WorkerStatus[], { translate }: Screen, nameOf: NameOf): string[] {
  const label = (status: WorkerStatus): string =>
    status.state === 'working' ? nameOf(status) : shortName(status.worker);
  const width = Math.max(...workers.map((status) => displayWidth(label(status))));
  return workers.map((status) => {
    const name = padEnd(label(status), width);
    if (status.state !== 'working') return `${name}  ${translate(say.NOT_WORKING[status.state])}`;
    const { task, step, activity, forMs } = status;
    const doing = step === 'check' ? translate(say.CHECKING) : activity;
    return `${name}  #${task.id} ${truncate(plainLine(task.title), 30)} (${translate(span(forMs, true))})  ${doing}`;
  });
}

export class Renderer {
  readonly live: LiveLines;
  readonly #isJson: boolean;
  readonly #nameOf: NameOf;
  /** A log is read hours later, so each of its lines says when it was written. */
  readonly #showsTime: boolean;
  #workers = (): WorkerStatus[] => [];

  constructor(output: Output, screen: Screen, hasSeveralAgents: boolean, showsTime = false) {
    this.#isJson = output.json;
    this.#nameOf = ({ worker, agent }): string =>
      shortName(worker) + (hasSeveralAgents ? ` (${plainLine(agent, 60)})` : '');
    this.#showsTime = showsTime;
    const atTerminal = !output.json && screen.width !== undefined && process.env.TERM !== 'dumb';
    const source = {
      lines: (): string[] => workerLines(this.#workers(), screen, this.#nameOf),
      changing: (): boolean => this.#workers().some(({ state }) => state === 'working'),
    };
    this.live = new LiveLines(output, atTerminal ? source : undefined);
  }

  follow(runner: Runner): void {
    this.#workers = (): WorkerStatus[] => runner.workers();
    this.live.redraw();
  }

  show(event: RunEvent | RunNotice): void {
    const { live } = this;
    const time = this.#showsTime ? `${moment(Date.now(), Date.now())}  ` : '';
    const text = (screen: Screen): string => time + lineFor(event, screen, this.#nameOf);
    if ('notice' in event) {
      if (!this.#isJson) live.writeAbove({ data: null, text });
    } else if ((event.event === 'started' || event.event === 'reviewing') && live.areShown) live.redraw();
    else if (event.event === 'finished') {
      const { blocked, review, unlanded } = event.remaining;
      void live.end();
      const follow = event.requests?.length ? say.KEEP_FOLLOWING : undefined;
      const hint = blocked + review + unlanded > 0 ? say.SEE_STATUS : follow;
      live.writeAbove({ data: event, text, hint });
    } else live.writeAbove({ data: event, text });
  }
}
