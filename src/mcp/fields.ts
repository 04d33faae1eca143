/** The kinds of argument. Each gives its JSON schema and its reader, so the two cannot drift apart. */
import {
  inputWording,
  isRecord,
  parseJsonItems,
  parseTaskRef,
  parseWhole,
  splitList,
  T2aError,
  type TaskRef,
} from '../core/index.ts';
import * as say from './wording.ts';

/** Each field has a single type, because several hosts refuse unions, references and nullable types. */
export interface FieldSchema {
  type: 'string' | 'integer' | 'boolean' | 'array';
  items?: { type: 'string' } | ObjectSchema;
  description?: string;
}

export interface ObjectSchema {
  type: 'object';
  properties: Record<string, FieldSchema>;
  required?: string[];
}

export interface Argument<Value = unknown, Required extends boolean = boolean> {
  schema: FieldSchema;
  required: Required;
  /** Parses a value that was given, in whatever form the host sent it. */
  read: (value: unknown, name: string) => Value;
}

function kind<Value>(
  schema: FieldSchema,
  read: Argument<Value>['read'],
): (description?: string) => Argument<Value, false> {
  return (description) => ({ schema: { ...schema, ...(description && { description }) }, required: false, read });
}

export function required<Value>(field: Argument<Value, false>): Argument<Value, true> {
  return { ...field, required: true };
}

export function objectSchema(fields: Record<string, Argument>): ObjectSchema {
  const entries = Object.entries(fields);
  const properties = Object.fromEntries(entries.map(([name, { schema }]) => [name, schema]));
  const needed = entries.filter(([, field]) => field.required).map(([name]) => name);
  return { type: 'object', properties, ...(needed.length > 0 && { required: needed }) };
}

/** The value that JSON text stands for, or else the value as it came. */
export function parsedIfJson(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

const isScalar = (value: unknown): boolean => ['string', 'number', 'boolean'].includes(typeof value);
const asWritten = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function readText(value: unknown, name: string): string {
  if (!isScalar(value)) throw new T2aError('USAGE', inputWording.notText(name));
  return String(value);
}

function readFlag(value: unknown, name: string): boolean {
  const word = asWritten(value).trim().toLowerCase();
  if (word !== 'true' && word !== 'false') throw new T2aError('USAGE', say.notAFlag(name, word));
  return word === 'true';
}

function readList(value: unknown, name: string): string[] | undefined {
  const parsed = parsedIfJson(value);
  const items: unknown[] = Array.isArray(parsed) ? parsed : [value];
  // A list whose JSON is broken would otherwise be stored as the labels `["a"` and `"b"`.
  const broken = typeof parsed === 'string' && /^\s*\[\s*["']/.test(parsed);
  if (broken || !items.every(isScalar)) throw new T2aError('USAGE', inputWording.notAList(name));
  const words = splitList(items.map(String));
  return words.length > 0 ? words : undefined;
}

export const text = kind({ type: 'string' }, readText);
export const flag = kind({ type: 'boolean' }, readFlag);
export const whole = kind({ type: 'integer' }, (value, name) => parseWhole(asWritten(value), name, 0));
export const list = kind({ type: 'array', items: { type: 'string' } }, readList);
/** A list that is usually one word, and so is offered as comma-separated text. */
export const words = kind({ type: 'string' }, readList);
/** Offered as an id; `#12` and a code are read too. */
export const taskRef = kind<TaskRef>({ type: 'integer' }, (value) => parseTaskRef(asWritten(value)));

/** A list of objects with these fields. The core validates each object, so that an error can name the item. */
export function objects(fields: Record<string, Argument>): Argument<unknown[], false> {
  const items = objectSchema(fields);
  const isList = (name: string): boolean => items.properties[name]?.type === 'array';
  const readItem = (item: unknown): unknown =>
    isRecord(item)
      ? Object.fromEntries(
          Object.entries(item).map(([name, value]) => [
            name,
            isList(name) && /^\s*\[/.test(String(value)) ? parsedIfJson(value) : value,
          ]),
        )
      : item;
  return kind({ type: 'array', items }, (value) =>
    [typeof value === 'string' ? parseJsonItems(value) : value].flat().map((item) => readItem(parsedIfJson(item))),
  )();
}

export const ID = { id: required(taskRef()) };
export const ID_AND_CLAIM = { ...ID, claim: text() };
export const PAGING = { limit: whole(), offset: whole() };
