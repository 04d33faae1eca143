/**
 * Matches the tasks of a file with those of its earlier import. A task's number is never enough for a match, because
 * edits renumber tasks.
 */

import type { SourceTask } from '../batch.ts';
import { asNewTask } from '../fitting.ts';
import { labelOf } from '../readers/plan/labels.ts';
import { wordsOf } from '../values.ts';
import type { EarlierTask, ImportedFields } from './earlier.ts';

/** What a task is recognised by. */
export interface Likeness<Of> {
  of: Of;
  name: string;
  number: string;
  /** Its parent's name, or else its labels. This tells apart the "Commit" of one phase from that of the next. */
  group: string;
  /** Its content, without the ticks. */
  text: string;
}

export type Pairs = Map<SourceTask, EarlierTask>;
export type Pairing = (tasks: Likeness<SourceTask>[], earlier: Likeness<EarlierTask>[], pairs?: Pairs) => Pairs;
type MatchKey = (task: Likeness<unknown>) => string;

function nameIn(title: string): string {
  const plain = (labelOf(title)?.rest || title).replace(/\[(?:P|US\d+)\]|\(depends on [^()]*\)/gi, '');
  return wordsOf(plain) || title;
}

function likeness<Of>(of: Of, task: Pick<ImportedFields, 'title' | 'content' | 'labels'>, parent = ''): Likeness<Of> {
  return {
    of,
    name: nameIn(task.title),
    number: labelOf(task.title)?.number ?? '',
    group: parent ? nameIn(parent) : task.labels.join(),
    text: task.content.replace(/\[[xX]\]/g, '[ ]').trim(),
  };
}

export function likenessOfSource(task: SourceTask): Likeness<SourceTask> {
  const fitted = asNewTask(task, '', 0, () => {});
  return likeness(task, fitted, typeof task.parent === 'object' ? task.parent.title : '');
}

export function likenessesOfEarlier(known: EarlierTask[]): Likeness<EarlierTask>[] {
  const titles = new Map<number | null, string>(known.map(({ id, written }) => [id, written.title]));
  return known.map((one) => likeness(one, one.written, titles.get(one.parent_id)));
}

export function grouped<Item>(items: readonly Item[], by: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) if (!groups.get(by(item))?.push(item)) groups.set(by(item), [item]);
  return groups;
}

function unpaired(...[tasks, earlier, pairs]: Required<Parameters<Pairing>>): [typeof tasks, typeof earlier] {
  const taken = new Set(pairs.values());
  return [tasks.filter(({ of }) => !pairs.has(of)), earlier.filter(({ of }) => !taken.has(of))];
}

/** Pairs the tasks that are equal by the first key, then the remaining tasks by the next key, and so on. */
const equalIn =
  (...ways: MatchKey[]): Pairing =>
  (allTasks, allEarlier, pairs = new Map()) => {
    for (const way of ways) {
      const [tasks, earlier] = unpaired(allTasks, allEarlier, pairs);
      const left = grouped(earlier.reverse(), way);
      for (const task of tasks) {
        const known = left.get(way(task))?.pop();
        if (known) pairs.set(task.of, known.of);
      }
    }
    return pairs;
  };

const NAME_GROUP_AND_TEXT: MatchKey = ({ name, group, text }) => `${name}\n${group}\n${text}`;
const NAME_AND_TEXT: MatchKey = ({ name, text }) => `${name}\n${text}`;

export const pairUnchanged = equalIn(NAME_GROUP_AND_TEXT, NAME_AND_TEXT);

export const pairByName = equalIn(
  (task) => `${task.number}\n${NAME_GROUP_AND_TEXT(task)}`,
  NAME_GROUP_AND_TEXT,
  ({ name, group }) => `${name}\n${group}`,
  NAME_AND_TEXT,
  ({ name }) => name,
);

const LEAST_SIMILARITY = 0.6;
/** Past this, a task is compared only with those near its own place, which keeps a large edit linear. */
const MOST_COMPARISONS = 40_000;

/** Texts are compared by pairs of neighbouring characters, since Chinese has no spaces to find words by. */
function bigrams(text: string): Set<string> {
  const grams = new Set<string>();
  for (let at = 0; at < Math.min(text.length - 1, 400); at++) {
    let gram = text.slice(at, at + 2);
    // A repeat counts too, or 20 and 2020 would look almost the same.
    while (grams.has(gram)) gram += '+';
    grams.add(gram);
  }
  return grams;
}

function overlap(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const gram of one) if (other.has(gram)) shared += 2;
  return shared && shared / (one.size + other.size);
}

/**
 * Pairs two of the remaining tasks if their titles are similar, if they have the same number and similar text, or if
 * they have the same content and no other earlier task has it. The closest matches are made first.
 */
export const pairReworded: Pairing = (allTasks, allEarlier, pairs = new Map()) => {
  const [tasks, left] = unpaired(allTasks, allEarlier, pairs);
  const withGrams = <Of>(one: Likeness<Of>): Likeness<Of> & { title: Set<string>; whole: () => Set<string> } => {
    let whole: Set<string> | undefined;
    return { ...one, title: bigrams(one.name), whole: () => (whole ??= bigrams(NAME_AND_TEXT(one))) };
  };
  const earlier = left.filter(({ of }) => of.written.status !== 'archive').map(withGrams);
  const texts = grouped(allEarlier, ({ text }) => text);
  const reach = Math.max(10, Math.ceil(MOST_COMPARISONS / tasks.length));
  const candidates = tasks.map(withGrams).flatMap((task, index) => {
    const place = Math.floor((index * earlier.length) / tasks.length);
    return earlier.slice(Math.max(0, place - reach), place + reach).flatMap((known) => {
      if (Boolean(task.of.epic) !== known.of.written.epic) return [];
      const byTitle = overlap(task.title, known.title);
      const byText = task.number && task.number === known.number ? overlap(task.whole(), known.whole()) : 0;
      const isOwnText = task.text !== '' && task.text === known.text && texts.get(task.text)?.length === 1;
      // A number may have passed to another task, so it only breaks a tie.
      const score = byTitle + Number(isOwnText) + byText / 1000;
      return isOwnText || Math.max(byTitle, byText) >= LEAST_SIMILARITY
        ? [{ task: task.of, known: known.of, score }]
        : [];
    });
  });
  const taken = new Set<EarlierTask>();
  for (const { task, known } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(task) || taken.has(known)) continue;
    pairs.set(task, known);
    taken.add(known);
  }
  return pairs;
};
