/** Which parts of a document are the tasks that its author meant. */
import { type Document, nearest, type Part } from './document.ts';
import { isAboutPlan, isGroup, type Label, nameOf, wordsOf } from './labels.ts';

export interface Shape {
  unit: 'sections' | 'items';
  /** False when it is more likely a plain checklist, or no plan at all. */
  isPlan: boolean;
  tasks: Set<Part>;
  /** The sections that only group tasks. */
  epics: Set<Part>;
  /** For a section that describes an item above it, that item. */
  details: Map<Part, Part>;
  /** Sections such as "1. Overview", which are numbered like the tasks and are not work. */
  aboutPlan?: Part[];
}

const is = (part: Part, ...kinds: Label['kind'][]): boolean => kinds.some((kind) => part.label?.kind === kind);
const isBox = ({ level, mark }: Part): boolean => !level && mark !== undefined;
const isOutermost = (part: Part): boolean => !part.within || part.within.level > 0;
const describesPlan = ({ label }: Part): boolean => label?.kind === 'number' && isAboutPlan(label);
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

/** Sections that repeat the number or the title of an item in a list above them, or both of one below. */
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

function sectionsAround(tasks: Set<Part>): Set<Part> {
  const around = new Set<Part>();
  for (const task of tasks) for (let outer = task.within; outer; outer = outer.within) around.add(outer);
  return around;
}

/** Numbered sections around tasks are epics. A phase beside them that lists no tasks is work too, so it is one task. */
function withEpics(parts: Part[], unit: Shape['unit'], tasks: Set<Part>, details: Shape['details']): Shape {
  const around = sectionsAround(tasks);
  const groups = parts.filter((part) => part.level && part.label && !tasks.has(part) && !details.has(part));
  const epics = new Set(groups.filter((part) => around.has(part)));
  const phases = [...epics].filter(({ label }) => isGroup(label));
  const [homes, numbers] = [new Set(phases.map((one) => one.within)), new Set(phases.map((one) => one.label?.number))];
  for (const part of groups) {
    const isNewPhase = isGroup(part.label) && homes.has(part.within) && !numbers.has(part.label?.number);
    if (isNewPhase) tasks.add(part);
  }
  return { unit, isPlan: true, tasks, epics, details };
}

/** "1.5 kg of flour" is not the start of a numbered list. */
function areNumbered(items: Part[]): boolean {
  const numbered = items.filter((part) => is(part, 'number'));
  return numbered.length > 1 && /(?:^|\.)[01]$/.test(numbered[0]?.label?.number ?? '');
}

export function shapeOf({ parts }: Document): Shape {
  const details = detailsOf(parts);
  const free = parts.filter((part) => !details.has(part) && !nearest(part, (outer) => details.has(outer)));
  const headings = free.filter(({ level }) => level);
  const named = headings.filter((part) => is(part, 'task'));
  const namedEnds = new Map(named.map(({ label, end }) => [label?.number, end]));
  /** "Task 1 is reviewed", in a closing list, is about a task and is not one. */
  const isAboutSection = (part: Part): boolean =>
    is(part, 'task') && part.start >= (namedEnds.get(part.label?.number) ?? Number.POSITIVE_INFINITY);
  const boxes = free.filter(
    (part) => isBox(part) && !isAboutSection(part) && (!part.isCriterion || is(part, 'task', 'number')),
  );
  const outermost = boxes.filter(isOutermost);
  const sections = (found: Part[]): Shape => withEpics(parts, 'sections', outerAndSubtasks(found), new Map());
  /** A task's heading that has none of these items under it is a task beside them. */
  const items = (found: Part[]): Shape => {
    const around = sectionsAround(new Set(found));
    const all = [...found, ...named.filter((part) => !around.has(part))].sort((a, b) => a.start - b.start);
    return withEpics(parts, 'items', outerAndSubtasks(all), details);
  };

  const withIds = boxes.filter((part) => is(part, 'task', 'number'));
  const listed = withIds.filter((part) => is(part, 'task'));
  const isApart = (part: Part): boolean => !nearest(part, (outer) => outer.level > 0 && is(outer, 'task'));
  const areItems = details.size > 0 || listed.some(isApart) || mostly(outermost, (part) => is(part, 'task'));
  if (named.length && !areItems) return sections(named);

  // A checkbox with no number is a task where it stands among those that have one.
  const lists = new Set([...withIds.filter(isOutermost), ...details.values()].map(({ within }) => within));
  const inLists = boxes.filter((part) => is(part, 'task', 'number') || (isOutermost(part) && lists.has(part.within)));
  const hasIds = (listed.length > 0 || areNumbered(withIds)) && mostly(inLists, (part) => is(part, 'task', 'number'));
  if (hasIds && (withIds.length > 2 || named.length || mostly(outermost, ({ label }) => !!label)))
    return items(inLists);
  if ([...details.keys()].some(({ label }) => label)) return items(inLists);
  if (named.length) return sections(named);
  if (details.size && mostly(outermost, ({ within }) => lists.has(within))) return items(outermost);

  for (const kind of ['step', 'code', 'number'] as const) {
    const found = headings.filter((part) => is(part, kind));
    if (found.length < 2 || !mostly(found, ({ hasProse }) => hasProse)) continue;
    const work = found.filter((part) => !describesPlan(part) && !nearest(part, describesPlan));
    const aboutPlan = found.filter((part) => describesPlan(part) && !nearest(part, (outer) => is(outer, kind)));
    if (work.length) return { ...sections(work), aboutPlan };
  }
  const phases = headings.filter((part) => is(part, 'phase'));
  const inPhases = outermost.filter((part) => nearest(part, (outer) => is(outer, 'phase')));
  if (phases.length > 1) return inPhases.length ? items(inPhases) : sections(phases);
  const top = headings.filter(({ within }) => !within);
  return { ...(outermost.length ? items(outermost) : sections(top)), isPlan: false };
}
