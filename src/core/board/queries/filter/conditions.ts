/** A filter as SQL about `tasks t`. */

import { T2aError } from '../../../base/errors.ts';
import { badChoice } from '../../../base/input/wording.ts';
import { nearest } from '../../../base/text/nearest.ts';
import { Conditions, placeholders, type Sql, type SqlValue } from '../../../store/database/sql.ts';
import { findProject, projectNamesById } from '../../projects/scope.ts';
import { IS_DEFERRED, IS_OVERDUE } from '../../tasks/dates/deferral.ts';
import { IS_READY } from '../../tasks/ready.ts';
import { findTask, getTask } from '../../tasks/rows.ts';
import { substringPattern, withWord } from '../search.ts';
import type { Filter, State, Test } from './parse.ts';

type Clause = [sql: string, ...params: SqlValue[]];

const OPEN = "t.status NOT IN ('done', 'archive')";

const stateClauses = (now: number): Record<State, Clause> => ({
  ready: [IS_READY, now],
  waiting: [`${OPEN} AND t.waiting > 0 AND NOT t.epic`],
  deferred: [`${OPEN} AND ${IS_DEFERRED}`, now],
  overdue: [IS_OVERDUE, now],
  unlanded: ["t.landing IN ('waiting', 'proposed')"],
  proposed: ["t.pull_request ->> 'state' IS 'open'"],
  epic: ['t.epic'],
});

const among = (column: string, values: SqlValue[]): Clause => [`${column} IN (${placeholders(values)})`, ...values];

const anyOf = (clauses: Clause[]): Clause => [
  clauses.map(([sql]) => `(${sql})`).join(' OR '),
  ...clauses.flatMap(([, ...params]) => params),
];

function projectsNamed(db: Sql, name: string, typing: boolean): number[] {
  const exact = findProject(db, name);
  if (exact) return [exact.id];
  const all = projectNamesById(db);
  const word = name.toLowerCase();
  const found = [...all].filter(([, one]) =>
    typing ? one.toLowerCase().startsWith(word) : one.toLowerCase() === word,
  );
  if (found.length > 0) return found.map(([id]) => id);
  const names = [...all.values()].sort();
  throw new T2aError('USAGE', badChoice('project', name, names, nearest(name, names)));
}

/** The same filter with its projects looked up, so that it goes on working when one is renamed or removed. */
export function withProjectIds(db: Sql, { tests, typing }: Filter): Filter {
  const idsOf = (name: string | number): number[] =>
    typeof name === 'number' ? [name] : projectsNamed(db, name, typing);
  const resolved = tests.map((test) =>
    test.kind === 'project' ? { ...test, values: test.values.flatMap(idsOf) } : test,
  );
  return { tests: resolved, typing };
}

function clauseOf(db: Sql, now: number, { kind, values }: Test, typing: boolean): Clause {
  const texts = values.map(String);
  const pattern = (name: string): string => substringPattern(name).slice(1, typing ? undefined : -1);
  switch (kind) {
    case 'id':
    case 'status':
    case 'priority':
      return among(`t.${kind}`, values);
    case 'name':
      return anyOf(
        texts
          .map(pattern)
          .map((name) => ['t.assignee GLOB ? OR t.submitted_by GLOB ? OR t.finished_by GLOB ?', name, name, name]),
      );
    case 'label': {
      const [named, ...params] = anyOf(texts.map((label) => ['value GLOB ?', pattern(label)]));
      return [`t.labels <> '[]' AND EXISTS (SELECT 1 FROM json_each(t.labels) WHERE ${named})`, ...params];
    }
    case 'project':
      return among('t.project_id', values);
    case 'parent': {
      const ids = values.flatMap((ref) => (ref === 'none' ? [] : ((typing ? findTask : getTask)(db, ref)?.id ?? [])));
      const children = among('t.parent_id', ids);
      return values.includes('none') ? anyOf([children, ['t.parent_id IS NULL']]) : children;
    }
    case 'older':
      return ['t.moved_at <= ?', now - Number(values[0])];
    case 'is':
      return anyOf([...new Set(values as State[])].map((state) => stateClauses(now)[state]));
    case 'word': {
      const { sql, params } = withWord(new Conditions(), String(values[0]), { inProjectName: false });
      return [sql, ...params];
    }
  }
}

export function withFilter(where: Conditions, db: Sql, now: number, filter: Filter): Conditions {
  const { tests, typing } = withProjectIds(db, filter);
  for (const test of tests) {
    const [sql, ...params] = clauseOf(db, now, test, typing);
    // A comparison with NULL is neither true nor false in SQL, and NOT would not make it true.
    where.add(test.negated ? `(${sql}) IS NOT TRUE` : sql, ...params);
  }
  return where;
}

/** A filter that names projects is not limited to the current project. */
export const namesProjects = ({ tests }: Filter): boolean =>
  tests.some(({ kind, negated }) => kind === 'project' && !negated);

/** Whether a task can start or stop matching without an event of its own, because time passes or other tasks change. */
export const isVolatile = ({ tests }: Filter): boolean =>
  tests.some(({ kind }) => kind === 'is' || kind === 'older' || kind === 'parent');
