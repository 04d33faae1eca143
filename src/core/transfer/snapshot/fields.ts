/** The kinds of value in an export: which are valid, and how each is kept in a column. */

import type { SqlValue } from '../../db/sql.ts';
import { LAST_TIME, LIMITS } from '../../model.ts';
import { isRecord } from '../../system/decoding.ts';
import type { Phrase } from '../../text/phrase.ts';
import { EXPECTED, oneOf } from './wording.ts';

export interface FieldCheck {
  expected: Phrase;
  accepts: (value: unknown) => boolean;
  /** What it is when a record leaves it out. Without one, it is required. */
  fallback?: unknown;
  toColumn?: (value: unknown) => SqlValue;
  fromColumn?: (column: SqlValue) => unknown;
}

/** Leaves room for new ids within the 15 digits that name a task. */
export const LAST_ID = 1e14;

const between = (least: number, most: number, expected: Phrase): FieldCheck => ({
  expected,
  accepts: (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
});

const isText = (value: unknown): value is string => typeof value === 'string' && value.isWellFormed();
const isWords = (value: unknown): boolean => isText(value) && value.trim() !== '';
const asJson = { toColumn: JSON.stringify, fromColumn: (column: SqlValue): unknown => JSON.parse(String(column)) };

export const ID = between(-LAST_ID, LAST_ID, EXPECTED.id);
export const WHOLE = between(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, EXPECTED.whole);
export const TIME = between(-LAST_TIME, LAST_TIME, EXPECTED.time);
export const LEASE = between(1, LIMITS.leaseMs, EXPECTED.lease);
/** No length is enforced, because a board adopted from TaskToAgent may hold text past today's limits. */
export const TEXT: FieldCheck = { expected: EXPECTED.text, accepts: isText };
export const WORDS: FieldCheck = { expected: EXPECTED.words, accepts: isWords };
/** It is handed to git, which would read a leading dash as an option. */
export const GIT_NAME: FieldCheck = {
  expected: EXPECTED.gitName,
  accepts: (value) => isText(value) && value[0] !== '-',
};
export const OBJECT: FieldCheck = { expected: EXPECTED.object, accepts: isRecord, ...asJson };
export const LABELS: FieldCheck = {
  expected: EXPECTED.labels,
  accepts: (value) => Array.isArray(value) && value.every(isWords),
  ...asJson,
};
export const FLAG: FieldCheck = {
  expected: oneOf(['true', 'false']),
  accepts: (value) => typeof value === 'boolean',
  toColumn: Number,
  fromColumn: Boolean,
};

export function choice(choices: readonly string[]): FieldCheck {
  return { expected: oneOf(choices), accepts: (value) => choices.includes(value as string) };
}

export function or(field: FieldCheck, fallback: unknown): FieldCheck {
  return { ...field, fallback };
}

export function isFallback({ fallback }: FieldCheck, value: unknown): boolean {
  if (value === fallback) return true;
  // The only fallbacks that are objects are the empty list and the empty object.
  return Boolean(fallback && value) && typeof value === 'object' && Object.keys(value as object).length === 0;
}
