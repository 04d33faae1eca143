import type { Sql } from '../../../store/database/sql.ts';
import { findProject, resolveScope, type Scope, type ScopeInput, scopeOfProject } from '../../projects/scope.ts';
import type { Session } from '../../session.ts';
import { read } from '../../transaction.ts';
import { nextLapse } from '../../workflow/lapses.ts';
import { type Matches, matchesOf } from './matches.ts';
import { BoardQueries } from './queries.ts';

/**
 * Which tasks a board shows. Replace this object instead of changing it, because answers are cached by its identity.
 */
export type BoardScope = Readonly<ScopeInput>;

/** Caches the results of a board's queries until somebody writes. */
export class BoardReader {
  readonly #session: Session;
  #last?: {
    version: string;
    input: BoardScope;
    scope: Scope;
    queries: BoardQueries;
    lapse: number;
    db: Sql;
    filter: string;
    matches: Matches | undefined;
  };

  constructor(session: Session) {
    this.#session = session;
  }

  /** Answers all of `work`'s queries from one consistent view, after ending the claims whose lease has lapsed. */
  read<Result>(input: BoardScope, work: (queries: BoardQueries) => Result, filter = ''): Result {
    const session = this.#session;
    return read(session, ({ db, now }) => {
      const version = session.store.version();
      let last = this.#last;
      if (
        last?.version !== version ||
        last.input !== input ||
        last.db !== db ||
        last.filter !== filter ||
        last.matches?.isBehind(now)
      ) {
        // An open board stays on its project when that is renamed, or another becomes the default.
        const project = last?.input === input && last.scope.project && findProject(db, last.scope.project.id);
        const scope = project ? scopeOfProject(project) : resolveScope(db, session, input);
        const lapse = nextLapse(db, now) ?? Number.POSITIVE_INFINITY;
        const same =
          last?.filter === filter && last.db === db && String(last.scope.projectIds) === String(scope.projectIds);
        const matches = same ? last?.matches : matchesOf(db, now, scope, filter);
        matches?.catchUp(now);
        last = { version, input, scope, queries: new BoardQueries(db, scope, matches), lapse, db, filter, matches };
        this.#last = last;
      }
      last.queries.now = now;
      return work(last.queries);
    });
  }

  /**
   * Whether another `read` would find anything new. Also true if the database cannot be read, so that `read` reports
   * why.
   */
  isBehind(): boolean {
    if (this.#last?.matches?.isBehind(this.#session.clock())) return true;
    try {
      return this.#session.store.version() !== this.#last?.version || this.#session.clock() >= this.#last.lapse;
    } catch {
      return true;
    }
  }
}
