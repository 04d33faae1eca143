/**
 * The kinds of value in an export: which are valid, and how each is kept in a column. Released versions are built
 * from these, so a kind never changes what it accepts, and takes no limit from the model.
 */

import { isRecord } from '../../../base/system/decoding.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import type { SqlValue } from '../../../store/database/sql.ts';
import { EXPECTED, listWhereEachIs, objectWith, oneOf } from './wording.ts';

export interface FieldKind<Value = unknown> {
  expected: Phrase;
  accepts: (value: unknown) => boolean;
  /** The value when a line leaves the field out. Without one, the field is required. */
  fallback?: Value;
  toColumn?: (value: unknown) => SqlValue;
  fromColumn?: (column: SqlValue) => Value;
}

/** A version of the export: its record types in the order of the file, and their fields in the order of a line. */
export type Version = Record<string, Record<string, FieldKind>>;

/** The records that a version's files hold, by type. */
export type RecordsOf<Fields extends Version> = {
  [Type in keyof Fields]: {
    [Name in keyof Fields[Type]]: Fields[Type][Name] extends FieldKind<infer Value> ? Value : never;
  };
};

/** The highest id that an export may hold. It leaves room for new ids, since a task's id has at most 15 digits. */
export const LAST_ID = 1e14;

const between = (least: number, most: number, expected: Phrase): FieldKind<number> => ({
  expected,
  accepts: (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
});

const isText = (value: unknown): value is string => typeof value === 'string' && value.isWellFormed();
const isNotBlank = (value: unknown): boolean => isText(value) && value.trim() !== '';
const asJson = { toColumn: JSON.stringify, fromColumn: <Value>(column: SqlValue): Value => JSON.parse(String(column)) };

export const ID = between(-LAST_ID, LAST_ID, EXPECTED.id);
export const WHOLE = between(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, EXPECTED.whole);
export const TIME = between(-8.64e15, 8.64e15, EXPECTED.time);
export const LEASE = between(1, 365 * 24 * 60 * 60_000, EXPECTED.lease);
/** No length is enforced, because a board adopted from TaskToAgent may hold text past today's limits. */
export const TEXT: FieldKind<string> = { expected: EXPECTED.text, accepts: isText };
export const NOT_BLANK: FieldKind<string> = { expected: EXPECTED.words, accepts: isNotBlank };
/** A branch or a commit. It is passed to git, which would read a leading dash as an option. */
export const GIT_NAME: FieldKind<string> = {
  expected: EXPECTED.gitName,
  accepts: (value) => isText(value) && value[0] !== '-',
};
export const AMOUNT: FieldKind<number> = {
  expected: EXPECTED.amount,
  accepts: (value) => Number.isFinite(value) && Number(value) >= 0,
};
export const OBJECT: FieldKind<Record<string, unknown>> = { expected: EXPECTED.object, accepts: isRecord, ...asJson };
export const LABELS: FieldKind<string[]> = {
  expected: EXPECTED.labels,
  accepts: (value) => Array.isArray(value) && value.every(isNotBlank),
  ...asJson,
};
export const FLAG: FieldKind<boolean> = {
  expected: oneOf(['true', 'false']),
  accepts: (value) => typeof value === 'boolean',
  toColumn: Number,
  fromColumn: Boolean,
};

export function choice<const Word extends string>(choices: readonly Word[]): FieldKind<Word> {
  return { expected: oneOf(choices), accepts: (value) => choices.includes(value as Word) };
}

export function listOf<Item>(item: FieldKind<Item>): FieldKind<Item[]> {
  const accepts = (value: unknown): boolean => Array.isArray(value) && value.every(item.accepts);
  return { expected: listWhereEachIs(item.expected), accepts, ...asJson };
}

/** An object inside a record, which is kept as JSON in one column. */
export function record<Fields extends Version[string]>(fields: Fields): FieldKind<RecordsOf<{ one: Fields }>['one']> {
  const fits = (kind: FieldKind, value: unknown): boolean =>
    (value === null && kind.fallback === null) || kind.accepts(value);
  return {
    expected: objectWith(Object.keys(fields)),
    accepts: (value) => isRecord(value) && Object.entries(fields).every(([name, kind]) => fits(kind, value[name])),
    ...asJson,
    toColumn: (value) => (value === null ? null : JSON.stringify(value)),
  };
}

export function optional<Value>(kind: FieldKind<Value>, fallback: NoInfer<Value>): FieldKind<Value> {
  return { ...kind, fallback };
}

export function nullable<Value>(kind: FieldKind<Value>): FieldKind<Value | null> {
  return { ...kind, fallback: null };
}

export function isFallback({ fallback }: FieldKind, value: unknown): boolean {
  if (value === fallback) return true;
  // The only fallbacks that are objects are the empty list and the empty object.
  return Boolean(fallback && value) && typeof value === 'object' && Object.keys(value as object).length === 0;
}
