/** Watches an agent while it runs, and stops one that hangs after its result, falls silent, or has used up the budget. */

import { MINUTE_MS, SECOND_MS } from '../../base/model.ts';
import type { Launcher } from '../../base/system/launch.ts';
import type { Conversation } from '../../board/runs/conversation.ts';
import type { AgentEnd, AgentTurn } from './command.ts';
import { totalUsage } from './fields.ts';
import type { AgentEvent } from './program.ts';
import * as say from './wording.ts';

/**
 * How long an agent may stay running after its result. With the few seconds that a stopped program gets to exit, its
 * result is judged within 30 seconds.
 */
const GRACE_MS = 20 * SECOND_MS;
const NEVER = Number.POSITIVE_INFINITY;

export const idleLimit = ({ context }: AgentTurn): number => context.settings.idleMs ?? 20 * MINUTE_MS;

export interface WatchOptions {
  /** Undefined if silence means nothing, as for a program that prints only at its end. */
  idleMs: number | undefined;
  /** The conversation that it carries on. */
  resume: Conversation | null;
}

class Watch {
  /** Why the watch stopped the agent. */
  reason: 'hung' | 'idle' | 'budget' | undefined;
  readonly stop = new AbortController();
  readonly #turn: AgentTurn;
  readonly #options: WatchOptions;
  #heardAt: number;
  /** When the agent gave its result. It is reset if the agent goes on working. */
  #endedAt = NEVER;
  #costUsd = 0;
  #hasWorked = false;
  #isOver = false;
  #wake = new AbortController();

  constructor(turn: AgentTurn, options: WatchOptions) {
    this.#turn = turn;
    this.#options = options;
    this.#heardAt = turn.context.clock.steady();
  }

  /**
   * Starts the agent, and counts any output as a sign of life. If the watch stops the agent, a hang after the result is
   * reported as success, and silence as a timeout.
   */
  readonly launch: Launcher = async (options) => {
    const { clock, launch } = this.#turn.context;
    const exit = await launch({
      ...options,
      onOutput: (stream, text) => {
        this.#heardAt = clock.steady();
        return options.onOutput(stream, text);
      },
    });
    if (this.reason === 'hung') return { how: 0, timedOut: false };
    return this.reason === 'idle' ? { ...exit, timedOut: true } : exit;
  };

  readonly hear = (event: AgentEvent): void => {
    this.#heardAt = this.#turn.context.clock.steady();
    this.#hasWorked ||= event.kind === 'usage' ? !!event.usage.input_tokens : ['message', 'tool'].includes(event.kind);
    if (event.kind === 'ended') {
      this.#endedAt = Math.min(this.#endedAt, this.#heardAt);
      this.#wake.abort();
    } else if (['conversation', 'message', 'tool'].includes(event.kind)) this.#endedAt = NEVER;
    else if (event.kind === 'usage' && event.usage.cost_usd !== null) this.#spend(event.usage.cost_usd, event.step);
  };

  /**
   * A cost that is not for a single step is the total of the whole conversation, unless the program has begun counting
   * again.
   */
  #spend(statedUsd: number, isStep: boolean | undefined): void {
    const earlier = this.#options.resume?.usage.cost_usd ?? 0;
    const usd = isStep ? statedUsd : statedUsd - (statedUsd >= earlier ? earlier : 0) - this.#costUsd;
    if (usd <= 0) return;
    const { runBudget } = this.#turn;
    this.#costUsd += usd;
    runBudget?.spend(usd);
    if (runBudget?.leftUsd === 0 && this.#endedAt === NEVER) this.#cut('budget');
  }

  #cut(reason: Watch['reason']): void {
    if (this.#turn.options.stop.aborted) return;
    this.reason ??= reason;
    this.stop.abort();
  }

  async keep(): Promise<void> {
    const { clock } = this.#turn.context;
    while (!this.#isOver) {
      const hasEnded = this.#endedAt !== NEVER;
      const dueAt = hasEnded ? this.#endedAt + GRACE_MS : this.#heardAt + (this.#options.idleMs ?? NEVER);
      if (dueAt <= clock.steady()) return this.#cut(hasEnded ? 'hung' : 'idle');
      this.#wake = new AbortController();
      await clock.sleep(Math.min(dueAt - clock.steady(), this.#turn.options.timeoutMs), this.#wake.signal);
    }
  }

  /**
   * Charges the part of the run's final cost that its events did not report. An agent that did some work, and was cut
   * short before it reported the cost, is charged its whole share.
   */
  settle({ usage, failed, exit }: AgentEnd): void {
    const { runBudget, options } = this.#turn;
    const usd = (usage?.cost_usd ?? 0) - this.#costUsd;
    if (usd > 0) runBudget?.spend(usd);
    const wasCutShort = failed || exit.timedOut || options.stop.aborted;
    // A program with a reserved share reports its cost only with a result, and may have gone on working after one.
    const owesResult = runBudget?.reservedUsd !== undefined && this.#endedAt === NEVER;
    if (this.#hasWorked && wasCutShort && (owesResult || typeof usage?.cost_usd !== 'number')) runBudget?.forfeit();
  }

  close(): void {
    this.#isOver = true;
    this.#wake.abort();
  }
}

/** `start` must launch the agent through the turn that it is given, and pass each of the agent's events to its `hear`. */
export async function watched(
  turn: AgentTurn,
  options: WatchOptions,
  start: (turn: AgentTurn) => Promise<AgentEnd>,
): Promise<AgentEnd> {
  const watch = new Watch(turn, options);
  void watch.keep();
  const end = await start({
    ...turn,
    hear: watch.hear,
    context: { ...turn.context, launch: watch.launch },
    options: { ...turn.options, stop: AbortSignal.any([turn.options.stop, watch.stop.signal]) },
  }).finally(() => watch.close());
  watch.settle(end);
  if (watch.reason === 'budget') return { ...end, failed: true, overBudget: true };
  if (watch.reason !== 'idle') return end;
  return { ...end, failed: true, exit: { ...end.exit, timedOut: true }, silentMs: options.idleMs };
}

/** Runs an agent that keeps a conversation. If it falls silent, it is started once more in that conversation. */
export async function watchedAndResumed(
  turn: AgentTurn,
  resume: Conversation | null,
  start: (turn: AgentTurn, resume: Conversation | null) => Promise<AgentEnd>,
): Promise<AgentEnd> {
  const { clock, language } = turn.context;
  const idleMs = idleLimit(turn);
  const deadline = clock.steady() + turn.options.timeoutMs;
  const first = await watched(turn, { idleMs, resume }, (one) => start(one, resume));
  const timeoutMs = Math.floor(deadline - clock.steady());
  if (!first.silentMs || timeoutMs <= 0 || turn.options.stop.aborted) return first;
  if (turn.runBudget?.leftUsd === 0) return { ...first, overBudget: true };
  const note = say.wasSilent(idleMs)[language];
  turn.capture.note(`${note}\n`);
  // The program's running totals will include the earlier turns, so their usage is passed on to be subtracted.
  const again = first.conversation ? { id: first.conversation, usage: totalUsage(resume?.usage, first.usage) } : null;
  // The brief is given again, in case the conversation turns out to be lost.
  const next = { ...turn, prompt: `${note}\n\n${turn.prompt}`, options: { ...turn.options, timeoutMs } };
  const second = await watched(next, { idleMs, resume: again }, (one) => start(one, again));
  return {
    ...second,
    usage: totalUsage(first.usage, second.usage),
    edited: [...(first.edited ?? []), ...(second.edited ?? [])],
  };
}
