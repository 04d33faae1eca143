/** Adds an export's tasks to a board that has its own, under new ids. What is already there is never changed. */

import { createHash } from 'node:crypto';
import type { Sql } from '../../db/sql.ts';
import type { Tx } from '../../db/transaction.ts';
import { findCycle } from '../../dependencies/cycles.ts';
import { insertEdge } from '../../dependencies/edges.ts';
import { recordEvent } from '../../history/event-rows.ts';
import type { Task } from '../../model.ts';
import { createProject, projectForImporting } from '../../projects/manage.ts';
import { projectNamed, selectProjects } from '../../projects/scope.ts';
import { insertTask, taskWithKey } from '../../tasks/add.ts';
import { CODE_ALPHABET } from '../../tasks/identifiers.ts';
import { lastPosition, POSITION_STEP } from '../../tasks/positions.ts';
import type { Phrase } from '../../text/phrase.ts';
import { handedBack } from '../../workflow/lapses.ts';
import type { Applied, Warning } from '../batch.ts';
import type { Records, SavedTask, Snapshot } from './format.ts';
import * as say from './wording.ts';

/** Where a task of the file is on this board. */
interface Home {
  id: number;
  project_id: number;
  state: 'added' | 'present' | 'removed';
}

type Warn = (line: number, message: Phrase) => void;

const WITH_CODE = `SELECT id, project_id, created_at, 'present' AS state FROM tasks WHERE code = ?
  UNION ALL SELECT id, project_id, task ->> 'created_at', 'removed' FROM trash WHERE code = ?`;

/**
 * Two boards of 30,000 tasks are likely to share a code by chance, so the time of creation must match too.
 * The code that such a task gets instead is derived from its own, so that the next import finds it again.
 */
function identify(db: Sql, task: SavedTask): { code: string; home: Home | undefined } {
  for (let { code } = task; ; ) {
    const home = db.get<Home & { created_at: number }>(WITH_CODE, code, code);
    if (!home || home.created_at === task.created_at) return { code, home };
    const digest = createHash('sha256').update(`${code} ${task.created_at}`).digest();
    code = `T-${[...digest.subarray(0, 6)].map((byte) => CODE_ALPHABET[byte % CODE_ALPHABET.length]).join('')}`;
  }
}

function projectFor(tx: Tx, source: Records['project'], named: string | undefined): number {
  const { db } = tx;
  if (named !== undefined) return projectForImporting(tx, named).id;
  const known = selectProjects(db, 'WHERE name = ?', source.name)[0] ?? projectNamed(db, source.name);
  if (known) return known.id;
  const { id } = createProject(tx, source.name, source.description);
  db.run('UPDATE projects SET review_required = ? WHERE id = ?', Number(source.review_required), id);
  return id;
}

/** After whatever each project already holds, in the order that they had. */
function placesFor(
  tx: Tx,
  snapshot: Snapshot,
  tasks: SavedTask[],
  named: string | undefined,
): Map<number, Partial<Task>> {
  const inUse = new Set(snapshot.task.map(({ record }) => record.project_id));
  const gaining = new Set(tasks.map(({ project_id }) => project_id));
  const projectIds = new Map<number, number>();
  for (const { record } of snapshot.project) {
    const wanted = gaining.has(record.id) || (named === undefined && !inUse.has(record.id));
    if (wanted) projectIds.set(record.id, projectFor(tx, record, named));
  }
  const next = new Map<number, number>();
  const places = new Map<number, Partial<Task>>();
  for (const task of tasks.toSorted((a, b) => a.project_id - b.project_id || a.position - b.position || a.id - b.id)) {
    const project_id = projectIds.get(task.project_id) as number;
    const position = next.get(project_id) ?? lastPosition(tx.db, project_id);
    next.set(project_id, position + POSITION_STEP);
    places.set(task.id, { project_id, position });
  }
  return places;
}

function addTasks(tx: Tx, snapshot: Snapshot, named: string | undefined, warn: Warn): Map<number, Home> {
  const homes = new Map<number, Home>();
  const fresh = snapshot.task.filter(({ record }) => {
    const { home } = identify(tx.db, record);
    if (home) homes.set(record.id, home);
    return !home;
  });
  const places = placesFor(
    tx,
    snapshot,
    fresh.map(({ record }) => record),
    named,
  );
  for (const { line, record } of fresh) {
    const { code } = identify(tx.db, record);
    const moved = { ...record, ...places.get(record.id), code, waiting_on: [] };
    const { id: _old, waiting_on: _derived, ...task } = record.claim_id === null ? moved : handedBack(moved);
    if (code !== record.code) warn(line, say.recoded(record.code, code));
    if (record.claim_id !== null) warn(line, say.claimDropped(code, record.assignee ?? '', task.status));
    const keeper = taskWithKey(tx.db, task.external_key);
    if (keeper) warn(line, say.keyDropped(code, task.external_key ?? '', keeper.id));
    const id = insertTask(tx, task.project_id, keeper ? { ...task, external_key: null } : task);
    homes.set(record.id, { id, project_id: task.project_id, state: 'added' });
  }
  return homes;
}

/** Logs, claims and runs. Nothing is left running, because its owner works on the other board. */
function addHistories({ db, now, actor }: Tx, snapshot: Snapshot, homes: Map<number, Home>): void {
  function* ofAdded<Item extends { task_id: number }>(lines: { record: Item }[]): Generator<Item> {
    for (const { record } of lines) {
      const home = homes.get(record.task_id);
      if (home?.state === 'added') yield { ...record, task_id: home.id };
    }
  }
  const byId = (a: { id: number }, b: { id: number }): number => a.id - b.id;
  const revoked = { ending: 'revoked', ended_at: now, ended_by: actor, ended_verb: 'release' };
  for (const log of [...ofAdded(snapshot.log)].sort(byId)) db.insert('task_tracks', { ...log, id: null });
  for (const claim of ofAdded(snapshot.claim)) db.insert('claims', { ...claim, ...(claim.ending === null && revoked) });
  for (const run of [...ofAdded(snapshot.run)].sort(byId)) {
    db.insert('runs', { ...run, id: null, ended_at: run.ended_at ?? now });
  }
}

function addEdges(tx: Tx, snapshot: Snapshot, homes: Map<number, Home>, warn: Warn): number {
  const edges = snapshot.dependency.map(({ line, record }) => {
    const ends = [homes.get(record.task_id), homes.get(record.depends_on_id)] as [Home, Home];
    return { line, record, ends, newEnds: ends.filter(({ state }) => state === 'added').length };
  });
  let added = 0;
  // The file has no cycle, so only an edge that touches the board can close one. Those go last, each one checked.
  for (const { line, record, ends, newEnds } of [2, 1].flatMap((n) => edges.filter((edge) => edge.newEnds === n))) {
    const [{ id: task_id, project_id }, { id: depends_on_id }] = ends;
    const edge = { task_id, depends_on_id };
    if (ends.some(({ state }) => state === 'removed')) warn(line, say.edgeToRemoved(task_id, depends_on_id));
    else if (newEnds === 1 && findCycle(tx.db, edge)) warn(line, say.edgeClosesCycle(task_id, depends_on_id));
    else if (insertEdge(tx.db, edge, record.created_at)) {
      recordEvent(tx, 'task.dep.add', { task_id, project_id }, { depends_on_id });
      added += 1;
    }
  }
  return added;
}

export function mergeSnapshot(tx: Tx, snapshot: Snapshot, project: string | undefined): Applied {
  const warnings: Warning[] = [];
  const warn: Warn = (line, message) => void warnings.push({ where: `${snapshot.file}:${line}`, message });
  const homes = addTasks(tx, snapshot, project, warn);
  addHistories(tx, snapshot, homes);
  const dependencies = addEdges(tx, snapshot, homes, warn);

  const added = [...homes.values()].filter(({ state }) => state === 'added');
  const removed = snapshot.removed_task.filter(({ record }) => !identify(tx.db, record).home);
  const counts = { inserted: added.length, already_present: homes.size - added.length, left_out: removed.length };
  if (removed[0]) warn(removed[0].line, say.removedLeftOut(removed.length));
  if (added.length > 0) {
    if (snapshot.event[0]) warn(snapshot.event[0].line, say.renumbered(snapshot.event.length));
    const [project_id, another] = new Set(added.map((home) => home.project_id));
    recordEvent(tx, 'import', another === undefined ? { project_id } : {}, { format: 't2a', ...counts, dependencies });
  }
  return { ...counts, dependencies, warnings };
}
