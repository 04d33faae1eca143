/** Reads one row as a task, except for its links to other rows. */
import type { Status } from '../../../../base/model.ts';
import type { SourceNote, SourceTask } from '../../batch.ts';
import { onLocalDay, priorityFromWord, statusFromWord } from '../../values.ts';
import { type Cells, isNothing } from './cells.ts';

type ReadTime = (text: string, isOptional?: boolean) => number | undefined;

const TRELLO_COLOUR = / \((?:green|yellow|orange|red|purple|blue|sky|lime|pink|black)(?:_dark|_light)?\)$/;

function tick(text: string): boolean | undefined {
  if (/^(?:true|yes|y|1|x|\[x\]|[✓✔✅☑√]\ufe0f?|是)$/i.test(text)) return true;
  return /^(?:false|no|n|0|\[ ?\]|☐|否)$/i.test(text) ? false : undefined;
}

/** A column named "Done" or "Completed" may hold ticks, dates or status words. */
function finishing(text: string, readTime: ReadTime): { status?: Status; at?: number } | undefined {
  const ticked = tick(text);
  if (ticked !== undefined) return ticked ? { status: 'done' } : {};
  const status = statusFromWord(text);
  if (status) return { status };
  const at = readTime(text);
  return at === undefined ? undefined : { status: 'done', at };
}

function progressOf(cells: Cells, readTime: ReadTime): Pick<SourceTask, 'status' | 'doneAt'> {
  const finished = cells.parse('finished', (text) => finishing(text, readTime));
  const doneAt = cells.parse('doneAt', readTime) ?? finished?.at;
  // Jira sorts a team's own statuses into three categories.
  const category = cells.parse('category', statusFromWord, true);
  const stated = cells.parse('status', statusFromWord, category !== undefined) ?? category;
  const ended = finished?.status ?? (doneAt === undefined ? undefined : 'done');
  const open = stated === undefined || stated === 'todo';
  const status = (open && finished?.status) || (stated ?? ended ?? cells.parse('list', statusFromWord) ?? 'todo');
  if (status === 'done' && statusFromWord(cells.peek('resolution')) === 'archive') return { status: 'archive' };
  if (cells.parse('archived', (text) => tick(text) ?? (readTime(text) === undefined ? undefined : true))) {
    if (status !== 'done') return { status: 'archive' };
  }
  // Work that was cancelled may have a closing date too, and must not count as finished.
  const wasFinished = status === 'done' || /^archived?$|归档/i.test(cells.peek('status'));
  return wasFinished ? { status, doneAt } : { status };
}

function labelsOf(cells: Cells): string[] {
  const labels = cells.takeAll('labels').flatMap((list) => list.split(/[,，]/.test(list) ? /[,，\n]/ : /[;；|、\n]/));
  return [...new Set(labels.map((label) => label.trim().replace(TRELLO_COLOUR, '')).filter(Boolean))];
}

/** Jira writes a comment as "time;author;text". */
function noteOf(comment: string, readTime: ReadTime): SourceNote {
  const [prefix = '', time = '', author] = /^([^;\n]{6,40});([^;\n]{0,200});/.exec(comment) ?? [];
  const at = time ? readTime(time) : undefined;
  return at === undefined ? { text: comment.trim() } : { at, author, text: comment.slice(prefix.length).trim() };
}

export function taskOf(cells: Cells, where: string, readTime: ReadTime): SourceTask {
  const assignee = cells.take('assignee').trim();
  const task: SourceTask = {
    id: cells.take('id').trim() || undefined,
    where,
    project: cells.take('project').trim() || undefined,
    title: cells.take('title').trim(),
    content: cells.take('content'),
    ...progressOf(cells, readTime),
    priority: cells.parse('priority', priorityFromWord) ?? 'normal',
    labels: labelsOf(cells),
    result: cells.take('result') || undefined,
    createdAt: cells.parse('createdAt', readTime),
    updatedAt: cells.parse('updatedAt', readTime),
    dueAt: cells.parse('dueAt', (text) => onLocalDay(readTime(text, true), text, 'end')),
    deferUntil: cells.parse('deferAt', (text) => onLocalDay(readTime(text, true), text, 'start')),
    // Other trackers put an epic's name or number here, which stays in the footer.
    epic: cells.parse('epic', (text) => (/\d/.test(text) ? undefined : tick(text)), true),
    notes: cells.takeAll('comments').map((comment) => noteOf(comment, readTime)),
    extras: cells.unused(),
    dependsOn: [],
  };
  if (!isNothing(assignee)) task.extras.unshift(['assignee', assignee]);
  return task;
}
