/** Boards in Markdown, as Obsidian Kanban and TODO.md write them: a heading is a lane, and an item a card. */
import { T2aError } from '../../../base/errors.ts';
import type { Status } from '../../../base/model.ts';
import { fileByFile, type Reader, type SourceBatch, type SourceFile, type SourceTask, type Warning } from '../batch.ts';
import { statusFromWord } from '../values.ts';
import { type Document, nearest, type Part, placeOf, readDocument } from './plan/document.ts';
import { dateIn, readFields } from './plan/fields.ts';
import { epicOver, outlineOf } from './plan/outline.ts';
import { resolver } from './plan/references.ts';
import * as say from './plan/wording.ts';
import { checkDepth, closeFinishedEpics } from './plan.ts';

const OBSIDIAN = /^---[ \t]*\n(?:.*\n){0,50}?kanban-plugin:/;
/** What Obsidian writes for itself: its front matter, and the settings at the end. */
const SETTINGS = [/^---[ \t]*\n\s*kanban-plugin:.*\n\s*---[ \t]*$/m, /^%% kanban:settings[ \t]*\n[^%]*^%%/m];
const COMPLETE = '**Complete**';
const DATE = / ?(?:@\{([^{}]+)\}|@\[\[([^[\]]+)\]\]|📅 ?(\d{4}-\d\d-\d\d))(?: @@\{([^{}]+)\})?/u;
const TAG = /(?:^| )#(\p{L}[\p{L}\p{N}_/-]*)(?= |$)/gu;

/** A lane may show its limit, as "Doing (3)". */
const statusOfLane = ({ title }: Part): Status | undefined => statusFromWord(title.replace(/\(\d+\)$/, ''));
const laneOf = (card: Part): Part | undefined => nearest(card, (outer) => outer.level > 0 && !!statusOfLane(outer));

export function looksLikeKanban({ file, parts }: Document): boolean {
  const cards = parts.filter(({ mark }) => mark);
  const statuses = new Set(parts.filter(({ level }) => level).map(statusOfLane));
  statuses.delete(undefined);
  // "Draft" and "Review" alone are more often the stages of a checklist.
  const hasLanes = statuses.size > 1 && (['todo', 'doing', 'done'] as const).some((status) => statuses.has(status));
  return OBSIDIAN.test(file.text) || (hasLanes && cards.filter(laneOf).length * 2 > cards.length);
}

function readCard(task: SourceTask, warnings: Warning[], now: number): void {
  const [written, ...found] = DATE.exec(task.title) ?? DATE.exec(task.content) ?? [];
  const date = found.filter(Boolean).join(' ');
  const dueAt = written ? dateIn(date, 'dueAt', task.where, now) : undefined;
  if (written && dueAt === undefined) warnings.push({ where: task.where, message: say.unreadValue(date) });
  if (written && dueAt !== undefined) Object.assign(task, { dueAt, title: task.title.replace(written, '') });
  for (const [, tag = ''] of task.title.matchAll(TAG)) task.labels.push(tag);
  // Only tags at the end leave the title: one in the middle is a word of its sentence.
  const words = task.title.split(' ');
  while (words.length > 1 && (words.at(-1) === '' || words.at(-1)?.match(TAG))) words.pop();
  task.title = words.join(' ');
  task.inPlan = { number: '', name: task.title };
}

function settingsLines(document: Document, warnings: Warning[]): number[] {
  const { text } = document.file;
  return SETTINGS.flatMap((pattern) => {
    const found = pattern.exec(text);
    if (!found) return [];
    const first = text.slice(0, found.index).split('\n').length - 1;
    const lines = found[0].split('\n').map((_, offset) => first + offset);
    warnings.push({ where: placeOf(document, first), message: say.settingsLeftOut(first + 1, first + lines.length) });
    return lines;
  });
}

function readKanban(file: SourceFile, batch: SourceBatch, now: number): void {
  const { warnings } = batch;
  const document = readDocument(file);
  const cards = document.parts.filter((part) => !part.level && (part.mark || laneOf(part)));
  if (!cards.length) throw new T2aError('USAGE', say.NO_TASKS).at(placeOf(document, 0));
  const { entries, top, loose } = outlineOf(document, { tasks: new Set(cards), epics: new Set(), details: new Map() });
  const understood = new Set(settingsLines(document, warnings));

  const lanes = new Map<Part | undefined, Status>();
  for (const part of document.parts.filter(({ level }) => level)) {
    const marker = [part.body, part.body + 1].find((line) => document.lines[line]?.trim() === COMPLETE);
    const status = marker === undefined ? statusOfLane(part) : 'done';
    if (status) lanes.set(part, status);
    if (status) understood.add(part.start).add(marker ?? part.start);
  }
  const resolve = resolver(entries, warnings);
  for (const entry of entries) {
    const { part, task, parent } = entry;
    task.dependsOn = resolve(entry, readFields(document, entry, warnings, now))?.map((target) => target.task) ?? [];
    readCard(task, warnings, now);
    const status = lanes.get(nearest(part, (outer) => lanes.has(outer))) ?? 'todo';
    // A card's subtasks share its lane, but are not in progress just because it is.
    if (task.status === 'todo' && (!parent || ['idea', 'done', 'archive'].includes(status))) task.status = status;
    const heading = nearest(part, ({ level }) => level > 0);
    if (heading && !lanes.has(heading)) task.labels.push(heading.title);
    if (heading) understood.add(heading.start);
  }
  const epic = epicOver(
    document,
    loose.filter((line) => !understood.has(line)),
    warnings,
  );
  for (const { task } of top) task.parent = epic;
  batch.tasks = [epic ?? [], entries.map(({ task }) => task)].flat();
  checkDepth(batch.tasks);
  closeFinishedEpics(batch.tasks);
  batch.reading = say.readAsKanban([...lanes].map(([lane, status]) => `${lane?.title} → ${status}`));
}

export const kanban: Reader = { ids: 'store', read: fileByFile(readKanban) };
