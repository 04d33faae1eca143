/** The items of a batch, checked one by one before anything is written. */

import { isT2aError, T2aError } from '../../base/errors.ts';
import { checkBatchSize, splitList } from '../../base/input/values.ts';
import { notAList, notText } from '../../base/input/wording.ts';
import type { TaskRef } from '../../base/model.ts';
import { isRecord } from '../../base/system/decoding.ts';
import { nearest } from '../../base/text/nearest.ts';
import { meansNoParent } from '../relations/subtasks/parents.ts';
import { type NewTask, parseNewTask } from './add.ts';
import { DESCRIBING_FIELDS, FIELDS, type FieldInput, type FieldName, mapFields } from './fields.ts';
import * as say from './wording.ts';

export const BATCH_KEYS: readonly string[] = [...DESCRIBING_FIELDS, 'status', 'key', 'ref', 'depends_on'];

export interface BatchItem {
  /** Its place in the batch, from 1. */
  number: number;
  task: NewTask;
  /** The fields as they were given, because some can be validated only inside a transaction. */
  fields: FieldInput;
  ref: string | undefined;
  dependsOn: TaskRef[];
  /** The parent, named in the same way as a prerequisite. */
  parent: TaskRef | undefined;
}

/** Runs `work`, and adds the item's name to any refusal. */
export function aboutItem<Result>(number: number, name: unknown, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw isT2aError(error) ? error.at(say.item(number, name), { item: number }) : error;
  }
}

function textField(item: Record<string, unknown>, field: string): string | undefined {
  const value = item[field] ?? '';
  if (typeof value !== 'string') throw new T2aError('USAGE', notText(field));
  return value || undefined;
}

function listField(item: Record<string, unknown>, field: string, numbers: boolean): TaskRef[] {
  const value = item[field] ?? [];
  const list: unknown[] = Array.isArray(value) ? value : typeof value === 'string' ? splitList(value) : [value];
  if (list.every((one) => typeof one === 'string' || (numbers && typeof one === 'number'))) return list as TaskRef[];
  throw new T2aError('USAGE', notAList(field));
}

function fieldValue(item: Record<string, unknown>, name: FieldName): FieldInput[FieldName] {
  const { kind, choices } = FIELDS[name];
  if (kind === 'list') return (item[name] ?? '') === '' ? undefined : listField(item, name, false).map(String);
  // A boolean field may be given as a JSON boolean, and a field such as `parent` as a JSON number.
  const literal = kind === 'boolean' ? 'boolean' : kind === 'word' && !choices ? 'number' : undefined;
  return typeof item[name] === literal ? String(item[name]) : textField(item, name);
}

function parseItem(item: unknown, number: number): BatchItem {
  if (!isRecord(item)) throw new T2aError('USAGE', say.NOT_AN_ITEM);
  const unknown = Object.keys(item).find((key) => !BATCH_KEYS.includes(key));
  if (unknown !== undefined)
    throw new T2aError('USAGE', say.unknownField(unknown, BATCH_KEYS, nearest(unknown, BATCH_KEYS)));
  const { parent, ...fields } = mapFields(DESCRIBING_FIELDS, (name) => fieldValue(item, name));
  const task = parseNewTask({ ...fields, status: textField(item, 'status'), key: textField(item, 'key') });
  return {
    number,
    task,
    fields,
    ref: textField(item, 'ref')?.trim(),
    dependsOn: listField(item, 'depends_on', true),
    parent:
      typeof item.parent === 'number' ? item.parent : meansNoParent(String(parent ?? '')) ? undefined : String(parent),
  };
}

export function parseBatchItems(items: readonly unknown[]): BatchItem[] {
  checkBatchSize(items.length);
  return items.map((item, index) =>
    aboutItem(index + 1, isRecord(item) ? (item.ref ?? item.title) : undefined, () => parseItem(item, index + 1)),
  );
}
