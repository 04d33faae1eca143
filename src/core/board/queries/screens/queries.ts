/**
 * What a live board reads: counts, and the few cards that show. Only a filter's cost grows with the number of tasks.
 */

import { type Event, type Priority, type Project, SECOND_MS, type Status, type Task } from '../../../base/model.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { type EventSpan, type UndoRange, whyNotUndo } from '../../history/undo.ts';
import { getProject, type Scope, selectProjects } from '../../projects/scope.ts';
import { readSubmission, type Submission } from '../../review/submission.ts';
import { type RunOutput, runOutputOf } from '../../runs/evidence.ts';
import { landerFor } from '../../runs/fleet/landers.ts';
import { describeLander } from '../../runs/fleet/wording.ts';
import type { BulkRange } from '../../workflow/bulk/change.ts';
import { countByStatus } from '../counts.ts';
import { type EventStretch, readEvents } from './activity.ts';
import { type Card, readCard, readDetail, type TaskDetail } from './cards.ts';
import { type Fleet, readFleet, readQueue, readRequests } from './fleet.ts';
import { assignedOrSubmitted, prioritiesOf, removedAfter, statusesOf } from './marked.ts';
import type { Matches } from './matches.ts';
import { type NearbyGraph, nearbyGraph } from './nearby.ts';
import {
  type Lease,
  type Need,
  needsAt,
  readBlockedOrInReview,
  readInReview,
  readLeases,
  readStuckTasks,
  type StuckTask,
} from './needs.ts';
import { comparePlaces, countPlaces, type Place, placesIn } from './places.ts';
import { Tree } from './tree.ts';

export interface BoardOverview {
  projectId: number | undefined;
  projectName: string | undefined;
  /** How many tasks pass the filter, by status. */
  counts: Record<Status, number>;
  /**
   * Set while there is a filter: how many tasks there are without it, whether the search is still going, and what is
   * wrong with the filter.
   */
  filtered: { of: number; searching: boolean; problem: Phrase | undefined } | undefined;
  /** How many tasks wait for a person, in any project. */
  needYou: number;
  fleet: Fleet;
  /** Whether any lease is running, in any project. */
  leased: boolean;
  lastEvent: Event | undefined;
}

export interface ProjectSummary extends Project {
  counts: Record<Status, number>;
}

const MOST_ANSWERS_KEPT = 2000;
const MOST_UNDOS_CHECKED = 20;

/**
 * Queries on one version of the database. Asking twice returns the same object, so views can cache what they derive
 * from it.
 */
export class BoardQueries {
  now = 0;
  readonly #db: Sql;
  readonly #scope: Scope;
  readonly #matches: Matches | undefined;
  readonly #answers = new Map<string, unknown>();

  constructor(db: Sql, scope: Scope, matches?: Matches) {
    this.#db = db;
    this.#scope = scope;
    this.#matches = matches;
  }

  #cached<Answer>(question: string, ask: () => Answer): Answer {
    if (!this.#answers.has(question)) {
      if (this.#answers.size >= MOST_ANSWERS_KEPT) this.#answers.clear();
      this.#answers.set(question, ask());
    }
    return this.#answers.get(question) as Answer;
  }

  #leases(): Lease[] {
    return this.#cached('leases', () => readLeases(this.#db));
  }

  #stuck(): StuckTask[] {
    return this.#cached('stuck', () => readStuckTasks(this.#db));
  }

  /**
   * A pause can end and a killed runner can disappear without any write, so this answer is cached for only a second.
   */
  #fleet(): Fleet {
    return this.#cached(`fleet ${Math.floor(this.now / SECOND_MS)}`, () => ({
      ...readFleet(this.#db, this.#scope, this.now),
      queue: this.#cached('queue', () => readQueue(this.#db, this.#scope)),
      requests: this.#cached('requests', () => readRequests(this.#db, this.#scope)),
    }));
  }

  overview(): BoardOverview {
    const [db, matches] = [this.#db, this.#matches];
    const { project, projectIds } = this.#scope;
    const { waiting, ...overview } = this.#cached('overview', () => {
      const counts = countByStatus(db, projectIds);
      return {
        projectId: project?.id,
        projectName: project?.name,
        counts: matches?.counts() ?? counts,
        filtered: matches && {
          of: Object.values(counts).reduce((sum, n) => sum + n),
          searching: matches.searching,
          problem: matches.problem,
        },
        lastEvent: this.events({ direction: -1, heartbeats: false }, 1)[0],
        waiting: db.value<number>("SELECT total(n) FROM task_counts WHERE status IN ('blocked', 'review')") ?? 0,
      };
    });
    const leases = this.#leases();
    const needYou = waiting + this.#stuck().length + needsAt([], leases, this.now).length;
    return { ...overview, leased: leases.length > 0, needYou, fleet: this.#fleet() };
  }

  /**
   * Up to `limit` cards after `from`, or before it if the direction is -1, nearest first. Without `from`, it starts at
   * the first or last card.
   */
  cards(status: Status, from: Place | undefined, direction: 1 | -1, limit: number): Card[] {
    const stretch = { status, from, direction };
    return this.#cached(`cards ${status} ${from?.key} ${from?.id} ${direction} ${limit}`, () =>
      (this.#matches?.places(stretch, limit) ?? placesIn(this.#db, this.#scope.projectIds, stretch, limit)).flatMap(
        ({ id }) => this.anyCard(Math.abs(id)) ?? [],
      ),
    );
  }

  /** How many cards lie beyond `from`, up to `COUNT_LIMIT`. */
  count(status: Status, from: Place | undefined, direction: 1 | -1): number {
    const stretch = { status, from, direction };
    return this.#cached(
      `count ${status} ${from?.key} ${from?.id} ${direction}`,
      () => this.#matches?.count(stretch) ?? countPlaces(this.#db, this.#scope.projectIds, stretch),
    );
  }

  /** Undefined if the task is gone, is not on this board, or does not pass the filter. */
  card(id: number): Card | undefined {
    const card = this.anyCard(id);
    const shows = card && this.#scope.projectIds.includes(card.project_id) && (this.#matches?.has(id) ?? true);
    return shows ? card : undefined;
  }

  isFilteredOut(id: number): boolean {
    const card = this.anyCard(id);
    return card !== undefined && this.#scope.projectIds.includes(card.project_id) && !this.card(id);
  }

  /** The first cards of a status, ignoring the filter. */
  firstCards(status: Status, limit: number): Card[] {
    const places = placesIn(this.#db, this.#scope.projectIds, { status, from: undefined, direction: 1 }, limit);
    return places.flatMap(({ id }) => this.anyCard(Math.abs(id)) ?? []);
  }

  /** The ids of a status that pass the filter: all of them, or those from one place to another, both included. */
  ids(status: Status, first?: Place, last?: Place): number[] {
    const stretch = { status, from: first && { ...first, id: first.id - 1 }, direction: 1 } as const;
    if (this.#matches?.searching) {
      this.#matches.finish();
      this.#answers.clear();
    }
    const all = Number.MAX_SAFE_INTEGER;
    const places = this.#matches?.places(stretch, all) ?? placesIn(this.#db, this.#scope.projectIds, stretch, all);
    return places.filter((place) => !last || comparePlaces(place, last) <= 0).map(({ id }) => Math.abs(id));
  }

  /** The tasks that were removed after this event, and have not been restored. */
  removedAfter(eventId: number): number[] {
    return this.#cached(`removed ${eventId}`, () => removedAfter(this.#db, eventId));
  }

  /** The given tasks that somebody has claimed, reserved or submitted. */
  assignedOrSubmitted(ids: readonly number[]): Task[] {
    return assignedOrSubmitted(this.#db, ids);
  }

  prioritiesOf(ids: readonly number[]): Map<number, Priority> {
    return prioritiesOf(this.#db, ids);
  }

  /** The statuses that these tasks are in. */
  statusesOf(ids: readonly number[]): Status[] {
    return statusesOf(this.#db, ids);
  }

  /** The epics and other parents of this board, with the children of those that are unfolded. It ignores the filter. */
  tree(unfolded: ReadonlySet<number>): Tree {
    return new Tree(this.#db, this.#scope.projectIds, unfolded);
  }

  /** Checks only the first few tasks, so that a refresh stays cheap. Undoing checks them all. */
  whyNotUndo({ steps, last }: BulkRange, cancelled: readonly EventSpan[]): Phrase | undefined {
    const refusal = (step: UndoRange): Phrase[] => {
      const message = whyNotUndo(this.#db, step, { upTo: last, cancelled })?.wording.message;
      return message ? [message] : [];
    };
    const question = `undo ${last} ${cancelled.at(-1)?.last}`;
    return this.#cached(question, () => steps.slice(0, MOST_UNDOS_CHECKED).flatMap(refusal)[0]);
  }

  /** How many of a project's tasks wait for a person. */
  needYouIn({ id, counts }: ProjectSummary): number {
    const leases = this.#leases().filter((lease) => lease.project_id === id);
    const stuck = this.#stuck().filter((task) => task.project_id === id);
    return counts.blocked + counts.review + needsAt(stuck, leases, this.now).length;
  }

  /** The card of a task in any project, ignoring the filter. */
  anyCard(id: number): Card | undefined {
    const nameOf = (project: number): string =>
      this.#cached(`project ${project}`, () => getProject(this.#db, project).name);
    return this.#cached(`card ${id}`, () => readCard(this.#db, id, this.now, nameOf));
  }

  /** The details of a task in any project, since a prerequisite may be in another project. */
  detail(id: number): TaskDetail | undefined {
    const card = this.anyCard(id);
    if (!card) return undefined;
    const detail = this.#cached(`detail ${id}`, () => readDetail(this.#db, card));
    // The lander is not cached, because one that is killed drops off the list without any write.
    const lander = landerFor({ db: this.#db, now: this.now }, card);
    return lander ? { ...detail, landerDoes: describeLander(lander, this.now) } : detail;
  }

  /** The tasks that wait for a person, in any project, with the longest waiting first. */
  needs(): Need[] {
    const waiting = this.#cached('waiting', () => [...readBlockedOrInReview(this.#db), ...this.#stuck()]);
    return needsAt(waiting, this.#leases(), this.now);
  }

  /** Nearest first. */
  events(stretch: EventStretch, limit: number): Event[] {
    return this.#cached(`events ${JSON.stringify(stretch)} ${limit}`, () =>
      readEvents(this.#db, this.#scope.onlyId, stretch, limit),
    );
  }

  /** Undefined if the task is gone. */
  graph(id: number): NearbyGraph | undefined {
    return this.anyCard(id) && this.#cached(`graph ${id}`, () => nearbyGraph(this.#db, id));
  }

  /** Where the output of a task's latest run is. */
  runOutput(id: number): RunOutput | undefined {
    return this.#cached(`output ${id}`, () => runOutputOf(this.#db, id));
  }

  /** Undefined if the task is gone. */
  submission(id: number): Submission | undefined {
    const card = this.anyCard(id);
    return card && this.#cached(`submission ${id}`, () => readSubmission(this.#db, card));
  }

  /** The tasks in review, in any project, the one that has waited longest first. */
  inReview(): number[] {
    return this.#cached('in review', () => readInReview(this.#db));
  }

  projects(): ProjectSummary[] {
    const summary = (project: Project): ProjectSummary => ({
      ...project,
      counts: countByStatus(this.#db, [project.id]),
    });
    return this.#cached('projects', () => selectProjects(this.#db, 'ORDER BY name').map(summary));
  }
}
