/** Listing and searching tasks. */
import { countTasks } from './counts.ts';
import { selectTasks } from './db/rows.ts';
import { Conditions } from './db/sql.ts';
import { read } from './db/transaction.ts';
import { T2aError } from './errors.ts';
import { optional, parseLabels, parseStatuses } from './input.ts';
import { LIMITS, type Page, STATUSES, type Task } from './model.ts';
import { type Paging, paged } from './paging.ts';
import { withAnyLabel } from './readiness.ts';
import { getProject, resolveScope, type ScopeInput, selectProjects } from './scope.ts';
import type { Session } from './session.ts';
import { empty, tooLong } from './text/input.ts';

export interface ListQuery extends ScopeInput, Paging {
  status?: string | string[] | undefined;
  /** Tasks with any of these labels. */
  label?: string | string[] | undefined;
  assignee?: string | undefined;
}

export function listTasks(session: Session, query: ListQuery): Page<Task> {
  const statuses = parseStatuses(query.status);
  const labels = parseLabels(query.label);
  return read(session, ({ db }) => {
    const scope = resolveScope(db, session, query);
    const where = withAnyLabel(new Conditions(), labels)
      .equal('t.project_id', scope.project?.id)
      .among('t.status', statuses)
      .equal("coalesce(t.assignee, '')", query.assignee);
    const tail = `WHERE ${where.sql} ORDER BY t.position, t.id LIMIT ? OFFSET ?`;
    const tallied = labels.length === 0 && query.assignee === undefined;
    return paged(
      query,
      (limit, offset) => selectTasks(db, tail, ...where.params, limit, offset),
      () => (tallied ? countTasks(db, scope.projectIds, statuses.length ? statuses : STATUSES) : undefined),
    );
  });
}

/** Forms of one letter that changing its case does not lead to from every other form. */
const LETTER_FORMS = ['σςΣ', 'ßẞ', 'İi'];

/** A GLOB pattern for a substring in either case. LIKE would ignore case for ASCII alone. */
export function substringPattern(word: string): string {
  const parts = [...word].map((character) => {
    const upper = character.toUpperCase();
    const cases = new Set(
      [character, upper, character.toLowerCase(), upper.toLowerCase()].filter((one) => [...one].length === 1),
    );
    for (const form of LETTER_FORMS.find((forms) => forms.includes(character)) ?? '') cases.add(form);
    return cases.size > 1 || '*?['.includes(character) ? `[${[...cases].join('')}]` : character;
  });
  return `*${parts.join('')}*`;
}

/**
 * LIKE and GLOB stop at a NUL, and `replace` cannot name one, so such text goes through JSON to turn it into a space.
 * Comparing the lengths first clears plain ASCII more quickly than looking for the NUL does.
 */
const pastNul = (column: string): string =>
  `iif(length(${column}) < octet_length(${column}) AND instr(${column}, char(0)), replace(replace(json_quote(${column}), '\\\\', '\\u005c'), '\\u0000', ' ') ->> '$', ${column})`;

/** Requires `word` to be the task's whole code, or to be in its title, content, result, labels or project's name. */
export function withWord(where: Conditions, word: string): Conditions {
  // LIKE is several times faster, and is right whenever every letter that has a case is ASCII.
  const beyondAscii = word.replace(/[ -~]/g, '');
  const like = beyondAscii.toLowerCase() === beyondAscii.toUpperCase();
  const test = like ? "LIKE ? ESCAPE '\\'" : 'GLOB ?';
  const pattern = like ? `%${word.replace(/[\\%_]/g, '\\$&')}%` : substringPattern(word);
  return where.add(
    `${pastNul('t.title')} ${test} OR ${pastNul('t.content')} ${test} OR ${pastNul('t.result')} ${test} OR t.code = ?
     OR (t.labels <> '[]' AND EXISTS (SELECT 1 FROM json_each(t.labels) WHERE ${pastNul('value')} ${test}))
     OR t.project_id IN (SELECT id FROM projects WHERE ${pastNul('name')} ${test})`,
    ...[pattern, pattern, pattern, word.toUpperCase(), pattern, pattern],
  );
}

export interface SearchQuery extends Paging {
  q: string;
  /** Without one, every project. */
  project?: string | undefined;
}

export function searchTasks(session: Session, query: SearchQuery): Page<Task & { project_name: string }> {
  const limit = LIMITS.titleChars;
  if (query.q.length > limit) throw new T2aError('TOO_LARGE', tooLong('search text', limit), { limit });
  const words = new Set(
    query.q
      .toWellFormed()
      .split(/[\s\0]+/)
      .filter(Boolean),
  );
  if (words.size === 0) throw new T2aError('USAGE', empty('search text'));
  return read(session, ({ db }) => {
    const where = new Conditions().equal(
      't.project_id',
      optional(query.project, (name) => getProject(db, name).id),
    );
    for (const word of words) withWord(where, word);
    const names = new Map(selectProjects(db, '').map(({ id, name }) => [id, name]));
    // Only ids are sorted, so that whole tasks are read for the one page alone.
    const order = 'ORDER BY t.updated_at DESC, t.id DESC';
    const tail = `WHERE t.id IN (SELECT t.id FROM tasks t WHERE ${where.sql} ${order} LIMIT ? OFFSET ?) ${order}`;
    return paged(query, (most, offset) =>
      selectTasks(db, tail, ...where.params, most, offset).map((task) => ({
        ...task,
        project_name: names.get(task.project_id) ?? '',
      })),
    );
  });
}
