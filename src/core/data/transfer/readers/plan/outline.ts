/** Divides a document's lines among its tasks, so that no line belongs to more than one. */

import path from 'node:path';
import type { SourceTask, Warning } from '../../batch.ts';
import { wordsOf } from '../../values.ts';
import { headingOf, joined, outdented } from '../markdown/lines.ts';
import { type Document, nearest, type Part, placeOf } from './document.ts';
import { nameOf } from './labels.ts';
import type { Shape } from './shapes.ts';
import * as say from './wording.ts';

export interface Entry {
  part: Part;
  task: SourceTask;
  parent: Entry | undefined;
  children: Entry[];
  /** The lines of its content. */
  lines: number[];
}

export interface Outline {
  /** In the order written. */
  entries: Entry[];
  /** The entries that have no parent. */
  top: Entry[];
  /** The lines that are in no entry. */
  loose: number[];
}

const RULE = /^ {0,3}([-*_])\1{2,}\s*$/;

export function blankTask(where: string, title: string): SourceTask {
  const lists = { labels: [], notes: [], extras: [], dependsOn: [] };
  return { where, title, content: '', status: 'todo', priority: 'normal', ...lists };
}

/** The text of these lines, without the horizontal rules that only separate it from what follows. */
function textOf(document: Document, lines: number[], marginAt: (line: number) => number): string {
  const written: string[] = [];
  for (const [index, line] of lines.entries()) {
    const text = document.lines[line] ?? '';
    const followsGap = line - 1 !== lines[index - 1];
    if (followsGap && written.at(-1)?.trim()) written.push('');
    if (text.trim() || !followsGap) written.push(marginAt(line) ? outdented(text, marginAt(line)) : text);
  }
  while (written.length && (!written.at(-1)?.trim() || RULE.test(written.at(-1) ?? ''))) written.pop();
  return joined(written);
}

export function outlineOf(document: Document, shape: Shape): Outline {
  const entries = new Map<Part | undefined, Entry>();
  const top: Entry[] = [];
  const owners = new Array<Entry | undefined>(document.lines.length).fill(undefined);
  const titleLines = new Set<number>(shape.frame);
  const takeTitle = ({ start, body }: Part): void => {
    for (let line = start; line < body; line++) titleLines.add(line);
  };
  /** The latest entry with each number, so that 1.1 finds 1 even when it is not indented under it. */
  const numbered = new Map<string, Entry>();

  if (document.title) takeTitle(document.title);
  for (const part of [...shape.tasks, ...shape.epics].sort((a, b) => a.start - b.start)) {
    const outer = entries.get(nearest(part, (one) => entries.has(one)));
    const byNumber = numbered.get(part.label?.number.replace(/\.?[^.]+$/, '') ?? '');
    const parent = deeperOf(outer, byNumber);
    const task = { ...blankTask(placeOf(document, part.start), part.title), epic: shape.epics.has(part) };
    const entry: Entry = { part, task, parent, children: [], lines: [] };
    task.parent = parent?.task;
    task.inPlan = { number: part.label ? nameOf(part.label) : '', name: part.label?.rest || part.title };
    (parent?.children ?? top).push(entry);
    entries.set(part, entry);
    if (part.label && !task.epic && !shape.isExact) numbered.set(part.label.number, entry);
    owners.fill(entry, part.start, part.end);
    takeTitle(part);
  }

  for (const [section, item] of shape.details) {
    const described = entries.get(item);
    // A section may have the list of items under it, and those keep their own lines.
    const outer = owners[section.start];
    if (!described) continue;
    for (let line = section.start; line < section.end; line++) if (owners[line] === outer) owners[line] = described;
    if (wordsOf(item.title).includes(wordsOf(section.title))) takeTitle(section);
  }

  // A subheading with only items under it would say nothing in its phase's text, so each item names it instead.
  const bare = new Map<Part, boolean>();
  for (const { part, task } of entries.values()) {
    const { within } = part;
    if (!within?.level || entries.has(within) || !owners[within.start]?.task.epic) continue;
    if (!bare.has(within)) bare.set(within, !document.lines.slice(within.body, part.start).join('').trim());
    if (!bare.get(within)) continue;
    takeTitle(within);
    task.extras.push(['section', within.title]);
  }

  const loose: number[] = [];
  for (const [line, owner] of owners.entries()) if (!titleLines.has(line)) (owner?.lines ?? loose).push(line);
  for (const { part, task, lines } of entries.values()) {
    task.content = textOf(document, lines, (line) => (line > part.start && line < part.end ? part.margin : 0));
  }
  return { entries: [...entries.values()], top, loose };
}

/** A number such as 1.1 names a parent. That parent is used only if it lies within the parent that the layout gives. */
function deeperOf(outer: Entry | undefined, byNumber: Entry | undefined): Entry | undefined {
  let above = byNumber;
  while (above && above !== outer) above = above.parent;
  return byNumber && above === outer ? byNumber : outer;
}

/**
 * Makes one epic from the title and all the text outside the tasks. If there is neither, the leftover headings are
 * reported.
 */
export function epicOver(document: Document, loose: number[], warnings: Warning[]): SourceTask | undefined {
  const { title, file, lines } = document;
  const written = loose.filter((line) => lines[line]?.trim() && !RULE.test(lines[line] ?? ''));
  if (!title && written.every((line) => headingOf(lines[line] ?? ''))) {
    for (const line of written) {
      warnings.push({ where: placeOf(document, line), message: say.headingLeftOut(lines[line] ?? '') });
    }
    return undefined;
  }
  const epic = blankTask(placeOf(document, title?.start ?? 0), title?.title ?? path.parse(file.name).name);
  const inPlan = { number: 'plan', name: title?.title ?? '' };
  return { ...epic, content: textOf(document, loose, () => 0), epic: true, inPlan };
}
