/**
 * Checks a planner's draft, and turns it into a plan that quotes all that it needs from the source document. The draft
 * is also read with the importer's own reader, so what a person is shown is what an import adds.
 */
import { isT2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { plainLine, plainText } from '../../../base/text/plain.ts';
import { checklistOf } from '../../../board/tasks/checklist.ts';
import { mostAtOnce } from '../at-once.ts';
import type { SourceTask } from '../batch.ts';
import { detectFormat, READERS } from '../sources/formats.ts';
import { listedLines, type PlannedDocument, unfencedLines } from './document.ts';
import * as say from './wording.ts';

type Range = [first: number, last: number];

export interface PlannedTask {
  /** Its number in the plan, which is not its id on the board. */
  number: number;
  title: string;
  criteria: string[];
  depends_on: number[];
  /** The lines of the document that it covers. */
  source: Range[];
  /** 1 if it waits on nothing, and otherwise one more than the latest round that it waits on. */
  round: number;
}

export interface Plan {
  title: string;
  tasks: PlannedTask[];
  /** The most tasks that can run at once. */
  at_once: number;
  /** The document's open checkboxes and table rows that are in no task. */
  uncovered: { line: number; text: string }[];
}

export type CheckedDraft = { faults: Phrase[] } | { plan: Plan; text: string };

/** A task's section, or with no `number` the text above the first task. */
interface Section {
  number?: number;
  title: string;
  lines: string[];
  dependsOn?: string;
  /** Whether the section has a `Source:` line or a quotation. `Source: none` counts too. */
  namesSource?: boolean;
  /** The lines of the document that its `Source:` lines name, and that have yet to be copied into the plan. */
  toQuote: Range[];
  quoted: Range[];
}

const HEADING = /^## +Task +(\d{1,6}) *[:：] *(\S.*)$/;
const DEPENDS_ON = /^[-* ]*Depends on\**[:：]\**(.*)$/i;
const SOURCE = /^[-* ]*Source\**[:：]\**(.*)$/i;
const QUOTED = /^Quoted from .*, lines? ([\d, -]+):$/;
const NONE = /^\s*none\.?\s*$/i;

/** Undefined unless all of the text is ranges, such as `12-40, 55`. */
function rangesIn(text: string): Range[] | undefined {
  const found = text.split(/[,，]/).map((part) => /^\s*(?:lines? )?(\d+)(?: ?[-–] ?(\d+))?\.?\s*$/i.exec(part));
  return found.every((match) => match !== null)
    ? found.map(([, first, last = first]) => [Number(first), Number(last)])
    : undefined;
}

function sectionsOf(text: string, document: PlannedDocument | undefined, faults: Phrase[]): Section[] {
  const lines = text.split('\n');
  const unfenced = new Map(unfencedLines([...lines, '']));
  if (!unfenced.has(lines.length)) faults.push(say.FENCE_LEFT_OPEN);
  let section: Section = { title: '', lines: [], toQuote: [], quoted: [] };
  const sections = [section];
  for (const [index, line] of lines.entries()) {
    const read = (pattern: RegExp): string[] => (unfenced.has(index) && pattern.exec(line)?.slice(1)) || [];
    const [[number, title = ''], [dependsOn], [source], [quoted]] = [
      read(HEADING),
      read(DEPENDS_ON),
      read(SOURCE),
      read(QUOTED),
    ];
    if (number) {
      section = { number: Number(number), title: title.trim(), lines: [], toQuote: [], quoted: [] };
      sections.push(section);
    } else if (read(/^(#{1,2}) /).length > 0 && section.number !== undefined) faults.push(say.strayHeading(line));
    if (dependsOn !== undefined) section.dependsOn = [section.dependsOn ?? [], dependsOn].flat().join(',');
    if (quoted) section.quoted.push(...(rangesIn(quoted) ?? []));
    if (source !== undefined || quoted) section.namesSource = true;
    if (source === undefined || !document || NONE.test(source)) section.lines.push(line);
    else {
      const ranges = rangesIn(source);
      const exist = ranges?.every(([first, last]) => first >= 1 && first <= last && last <= document.lines.length);
      if (ranges && exist) section.toQuote.push(...ranges);
      else faults.push(say.badSource(section.number, line, document.lines.length));
    }
  }
  return sections;
}

const rangesText = (ranges: Range[]): string =>
  ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');

const covers = (ranges: Range[], line: number): boolean => ranges.some(([from, to]) => from <= line && line <= to);

/** Each line starts with its number, so that none can close the fence or pass for a heading, a checkbox or a field. */
function quote({ name, lines }: PlannedDocument, ranges: Range[]): string {
  const width = String(lines.length).length;
  const numbered = lines.flatMap((line, index) =>
    covers(ranges, index + 1) ? `${String(index + 1).padStart(width)} | ${line}`.trimEnd() : [],
  );
  const noun = numbered.length === 1 ? 'line' : 'lines';
  return `Quoted from ${plainLine(name)}, ${noun} ${rangesText(ranges)}:\n\n\`\`\`text\n${numbered.join('\n')}\n\`\`\``;
}

function prerequisitesOf({ number = 0, dependsOn = '' }: Section, numbers: Set<number>, faults: Phrase[]): number[] {
  if (NONE.test(dependsOn)) return [];
  const named = dependsOn
    .split(/[,，、]|\band\b/)
    .map((part) => Number(/^\s*(?:Task +)?(\d+)\.?\s*$/i.exec(part)?.[1]));
  if (named.some(Number.isNaN)) faults.push(say.badDependsOn(number));
  else for (const one of named) if (!numbers.has(one)) faults.push(say.noSuchTask(number, one));
  return [...new Set(named)].filter((one) => numbers.has(one));
}

/** Gives each task its round. Those that are left with none are in a cycle, or wait on one. */
function assignRounds(tasks: PlannedTask[], faults: Phrase[]): void {
  const placed = new Set<number>();
  for (let round = 1, left = tasks; left.length > 0; round++) {
    const ready = left.filter(({ depends_on }) => depends_on.every((one) => placed.has(one)));
    if (ready.length === 0) {
      const trail: number[] = [];
      let next = left[0]?.number;
      while (next !== undefined && !trail.includes(next)) {
        trail.push(next);
        next = left.find(({ number }) => number === trail.at(-1))?.depends_on.find((one) => !placed.has(one));
      }
      faults.push(say.cycle([...trail.slice(trail.indexOf(next ?? 0)), next ?? 0]));
      return;
    }
    for (const task of ready) {
      task.round = round;
      placed.add(task.number);
    }
    left = left.filter((task) => task.round === 0);
  }
}

/** The extra rules for a planning agent's draft. A person who edits the plan is not held to them. */
function plannersFaults(section: Section, task: PlannedTask, document: PlannedDocument | undefined): Phrase[] {
  const { number, source, criteria } = task;
  const listed = document ? listedLines(document) : [];
  const covered = listed.filter(({ line }) => covers(source, line));
  const isFinished = (text: string): boolean => {
    const same = listed.filter((one) => one.text === text);
    return same.length > 0 && same.every((one) => one.isFinished);
  };
  const reopened = [
    ...(covered.every((one) => one.isFinished) ? covered.map(({ text }) => text) : []),
    ...[task.title, ...criteria].filter(isFinished),
  ];
  return [
    criteria.length === 0 && say.noCriteria(number),
    checklistOf(section.lines.join('\n')).some(({ checked }) => checked) && say.tickedCriteria(number),
    document && !section.namesSource && say.noSource(number),
    reopened[0] !== undefined && say.reopens(number, reopened[0]),
  ].filter((fault) => typeof fault === 'object');
}

/** Whether an import would give other tasks than the sections say, as when a line of prose reads like a field. */
function importFaults(text: string, tasks: PlannedTask[], isFromPlanner: boolean, now: number): Phrase[] {
  const file = { name: 'plan.md', text };
  try {
    const read = READERS[detectFormat(file)].read([file], now).tasks.filter(({ epic }) => !epic);
    if (read.length !== tasks.length) return [say.otherTasks(tasks.length, read.length)];
    const numberOf = (task: SourceTask | string): number | undefined => tasks[read.indexOf(task as SourceTask)]?.number;
    return tasks.flatMap(({ number, depends_on }, index) => {
      const { dependsOn, status, content } = read[index] as SourceTask;
      if (Buffer.byteLength(content) > LIMITS.textBytes) return say.tooLong(number);
      if (isFromPlanner && status !== 'todo') return say.otherStatus(number, status);
      const isSame = dependsOn.map(numberOf).sort().join() === depends_on.toSorted().join();
      return isSame ? [] : say.otherOrder(number);
    });
  } catch (error) {
    if (!isT2aError(error)) throw error;
    return [error.wording.message];
  }
}

export interface DraftInput {
  document: PlannedDocument | undefined;
  /** False for a plan that a person has edited. */
  isFromPlanner: boolean;
  now: number;
}

export function checkDraft(draft: string, { document, isFromPlanner, now }: DraftInput): CheckedDraft {
  const faults: Phrase[] = [];
  const all = sectionsOf(plainText(draft.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')), document, faults);
  const [opening, ...sections] = all;
  if (sections.length === 0) return { faults: [say.NO_TASKS] };
  const numbers = new Set(sections.map(({ number = 0 }) => number));
  if (numbers.size < sections.length) return { faults: [say.NUMBER_TWICE] };
  const title =
    opening?.lines
      .find((line) => line.startsWith('# '))
      ?.slice(2)
      .trim() ?? '';
  if (isFromPlanner && !title) faults.push(say.NO_TITLE);
  if (isFromPlanner && checklistOf(opening?.lines.join('\n') ?? '').length > 0) faults.push(say.BOXES_IN_OPENING);
  const tasks = sections.map((section) => {
    const task: PlannedTask = {
      number: section.number ?? 0,
      title: section.title,
      criteria: checklistOf(section.lines.join('\n')).map(({ text }) => text),
      depends_on: prerequisitesOf(section, numbers, faults),
      source: [...section.quoted, ...section.toQuote],
      round: 0,
    };
    if (isFromPlanner) faults.push(...plannersFaults(section, task, document));
    return task;
  });
  assignRounds(tasks, faults);
  if (faults.length > 0) return { faults };

  const parts = all.flatMap(({ lines, toQuote }) => [
    lines.join('\n').trim(),
    document && toQuote.length > 0 ? quote(document, toQuote) : '',
  ]);
  const text = `${parts.filter(Boolean).join('\n\n')}\n`;
  faults.push(...importFaults(text, tasks, isFromPlanner, now));
  if (faults.length > 0) return { faults };
  const covered = tasks.flatMap(({ source }) => source);
  const uncovered = (document ? listedLines(document) : []).flatMap(({ line, text, isFinished }) =>
    isFinished || covers(covered, line) ? [] : { line, text },
  );
  const at_once = mostAtOnce(
    tasks.map(({ number, depends_on }) => ({ id: number, depends_on, status: 'todo', epic: false, parent_id: null })),
  );
  return { text, plan: { title, tasks, at_once, uncovered } };
}
