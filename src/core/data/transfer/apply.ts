/** Puts a reader's batch on the board, inside the caller's transaction. */

import { about } from '../../base/errors.ts';
import { parseText } from '../../base/input/values.ts';
import { LIMITS, type Project } from '../../base/model.ts';
import { recordEvent } from '../../board/history/event-rows.ts';
import { addLogLine } from '../../board/history/log-rows.ts';
import { createProject, projectForAdding, projectForImporting } from '../../board/projects/manage.ts';
import { projectNamed } from '../../board/projects/scope.ts';
import { settleEpics } from '../../board/relations/subtasks/epics.ts';
import type { Session } from '../../board/session.ts';
import { insertTask } from '../../board/tasks/add.ts';
import { refreshAllDeferrals } from '../../board/tasks/dates/deferral.ts';
import { resolveFields } from '../../board/tasks/fields.ts';
import type { Tx } from '../../board/transaction.ts';
import type { Applied, IdScope, SourceBatch, SourceTask, Warning } from './batch.ts';
import { asNewTask, oneLine, wholeTime, withParentInFooter } from './fitting.ts';
import { type Arrival, arrivalsOf } from './keys.ts';
import { EditFollower } from './plans/follow.ts';
import { linkArrivals } from './relations/edges.ts';
import { setFoundIn } from './relations/links.ts';
import { parentsOf } from './relations/parents.ts';
import { resolverFor } from './relations/references.ts';

export interface ApplyOptions {
  format: string;
  idScope: IdScope;
  /** The project that every task goes into. It is created if it does not exist. */
  project: string | undefined;
  onProgress: ((done: number, total: number) => void) | undefined;
}

export function projectChooser(
  tx: Tx,
  session: Session,
  named: string | undefined,
): (task: Pick<SourceTask, 'project'>) => number {
  const ids = new Map<string, number>();
  const resolve = (name: string): Project => {
    if (named !== undefined) return projectForImporting(tx, named);
    return name ? (projectNamed(tx.db, name) ?? createProject(tx, name)) : projectForAdding(tx, session, undefined);
  };
  return ({ project = '' }) => {
    const id = ids.get(project) ?? resolve(oneLine(project, LIMITS.nameChars)).id;
    ids.set(project, id);
    return id;
  };
}

function insertArrival(tx: Tx, arrival: Arrival, hasParent: boolean, warnings: Warning[]): void {
  const { key, projectId } = arrival;
  const source = hasParent ? arrival.source : withParentInFooter(arrival.source);
  const { where } = source;
  about(where, () => {
    const task = asNewTask(source, key, tx.now, (message) => warnings.push({ where, message }));
    arrival.id = insertTask(tx, projectId, { ...task, ...resolveFields(tx, source.typed ?? {}) });
    for (const { author = '', at, text } of source.notes.filter((note) => note.text.trim())) {
      const then = { ...tx, actor: oneLine(author, LIMITS.nameChars), now: wholeTime(at) ?? task.updated_at ?? tx.now };
      addLogLine(then, arrival.id, 'note', parseText(text, 'log line'));
    }
  });
}

export function applyBatch(tx: Tx, session: Session, batch: SourceBatch, options: ApplyOptions): Applied {
  const { format, idScope, onProgress } = options;
  const warnings = [...batch.warnings];
  const projectIdOf = projectChooser(tx, session, options.project);
  // This comes first. Otherwise, on an empty board, tasks with no project would go to the source's first project.
  const withoutProject = batch.tasks.find(({ project }) => !project);
  if (withoutProject) projectIdOf(withoutProject);

  const arrivals = arrivalsOf(tx.db, batch.tasks, { format, idScope, projectIdOf }, warnings);
  const fresh = arrivals.filter(({ isNew }) => isNew);
  const resolve = resolverFor(tx.db, arrivals, format, idScope);
  const parents = parentsOf(tx.db, arrivals, resolve, warnings);
  for (const [index, arrival] of fresh.entries()) {
    insertArrival(tx, arrival, parents.has(arrival), warnings);
    onProgress?.(index + 1, fresh.length);
  }
  for (const arrival of fresh) {
    const origin = arrival.source.foundIn && resolve(arrival, arrival.source.foundIn);
    if (origin && origin !== arrival) setFoundIn(tx, arrival.id, origin.id);
  }
  const follower = batch.edition && new EditFollower(tx, batch.edition, arrivals, warnings);
  follower?.dropOldLinks(parents, resolve);
  const counts = {
    inserted: fresh.length,
    already_present: arrivals.length - fresh.length,
    left_out: batch.leftOut,
    dependencies: linkArrivals({ tx, arrivals, parents, resolve, warnings }),
  };
  const changes = follower?.finish() ?? [];
  refreshAllDeferrals(tx);
  settleEpics(tx);
  const [project_id, another] = new Set(fresh.map(({ projectId }) => projectId));
  const { edition } = batch;
  if (fresh.length || counts.dependencies || changes.length || edition?.hasMoved) {
    const subject = another === undefined ? { project_id: project_id ?? edition?.projectId } : {};
    const changed = changes.length > 0 && { changed: changes.length };
    recordEvent(tx, 'import', subject, { format, ...counts, ...changed, ...edition?.origin });
  }
  return { ...counts, ...(changes.length > 0 && { changes }), ids: arrivals.map(({ id }) => id), warnings };
}
