/**
 * Resolves the ids by which Backlog.md tasks name each other. A store that changed its prefix may still say `task-12`
 * for `BACK-012`, and an archived task's number may have been given out again.
 */
import type { SourceTask, Warning } from '../../batch.ts';
import type { Entry } from './task.ts';
import { ambiguousReference } from './wording.ts';

const NUMBER = /^\d[\d.]*$/;

/** "BACK-007.01" has the prefix "back" and the number "7.1". An id of another shape is all prefix. */
export function splitId(id: string): { prefix: string; number: string } {
  const lower = id.toLowerCase().replace(/^#/, '');
  const dash = lower.lastIndexOf('-');
  const number = lower.slice(dash + 1);
  if (!NUMBER.test(number)) return { prefix: lower, number: '' };
  return { prefix: lower.slice(0, Math.max(dash, 0)), number: number.replace(/(^|\.)0+(?=\d)/g, '$1') };
}

/**
 * Replaces each id in `dependsOn` and `parent` by its task. One that matches none stays, to be reported as dangling.
 */
export function resolveReferences(entries: readonly Entry[], taskPrefix: string, warnings: Warning[]): void {
  const index = new Map<string, SourceTask[]>();
  const ownPrefixes = new Set(['', 'task', taskPrefix.toLowerCase()]);
  for (const { task, archived } of entries) {
    if (!task.id) continue;
    const { prefix, number } = splitId(task.id);
    // Drafts are numbered apart from tasks.
    const isNumberedTask = number !== '' && prefix !== 'draft';
    if (isNumberedTask) ownPrefixes.add(prefix);
    for (const spelling of isNumberedTask ? [prefix, '*'] : [prefix]) {
      const key = `${archived} ${spelling} ${number}`;
      if (!index.get(key)?.push(task)) index.set(key, [task]);
    }
  }

  function find(reference: string, from: Entry): SourceTask | string {
    const { prefix, number } = splitId(reference);
    for (const archived of [from.archived, !from.archived]) {
      for (const spelling of ownPrefixes.has(prefix) ? [prefix, '*'] : [prefix]) {
        const [first, second] = index.get(`${archived} ${spelling} ${number}`) ?? [];
        if (!first) continue;
        if (second) warnings.push({ where: from.task.where, message: ambiguousReference(reference, first.where) });
        return first;
      }
    }
    return reference;
  }

  for (const entry of entries) {
    const { task } = entry;
    task.dependsOn = task.dependsOn.map((one) => (typeof one === 'string' ? find(one, entry) : one));
    if (typeof task.parent === 'string') task.parent = find(task.parent, entry);
  }
}
