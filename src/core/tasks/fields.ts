/** The fields of a task that people edit. Adding, updating, batches, flags, MCP arguments and the form derive from it. */

import type { Tx } from '../db/transaction.ts';
import { parseLabels, parsePriority, parseText, parseTitle } from '../input/values.ts';
import { PRIORITY_NAMES } from '../input/wording.ts';
import type { Task } from '../model.ts';
import type { Phrase } from '../text/phrase.ts';
import * as say from './wording.ts';

/** A `line` and a multi-line `text` are free text. A `word` has a form of its own, such as a priority or an id. */
export type FieldKind = 'line' | 'text' | 'word' | 'list' | 'boolean';

export interface Field<Value = unknown> extends say.FieldWording {
  kind: FieldKind;
  /** What a new task gets when none is given, as one would type it. Without a default the field is required. */
  default?: string;
  /** Judges a value before the transaction starts. A list arrives joined by commas, and a boolean as a word. */
  parse?(text: string): Value;
  /** Replaces `parse` where judging needs the database or the time. `task` is absent when it is being added. */
  resolve?(text: string, tx: Tx, task?: Task): Value;
  /** The value as one would type it, where `String` does not give that. */
  format?(value: Value): string;
  /** The only values that it takes, with their names. */
  choices?: Record<string, Phrase>;
  /** It reports on the work instead of describing it, so it is not on the form, and makes no new revision. */
  updateOnly?: true;
}

const longText = (name: string): Omit<Field<string>, keyof say.FieldWording> => ({
  kind: 'text',
  default: '',
  parse: (text) => parseText(text, name),
});

const TABLE = {
  title: { ...say.FIELDS.title, kind: 'line', parse: parseTitle },
  content: { ...say.FIELDS.content, ...longText('content') },
  labels: { ...say.FIELDS.labels, kind: 'list', default: '', parse: parseLabels, format: (list) => list.join(', ') },
  priority: { ...say.FIELDS.priority, kind: 'word', default: 'normal', parse: parsePriority, choices: PRIORITY_NAMES },
  result: { ...say.FIELDS.result, ...longText('result'), updateOnly: true },
  last_error: { ...say.FIELDS.last_error, ...longText('error'), updateOnly: true },
} satisfies { [Name in keyof Task]?: Field<Task[Name]> };

export type FieldName = keyof typeof TABLE;
export const FIELDS: Record<FieldName, Field> = TABLE;
export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
/** The fields that describe the work: a new task takes them, the form shows them, and a change makes a revision. */
export const DESCRIBING_FIELDS = FIELD_NAMES.filter((name) => !FIELDS[name].updateOnly);

/** Values as a caller gave them. */
export type FieldInput = { [Name in FieldName]?: string | readonly string[] | boolean | undefined };

/** An object with one entry for each of these fields. */
export function mapFields<Name extends string, Value>(
  names: readonly Name[],
  entry: (name: Name) => Value,
): Record<Name, Value> {
  const record = {} as Record<Name, Value>;
  for (const name of names) record[name] = entry(name);
  return record;
}

/** The input for a new task, with a default for each field that was left out. */
export const withDefaults = (input: FieldInput): FieldInput =>
  mapFields(DESCRIBING_FIELDS, (name) => input[name] ?? FIELDS[name].default ?? '');

const given = (input: FieldInput, how: 'parse' | 'resolve'): FieldName[] =>
  FIELD_NAMES.filter((name) => input[name] !== undefined && FIELDS[name][how]);

export const parseFields = (input: FieldInput): Partial<Task> =>
  mapFields(given(input, 'parse'), (name) => FIELDS[name].parse?.(String(input[name]))) as Partial<Task>;

export const resolveFields = (tx: Tx, input: FieldInput, task?: Task): Partial<Task> =>
  mapFields(given(input, 'resolve'), (name) => FIELDS[name].resolve?.(String(input[name]), tx, task)) as Partial<Task>;

/** A field of a task as one would type it. */
export const formatField = (task: Task, name: FieldName): string =>
  FIELDS[name].format?.(task[name]) ?? String(task[name] ?? '');
