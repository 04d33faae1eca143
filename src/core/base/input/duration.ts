import { T2aError } from '../errors.ts';
import { DAY_MS, HOUR_MS, LIMITS, MINUTE_MS, SECOND_MS } from '../model.ts';
import * as say from './wording.ts';

export type Duration = string | number;

const UNIT_MS: Record<string, number> = { ms: 1, s: SECOND_MS, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };
const PART = /(\d+(?:\.\d+)?)(ms|s|m|h|d)/g;
const LONGEST_TEXT = 64;

/** Milliseconds. A small bare number is refused: whoever wrote "30" did not mean 30 ms. */
export function parseDuration(value: Duration, field: string): number {
  const text = String(value).trim().toLowerCase();
  if (text.length <= LONGEST_TEXT) {
    if (/^\d+$/.test(text) && Number(text) >= SECOND_MS) return Number(text);
    if (text && text.replace(PART, '') === '') {
      const parts = Array.from(text.matchAll(PART), ([, amount, unit = '']) => Number(amount) * (UNIT_MS[unit] ?? 0));
      return Math.round(parts.reduce((sum, part) => sum + part));
    }
  }
  throw new T2aError('USAGE', say.badDuration(field, text));
}

/** Milliseconds, or null for a lease that never lapses. */
export function parseLease(value: Duration): number | null {
  if (String(value).trim().toLowerCase() === 'none') return null;
  const leaseMs = parseDuration(value, 'lease');
  if (leaseMs < 1) throw new T2aError('USAGE', say.LEASE_RANGE);
  if (leaseMs > LIMITS.leaseMs) throw new T2aError('TOO_LARGE', say.LEASE_RANGE, { limit: LIMITS.leaseMs });
  return leaseMs;
}
