/**
 * The fields of a task that people edit. Adding, updating, batches, flags, MCP arguments and the form all derive from
 * this table.
 */

import { parseChoice, parseLabels, parsePriority, parseText, parseTitle } from '../../base/input/values.ts';
import { PRIORITY_NAMES } from '../../base/input/wording.ts';
import type { Task } from '../../base/model.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { resolveParent } from '../relations/subtasks/parents.ts';
import type { Tx } from '../transaction.ts';
import { type DayEdge, formatWhen } from './dates/calendar.ts';
import { parseWhen } from './dates/when.ts';
import * as say from './wording.ts';

/** A `line` and a multi-line `text` are free text. A `word` has a form of its own, such as a priority or an id. */
export type FieldKind = 'line' | 'text' | 'word' | 'list' | 'boolean';

export interface Field<Value = unknown> extends say.FieldWording {
  kind: FieldKind;
  /** The task's column for this field, if its name differs from the name that callers use. */
  column?: keyof Task;
  /** What a new task gets when none is given, as one would type it. Without a default the field is required. */
  default?: string;
  /** Validates a value before the transaction starts. A list arrives joined by commas, and a boolean as a word. */
  parse?(text: string): Value;
  /** Replaces `parse` where validating needs the database or the time. `task` is absent when it is being added. */
  resolve?(text: string, tx: Tx, task?: Task): Value;
  /** The value as one would type it, where `String` does not give that. */
  format?(value: Value): string;
  /** The only values that it takes, with their names. */
  choices?: Record<string, Phrase>;
  /**
   * The field reports on the work instead of describing it, so it is not on the form, and changing it makes no new
   * revision.
   */
  updateOnly?: true;
}

const longText = (name: string): Omit<Field<string>, keyof say.FieldWording> => ({
  kind: 'text',
  default: '',
  parse: (text) => parseText(text, name),
});

const date = (column: 'defer_until' | 'due_at', edge: DayEdge): Omit<Field<number | null>, keyof say.FieldWording> => ({
  kind: 'word',
  column,
  default: '',
  resolve: (text, { now }) => parseWhen(text, edge, now),
  format: (time) => formatWhen(time, edge),
});

const TABLE = {
  title: { ...say.FIELDS.title, kind: 'line', parse: parseTitle },
  content: { ...say.FIELDS.content, ...longText('content') },
  labels: {
    ...say.FIELDS.labels,
    kind: 'list',
    default: '',
    parse: parseLabels,
    format: (list: string[]) => list.join(', '),
  },
  priority: { ...say.FIELDS.priority, kind: 'word', default: 'normal', parse: parsePriority, choices: PRIORITY_NAMES },
  parent: {
    ...say.FIELDS.parent,
    kind: 'word',
    column: 'parent_id',
    default: '',
    resolve: (text, { db }) => resolveParent(db, text),
  },
  epic: {
    ...say.FIELDS.epic,
    kind: 'boolean',
    default: 'false',
    parse: (text) => parseChoice(text, ['true', 'false'], 'epic') === 'true',
  },
  defer: { ...say.FIELDS.defer, ...date('defer_until', 'start') },
  due: { ...say.FIELDS.due, ...date('due_at', 'end') },
  result: { ...say.FIELDS.result, ...longText('result'), updateOnly: true },
  last_error: { ...say.FIELDS.last_error, ...longText('error'), updateOnly: true },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof TABLE;
export const FIELDS: Record<FieldName, Field> = TABLE;
export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];
/** The fields that describe the work: a new task takes them, the form shows them, and a change makes a revision. */
export const DESCRIBING_FIELDS = FIELD_NAMES.filter((name) => !FIELDS[name].updateOnly);

export const columnOf = (name: FieldName): keyof Task => FIELDS[name].column ?? (name as keyof Task);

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

const byColumn = (names: readonly FieldName[], value: (name: FieldName) => unknown): Partial<Task> =>
  Object.fromEntries(names.map((name) => [columnOf(name), value(name)]));

export const parseFields = (input: FieldInput): Partial<Task> =>
  byColumn(given(input, 'parse'), (name) => FIELDS[name].parse?.(String(input[name])));

export const resolveFields = (tx: Tx, input: FieldInput, task?: Task): Partial<Task> =>
  byColumn(given(input, 'resolve'), (name) => FIELDS[name].resolve?.(String(input[name]), tx, task));

/** A field of a task as one would type it. */
export const formatField = (task: Task, name: FieldName): string =>
  FIELDS[name].format?.(task[columnOf(name)]) ?? String(task[columnOf(name)] ?? '');
