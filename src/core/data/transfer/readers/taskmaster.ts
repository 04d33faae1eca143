/** Task Master: `tasks.json`, with tags or from before them. */

import { visit } from 'jsonc-parser';
import { about, T2aError } from '../../../base/errors.ts';
import { checkBatchSize } from '../../../base/input/values.ts';
import { isRecord } from '../../../base/system/decoding.ts';
import { checkJson } from '../../../base/system/json-check.ts';
import { fileByFile, type Reader, type SourceBatch, type SourceFile, type SourceTask } from '../batch.ts';
import { refuseFencedJson } from './json-files.ts';
import { JsonRecord } from './json-record.ts';
import { passStatusesDown } from './subtask-status.ts';
import * as say from './wording.ts';

const SECTIONS = { details: 'Details', acceptanceCriteria: 'Acceptance criteria', testStrategy: 'Test strategy' };

/** The tag that Task Master itself gives to the tasks of an older file. */
const FIRST_TAG = 'master';

/** Unlike `JSON.parse`, this keeps each object's line, and each fraction as written: subtask 1.10 is not 1.1. */
export function parseExactly(text: string): { root: unknown; lines: Map<unknown, number> } {
  checkJson(text);
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  const lines = new Map<unknown, number>();
  let [key, listed] = ['', 0];
  const add = (value: unknown): void => {
    const container = open.at(-1) ?? top;
    if (Array.isArray(container)) container.push(value);
    else container[key] = value;
  };
  const begin = (container: unknown[] | Record<string, unknown>, line: number): void => {
    if (open.length > 1 && Array.isArray(open.at(-1))) checkBatchSize(++listed);
    add(container);
    open.push(container);
    if (!Array.isArray(container)) lines.set(container, line + 1);
  };
  visit(text, {
    onObjectBegin: (_offset, _length, line) => begin(Object.create(null), line),
    onArrayBegin: (_offset, _length, line) => begin([], line),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty: (name) => {
      key = name;
    },
    onLiteralValue: (value, offset, length) =>
      add(typeof value === 'number' && !Number.isInteger(value) ? text.slice(offset, offset + length) : value),
  });
  return { root: top[0], lines };
}

/** Within a subtask, a number without a dot is a sibling. */
const fullId = (id: string, parent: SourceTask | undefined): string =>
  parent && !id.includes('.') ? `${parent.id}.${id}` : id;

function toTask(record: JsonRecord, tag: string | undefined, parent: SourceTask | undefined): SourceTask {
  if (parent) record.ignore('parentTaskId', 'parentId', 'parentTask', 'isSubtask');
  return {
    id: fullId(record.id(), parent),
    part: tag ?? FIRST_TAG,
    where: record.where,
    project: tag,
    title: record.title(),
    content: record.content('description', SECTIONS),
    status: record.status(record.word('status')),
    priority: record.priority(parent?.priority),
    labels: [...record.words('labels'), ...record.words('tags')],
    createdAt: record.time('createdAt'),
    updatedAt: record.time('updatedAt'),
    dueAt: record.time('dueDate', 'end'),
    deferUntil: record.time('deferUntil', 'start'),
    notes: [],
    dependsOn: record.words('dependencies').map((id) => fullId(id, parent)),
    parent,
    extras: record.extras(),
  };
}

function readFile(file: SourceFile, batch: SourceBatch): void {
  refuseFencedJson(file);
  const { root, lines } = about(file.name, () => parseExactly(file.text));
  const recordOf = (value: unknown): JsonRecord =>
    new JsonRecord(value, `${file.name}:${lines.get(value) ?? 1}`, batch.warnings);
  // Recursion is safe, because `checkJson` has limited the depth.
  const readTasks = (values: unknown[], tag: string | undefined, parent?: SourceTask): void => {
    for (const value of values) {
      const record = recordOf(value);
      const subtasks = record.objects('subtasks');
      const task = toTask(record, tag, parent);
      batch.tasks.push(task);
      readTasks(subtasks, tag, task);
    }
  };
  const entries = isRecord(root) ? Object.entries(root) : [];
  const isTag = (value: unknown): boolean => isRecord(value) && 'tasks' in value;
  const isOlderList = (name: string, value: unknown): boolean => name === 'tasks' && Array.isArray(value);
  if (!entries.some(([name, value]) => isTag(value) || isOlderList(name, value))) {
    throw new T2aError('USAGE', say.NO_TASK_LIST).at(`${file.name}:1`);
  }
  for (const [name, value] of entries) {
    if (isTag(value)) readTasks(recordOf(value).objects('tasks'), name);
    else if (isOlderList(name, value)) readTasks(recordOf({ tasks: value }).objects('tasks'), undefined);
    else if (!['meta', 'metadata'].includes(name)) {
      batch.warnings.push({ where: `${file.name}:${lines.get(value) ?? 1}`, message: say.notATag(name) });
    }
  }
}

export const taskmaster: Reader = {
  ids: 'store',
  read(files) {
    const batch = fileByFile(readFile)(files);
    passStatusesDown(batch, ['archive', 'done', 'idea']);
    return batch;
  },
};
