/**
 * The ways in which a document can be read as tasks, and whether one of them is certain. A reading is certain when a
 * tool fixes the form, or when the document marks its tasks and describes work in no other way.
 */
import { wordsOf } from '../../values.ts';
import { statusFromHeading, statusInTitle, statusOfValue } from '../markdown/statuses.ts';
import { bulletsOf, isToDoList } from './bullets.ts';
import { type Document, nearest, type Part, STORY_TASKS } from './document.ts';
import { fieldNamed, statesField } from './fields.ts';
import { isGroup, type Label, nameOf } from './labels.ts';
import { cursorTodos, gsdTasks, hasColumn, type Records, tableRows } from './records.ts';

export const UNITS = ['checkboxes', 'headings', 'table', 'list', 'bullets'] as const;
export type Unit = (typeof UNITS)[number];

export interface Shape {
  /** What each task is written as. Cursor's and GSD's records have no other reading, and so no unit. */
  unit?: Unit;
  tasks: Set<Part>;
  /** The sections that only group tasks. */
  epics: Set<Part>;
  /** For a section that describes an item above it, that item. */
  details: Map<Part, Part>;
  frame?: Records['frame'];
  /** Whether tasks wait only on what they name. */
  isUnordered?: boolean;
  /** Whether it has the form that `t2a plan` writes, in which a title is only a title. */
  isExact?: boolean;
}

export interface Readings {
  /** `checklist` is a plain list of checkboxes, which has no order. */
  certain: Shape | 'checklist' | undefined;
  /** At most one for each unit. */
  possible: Shape[];
}

/**
 * If a reading leaves more lines than this outside its tasks, it is certain only if the tasks cover a third of the
 * document.
 */
const FEW_LINES = 20;
const EXEC_PLAN = /^\d*(?:planofwork|decisionlog|concretesteps|surprises(?:and)?discoveries)$/;

const is = (part: Part, ...kinds: Label['kind'][]): boolean => kinds.some((kind) => part.label?.kind === kind);
const isBox = ({ level, mark }: Part): boolean => !level && mark !== undefined;
const isOutermost = (part: Part): boolean => !part.within || part.within.level > 0;
const isIn = (part: Part, outers: Set<Part> | Map<Part, Part>): boolean => !!nearest(part, (one) => outers.has(one));
const isPutOff = (part: Part): boolean =>
  !!nearest(part, ({ level, title }) => level > 0 && !!statusFromHeading(title));
const mostly = (parts: Part[], test: (part: Part) => boolean): boolean =>
  parts.length > 0 && parts.filter(test).length * 2 >= parts.length;

/** Within a task, "1.1" or "Task 2" is another task, but a list that starts again from "1." is its steps. */
function outerAndSubtasks(candidates: Part[]): Set<Part> {
  const tasks = new Set<Part>();
  for (const part of candidates) {
    const outer = nearest(part, (one) => tasks.has(one));
    const isSubtask = is(part, 'task') || (outer?.label && part.label?.number.startsWith(`${outer.label.number}.`));
    if (!outer || isSubtask) tasks.add(part);
  }
  return tasks;
}

/**
 * Finds the sections that describe a list item. Such a section repeats the number or the title of an item above it, or
 * both the number and the title of an item below it.
 */
function detailsOf(parts: Part[]): Map<Part, Part> {
  const items = new Map<string, Part>();
  const details = new Map<Part, Part>();
  for (const part of parts) {
    const { label, title, level, hasProse } = part;
    const names = [wordsOf(label?.rest ?? title), label && is(part, 'task', 'code') ? `#${nameOf(label)}` : ''];
    if (isBox(part) && isOutermost(part) && !nearest(part, (outer) => is(outer, 'task') || details.has(outer))) {
      for (const name of names) if (name) items.set(name, part);
    } else if (level && (hasProse || is(part, 'task', 'code'))) {
      const item = items.get(names[1] ?? '') ?? items.get(names[0] ?? '');
      if (item && (!label || !item.label || label.number === item.label.number)) details.set(part, item);
    }
  }
  const described = new Set(details.values());
  for (const part of parts) {
    const item = part.level && part.label && is(part, 'task') && items.get(`#${nameOf(part.label)}`);
    const isRepeated = item && wordsOf(item.title) === wordsOf(part.title);
    if (isRepeated && !details.has(part) && !described.has(item)) details.set(part, item);
  }
  return details;
}

function sectionsAround(tasks: Iterable<Part>): Set<Part> {
  const around = new Set<Part>();
  for (const task of tasks) for (let outer = task.within; outer; outer = outer.within) around.add(outer);
  return around;
}

/** Numbered sections around tasks are epics. A further phase that lists no tasks is work too, so it is one task. */
function withEpics(parts: Part[], unit: Unit, found: Part[], details: Shape['details'] = new Map()): Shape {
  const tasks = outerAndSubtasks(found);
  const around = sectionsAround(tasks);
  const groups = parts.filter((part) => part.level && part.label && !tasks.has(part) && !details.has(part));
  const epics = new Set(groups.filter((part) => around.has(part)));
  const phases = [...epics].filter(({ label }) => isGroup(label));
  const [homes, numbers] = [new Set(phases.map((one) => one.within)), new Set(phases.map((one) => one.label?.number))];
  const hasPhases = phases.some((one) => is(one, 'phase'));
  for (const part of groups) {
    const isBeside = homes.has(part.within) || (hasPhases && is(part, 'phase') && !isIn(part, tasks));
    if (!isGroup(part.label) || !isBeside || numbers.has(part.label?.number)) continue;
    tasks.add(part);
    numbers.add(part.label?.number);
  }
  return { unit, tasks, epics, details };
}

const flat = ({ parts, frame }: Records): Shape => ({
  tasks: new Set(parts),
  epics: new Set(),
  details: new Map(),
  frame,
});

/** Cursor, GSD, `t2a plan`, Codex's ExecPlan and BMAD each fix where the tasks are, whatever else the file holds. */
function fixedByTool(document: Document): Shape | undefined {
  const { parts, lines, verbatim } = document;
  const todos = cursorTodos(document);
  if (todos.parts.length)
    return { ...flat(todos), isUnordered: todos.parts.some((one) => hasColumn(one, 'dependsOn')) };
  const elements = gsdTasks(document);
  if (elements.parts.length) return flat(elements);

  const headings = parts.filter(({ level }) => level);
  const written = headings.filter(({ level, title }) => level === 2 && /^Task \d+:/.test(title));
  const statesOrder = ({ body, end }: Part): boolean =>
    lines.slice(body, end).some((line, index) => line.startsWith('Depends on:') && !verbatim.has(body + index));
  const exact = withEpics(parts, 'headings', written);
  const isAll = headings.every((part) => !is(part, 'task') || exact.tasks.has(part) || isIn(part, exact.tasks));
  if (written.length && isAll && written.every(statesOrder)) return { ...exact, isExact: true };

  const isExecPlan = headings.some(({ title }) => EXEC_PLAN.test(wordsOf(title)));
  const home = headings.find(
    ({ title }) => STORY_TASKS.test(title) || (isExecPlan && /^\d*progress$/.test(wordsOf(title))),
  );
  const inside = parts.filter(({ start }) => home && start > home.start && start < home.end);
  const named = inside.filter((part) => part.level && is(part, 'task'));
  if (!named.length) return inside.some(isBox) ? withEpics(inside, 'checkboxes', inside.filter(isBox)) : undefined;
  const sections = new Set(named);
  const beside = inside.filter((part) => sections.has(part) || (isBox(part) && !isIn(part, sections)));
  return withEpics(inside, 'headings', beside);
}

/** "1.5 kg of flour" is not the start of a numbered list. */
function areNumbered(items: Part[]): boolean {
  const [first, second] = items.filter((part) => is(part, 'number')).map(({ label }) => label?.number ?? '');
  return (
    !!second &&
    (/(?:^|\.)[01]$/.test(first ?? '') ||
      second === `${first}.1` ||
      (!second.includes('.') && +second === Number(first) + 1))
  );
}

/** Tasks that are called tasks or have ids, as superpowers, spec-kit, Kiro, OpenSpec and ai-dev-tasks write them. */
function numberedTasks(parts: Part[], boxes: Part[], named: Part[], details: Shape['details']): Shape | undefined {
  const outermost = boxes.filter(isOutermost);
  const withIds = boxes.filter((part) => is(part, 'task', 'number'));
  const listed = withIds.filter((part) => is(part, 'task'));
  const isApart = (part: Part): boolean => !nearest(part, (outer) => outer.level > 0 && is(outer, 'task'));
  const areItems = details.size > 0 || listed.some(isApart) || mostly(outermost, (part) => is(part, 'task'));
  if (named.length && !areItems) return withEpics(parts, 'headings', named);

  // A checkbox with no number is a task where it stands among those that have one.
  const lists = new Set([...withIds.filter(isOutermost), ...details.values()].map(({ within }) => within));
  const inLists = boxes.filter((part) => is(part, 'task', 'number') || (isOutermost(part) && lists.has(part.within)));
  const hasIds =
    (listed.length > 0 || areNumbered(withIds)) &&
    mostly(inLists, (part) => is(part, 'task', 'number')) &&
    (named.length > 0 || withIds.length * 2 >= outermost.length);
  const described = new Set(details.values());
  if (!hasIds && !mostly(outermost, (part) => described.has(part))) {
    return named.length && !details.size ? withEpics(parts, 'headings', named) : undefined;
  }
  // A task's heading that has none of these items under it is a task beside them.
  const around = sectionsAround(inLists);
  const all = [...inLists, ...named.filter((part) => !around.has(part))].sort((a, b) => a.start - b.start);
  return withEpics(parts, 'checkboxes', all, details);
}

/**
 * The headings that would be tasks: those called tasks, or else those with the first kind of label that two of them
 * share, or else the outermost ones.
 */
function taskHeadings(headings: Part[]): Part[] {
  const phases = headings.filter((part) => is(part, 'phase'));
  const inPhases = headings.filter(
    (part) => is(part, 'step', 'code', 'number') && part.within && is(part.within, 'phase'),
  );
  const kinds = (['step', 'code', 'number'] as const).map((kind) => headings.filter((part) => is(part, kind)));
  const named = headings.filter((part) => is(part, 'task'));
  const numbered = [phases.length > 1 ? inPhases : [], phases, ...kinds].find((found) => found.length > 1);
  return named.length ? named : (numbered ?? headings.filter(({ within }) => !within));
}

function asTable(document: Document): Shape {
  const rows = tableRows(document);
  const phases = document.parts.filter(({ label }) => isGroup(label));
  const shape = withEpics(phases, 'table', rows.parts);
  const hasOrder = shape.epics.size > 0 || rows.parts.some(({ id }) => id);
  const statesOrder = mostly(rows.parts, (row) => hasColumn(row, 'dependsOn'));
  return { ...shape, frame: rows.frame, isUnordered: statesOrder || !hasOrder };
}

function coversEnough({ lines }: Document, parts: Iterable<Part>): boolean {
  const outside = lines.map((line) => line.trim() !== '');
  const all = outside.filter(Boolean).length;
  for (const { start, end } of new Set(parts)) outside.fill(false, start, end);
  const left = outside.filter(Boolean).length;
  return left <= FEW_LINES || left * 3 <= all * 2;
}

/** Whether these headings are tasks rather than chapters: their numbers say so, or nearly all have a task's fields. */
function areTasks(document: Document, sections: Part[]): boolean {
  const names = new Set(
    sections.map(({ label, within, title }) => (label ? `${within?.label?.number} ${label.number}` : title)),
  );
  const isMarked = (part: Part): boolean => !!statusInTitle(part.title) || statesField(document, part);
  const hasNumberOfWork = (part: Part): boolean =>
    !!part.label && (!is(part, 'number') || (!!part.within && is(part.within, 'phase')));
  const needed = sections.length * (sections[0]?.label ? 0.8 : 1);
  const areMarked = sections.every(hasNumberOfWork) || sections.filter(isMarked).length >= needed;
  return sections.length > 1 && names.size === sections.length && areMarked && coversEnough(document, sections);
}

export function readingsOf(document: Document): Readings {
  const { parts, lines } = document;
  const details = detailsOf(parts);
  const free = parts.filter((part) => !details.has(part) && !isIn(part, details));
  const named = free.filter((part) => part.level && is(part, 'task'));
  const namedEnds = new Map(named.map(({ label, end }) => [label?.number, end]));
  /** "Task 1 is reviewed", in a closing list, is about a task and is not one. */
  const isAboutSection = (part: Part): boolean =>
    is(part, 'task') && part.start >= (namedEnds.get(part.label?.number) ?? Number.POSITIVE_INFINITY);
  const everyBox = parts.filter(isBox);
  const boxes = free.filter(
    (part) => isBox(part) && !isAboutSection(part) && (!part.isCriterion || is(part, 'task', 'number')),
  );
  const outermost = boxes.filter(isOutermost);
  const headings = parts.filter(({ level }) => level);
  const listed = parts.filter(({ level, mark, start }) => !level && !mark && /^\s*\d+[.)]/.test(lines[start] ?? ''));

  const items = boxes.length ? outermost : everyBox;
  const grouped = withEpics(parts, 'checkboxes', items, details);
  // A list that merely comes after the last phase is not that phase's own.
  const asBoxes = grouped.epics.size > 1 ? grouped : withEpics([], 'checkboxes', items, details);
  const asHeadings = withEpics(parts, 'headings', taskHeadings(headings));
  const [table, list] = [asTable(document), withEpics(parts, 'list', listed)];
  const rows = [...table.tasks].filter(({ cells }) => cells);
  const sections = [...asHeadings.tasks];

  function certain(): Readings['certain'] {
    const numbered = numberedTasks(parts, boxes, named, details);
    if (numbered?.unit === 'checkboxes') return numbered;
    if (numbered) {
      // A table or a list that tracks the sections' progress is a second account of the same work.
      const tracked = [...rows.filter((row) => hasColumn(row, 'status')), ...boxes.filter(({ label }) => label)];
      const isTracked = tracked.filter((part) => !isIn(part, numbered.tasks) && !isPutOff(part)).length > 1;
      // A closing checklist is usual, but open checkboxes in about as many other sections are more work.
      const left = outermost.filter((part) => part.mark === ' ' && !isIn(part, numbered.tasks) && !isPutOff(part));
      const elsewhere = new Set(left.map(({ within }) => within)).size;
      if (elsewhere > 2 && elsewhere * 2 >= named.length) return undefined;
      return !isTracked && (named.length > 1 || coversEnough(document, named)) ? numbered : undefined;
    }
    const around = sectionsAround([...outermost, ...rows]);
    /** Sections that are numbered or marked as work, and hold none of the checkboxes or rows. */
    const others = headings.filter(
      (part) => !around.has(part) && (is(part, 'phase', 'step', 'code') || (is(part, 'number') && !rows.length)),
    );
    if (rows.length) {
      const isTracked = (row: Part): boolean =>
        !!row.id || ['status', 'priority', 'dependsOn'].some((field) => hasColumn(row, field));
      const hasKnownStatus = ({ cells = [] }: Part): boolean =>
        cells.every(([name, value]) => fieldNamed(name) !== 'status' || !/\p{L}/u.test(value) || statusOfValue(value));
      if (!mostly(rows, hasKnownStatus)) return undefined;
      const isAlone =
        !outermost.length && others.every((part) => table.tasks.has(part)) && others.length <= table.epics.size;
      return isAlone &&
        rows.every(isTracked) &&
        coversEnough(
          document,
          rows.map((row) => row.within ?? row),
        )
        ? table
        : undefined;
    }
    if (!outermost.length) {
      if (areTasks(document, sections)) return asHeadings;
      const isOneList =
        listed.length > 1 && listed.filter(({ start }) => /^\s*[01][.)]/.test(lines[start] ?? '')).length === 1;
      const isAll =
        parts.every((part) => !part.level || part === listed[0]?.within) && parts.length <= listed.length + 1;
      // Amid prose, numbers may count chapters or facts as well as tasks.
      const hasProse = lines.some(
        (line, index) => /^(?!\d+[.)]|[=-]+\s*$)[^\s#]/.test(line) && !document.verbatim.has(index),
      );
      return isOneList && isAll && !hasProse ? list : undefined;
    }
    const phases = new Set([...asBoxes.epics].filter((part) => is(part, 'phase')));
    if (phases.size > 1) {
      const isAlone = others.every((part) => asBoxes.tasks.has(part)) && others.length <= phases.size;
      const areInside = outermost.every((part) => isIn(part, phases) || isPutOff(part));
      return isAlone && areInside && coversEnough(document, [...outermost, ...others]) ? asBoxes : undefined;
    }
    const haveProse = sections.length > 1 && mostly(sections, ({ label, hasProse }) => !!label && hasProse);
    if (haveProse) {
      const areInside = outermost.every((part) => isIn(part, asHeadings.tasks));
      // A list of to-dos at the end of the last section is not that section's checklist.
      const areSpread = sections.filter((part) => around.has(part)).length * 2 > sections.length;
      return areInside && areSpread && areTasks(document, sections) ? asHeadings : undefined;
    }
    const isPlain = !others.some(({ hasProse }) => hasProse) && !everyBox.some(({ isCriterion }) => isCriterion);
    const isLongest = listed.length <= everyBox.length;
    return isPlain && isLongest && coversEnough(document, everyBox) ? 'checklist' : undefined;
  }

  const bullets = bulletsOf(document);
  const asBullets: Shape = { ...withEpics([], 'bullets', bullets), epics: sectionsAround(bullets), isUnordered: true };
  const found = fixedByTool(document) ?? certain() ?? (isToDoList(document, bullets) ? asBullets : undefined);
  const possible = [asBoxes, asHeadings, table, list, asBullets].map((shape) =>
    typeof found === 'object' && found.unit === shape.unit ? found : shape,
  );
  return { certain: found, possible: possible.filter(({ tasks }) => tasks.size) };
}
