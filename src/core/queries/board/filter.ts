/** What a person types to narrow a board. */

import { Conditions } from '../../db/sql.ts';
import { substringPattern, withWord, wordsOf } from '../search.ts';

/** A task passes if it has one of the ids, one of the names, every label and every word. An empty list passes every task. */
export interface Filter {
  ids: number[];
  names: string[];
  labels: string[];
  words: string[];
}

/** SQLite limits the depth of an expression and the length of a pattern. */
const MOST_TERMS = 32;
const LONGEST_TERM = 500;
/** Chinese keyboards type the full-width signs. */
const TERM = /^(?:[#＃](?<id>\d{0,15})|[@＠](?<name>.*)|label[:：](?<label>.*))$/i;

/** Undefined if the text has no complete term: a lone "#", "@" or "label:" is a term still being typed. */
export function parseFilter(typed: string): Filter | undefined {
  const filter: Filter = { ids: [], names: [], labels: [], words: [] };
  for (const term of wordsOf(typed)
    .slice(0, MOST_TERMS)
    .map((each) => each.slice(0, LONGEST_TERM).toWellFormed())) {
    const parts = TERM.exec(term)?.groups;
    if (!parts) filter.words.push(term);
    else if (parts.id) filter.ids.push(Number(parts.id));
    else if (parts.name) filter.names.push(parts.name);
    else if (parts.label) filter.labels.push(parts.label);
  }
  return Object.values(filter).some((list) => list.length) ? filter : undefined;
}

/** Names and labels match by their start, in either case, so that the board narrows while they are typed. */
export function conditionsOf({ ids, names, labels, words }: Filter): Conditions {
  const starting = (start: string): string => substringPattern(start).slice(1);
  const where = new Conditions().among('t.id', ids);
  if (names.length) {
    where.add(
      names.map(() => 't.assignee GLOB ? OR t.submitted_by GLOB ? OR t.finished_by GLOB ?').join(' OR '),
      ...names.map(starting).flatMap((pattern) => [pattern, pattern, pattern]),
    );
  }
  for (const label of labels)
    where.add("t.labels <> '[]' AND EXISTS (SELECT 1 FROM json_each(t.labels) WHERE value GLOB ?)", starting(label));
  for (const word of words) withWord(where, word);
  return where;
}
