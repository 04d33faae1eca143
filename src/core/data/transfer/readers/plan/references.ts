/** Finds the tasks that "Depends on: 2, 3", "T003-T005" or a title stands for. */

import { T2aError } from '../../../../base/errors.ts';
import { LIMITS } from '../../../../base/model.ts';
import type { Warning } from '../../batch.ts';
import { wordsOf } from '../../values.ts';
import type { Mention } from './fields.ts';
import { labelOf, nameOf } from './labels.ts';
import type { Entry } from './outline.ts';
import * as say from './wording.ts';

const NOTHING = /^\P{L}*(?:none|nothing|n\/a|no dependenc|无|沒有|没有)|^[^\p{L}\p{N}]*$/iu;
const EVERYTHING =
  /^(?:all|everything|(?:以上|前面)?(?:所有|全部))(?: (?:of )?the)?(?: (?:previous|prior|earlier|other|above))?(?: tasks|任务)?\.?$/i;
const BETWEEN_NAMES = /[,;，；、&+]|\band\b|(?<=\d) ?(?:[和与及/]|(?= T\d))/;
const RANGE = /^(.{0,20}?\d) ?(?:[-–—~至到]|\.\.|to|through) ?((?:[a-z]{1,5}[ -]?|任务 ?)?\d[\d.]*)(?: .*)?$/i;

/** Returns a function that gives the entries meant, or undefined when none was understood. */
export function resolver(
  entries: Entry[],
  warnings: Warning[],
): (from: Entry, mentions: Mention[]) => Entry[] | undefined {
  const everywhere = new Map<string, Entry>();
  const byParent = new Map<Entry | undefined, Map<string, Entry>>();
  const places = new Map(entries.map((entry, index) => [entry, index]));
  let count = 0;
  for (const entry of entries.toReversed()) {
    const { label, title, id = '' } = entry.part;
    const siblings = byParent.get(entry.parent) ?? new Map<string, Entry>();
    byParent.set(entry.parent, siblings);
    for (const name of [
      wordsOf(title),
      wordsOf(label?.rest ?? ''),
      label && `#${nameOf(label)}`,
      /\p{L}/u.test(id) && wordsOf(id),
    ]) {
      if (name) for (const names of [everywhere, siblings]) names.set(name, entry);
    }
  }
  /** Where each phase counts from 1 again, a number means the task in the same phase. */
  const named = (from: Entry, name: string): Entry | undefined =>
    byParent.get(from.parent)?.get(name) ?? everywhere.get(name);

  function one(from: Entry, text: string, isPhase = false): Entry | undefined {
    const label = labelOf(text) ?? labelOf(text.replace(/^#?(\d+)/, '$1. '));
    const kind = isPhase && label?.kind === 'number' ? 'phase' : label?.kind;
    const byNumber = label && kind && named(from, `#${nameOf({ ...label, kind })}`);
    const byName = named(from, wordsOf(text));
    return byName?.part.id ? byName : (byNumber ?? byName);
  }

  function several(from: Entry, text: string, isPhase: boolean): Entry[] {
    if (EVERYTHING.test(text))
      return (from.parent?.children ?? entries).filter(
        ({ parent, part }) => parent === from.parent && part.start < from.part.start,
      );
    const [first, last] =
      RANGE.exec(text)
        ?.slice(1)
        .map((end) => one(from, end, isPhase)) ?? [];
    if (!first || !last) return [one(from, text, isPhase) ?? []].flat();
    const between = entries.slice(places.get(first), (places.get(last) ?? 0) + 1);
    return between.filter(
      ({ task, parent }) => task.epic === first.task.epic && (!parent || parent.task.epic || parent === first.parent),
    );
  }

  return (from, mentions) => {
    let found: Set<Entry> | undefined;
    for (const { where, text } of mentions) {
      const whole = /\p{L}/u.test(text) ? named(from, wordsOf(text)) : undefined;
      if (whole || NOTHING.test(text)) {
        found ??= new Set();
        if (whole) found.add(whole);
        continue;
      }
      // Text in brackets or after a dash is an explanation, and does not name a task.
      const [list = ''] = text
        .replace(/[[\]]/g, '')
        .replace(/[(（][^()（）]*(?:[)）]|$)/g, '')
        .split(/ [—–] (?!\w*\d)|\. /);
      const names = list.split(BETWEEN_NAMES).map((name) => name.trim());
      for (const name of names.filter(Boolean)) {
        const targets = several(from, name, labelOf(list.trim())?.kind === 'phase');
        if (!targets.length) warnings.push({ where, message: say.notInPlan(name) });
        for (const target of targets) found = (found ?? new Set()).add(target);
      }
    }
    found?.delete(from);
    count += found?.size ?? 0;
    if (count > LIMITS.batchTasks)
      throw new T2aError('TOO_LARGE', say.tooManyEdges(LIMITS.batchTasks)).at(from.task.where);
    return found && [...found];
  };
}
