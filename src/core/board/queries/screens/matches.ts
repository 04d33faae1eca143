/**
 * The tasks that pass a filter. The search runs for a few milliseconds at a time, so that typing never waits for it.
 * Afterwards, the audit log says which tasks have changed and must be tested again.
 */

import { isT2aError } from '../../../base/errors.ts';
import { STATUSES, type Status, type Task } from '../../../base/model.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { Conditions, type Sql } from '../../../store/database/sql.ts';
import { lastEventId } from '../../history/event-rows.ts';
import type { Scope } from '../../projects/scope.ts';
import { isVolatile, withFilter, withProjectIds } from '../filter/conditions.ts';
import { parseTyped } from '../filter/parse.ts';
import { COUNT_LIMIT, comparePlaces, type Place, placeOf, type Stretch } from './places.ts';

const IDS_AT_A_TIME = 1000;
const SLICE_MS = 20;
/** How often a filter that depends on the time is run again. */
const REFRESH_MS = 30_000;

type Row = Pick<Task, 'id' | 'status' | 'position' | 'done_at'>;

type Match = Place & { status: Status };

interface Search {
  whereAt: (now: number) => Conditions;
  volatile?: boolean;
  problem?: Phrase;
}

const NOTHING = (): Conditions => new Conditions().add('FALSE');

/** Undefined if the text does not filter. A filter with a wrong value matches nothing, and says why. */
export function matchesOf(db: Sql, now: number, { projectIds }: Scope, typed: string): Matches | undefined {
  try {
    const filter = parseTyped(typed);
    if (!filter) return undefined;
    const named = withProjectIds(db, filter);
    const whereAt = (time: number): Conditions =>
      withFilter(new Conditions().among('t.project_id', projectIds), db, time, named);
    return new Matches(db, now, { whereAt, volatile: isVolatile(filter) });
  } catch (error) {
    if (!isT2aError(error)) throw error;
    return new Matches(db, now, { whereAt: NOTHING, problem: error.wording.message });
  }
}

export class Matches {
  readonly #db: Sql;
  readonly #whereAt: Search['whereAt'];
  #where: Conditions;
  readonly #volatile: boolean;
  /** What is wrong with the filter. */
  readonly problem: Phrase | undefined;
  /** When the search must be repeated, because the passing of time may have changed its answer. */
  #staleAt: number;
  readonly #found = new Map<number, Match>();
  readonly #sorted = new Map<Status, Match[]>();
  #seenEvent: number;
  /** The ids still to be searched are those up to this one, so the newest tasks are found first. */
  #unsearched = 0;
  /** Whether to search again once this search ends. Starting over at each write might never reach the oldest tasks. */
  #again = false;

  constructor(db: Sql, now: number, { whereAt, volatile = false, problem }: Search) {
    this.#db = db;
    this.#whereAt = whereAt;
    this.#where = whereAt(now);
    this.#volatile = volatile;
    this.problem = problem;
    this.#staleAt = volatile ? now + REFRESH_MS : Number.POSITIVE_INFINITY;
    this.#seenEvent = lastEventId(db);
    this.#searchAgain();
  }

  get searching(): boolean {
    return this.#unsearched > 0 || this.#again;
  }

  isBehind(now: number): boolean {
    return this.searching || now >= this.#staleAt;
  }

  /** Rechecks the tasks that have changed, and searches a little further. */
  catchUp(now: number): void {
    if (now >= this.#staleAt) {
      this.#where = this.#whereAt(now);
      this.#staleAt = now + REFRESH_MS;
      this.#again = true;
    }
    const changed = this.#db.column<number | null>(
      "SELECT iif(data ->> 'shifted' IS NULL, task_id, NULL) FROM events WHERE id > ? LIMIT ?",
      ...[this.#seenEvent, IDS_AT_A_TIME],
    );
    this.#seenEvent = lastEventId(this.#db);
    // An event without a task, such as an import or a move that shifted other tasks, may have changed any task.
    if (changed.length === IDS_AT_A_TIME || changed.includes(null)) this.#searchAgain();
    for (const id of new Set(changed)) if (id !== null) this.#search(id, id);
    if (this.#volatile && changed.length > 0) this.#again = true;
    this.#searchFor(SLICE_MS);
  }

  /** For a caller that needs every match, however long that takes. */
  finish(): void {
    this.#searchFor(Number.POSITIVE_INFINITY);
  }

  #searchFor(ms: number): void {
    const deadline = performance.now() + ms;
    while (this.searching) {
      if (this.#unsearched === 0) this.#searchAgain();
      const last = this.#unsearched;
      this.#unsearched = Math.max(0, last - IDS_AT_A_TIME);
      this.#search(this.#unsearched + 1, last);
      if (performance.now() >= deadline) break;
    }
  }

  /** Tests one task at once, ahead of the search, so that a selected task stays selected. */
  has(id: number): boolean {
    return id <= this.#unsearched ? this.#rows(id, id).length > 0 : this.#found.has(id);
  }

  counts(): Record<Status, number> {
    return Object.fromEntries(STATUSES.map((status) => [status, this.#lane(status).length])) as Record<Status, number>;
  }

  count(stretch: Stretch): number {
    return this.places(stretch, COUNT_LIMIT).length;
  }

  places({ status, from, direction }: Stretch, limit: number): Place[] {
    const lane = this.#lane(status);
    if (direction > 0) {
      const first = from ? countBefore(lane, { key: from.key, id: from.id + 1 }) : 0;
      return lane.slice(first, first + limit);
    }
    const end = from ? countBefore(lane, from) : lane.length;
    return lane.slice(Math.max(0, end - limit), end).reverse();
  }

  #lane(status: Status): Match[] {
    const known = this.#sorted.get(status);
    if (known) return known;
    const lane = [...this.#found.values()].filter((match) => match.status === status);
    this.#sorted.set(status, lane.sort(comparePlaces));
    return lane;
  }

  /** Earlier matches are kept until the new search has rechecked them, so the board does not blink. */
  #searchAgain(): void {
    this.#again = false;
    this.#unsearched = this.#db.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'tasks'") ?? 0;
  }

  #rows(first: number, last: number): Row[] {
    return this.#db.all<Row>(
      `SELECT id, status, position, done_at FROM tasks t NOT INDEXED WHERE t.id BETWEEN ? AND ? AND ${this.#where.sql}`,
      ...[first, last, ...this.#where.params],
    );
  }

  #search(first: number, last: number): void {
    const found = new Map(
      this.#rows(first, last).map((row) => [row.id, { status: row.status, ...placeOf(row) }] as const),
    );
    for (let id = last; id >= first; id--) {
      const [before, after] = [this.#found.get(id), found.get(id)];
      if (before?.status === after?.status && before?.key === after?.key) continue;
      for (const match of [before, after]) if (match) this.#sorted.delete(match.status);
      if (after) this.#found.set(id, after);
      else this.#found.delete(id);
    }
  }
}

function countBefore(sorted: readonly Place[], place: Place): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (comparePlaces(sorted[middle] ?? place, place) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
