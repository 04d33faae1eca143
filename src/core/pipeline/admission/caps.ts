/** `--max-runs`, `--for` and `--budget`: when a runner has done as much as it was allowed. */
import { T2aError } from '../../base/errors.ts';
import { optional, parseWhole } from '../../base/input/values.ts';
import type { RunSettings } from '../../store/workspace/run-settings.ts';
import type { HowToRun } from '../agents/program.ts';
import { timerLength } from '../landing/options.ts';
import * as say from '../wording.ts';

export type Cap = 'max_runs' | 'for' | 'budget';

export interface Caps {
  maxRuns: number | undefined;
  forMs: number | undefined;
  budgetUsd: number | undefined;
  once: boolean;
}

function parseDollars(value: string): number {
  const text = value.trim().replace(/^\$/, '');
  if (/^\d{0,9}\.?\d{1,9}$/.test(text) && Number(text) > 0) return Number(text);
  throw new T2aError('USAGE', say.badBudget(value));
}

export function capsFrom(flags: RunSettings): Caps {
  return {
    maxRuns: optional(flags.maxRuns, (value) => parseWhole(value, '--max-runs', 1)),
    forMs: optional(flags.for, (value) => timerLength(value, 'for', 1)),
    budgetUsd: optional(flags.budget, parseDollars),
    once: flags.once ?? false,
  };
}

/** Sums are kept in whole millionths of a dollar, because 0.7 + 0.1 falls just short of 0.8. */
const rounded = (usd: number): number => Math.round(usd * 1e6) / 1e6;

/** A smaller share would buy so little that a run did nothing but stop and start. */
const SMALLEST_SHARE_USD = 1;

/**
 * One run's part of the budget. If the agent program reports its cost only at its end, a share is reserved for the run
 * and given to the program as its cap. Any other run spends from the part of the budget that is not reserved.
 */
export class RunBudget {
  /** What is left of the run's reserved share. Undefined if the run has no share. */
  reservedUsd: number | undefined;
  /** What the budget was charged in place of a cost that the agent never reported. */
  assumedUsd = 0;
  readonly #allowance: Allowance;
  readonly #shareUsd: number;

  constructor(allowance: Allowance, shareUsd: number, isReserved: boolean) {
    this.#allowance = allowance;
    this.#shareUsd = shareUsd;
    this.reservedUsd = isReserved ? shareUsd : undefined;
  }

  get leftUsd(): number {
    return this.reservedUsd ?? this.#allowance.freeUsd;
  }

  spend(usd: number): void {
    if (this.reservedUsd !== undefined) this.reservedUsd = Math.max(0, rounded(this.reservedUsd - usd));
    this.#allowance.spend(usd);
  }

  /** Charges what is left of the run's share, for an agent that was cut short before it reported its cost. */
  forfeit(): void {
    const usd = Math.min(this.#shareUsd - this.assumedUsd, this.leftUsd);
    if (this.reservedUsd !== undefined) this.reservedUsd = 0;
    this.assumedUsd += usd;
    this.#allowance.assumedUsd += usd;
  }

  /** Makes the rest of the reserved share available to other runs. */
  release(): void {
    this.reservedUsd = undefined;
  }
}

/** How much of its caps a runner has used. */
export class Allowance {
  started = 0;
  /** Null until a run has reported its cost. */
  spentUsd: number | null = null;
  /** The shares of the runs whose cost is unknown. They count against the budget, but are never shown as a cost. */
  assumedUsd = 0;
  readonly endsAt: number;
  readonly #caps: Caps;
  #runBudgets: RunBudget[] = [];

  constructor(caps: Caps, now: number) {
    this.#caps = caps;
    this.endsAt = now + (caps.forMs ?? Number.POSITIVE_INFINITY);
  }

  spend(costUsd: number): void {
    this.spentUsd = rounded((this.spentUsd ?? 0) + costUsd);
  }

  get #usedUsd(): number {
    return rounded((this.spentUsd ?? 0) + this.assumedUsd);
  }

  /** What is neither spent nor set aside for a run under way. */
  get freeUsd(): number {
    const taken = this.#runBudgets.reduce((sum, { reservedUsd = 0 }) => sum + reservedUsd, this.#usedUsd);
    return Math.max(0, rounded((this.#caps.budgetUsd ?? Number.POSITIVE_INFINITY) - taken));
  }

  /**
   * What is free is shared out evenly among the workers that hold no share yet. While more runs may follow, a share is
   * at most half the budget, so that one run which forfeits it does not end the night.
   */
  openRunBudget(workers: number, program: Pick<HowToRun, 'capFlag' | 'noCost'> | undefined): RunBudget {
    const { budgetUsd, maxRuns, once } = this.#caps;
    if (budgetUsd === undefined || program?.noCost) return new RunBudget(this, 0, false);
    this.#runBudgets = this.#runBudgets.filter(({ reservedUsd }) => reservedUsd !== undefined);
    const free = this.freeUsd;
    const even = free / Math.max(1, workers - this.#runBudgets.length);
    const most = once || this.started === maxRuns ? budgetUsd : budgetUsd / 2;
    const share = Math.min(free, Math.max(SMALLEST_SHARE_USD, rounded(Math.min(even, most))));
    const runBudget = new RunBudget(this, share, program?.capFlag !== undefined);
    this.#runBudgets.push(runBudget);
    return runBudget;
  }

  /** Whether only the budget would end the runner, so that runs of unknown cost could go on without end. */
  get needsCosts(): boolean {
    const { budgetUsd, maxRuns, forMs, once } = this.#caps;
    return budgetUsd !== undefined && maxRuns === undefined && forMs === undefined && !once;
  }

  get isSpent(): boolean {
    return this.#usedUsd >= (this.#caps.budgetUsd ?? Number.POSITIVE_INFINITY);
  }

  reached(now: number): Cap | undefined {
    const { maxRuns } = this.#caps;
    if (maxRuns !== undefined && this.started >= maxRuns) return 'max_runs';
    if (this.isSpent) return 'budget';
    return now >= this.endsAt ? 'for' : undefined;
  }
}
