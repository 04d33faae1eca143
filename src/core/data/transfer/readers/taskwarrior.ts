/** Taskwarrior: what `task export` prints. */
import type { Status } from '../../../base/model.ts';
import type { Reader, SourceTask } from '../batch.ts';
import { timeFromText } from '../values.ts';
import { readRecords } from './json-files.ts';
import type { JsonRecord } from './json-record.ts';
import * as say from './wording.ts';

const STATUSES = new Map<string, Status>([['waiting', 'idea']]);

/** Formats a date for the footer, where 20261225T084756Z would be hard to read. */
function readable(date: string): string {
  const time = timeFromText(date);
  return time === undefined ? date : new Date(time).toISOString().replace('.000', '');
}

function toTask(record: JsonRecord): SourceTask | say.Omission {
  const word = record.word('status');
  if (word.toLowerCase() === 'deleted') return say.DELETED;
  if (word.toLowerCase() === 'recurring') return say.TEMPLATES;
  // `id` changes from day to day, and `parent` is the template of a recurring task.
  record.ignore('id', 'urgency', 'parent', 'mask', 'imask', 'rtype');
  // Taskwarrior offers a task only once both of these have passed.
  const starts = ['wait', 'scheduled'].flatMap((name) => record.time(name, 'start') ?? []);
  const status = word.toLowerCase() === 'waiting' && starts.length ? 'todo' : record.status(word, STATUSES);
  const start = record.word('start');
  record.keep('start', readable(start));
  record.keep('until', readable(record.word('until')));
  return {
    id: record.word('uuid').toLowerCase() || undefined,
    where: record.where,
    project: record.word('project') || undefined,
    title: record.title('description'),
    content: '',
    status: status === 'todo' && start ? 'doing' : status,
    priority: record.priority(),
    labels: record.words('tags'),
    createdAt: record.time('entry'),
    updatedAt: record.time('modified'),
    doneAt: status === 'done' ? record.time('end') : undefined,
    dueAt: record.time('due', 'end'),
    deferUntil: starts.length ? Math.max(...starts) : undefined,
    notes: record.records('annotations').map((note) => ({ at: note.time('entry'), text: note.text('description') })),
    dependsOn: record.words('depends').map((uuid) => uuid.toLowerCase()),
    extras: record.extras(),
  };
}

export const taskwarrior: Reader = { ids: 'global', read: (files) => readRecords(files, toTask) };
