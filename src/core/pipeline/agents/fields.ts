/** Reading an agent program's JSON, in which any field may be missing or of another type. */
import type { Usage } from '../../base/model.ts';
import { isRecord } from '../../base/system/decoding.ts';
import type { Fields } from './program.ts';

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});
export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Far above any real figure, and low enough that sums stay exact. */
const LARGEST = 1e12;

export const amountOf = (value: unknown): number | null =>
  typeof value === 'number' && value >= 0 && value <= LARGEST ? value : null;

/** The sum of those values that are amounts, or null if none is. */
export function sumOf(...values: unknown[]): number | null {
  const amounts = values.flatMap((value) => amountOf(value) ?? []);
  return amounts.length === 0 ? null : amounts.reduce((sum, amount) => sum + amount);
}

export function totalUsage(first: Usage | undefined, second: Usage | undefined): Usage {
  const sum = (key: keyof Usage): number | null => sumOf(first?.[key], second?.[key]);
  return { input_tokens: sum('input_tokens'), output_tokens: sum('output_tokens'), cost_usd: sum('cost_usd') };
}

/** A tool's result, which is either text or MCP's list of items. */
export const contentOf = (value: unknown): string =>
  textOf(value) ||
  listOf(value)
    .map((item) => textOf(item.text))
    .join('\n');
