/** Finding tasks by words. */

import { T2aError } from '../../base/errors.ts';
import { checkLength, optional } from '../../base/input/values.ts';
import { empty } from '../../base/input/wording.ts';
import { LIMITS, type Page, type Task } from '../../base/model.ts';
import { Conditions } from '../../store/database/sql.ts';
import { getProject, projectNamesById } from '../projects/scope.ts';
import type { Session } from '../session.ts';
import { selectTasksForReply } from '../tasks/rows.ts';
import { read } from '../transaction.ts';
import { type Paging, paged } from './paging.ts';

/** Letters with more than two forms, which upper-casing and lower-casing alone would not all find. */
const LETTER_FORMS = ['σςΣ', 'ßẞ', 'İi'];

/** The distinct words of what somebody typed. A NUL also separates words, since a pattern would end at it. */
function wordsOf(typed: string): string[] {
  return [...new Set(typed.toWellFormed().split(/[\s\0]+/))].filter(Boolean);
}

function formsOf(character: string): string {
  const upper = character.toUpperCase();
  const cases = [character, upper, character.toLowerCase(), upper.toLowerCase()].filter((one) => [...one].length === 1);
  return [...new Set([...cases, ...(LETTER_FORMS.find((forms) => forms.includes(character)) ?? '')])].join('');
}

/** A GLOB pattern for a substring in either case. LIKE would ignore case for ASCII alone. */
export function substringPattern(word: string): string {
  const parts = [...word].map((character) => {
    const forms = formsOf(character);
    return forms !== character || '*?['.includes(character) ? `[${forms}]` : character;
  });
  return `*${parts.join('')}*`;
}

/** SQL that tests a text for `word`, and its parameters. LIKE is several times faster than GLOB, so it goes first. */
function matcherFor(word: string): { has: (text: string) => string; params: string[] } {
  const like = (text: string): string => `${text} LIKE ? ESCAPE '\\'`;
  const escaped = word.replace(/[\\%_]/g, '\\$&');
  const beyondAscii = word.replace(/[ -~]/g, '');
  if (beyondAscii.toLowerCase() === beyondAscii.toUpperCase()) return { has: like, params: [`%${escaped}%`] };
  const loosely = [...escaped].map((character) => (/[^ -~]/.test(formsOf(character)) ? '_' : character)).join('');
  // LIKE cannot narrow the search for a word such as привет, but text that is all ASCII can be skipped.
  const neverAscii = [...word].some((character) => !/[ -~]/.test(formsOf(character)));
  const wide = (text: string): string => (neverAscii ? `length(${text}) < octet_length(${text})` : 'TRUE');
  return {
    has: (text) => `(${wide(text)} AND ${like(text)} AND ${text} GLOB ?)`,
    params: [`%${loosely}%`, substringPattern(word)],
  };
}

/** LIKE and GLOB stop at a NUL, and `replace` cannot name one, so text goes through JSON to turn it into a space. */
const nulsAsSpaces = (text: string): string =>
  `replace(replace(json_quote(${text}), '\\\\', '\\u005c'), '\\u0000', ' ') ->> '$'`;

/** Requires `word` to be the task's whole code, or to be in its title, content, result, labels or project's name. */
export function withWord(where: Conditions, word: string, { inProjectName = true } = {}): Conditions {
  const { has, params } = matcherFor(word);
  const places = [
    has('t.title'),
    has('t.content'),
    `t.result <> '' AND ${has('t.result')}`,
    `t.labels <> '[]' AND EXISTS (SELECT 1 FROM json_each(t.labels) WHERE ${has(nulsAsSpaces('value'))})`,
    ...(inProjectName ? [`t.project_id IN (SELECT id FROM projects WHERE ${has(nulsAsSpaces('name'))})`] : []),
    `t.id IN (SELECT id FROM tasks INDEXED BY tasks_with_nul
      WHERE instr(title || content || result, char(0)) AND ${has(nulsAsSpaces("concat_ws(' ', title, content, result)"))})`,
  ];
  return where.add(`${places.join(' OR ')} OR t.code = ?`, ...places.flatMap(() => params), word.toUpperCase());
}

export interface SearchQuery extends Paging {
  q: string;
  /** If it is absent, every project is searched. */
  project?: string | undefined;
}

export function searchTasks(session: Session, query: SearchQuery): Page<Task & { project_name: string }> {
  checkLength(query.q, 'search text', LIMITS.titleChars);
  const words = wordsOf(query.q);
  if (words.length === 0) throw new T2aError('USAGE', empty('search text'));
  return read(session, ({ db }) => {
    const where = new Conditions().equal(
      't.project_id',
      optional(query.project, (name) => getProject(db, name).id),
    );
    // The longest word is likely the rarest, and a task that lacks it is not searched for the others.
    for (const word of words.toSorted((a, b) => b.length - a.length)) withWord(where, word);
    const names = projectNamesById(db);
    // Only ids are sorted, so that whole tasks are read for the one page alone.
    const order = 'ORDER BY t.updated_at DESC, t.id DESC';
    const tail = `WHERE t.id IN (SELECT t.id FROM tasks t WHERE ${where.sql} ${order} LIMIT ? OFFSET ?) ${order}`;
    return paged(query, (most, offset) =>
      selectTasksForReply(db, tail, ...where.params, most, offset).map((task) =>
        Object.assign(task, { project_name: names.get(task.project_id) ?? '' }),
      ),
    );
  });
}
