/** The `- [ ]` lines of a task's content are its acceptance criteria. */

import { T2aError } from '../../base/errors.ts';
import type { Task } from '../../base/model.ts';
import { closesFence, fenceOpenedBy } from '../../base/text/fences.ts';
import { noSuchItem } from './wording.ts';

export interface ChecklistItem {
  checked: boolean;
  text: string;
  /** The index in the content of the character between its brackets. */
  markAt: number;
}

const ITEM = /^([ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+\[)([ xX])\](?:[ \t]|\r?$)/;

/** Lines inside a fenced code block are examples, not criteria. */
export function checklistOf(content: string): ChecklistItem[] {
  const items: ChecklistItem[] = [];
  if (!content.includes('[')) return items;
  let offset = 0;
  let openFence: string | undefined;
  for (const line of content.split('\n')) {
    const [whole, lead, mark] = ITEM.exec(line) ?? [];
    if (openFence) {
      if (closesFence(line.trim(), openFence)) openFence = undefined;
    } else if (whole && lead) {
      items.push({ checked: mark !== ' ', text: line.slice(whole.length).trim(), markAt: offset + lead.length });
    } else openFence = fenceOpenedBy(line.trim());
    offset += line.length + 1;
  }
  return items;
}

/** Undefined when there is no checklist. */
export function checklistProgress(content: string): { done: number; total: number } | undefined {
  const items = checklistOf(content);
  return items.length ? { done: items.filter((item) => item.checked).length, total: items.length } : undefined;
}

export function withItemTicked({ id, content }: Task, number: number, checked: boolean): string {
  const items = checklistOf(content);
  const item = items[number - 1];
  if (!item) throw new T2aError('NOT_FOUND', noSuchItem(id, number, items.length));
  if (item.checked === checked) return content;
  return content.slice(0, item.markAt) + (checked ? 'x' : ' ') + content.slice(item.markAt + 1);
}
