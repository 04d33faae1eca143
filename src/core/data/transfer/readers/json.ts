/** Reads the JSON items that `task add --batch` takes, and checks them by the same rules. */

import { isT2aError } from '../../../base/errors.ts';
import { LIMITS, type TaskRef } from '../../../base/model.ts';
import { isRecord } from '../../../base/system/decoding.ts';
import { areNumbered, itemsByName } from '../../../board/tasks/batch.ts';
import { type BatchItem, parseBatchItems } from '../../../board/tasks/batch-items.ts';
import { oneWarningFor, type Reader, type SourceTask } from '../batch.ts';
import { type FoundItem, itemsIn } from './json-files.ts';
import * as say from './wording.ts';

/** A list that was written for filing as issues calls the content `body`. */
function withBodyAsContent(value: unknown): unknown {
  if (!isRecord(value) || !('body' in value) || 'content' in value) return value;
  const { body, ...rest } = value;
  return { ...rest, content: body };
}

function parseItems(found: readonly FoundItem[]): { items: BatchItem[]; named: Map<string, BatchItem> } {
  try {
    const items = parseBatchItems(found.map(({ value }) => withBodyAsContent(value)));
    return { items, named: itemsByName(items) };
  } catch (error) {
    if (!isT2aError(error)) throw error;
    const where = found[Number(error.details?.item) - 1]?.where;
    throw where ? error.at(where) : error;
  }
}

/** The item itself if it gives this field, or else its nearest ancestor in the file that does. */
function giverOf(item: BatchItem, field: 'labels' | 'priority', named: Map<string, BatchItem>): BatchItem {
  let giver: BatchItem | undefined = item;
  for (let depth = 0; giver && depth < LIMITS.nesting; depth++) {
    if (giver.fields[field] !== undefined) return giver;
    giver = typeof giver.parent === 'string' ? named.get(giver.parent.trim()) : undefined;
  }
  return item;
}

function toTask(item: BatchItem, where: string, named: Map<string, BatchItem>): SourceTask {
  const { external_key, title, content, status, epic } = item.task;
  const { priority } = giverOf(item, 'priority', named).task;
  const { labels } = giverOf(item, 'labels', named).task;
  const typed = { due: item.fields.due, defer: item.fields.defer };
  const id = external_key ?? undefined;
  return { id, where, title, content, status, priority, labels, epic, typed, notes: [], extras: [], dependsOn: [] };
}

export const json: Reader = {
  ids: 'key',
  read(files) {
    const found = [...itemsIn(files)];
    const { items, named } = parseItems(found);
    const tasks = new Map<BatchItem | undefined, SourceTask>();
    const repeats: string[] = [];
    for (const item of items) {
      const where = found[item.number - 1]?.where ?? '';
      const key = item.task.external_key;
      if (key === null || named.get(key) === item) tasks.set(item, toTask(item, where, named));
      else repeats.push(where);
    }
    const namesAreNumbers = areNumbered(named);
    const resolve = (ref: TaskRef): SourceTask | string => {
      if (typeof ref === 'number') return `#${ref}`;
      const name = ref.trim();
      return tasks.get(named.get(name)) ?? (/^\d+$/.test(name) && !namesAreNumbers ? `#${name}` : name);
    };
    for (const [item, task] of tasks) {
      task.dependsOn = item?.dependsOn.map(resolve) ?? [];
      if (item?.parent !== undefined) task.parent = resolve(item.parent);
    }
    return { tasks: [...tasks.values()], leftOut: repeats.length, warnings: oneWarningFor(repeats, say.REPEATED_KEYS) };
  },
};
