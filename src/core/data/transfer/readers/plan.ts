/**
 * Markdown plans. `plan/shapes.ts` says which parts are the tasks, and this gives them their text, fields and order.
 */
import { T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { fileByFile, type Reader, type SourceBatch, type SourceFile, type SourceTask, type Warning } from '../batch.ts';
import { bulletsOf } from './plan/bullets.ts';
import { type Document, placeOf, readDocument } from './plan/document.ts';
import { readFields } from './plan/fields.ts';
import { type Ordering, putInOrder } from './plan/order.ts';
import { type Entry, epicOver, type Outline, outlineOf } from './plan/outline.ts';
import { resolver } from './plan/references.ts';
import { type Readings, readingsOf, type Unit } from './plan/shapes.ts';
import * as say from './plan/wording.ts';
import { tooDeep } from './wording.ts';

/** Marks an epic as done if none of its children is open. Children come after their parents, so this goes backwards. */
export function closeFinishedEpics(tasks: SourceTask[]): void {
  const open = new Set<SourceTask['parent']>();
  for (const task of tasks.toReversed()) {
    if (task.epic && task.status !== 'archive')
      task.status = !open.has(task) ? 'done' : task.status === 'idea' ? 'idea' : 'todo';
    if (task.status !== 'done' && task.status !== 'archive') open.add(task.parent);
  }
}

export function checkDepth(tasks: SourceTask[]): void {
  const depths = new Map<SourceTask['parent'], number>();
  for (const task of tasks) {
    const depth = (depths.get(task.parent) ?? 0) + 1;
    if (depth > LIMITS.nesting) throw new T2aError('TOO_LARGE', tooDeep(LIMITS.nesting)).at(task.where);
    depths.set(task, depth);
  }
}

function hiddenHeadings(document: Document): T2aError | undefined {
  const { hidden, lines } = document;
  if (hidden[0] === undefined) return undefined;
  return new T2aError('USAGE', say.headingsInCode(hidden.map((line) => lines[line] ?? ''))).at(
    placeOf(document, hidden[0]),
  );
}

/** The error for a document that has no certain reading. */
export function uncertain(document: Document, { possible }: Readings): T2aError {
  const readings = possible.flatMap(({ unit, tasks }) => {
    const [first] = tasks;
    return unit && first ? [{ unit, count: tasks.size, first: first.title }] : [];
  });
  return hiddenHeadings(document) ?? new T2aError('USAGE', say.notCertain(document.file.name, readings), { readings });
}

/**
 * Adds the stated dependencies, and implied ones for the tasks that those do not order. Returns the epics that had to
 * be added.
 */
function link(
  { entries, top }: Outline,
  stated: Map<Entry, Entry[]>,
  placed: Set<Entry>,
  warnings: Warning[],
  isUnordered = false,
): Ordering['added'] {
  const sections = entries.filter(({ part, task }) => part.level && !task.epic).slice(1);
  const silent = sections.filter((entry) => !stated.has(entry));
  const statesItsOrder = sections.length > 0 && silent.length * 2 <= sections.length;
  if (silent[0] && silent.length < sections.length) {
    warnings.push({ where: silent[0].task.where, message: say.unstatedOrder(silent.length, statesItsOrder) });
  }
  /**
   * The furthest line that each task waits on. If later tasks were made to wait on a task that waits on them, there
   * would be a cycle.
   */
  const reach = new Map<Entry, number>();
  for (const [entry, targets] of stated) {
    entry.task.dependsOn = targets.map(({ task }) => task);
    const lines = targets.map((target) => Math.max(target.part.start, reach.get(target) ?? 0));
    reach.set(
      entry,
      lines.reduce((a, b) => Math.max(a, b), 0),
    );
  }
  const ordering: Ordering = {
    follows: (entry) => !isUnordered && !placed.has(entry) && (!entry.part.level || entry.task.epic || !statesItsOrder),
    leads: (entry) =>
      !entry.part.optional &&
      !['archive', 'idea'].includes(entry.task.status) &&
      (reach.get(entry) ?? 0) < entry.part.end,
    added: new Map(),
  };
  for (const siblings of [top, ...entries.map(({ children }) => children)]) putInOrder(siblings, ordering);
  return ordering.added;
}

function readPlan(file: SourceFile, batch: SourceBatch, now: number, unit?: Unit): void {
  const { warnings } = batch;
  const document = readDocument(file);
  const { certain, possible } = readingsOf(document);
  const usual = typeof certain === 'object' ? certain : possible.find((one) => one.unit !== 'bullets');
  const shape = unit ? possible.find((one) => one.unit === unit) : usual;
  if (!shape) throw new T2aError('USAGE', say.NO_TASKS).at(placeOf(document, 0));
  const outline = outlineOf(document, shape);
  const { entries, top, loose } = outline;
  const hasOtherReading = !certain || shape.unit === 'bullets' || document.parts.some(({ mark }) => mark);
  if (shape.unit && hasOtherReading && !shape.isExact) batch.reading = say.READ_AS[shape.unit];

  const epic = epicOver(document, loose, warnings);
  for (const { task } of top) task.parent = epic;
  const withEpic = (tasks: SourceTask[]): SourceTask[] => (epic ? [epic, ...tasks] : tasks);
  const written = withEpic(entries.map(({ task }) => task));
  checkDepth(written);

  const resolve = resolver(entries, warnings);
  const stated = new Map<Entry, Entry[]>();
  const placed = new Set<Entry>();
  for (const entry of entries) {
    const mentions = readFields(document, entry, warnings, now, shape.isExact);
    const targets = resolve(entry, mentions);
    if (targets && (entry.part.level || mentions.some(({ isField }) => isField))) placed.add(entry);
    if (targets) stated.set(entry, targets);
  }
  closeFinishedEpics(written);
  const added = link(outline, stated, placed, warnings, shape.isUnordered);
  batch.tasks = written.flatMap((task) => [added.get(task) ?? [], task].flat());

  const inEpics = new Set([loose, ...entries.map(({ task, lines }) => (task.epic ? lines : []))].flat());
  const idle = document.parts.filter(({ mark, start }) => mark && inEpics.has(start));
  if (idle[0]) warnings.push({ where: placeOf(document, idle[0].start), message: say.boxesInEpic(idle.length) });
  const hidden = document.hidden.map((line) => ({
    where: placeOf(document, line),
    message: say.headingsInCode([document.lines[line] ?? '']).message,
  }));
  batch.warnings = warnings.concat(hidden);
}

/** Without a unit, it takes the certain reading, or else the first that is possible, other than plain bullets. */
export const planBy = (unit?: Unit): Reader => ({
  ids: 'store',
  read: fileByFile((file, batch, now) => readPlan(file, batch, now, unit)),
});

export const plan = planBy();

/** Gives no tasks for a file that has no plain bullet, where `planBy` would refuse it. */
export const bulletsIfAny: Reader = {
  ids: 'store',
  read: fileByFile((file, batch, now) => {
    if (bulletsOf(readDocument(file)).length) readPlan(file, batch, now, 'bullets');
  }),
};
