/**
 * Checklists: an item is a task, nested items are its children, indented text its content, the heading above a label.
 */

import { stripVTControlCharacters } from 'node:util';
import { T2aError } from '../../../base/errors.ts';
import type { Status } from '../../../base/model.ts';
import { fileByFile, type Reader, type SourceBatch, type SourceFile, type SourceTask } from '../batch.ts';
import { type Block, parseMarkdown } from './markdown/blocks.ts';
import { hasCheckbox, isStruckOut, joined, linesOf, outdented, unquoted } from './markdown/lines.ts';
import { statusFromHeading } from './markdown/statuses.ts';
import * as say from './wording.ts';

/** Note-taking programs add `/` and `-` to the usual two marks. */
const STATUSES: Record<string, Status> = { ' ': 'todo', x: 'done', '/': 'doing', '-': 'archive' };

/** A task whose content is being collected. `margin` is the indentation that its lines lose. */
interface OpenTask {
  task: SourceTask;
  margin: number;
  content: string[];
}

export function looksLikeChecklist(text: string): boolean {
  if (!text.includes('[')) return false;
  for (const line of linesOf(stripVTControlCharacters(text))) if (hasCheckbox(line)) return true;
  return false;
}

function readChecklist({ name, text }: SourceFile, batch: SourceBatch): void {
  // A list saved from a terminal has colour codes in front of its bullets.
  const { lines, blocks } = parseMarkdown({ name, text: stripVTControlCharacters(text) });
  const skipped = new Map<keyof typeof say.LEFT_OUT, { count: number; line: number }>();
  const where = (line: number): string => `${name}:${line + 1}`;
  let heading = '';
  /** By level, the status that each heading above gives to its open items. */
  const held: (Status | undefined)[] = [];

  function skip(kind: keyof typeof say.LEFT_OUT, line: number): void {
    const { count, line: first } = skipped.get(kind) ?? { count: 0, line };
    skipped.set(kind, { count: count + 1, line: first });
  }

  function keep({ content, margin }: OpenTask, line: number, verbatim = false): void {
    const written = verbatim ? (lines[line] ?? '') : unquoted(lines[line] ?? '');
    // The blank line between a child and the text after it was given to the child, so it is put back.
    if (content.at(-1) && !unquoted(lines[line - 1] ?? '').trim()) content.push('');
    content.push(verbatim || written.trim() ? outdented(written, margin) : '');
  }

  function readItem(item: Block & { kind: 'item' }, parent: OpenTask | undefined): void {
    const { start, mark, margin } = item;
    if (mark === undefined) {
      if (parent) keep(parent, start);
      else skip('bullets', start);
      readBlocks(item.children, parent, start + 1, item.end);
      return;
    }
    const unticked = isStruckOut(item.text) || parent?.task.status === 'archive' ? 'archive' : held.findLast(Boolean);
    const task: SourceTask = {
      where: where(start),
      title: item.text,
      content: '',
      status: (mark === ' ' ? unticked : undefined) ?? STATUSES[mark] ?? 'todo',
      priority: 'normal',
      labels: heading ? [heading] : [],
      notes: [],
      extras: STATUSES[mark] ? [] : [['status', `[${mark}]`]],
      dependsOn: [],
      parent: parent?.task,
    };
    if (!STATUSES[mark]) batch.warnings.push({ where: task.where, message: say.unknownMark(mark) });
    batch.tasks.push(task);
    const content: string[] = [];
    readBlocks(item.children, { task, margin, content }, start + 1, item.end);
    task.content = joined(content);
  }

  function readOther(block: Block, owner: OpenTask | undefined): void {
    const verbatim = 'missingCloser' in block;
    for (let line = block.start; line < block.end; line++) {
      const written = lines[line] ?? '';
      const hidesItem = hasCheckbox(written);
      if (hidesItem && verbatim && block.missingCloser && block.end === lines.length) {
        throw new T2aError('USAGE', say.neverClosed(block.missingCloser)).at(where(block.start));
      }
      if (hidesItem && (!owner || (!verbatim && !written.includes('>')))) skip('hidden', line);
      if (owner) keep(owner, line, verbatim && !lines[block.start]?.startsWith('>'));
      else if (hidesItem || !written.trim() || written.trim().startsWith('<!--')) continue;
      else if (block.kind === 'text' || block.kind === 'code') skip('prose', line);
      // Of several lines above an underline, only the last is the heading.
      else if (block.kind === 'heading' && line < block.end - 2) skip('prose', line);
    }
    if (block.kind !== 'heading' || owner) return;
    heading = block.text.slice(block.text.lastIndexOf('\n') + 1).trim();
    held.length = block.level;
    held.push(isStruckOut(heading) ? 'archive' : statusFromHeading(heading));
  }

  /** `from` and `to` are the lines that the blocks lie in. Those that no block covers are blank. */
  function readBlocks(siblings: Block[], owner: OpenTask | undefined, from: number, to: number): void {
    let line = from;
    for (const block of siblings) {
      while (owner && line < block.start) keep(owner, line++);
      if (block.kind === 'item') readItem(block, owner);
      else readOther(block, owner);
      line = block.end;
    }
    while (owner && line < to) keep(owner, line++);
  }

  readBlocks(blocks, undefined, 0, lines.length);
  batch.leftOut += skipped.get('bullets')?.count ?? 0;
  for (const [kind, { count, line }] of skipped) {
    batch.warnings.push({ where: where(line), message: say.LEFT_OUT[kind](count) });
  }
}

export const markdown: Reader = { ids: 'store', read: fileByFile(readChecklist) };
