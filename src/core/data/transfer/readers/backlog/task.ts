/** One task file, with its references still as they were written. */

import type { Status } from '../../../../base/model.ts';
import type { Phrase } from '../../../../base/text/phrase.ts';
import type { DayEdge } from '../../../../board/tasks/dates/calendar.ts';
import type { SourceTask, Warning } from '../../batch.ts';
import { onLocalDay, priorityFromWord, statusFromWord, timeFromText } from '../../values.ts';
import { readBody } from './body.ts';
import type { Fields } from './fields.ts';
import { splitId } from './references.ts';
import * as say from './wording.ts';

export type Folder = 'tasks' | 'completed' | 'drafts' | 'archive';

export interface TaskFile {
  name: string;
  folder: Folder;
  fields: Fields;
  body: string;
}

export interface Entry {
  task: SourceTask;
  archived: boolean;
  ordinal: number;
  /** The number in its id. */
  number: string;
}

/** Backlog.md once wrote dates with the day first and two digits for the year. */
const OLD_DATE = /^(\d\d)[-/.](\d\d)[-/.](\d\d)$/;
const FILE_NAME = /^([a-z]+-\d[\d.]*)(?: - (.*))?\.md$/is;

/** On a board that names its own columns, the last column means done, unless some column's name already means done. */
function statusOfColumn(word: string, columns: readonly string[]): Status {
  const isLast = columns.length > 1 && columns.at(-1)?.toLowerCase() === word.toLowerCase();
  return isLast && !columns.some((column) => statusFromWord(column) === 'done') ? 'done' : 'todo';
}

function statusInFolder(stated: Status, folder: Folder): Status {
  if (folder === 'archive' || stated === 'archive') return 'archive';
  return folder === 'drafts' ? 'idea' : folder === 'completed' ? 'done' : stated;
}

/** Takes the fields that it understands out of `fields`; the rest become extras. */
export function readTask(
  { name, folder, fields, body }: TaskFile,
  columns: readonly string[],
  warnings: Warning[],
): Entry {
  const extras: SourceTask['extras'] = [];
  const one = (field: string): string => {
    const value = fields.get(field)?.values.join(', ') ?? '';
    fields.delete(field);
    return value;
  };
  const list = (field: string): string[] => {
    const { values = [], isList = false } = fields.get(field) ?? {};
    fields.delete(field);
    return isList ? values : values.flatMap((value) => value.split(',').map((part) => part.trim())).filter(Boolean);
  };
  const understood = <Value>(
    field: string,
    read: (text: string) => Value | undefined,
    why?: (text: string) => Phrase,
  ): Value | undefined => {
    const text = one(field);
    const value = text ? read(text) : undefined;
    if (text && value === undefined) {
      extras.push([field, text]);
      warnings.push({ where: name, message: why?.(text) ?? say.unreadable(field, text) });
    }
    return value;
  };
  const time = (field: string): number | undefined =>
    understood(field, (text) => timeFromText(text.replace(OLD_DATE, '20$3-$2-$1')));
  const day = (field: string, edge: DayEdge): number | undefined =>
    understood(field, (text) => onLocalDay(timeFromText(text), text, edge));

  const word = one('status');
  const known = statusFromWord(word);
  const stated = known ?? statusOfColumn(word, columns);
  const status = statusInFolder(stated, folder);
  if (word && !known) warnings.push({ where: name, message: say.unknownStatus(word, status) });
  if (word && known !== status) extras.push(['status', word]);

  const createdAt = time('created_date');
  const updatedAt = time('updated_date');
  const finished = status === 'done' || (status === 'archive' && stated === 'done');
  const { content, notes, comments, result } = readBody(body);
  const [, idInName, titleInName] = FILE_NAME.exec(name.slice(name.lastIndexOf('/') + 1)) ?? [];
  const task: SourceTask = {
    id: one('id') || idInName,
    where: name,
    title: one('title') || (titleInName ?? ''),
    content,
    status,
    priority: understood('priority', priorityFromWord, say.unknownPriority) ?? 'normal',
    labels: list('labels'),
    result: result || undefined,
    createdAt,
    updatedAt,
    doneAt: finished ? (time('completed_date') ?? updatedAt ?? createdAt) : undefined,
    dueAt: day('due_date', 'end') ?? day('due', 'end'),
    deferUntil: day('defer_until', 'start'),
    notes: notes ? [{ at: updatedAt ?? createdAt, text: notes }, ...comments] : comments,
    extras,
    dependsOn: list('dependencies'),
    parent: one('parent_task_id') || undefined,
  };
  const ordinal = understood('ordinal', (text) => (Number.isFinite(Number(text)) ? Number(text) : undefined));
  for (const { name, values } of fields.values()) if (values.length) extras.push([name, values.join(', ')]);
  return {
    task,
    archived: folder === 'archive',
    ordinal: ordinal ?? Number.MAX_VALUE,
    number: splitId(task.id ?? '').number,
  };
}
