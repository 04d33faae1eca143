/**
 * Which agents can work now. A limit belongs to an agent's name, model included, whether it writes or reviews. Two models
 * of one program often have separate limits; where they share one, each learns of it from a run that costs no attempt.
 */

import type { ListedAgent } from '../../board/runs/assignment.ts';
import { doubledWait } from '../../board/runs/choice.ts';
import type { RestReason } from '../../board/runs/fleet/runners.ts';
import type { Limit } from '../agents/command.ts';
import type { Agent } from '../agents/named.ts';
import type { TaskRun } from '../task-run.ts';

/** Keeps `--backoff 0s` from hammering a service that has just asked for a rest. */
const SHORTEST_WAIT_MS = 100;

/**
 * Waits out a rate limit, and then tries one task before all workers go back to work. Its times are the wall clock's,
 * like a reset time, so a wait also passes while the machine sleeps.
 */
export class RateLimit {
  readonly #backoffMs: number;
  /** When the latest wait ends. */
  #until = 0;
  /** How many waits there have been since a run last ended without meeting the limit. */
  #waits = 0;

  constructor(backoffMs: number) {
    this.#backoffMs = Math.max(backoffMs, SHORTEST_WAIT_MS);
  }

  /** A run has met the limit. Returns whether that made the wait longer. */
  met(startedAt: number, resetAt: number | null, now: number): boolean {
    const reset = resetAt !== null && resetAt > now ? resetAt : undefined;
    // Workers that were running together meet the same limit, which counts once.
    const known = startedAt < this.#until;
    const until = reset ?? (known ? 0 : now + doubledWait(this.#backoffMs, this.#waits));
    if (until <= this.#until) return false;
    if (!known || this.#waits === 0) this.#waits++;
    this.#until = until;
    return true;
  }

  /**
   * Notes that a run ended without meeting the limit. A run that began before the wait was over does not prove that the
   * limit has lifted.
   */
  passed(startedAt: number): void {
    if (startedAt >= this.#until) this.#waits = 0;
  }

  waitLeft(now: number): number {
    return Math.max(0, this.#until - now);
  }

  /** Whether another run may start beside those that started at these times. */
  allows(running: readonly number[], now: number): boolean {
    return now >= this.#until && (this.#waits === 0 || running.every((startedAt) => startedAt < this.#until));
  }
}

export interface Rest {
  agent: string;
  reason: RestReason;
  /** By this machine's wall clock. It is infinite for an agent that was dropped. */
  until: number;
}

/** Only a person can mend these, so the agent is dropped instead of rested. */
const isPermanent = (reason: RestReason): boolean => reason === 'no credit' || reason === 'bad key';

export class Roster {
  readonly #backoffMs: number;
  /** Only the agents that have met a limit are here. */
  readonly #met = new Map<string, { limit: RateLimit; reason: RestReason }>();

  constructor(backoffMs: number) {
    this.#backoffMs = backoffMs;
  }

  /** A run has met a limit. Returns whether that began the agent's rest, or made it longer. */
  met({ agent, startedAt }: TaskRun, { kind, resetAt }: Limit, now: number): boolean {
    const limit = this.#met.get(agent.name)?.limit ?? new RateLimit(this.#backoffMs);
    if (!limit.met(startedAt, isPermanent(kind) ? Number.POSITIVE_INFINITY : resetAt, now)) return false;
    this.#met.set(agent.name, { limit, reason: kind });
    return true;
  }

  passed({ agent, startedAt }: TaskRun): void {
    this.#met.get(agent.name)?.limit.passed(startedAt);
  }

  /** Zero for an agent that is not resting, and infinite for one that was dropped. */
  waitLeft({ name }: Agent, now: number): number {
    return this.#met.get(name)?.limit.waitLeft(now) ?? 0;
  }

  rests(now: number): Rest[] {
    return [...this.#met]
      .map(([agent, { limit, reason }]) => ({ agent, reason, until: now + limit.waitLeft(now) }))
      .filter(({ until }) => until > now);
  }

  stateOf({ name }: Agent, running: readonly TaskRun[], now: number): ListedAgent['state'] {
    const met = this.#met.get(name);
    if (met && isPermanent(met.reason)) return 'dropped';
    const own = running.filter(({ agent }) => agent.name === name);
    // A run that has met a limit may take a while to hand its task back.
    if (own.some(({ findings }) => findings.agent?.limit)) return 'resting';
    const startTimes = own.map(({ startedAt }) => startedAt);
    return !met || met.limit.allows(startTimes, now) ? 'free' : 'resting';
  }
}
