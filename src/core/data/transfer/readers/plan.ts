/** Markdown plans: task headings, spec-kit, Kiro, OpenSpec, and items that have a section further down. */
import { T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { fileByFile, type Reader, type SourceBatch, type SourceFile, type SourceTask, type Warning } from '../batch.ts';
import { headingOf } from './markdown/lines.ts';
import { type Document, placeOf, readDocument } from './plan/document.ts';
import { readFields } from './plan/fields.ts';
import { labelOf } from './plan/labels.ts';
import { type Ordering, putInOrder } from './plan/order.ts';
import { type Entry, epicOver, type Outline, outlineOf } from './plan/outline.ts';
import { resolver } from './plan/references.ts';
import { shapeOf } from './plan/shapes.ts';
import * as say from './plan/wording.ts';
import { tooDeep } from './wording.ts';

/** An epic is finished when all that is in it is. Children come after their parents, so this goes backwards. */
export function closeFinishedEpics(tasks: SourceTask[]): void {
  const open = new Set<SourceTask['parent']>();
  for (const task of tasks.toReversed()) {
    if (task.epic && task.status !== 'archive') task.status = open.has(task) ? 'todo' : 'done';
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

/**
 * A code block that contains another ends early, and its closing fence then opens a new block that hides the next task.
 */
function hiddenTasks(document: Document, entries: Entry[]): Warning[] {
  const numbers = new Set(entries.map(({ part }) => part.label?.number));
  return [...document.verbatim].flatMap((line) => {
    const label = labelOf(headingOf(document.lines[line] ?? '')?.text ?? '');
    const isMissing =
      label?.kind === 'task' && !numbers.has(label.number) && numbers.has(`${Number(label.number) - 1}`);
    return isMissing ? [{ where: placeOf(document, line), message: say.HEADING_IN_CODE }] : [];
  });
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
    follows: (entry) => !placed.has(entry) && (!entry.part.level || entry.task.epic || !statesItsOrder),
    leads: (entry) =>
      !entry.part.optional && entry.task.status !== 'archive' && (reach.get(entry) ?? 0) < entry.part.end,
    added: new Map(),
  };
  for (const siblings of [top, ...entries.map(({ children }) => children)]) putInOrder(siblings, ordering);
  return ordering.added;
}

function readPlan(file: SourceFile, batch: SourceBatch, now: number): void {
  const { warnings } = batch;
  const document = readDocument(file);
  const shape = shapeOf(document);
  if (!shape.tasks.size) throw new T2aError('USAGE', say.NO_TASKS).at(placeOf(document, 0));
  const outline = outlineOf(document, shape);
  const { entries, top, loose } = outline;
  const hasCheckboxes = document.parts.some(({ mark }) => mark);
  if (hasCheckboxes) batch.reading = say.READ_AS[shape.unit];

  const { aboutPlan = [] } = shape;
  if (aboutPlan[0]) {
    warnings.push({
      where: placeOf(document, aboutPlan[0].start),
      message: say.keptAsText(aboutPlan.map(({ title }) => title)),
    });
  }
  const epic = epicOver(document, loose, warnings);
  for (const { task } of top) task.parent = epic;
  const withEpic = (tasks: SourceTask[]): SourceTask[] => (epic ? [epic, ...tasks] : tasks);
  const written = withEpic(entries.map(({ task }) => task));
  checkDepth(written);

  const resolve = resolver(entries, warnings);
  const stated = new Map<Entry, Entry[]>();
  const placed = new Set<Entry>();
  for (const entry of entries) {
    const mentions = readFields(document, entry, warnings, now);
    const targets = resolve(entry, mentions);
    if (targets && (entry.part.level || mentions.some(({ isField }) => isField))) placed.add(entry);
    if (targets) stated.set(entry, targets);
  }
  closeFinishedEpics(written);
  const added = link(outline, stated, placed, warnings);
  batch.tasks = written.flatMap((task) => [added.get(task) ?? [], task].flat());

  const inEpics = new Set([loose, ...entries.map(({ task, lines }) => (task.epic ? lines : []))].flat());
  const idle = document.parts.filter(({ mark, start }) => mark && inEpics.has(start));
  if (idle[0]) warnings.push({ where: placeOf(document, idle[0].start), message: say.boxesInEpic(idle.length) });
  batch.warnings = warnings.concat(hiddenTasks(document, entries));
}

export const plan: Reader = { ids: 'store', read: fileByFile(readPlan) };
