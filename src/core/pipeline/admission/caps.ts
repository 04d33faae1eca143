/** `--max-runs`, `--for` and `--budget`: when a runner has done as much as it was allowed. */
import { T2aError } from '../../base/errors.ts';
import { optional, parseWhole } from '../../base/input/values.ts';
import type { RunSettings } from '../../store/workspace/run-settings.ts';
import { timerLength } from '../landing/options.ts';
import * as say from '../wording.ts';

export type Cap = 'max_runs' | 'for' | 'budget';

export interface Caps {
  maxRuns: number | undefined;
  forMs: number | undefined;
  budgetUsd: number | undefined;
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
  };
}

/** Sums are compared in millionths of a dollar, because 0.7 + 0.1 falls just short of 0.8. */
const millionths = (usd: number): number => Math.round(usd * 1e6);

export class Allowance {
  started = 0;
  /** Null until a run has reported its cost. */
  spentUsd: number | null = null;
  readonly endsAt: number;
  readonly #caps: Caps;

  constructor(caps: Caps, now: number) {
    this.#caps = caps;
    this.endsAt = now + (caps.forMs ?? Number.POSITIVE_INFINITY);
  }

  spend(costUsd: number): void {
    this.spentUsd = millionths((this.spentUsd ?? 0) + costUsd) / 1e6;
  }

  get isSpent(): boolean {
    return (this.spentUsd ?? 0) >= (this.#caps.budgetUsd ?? Number.POSITIVE_INFINITY);
  }

  reached(now: number): Cap | undefined {
    const { maxRuns } = this.#caps;
    if (maxRuns !== undefined && this.started >= maxRuns) return 'max_runs';
    if (this.isSpent) return 'budget';
    return now >= this.endsAt ? 'for' : undefined;
  }
}
