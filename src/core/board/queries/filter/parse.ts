/** The one filter language: what is typed into the board, and what `--where` takes. */
import { isT2aError, T2aError } from '../../../base/errors.ts';
import { parseDuration } from '../../../base/input/duration.ts';
import { parseChoice, parseTaskRef, splitList } from '../../../base/input/values.ts';
import { badDuration, PRIORITY_NAMES, STATUS_NAMES } from '../../../base/input/wording.ts';
import { PRIORITIES, STATUSES } from '../../../base/model.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { type Term, termsOf } from './terms.ts';
import * as say from './wording.ts';

export const STATES = ['ready', 'waiting', 'deferred', 'overdue', 'unlanded', 'proposed', 'epic'] as const;
export type State = (typeof STATES)[number];

/** A task passes a test if it has any of the values. */
export interface Test extends Pick<Term, 'kind' | 'negated'> {
  values: (string | number)[];
}

export interface Filter {
  tests: Test[];
  /** The filter is still being typed, so a prefix of a value is accepted, and a term with no value is skipped. */
  typing: boolean;
}

function chosen<Choice extends string>(
  { kind, value }: Term,
  typing: boolean,
  choices: readonly Choice[],
  names?: Record<Choice, Phrase>,
): Choice[] {
  return splitList(value).flatMap((typed) => {
    const word = typed.normalize('NFKC').toLowerCase();
    const fits = (name: string | undefined): boolean => name === word || (typing && Boolean(name?.startsWith(word)));
    const found = choices.filter((choice) => fits(choice) || fits(names?.[choice].zh));
    return found.length > 0 ? found : parseChoice(typed, choices, kind === 'is' ? 'value for is' : kind);
  });
}

function parents({ value }: Term, typing: boolean): Test['values'] {
  return splitList(value.normalize('NFKC').toLowerCase()).flatMap((word) => {
    if (word === 'none' || (typing && 'none'.startsWith(word))) return 'none';
    return typing && /^(#|t(-\w{0,5})?)$/.test(word) ? [] : parseTaskRef(word);
  });
}

function age({ value }: Term, typing: boolean): number[] {
  const text = value.normalize('NFKC');
  if (typing && /^[\d.dhms]*[\d.]$/i.test(text)) return [];
  // Elsewhere a large bare number is milliseconds. Here older:2024 would then match nearly everything.
  if (/^\d+$/.test(text)) throw new T2aError('USAGE', { message: badDuration('age', text).message });
  return [parseDuration(text, 'age')];
}

function valuesOf(term: Term, typing: boolean): Test['values'] {
  switch (term.kind) {
    case 'id':
      return [parseTaskRef(term.value.normalize('NFKC'))];
    case 'status':
      return chosen(term, typing, STATUSES, STATUS_NAMES);
    case 'priority':
      return chosen(term, typing, PRIORITIES, PRIORITY_NAMES);
    case 'is':
      return chosen(term, typing, STATES);
    case 'parent':
      return parents(term, typing);
    case 'older':
      return age(term, typing);
    case 'label':
      return splitList(term.value);
    default:
      return [term.value];
  }
}

/** A task has only one value for each of these keys, so two terms with the same key mean "either". */
const EITHER: readonly Term['kind'][] = ['id', 'name', 'status', 'priority', 'project', 'parent'];

function parse(text: string, typing: boolean): Filter {
  const tests: Test[] = [];
  for (const term of termsOf(text)) {
    const { kind, negated } = term;
    const values = term.value ? valuesOf(term, typing) : [];
    if (!typing && term.quotes === 'open') throw new T2aError('USAGE', say.unclosedQuote(term.text));
    if (!typing && values.length === 0) throw new T2aError('USAGE', say.noValue(term.text));
    const earlier = EITHER.includes(kind) && tests.find((test) => test.kind === kind && test.negated === negated);
    if (earlier) earlier.values.push(...values);
    else if (values.length > 0) tests.push({ kind, negated, values });
  }
  return { tests, typing };
}

/** Parses a finished filter. Nothing in it is skipped or guessed at, since it may decide which tasks are changed. */
export function parseWhere(text: string): Filter {
  const filter = parse(text, false);
  if (filter.tests.length === 0) throw new T2aError('USAGE', say.EMPTY_FILTER);
  return filter;
}

/** For a filter that matched nothing: points out the words that look like a mistyped key or operator. */
export function noMatchHint(where: string | undefined): Phrase | undefined {
  const words = termsOf(where ?? '')
    .filter(({ kind, quotes, text }) => kind === 'word' && (quotes === 'none' || !/^\W/.test(text)))
    .map(({ value }) => value)
    .filter((word) => /^[\p{L}_]+[:：](?!\/\/)|^(?:OR|AND|NOT|\|\|?|&&|或者?)$/u.test(word));
  return words.length > 0 ? say.searchedAsText(words) : undefined;
}

/** Whether the text acts as a filter. An invalid filter does too, so that the board can show what is wrong with it. */
export function isFiltering(text: string): boolean {
  try {
    return parseTyped(text) !== undefined;
  } catch (error) {
    if (isT2aError(error)) return true;
    throw error;
  }
}

/**
 * Parses a filter that is still being typed. Returns undefined until it has a usable term, and throws for a value that
 * no more typing could make valid.
 */
export function parseTyped(text: string): Filter | undefined {
  const filter = parse(text, true);
  return filter.tests.length > 0 ? filter : undefined;
}
