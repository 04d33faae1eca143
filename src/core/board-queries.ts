/** What a live board reads: counts, and the few cards that show. No answer's cost grows with the number of tasks. */
import { checklistProgress } from './checklist.ts';
import { latestClaim } from './claim-rows.ts';
import { countByStatus } from './counts.ts';
import { selectTasks } from './db/rows.ts';
import type { Sql, SqlValue } from './db/sql.ts';
import { read } from './db/transaction.ts';
import { selectEvents } from './events.ts';
import { nextLapse } from './lapses.ts';
import type { Dep, Event, Status, Task, Track } from './model.ts';
import { findProject, getProject, resolveScope, type Scope, type ScopeInput } from './scope.ts';
import type { Session } from './session.ts';
import { isQuiet } from './workflow.ts';

/** Which tasks a board shows. Replace it rather than change it: answers are kept for as long as it stays the same. */
export type BoardScope = Readonly<ScopeInput>;

/** A task's place in its status: by `key`, then `id`. */
export interface Place {
  key: number;
  id: number;
}

export interface Card extends Task {
  place: Place;
  project_name: string;
  /** The full length of its lease. */
  lease_ms: number | null;
  checklist: { done: number; total: number } | undefined;
  /** When anything but a heartbeat last happened to it. */
  changed_at: number;
}

export interface TaskDetail {
  card: Card;
  deps: Dep[];
  depCount: number;
  dependents: Dep[];
  dependentCount: number;
  /** The latest log lines, and the events of that time that left none; both oldest first. */
  tracks: Track[];
  history: Event[];
  /** Whether there are older log lines. */
  earlier: boolean;
}

export interface BoardOverview {
  projectName: string | undefined;
  counts: Record<Status, number>;
  /** In review, blocked or long quiet, in any project. */
  needYou: number;
  /** Whether any lease is running, in any project. */
  leased: boolean;
  lastEvent: Event | undefined;
}

/** Counting stops here. */
export const COUNT_LIMIT = 1000;
const MOST_LINKS = 50;
const MOST_TIMELINE = 200;
const EVENTS_SEARCHED = 2000;
const MOST_ANSWERS_KEPT = 2000;
const UNLOGGED_KINDS = `'task.add', 'task.update', 'task.restore', 'task.claim', 'task.assign', 'task.dep.add', 'task.dep.rm'`;

export function comparePlaces(a: Place, b: Place): number {
  return a.key - b.key || a.id - b.id;
}

/** Done is newest first, so its places are negated; every other status is in the order that people gave it. */
function orderOf(status: Status): { column: 'done_at' | 'position'; index: string; sign: 1 | -1 } {
  return status === 'done'
    ? { column: 'done_at', index: 'tasks_finished', sign: -1 }
    : { column: 'position', index: 'tasks_by_status', sign: 1 };
}

/** One version of the database. Asking twice gives the same object, so views can keep what they made of it. */
export class BoardQueries {
  now = 0;
  readonly #db: Sql;
  readonly #scope: Scope;
  readonly #answers = new Map<string, unknown>();

  constructor(db: Sql, scope: Scope) {
    this.#db = db;
    this.#scope = scope;
  }

  #kept<Answer>(question: string, ask: () => Answer): Answer {
    if (!this.#answers.has(question)) {
      if (this.#answers.size >= MOST_ANSWERS_KEPT) this.#answers.clear();
      this.#answers.set(question, ask());
    }
    return this.#answers.get(question) as Answer;
  }

  overview(): BoardOverview {
    const db = this.#db;
    const { project, projectIds } = this.#scope;
    const { waiting, leases, ...overview } = this.#kept('overview', () => ({
      projectName: project?.name,
      counts: countByStatus(db, projectIds),
      lastEvent: selectEvents(
        db,
        `WHERE id > (SELECT max(id) FROM events) - ${EVENTS_SEARCHED} AND kind <> 'task.heartbeat'
         AND coalesce(project_id = ?, TRUE) ORDER BY id DESC LIMIT 1`,
        project?.id ?? null,
      )[0],
      waiting: db.value<number>("SELECT total(n) FROM task_counts WHERE status IN ('blocked', 'review')") ?? 0,
      leases: db.all<Pick<Task, 'lease_until' | 'active_at'>>(
        `SELECT lease_until, active_at FROM tasks WHERE lease_until IS NOT NULL LIMIT ${COUNT_LIMIT}`,
      ),
    }));
    return {
      ...overview,
      leased: leases.length > 0,
      needYou: waiting + leases.filter((lease) => isQuiet(lease as Task, this.now)).length,
    };
  }

  /** Up to `limit` cards after `from`, or with -1 before it, nearest first. Without `from`, from that end. */
  cards(status: Status, from: Place | undefined, direction: 1 | -1, limit: number): Card[] {
    return this.#kept(`cards ${status} ${from?.key} ${from?.id} ${direction} ${limit}`, () =>
      this.#ranges(status, from, direction)
        .flatMap(({ sql, params }) => this.#db.all<Place>(sql, ...params, limit))
        .sort((a, b) => comparePlaces(a, b) * direction)
        .slice(0, limit)
        .flatMap(({ id }) => this.card(Math.abs(id)) ?? []),
    );
  }

  /** How many cards lie beyond `from`, up to `COUNT_LIMIT`. */
  count(status: Status, from: Place | undefined, direction: 1 | -1): number {
    return this.#kept(`count ${status} ${from?.key} ${from?.id} ${direction}`, () =>
      this.#ranges(status, from, direction).reduce(
        (sum, { sql, params }) =>
          sum + (this.#db.value<number>(`SELECT count(*) FROM (${sql})`, ...params, COUNT_LIMIT - sum) ?? 0),
        0,
      ),
    );
  }

  /**
   * The index ranges that hold the places beyond `from`, each as a query that still needs its limit.
   * Ties have a range of their own: compared as a pair, SQLite would walk through all that one import finished at once.
   */
  #ranges(status: Status, from: Place | undefined, direction: 1 | -1): { sql: string; params: SqlValue[] }[] {
    const { column, index, sign } = orderOf(status);
    const [beyond, order] = direction === sign ? ['>', 'ASC'] : ['<', 'DESC'];
    const bounds: [string, ...number[]][] = from
      ? [
          [`${column} = ? AND id ${beyond} ?`, from.key * sign, from.id * sign],
          [`${column} ${beyond} ?`, from.key * sign],
        ]
      : [[`${column} IS NOT NULL`]];
    return this.#scope.projectIds.flatMap((projectId) =>
      bounds.map(([bound, ...values]) => ({
        sql: `SELECT ${column} * ${sign} AS key, id * ${sign} AS id FROM tasks t INDEXED BY ${index}
              WHERE project_id = ? AND status = ? AND ${bound} ORDER BY t.${column} ${order}, t.id ${order} LIMIT ?`,
        params: [projectId, status, ...values],
      })),
    );
  }

  /** Undefined if the task is gone, or is not on this board. */
  card(id: number): Card | undefined {
    const card = this.#anyCard(id);
    return card && this.#scope.projectIds.includes(card.project_id) ? card : undefined;
  }

  #anyCard(id: number): Card | undefined {
    const db = this.#db;
    return this.#kept(`card ${id}`, () => {
      const [task] = selectTasks(db, 'WHERE t.id = ?', id);
      if (!task) return undefined;
      const { column, sign } = orderOf(task.status);
      const changed = db.value<number>(
        `SELECT ts FROM (SELECT ts, kind FROM events WHERE task_id = ? ORDER BY id DESC LIMIT 5)
         WHERE kind <> 'task.heartbeat'`,
        id,
      );
      return Object.assign(task, {
        place: { key: (task[column] ?? 0) * sign, id: id * sign },
        project_name: this.#kept(`project ${task.project_id}`, () => getProject(db, task.project_id).name),
        lease_ms: task.claim_id === null ? null : (latestClaim(db, id)?.lease_ms ?? null),
        checklist: checklistProgress(task.content),
        changed_at: changed ?? task.moved_at,
      });
    });
  }

  /** Of a task in any project, since prerequisites may cross them. */
  detail(id: number): TaskDetail | undefined {
    const db = this.#db;
    return this.#kept(`detail ${id}`, () => {
      const card = this.#anyCard(id);
      if (!card) return undefined;
      const [deps, depCount] = linked(db, id, 'task_id', 'depends_on_id');
      const [dependents, dependentCount] = linked(db, id, 'depends_on_id', 'task_id');
      const latest = db.all<Track>(
        `SELECT * FROM task_tracks WHERE task_id = ? ORDER BY id DESC LIMIT ${MOST_TIMELINE + 1}`,
        id,
      );
      const tracks = latest.slice(0, MOST_TIMELINE).reverse();
      const earlier = latest.length > MOST_TIMELINE;
      const history = selectEvents(
        db,
        `WHERE task_id = ? AND ts >= ? AND kind IN (${UNLOGGED_KINDS}) ORDER BY id DESC LIMIT ${MOST_TIMELINE}`,
        ...[id, (earlier && tracks[0]?.created_at) || 0],
      ).reverse();
      return { card, deps, depCount, dependents, dependentCount, tracks, history, earlier };
    });
  }
}

type EdgeEnd = 'task_id' | 'depends_on_id';

function linked(db: Sql, id: number, near: EdgeEnd, far: EdgeEnd): [first: Dep[], count: number] {
  const first = db.all<Dep>(
    `SELECT t.id, t.code, t.title, t.status FROM task_deps d JOIN tasks t ON t.id = d.${far}
     WHERE d.${near} = ? ORDER BY d.${far} LIMIT ${MOST_LINKS}`,
    id,
  );
  return [first, db.value<number>(`SELECT count(*) FROM task_deps WHERE ${near} = ?`, id) ?? 0];
}

/** Keeps a board's answers until somebody writes. */
export class BoardReader {
  readonly #session: Session;
  #last?: { version: string; input: BoardScope; scope: Scope; queries: BoardQueries; lapse: number; db: Sql };

  constructor(session: Session) {
    this.#session = session;
  }

  /** Everything that `work` asks is answered from one moment, after lapsed leases have been reclaimed. */
  read<Result>(input: BoardScope, work: (queries: BoardQueries) => Result): Result {
    const session = this.#session;
    return read(session, ({ db, now }) => {
      const version = session.store.version();
      let last = this.#last;
      if (last?.version !== version || last.input !== input || last.db !== db) {
        // An open board stays on its project when that is renamed, or another becomes the default.
        const project = last?.input === input && last.scope.project && findProject(db, last.scope.project.id);
        const scope = project ? { project, projectIds: [project.id] } : resolveScope(db, session, input);
        const lapse = nextLapse(db) ?? Number.POSITIVE_INFINITY;
        last = { version, input, scope, queries: new BoardQueries(db, scope), lapse, db };
        this.#last = last;
      }
      last.queries.now = now;
      return work(last.queries);
    });
  }

  /** Whether another `read` would find anything new. A database that cannot be read counts: `read` says why. */
  isBehind(): boolean {
    try {
      return this.#session.store.version() !== this.#last?.version || this.#session.clock() >= this.#last.lapse;
    } catch {
      return true;
    }
  }
}
