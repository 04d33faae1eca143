/** Adds an export's tasks to a board that has its own, under new ids. What is already there is never changed. */

import { createHash } from 'node:crypto';
import type { Task } from '../../../base/model.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import { recordEvent } from '../../../board/history/event-rows.ts';
import { createProject, projectForImporting } from '../../../board/projects/manage.ts';
import { addRepository } from '../../../board/projects/repositories.ts';
import { projectNamed, selectProjects } from '../../../board/projects/scope.ts';
import { settleEpics } from '../../../board/relations/subtasks/epics.ts';
import { parentOf } from '../../../board/relations/subtasks/family.ts';
import { insertTask, taskWithKey } from '../../../board/tasks/add.ts';
import { CODE_ALPHABET } from '../../../board/tasks/identifiers.ts';
import { lastPosition, POSITION_STEP } from '../../../board/tasks/positions.ts';
import type { Tx } from '../../../board/transaction.ts';
import { handedBack } from '../../../board/workflow/lapses.ts';
import type { Sql } from '../../../store/database/sql.ts';
import type { Applied, Warning } from '../batch.ts';
import { type End, makeLinks, setFoundIn, type WantedLink } from '../relations/links.ts';
import type { Records } from './format.ts';
import type { Snapshot } from './snapshot.ts';
import { toRow } from './tables.ts';
import * as say from './wording.ts';

type Warn = (line: number, message: Phrase) => void;

/** Where a task stands in the file. */
type Place = Pick<Task, 'id' | 'project_id' | 'position'>;

const SET_AT_CREATION = ['id', 'name', 'description', 'created_at', 'updated_at'];

/** In the file these fields hold the exporting board's ids, so they are set only once every task has its new id. */
const UNLINKED = { parent_id: null, found_in: null };

const WITH_CODE = `SELECT id, project_id, created_at, 'present' AS state FROM tasks WHERE code = ?
  UNION ALL SELECT id, project_id, task ->> 'created_at', 'removed' FROM trash WHERE code = ?`;

/**
 * Finds a task of the file on this board. Two boards of 30,000 tasks are likely to share a code by chance, so the time
 * of creation must match too. A task whose code is taken gets a new code that is derived from the old one, so that the
 * next import finds it again.
 */
function identify(db: Sql, task: Pick<Task, 'code' | 'created_at'>): { code: string; local: LocalTask | undefined } {
  for (let { code } = task; ; ) {
    const local = db.get<LocalTask & { created_at: number }>(WITH_CODE, code, code);
    if (!local || local.created_at === task.created_at) return { code, local };
    const digest = createHash('sha256').update(`${code} ${task.created_at}`).digest();
    code = `T-${[...digest.subarray(0, 6)].map((byte) => CODE_ALPHABET[byte % CODE_ALPHABET.length]).join('')}`;
  }
}

/** A project that is made here takes the file's pause. One that the board has already is never paused by an import. */
function projectFor(tx: Tx, snapshot: Snapshot, source: Records['project'], named: string | undefined): number {
  const { db } = tx;
  if (named !== undefined) return projectForImporting(tx, named).id;
  const known = selectProjects(db, 'WHERE name = ?', source.name)[0] ?? projectNamed(db, source.name);
  if (known) return known.id;
  const { id } = createProject(tx, source.name, source.description);
  const settings = Object.entries(toRow('project', source)).filter(([column]) => !SET_AT_CREATION.includes(column));
  for (const [column, value] of settings) db.run(`UPDATE projects SET ${column} = ? WHERE id = ?`, value, id);
  const pause = [...snapshot.records('pause')].find(({ record }) => record.project_id === source.id);
  if (pause) db.insert('pauses', toRow('pause', { ...pause.record, project_id: id }));
  return id;
}

/**
 * Finds or creates a project on this board for each wanted project of the file, and adds that project's repositories to
 * it.
 */
function addProjects(tx: Tx, snapshot: Snapshot, tasks: Place[], named: string | undefined): Map<number, number> {
  const inUse = new Set(snapshot.db.column<number>('SELECT DISTINCT project_id FROM tasks'));
  const gaining = new Set(tasks.map(({ project_id }) => project_id));
  const projectIds = new Map<number, number>();
  for (const { record } of snapshot.records('project')) {
    const wanted = gaining.has(record.id) || (named === undefined && !inUse.has(record.id));
    if (wanted) projectIds.set(record.id, projectFor(tx, snapshot, record, named));
  }
  for (const { record } of snapshot.records('repository')) {
    const projectId = projectIds.get(record.project_id);
    if (projectId !== undefined) addRepository(tx.db, projectId, record);
  }
  return projectIds;
}

/** The project and position of each new task. They go after a project's own tasks, in the order that they had. */
function placesFor(tx: Tx, tasks: Place[], projectIds: Map<number, number>): Map<number, Partial<Task>> {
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

function addTasks(tx: Tx, snapshot: Snapshot, named: string | undefined, warn: Warn): Map<number, LocalTask> {
  const locals = new Map<number, LocalTask>();
  const fresh: Place[] = [];
  for (const task of snapshot.fields('task', ['id', 'project_id', 'position', 'code', 'created_at'])) {
    const { local } = identify(tx.db, task);
    if (local) locals.set(task.id, local);
    else fresh.push(task);
  }
  const places = placesFor(tx, fresh, addProjects(tx, snapshot, fresh, named));
  for (const { line, record } of snapshot.records('task')) {
    if (locals.has(record.id)) continue;
    const { code } = identify(tx.db, record);
    const moved = {
      ...record,
      ...places.get(record.id),
      ...UNLINKED,
      code,
      waiting_on: [],
      wakes_at: null,
      progress: null,
    };
    const { id: _old, waiting_on: _derived, ...task } = record.claim_id === null ? moved : handedBack(moved);
    if (code !== record.code) warn(line, say.recoded(record.code, code));
    if (record.claim_id !== null) warn(line, say.claimDropped(code, record.assignee ?? '', task.status));
    const keyOwner = taskWithKey(tx.db, task.external_key);
    if (keyOwner) warn(line, say.keyDropped(code, task.external_key ?? '', keyOwner.id));
    const id = insertTask(tx, task.project_id, keyOwner ? { ...task, external_key: null } : task);
    locals.set(record.id, { id, project_id: task.project_id, state: 'added' });
  }
  return locals;
}

/**
 * Copies the logs, claims and runs. Open claims and runs are ended, because their agents work on the exporting board.
 */
function addHistories({ db, now, actor }: Tx, snapshot: Snapshot, locals: Map<number, LocalTask>): void {
  function* ofAdded<Item extends { task_id: number }>(lines: Iterable<{ record: Item }>): Generator<Item> {
    for (const { record } of lines) {
      const local = locals.get(record.task_id);
      if (local?.state === 'added') yield { ...record, task_id: local.id };
    }
  }
  const revoked = { ending: 'revoked', ended_at: now, ended_by: actor, ended_verb: 'release' };
  for (const log of ofAdded(snapshot.records('log', 'id')))
    db.insert('task_tracks', toRow('log', { ...log, id: null }));
  for (const claim of ofAdded(snapshot.records('claim')))
    db.insert('claims', toRow('claim', { ...claim, ...(claim.ending === null && revoked) }));
  for (const run of ofAdded(snapshot.records('run', 'id'))) {
    db.insert('runs', toRow('run', { ...run, id: null, ended_at: run.ended_at ?? now }));
  }
}

export function mergeSnapshot(tx: Tx, snapshot: Snapshot, project: string | undefined): Applied {
  const warnings: Warning[] = [];
  const warn: Warn = (line, message) => void warnings.push({ where: `${snapshot.file}:${line}`, message });
  const locals = addTasks(tx, snapshot, project, warn);
  addHistories(tx, snapshot, locals);
  const dependencies = mergeLinks(tx, snapshot, locals, warnings);
  settleEpics(tx);

  const added = [...locals.values()].filter(({ state }) => state === 'added');
  const removed = [...snapshot.fields('removed_task', ['code', 'created_at'])].filter(
    (task) => !identify(tx.db, task).local,
  );
  const counts = { inserted: added.length, already_present: locals.size - added.length, left_out: removed.length };
  if (removed[0]) warn(removed[0].line, say.removedLeftOut(removed.length));
  if (added.length > 0) {
    const [event] = snapshot.fields('event', []);
    if (event) warn(event.line, say.renumbered(snapshot.count('event')));
    const [project_id, another] = new Set(added.map((local) => local.project_id));
    recordEvent(tx, 'import', another === undefined ? { project_id } : {}, { format: 't2a', ...counts, dependencies });
  }
  return { ...counts, dependencies, warnings };
}

/** The task on this board that stands for a task of the file. */
export interface LocalTask {
  id: number;
  project_id: number;
  state: 'added' | 'present' | 'removed';
}

const asEnd = ({ id, project_id, state }: LocalTask): End => ({ id, projectId: project_id, isNew: state === 'added' });

/** A link is made where either of its tasks is new. Returns how many dependencies were added. */
function mergeLinks(tx: Tx, snapshot: Snapshot, locals: Map<number, LocalTask>, warnings: Warning[]): number {
  const links: WantedLink[] = [];
  const want = (kind: WantedLink['kind'], ids: [number, number], line: number, createdAt = tx.now): void => {
    const [from, to] = ids.map((id) => locals.get(id)) as [LocalTask, LocalTask];
    const where = `${snapshot.file}:${line}`;
    if (from.state !== 'added' && to.state !== 'added') return;
    if (from.state === 'removed' || to.state === 'removed') {
      warnings.push({ where, message: (kind === 'parent' ? say.parentLeftOut : say.edgeToRemoved)(from.id, to.id) });
    } else if (kind === 'dependency' || parentOf(tx.db, from.id) === null) {
      links.push({ kind, from: asEnd(from), to: asEnd(to), where, createdAt });
    }
  };
  for (const { line, ...record } of snapshot.fields('task', ['id', 'parent_id', 'found_in'])) {
    if (record.parent_id !== null) want('parent', [record.id, record.parent_id], line);
    const [task, origin] = [locals.get(record.id), locals.get(record.found_in ?? 0)];
    if (task?.state === 'added' && origin) setFoundIn(tx, task.id, origin.id);
  }
  for (const { line, record } of snapshot.records('dependency')) {
    want('dependency', [record.task_id, record.depends_on_id], line, record.created_at);
  }
  return makeLinks(tx, links, ({ kind, from, to, where }) => {
    warnings.push({ where, message: (kind === 'parent' ? say.parentLeftOut : say.edgeClosesCycle)(from.id, to.id) });
  });
}
