/** One task as a board shows it: as a card, and in detail. */

import type { Dep, Event, LogLine, Task } from '../../../base/model.ts';
import type { Phrase } from '../../../base/text/phrase.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { selectEvents } from '../../history/event-rows.ts';
import { countLinked, linkedTasks } from '../../relations/dependencies/edges.ts';
import type { Direction } from '../../relations/dependencies/graph.ts';
import { evidenceKinds } from '../../runs/evidence.ts';
import { folderOf } from '../../runs/folder.ts';
import { checklistProgress } from '../../tasks/checklist.ts';
import { selectTasks } from '../../tasks/rows.ts';
import { latestClaim } from '../../workflow/claim-rows.ts';
import { type News, readNews } from './news.ts';
import { type Place, placeOf } from './places.ts';
import { CHILDREN_IN_TREE } from './tree.ts';

export interface Card extends Task {
  place: Place;
  project_name: string;
  /** The full length of its lease. */
  lease_ms: number | null;
  checklist: { done: number; total: number } | undefined;
  /** When anything but a heartbeat last happened to it. */
  changed_at: number;
  /** Whether the task's runs left output and a diff for a person to read. */
  evidence: { output: boolean; diff: boolean };
  news: News;
}

export interface TaskDetail {
  folder: string | null;
  /** What a lander is doing, while the task waits in its queue. */
  landerDoes?: Phrase;
  card: Card;
  deps: Dep[];
  depCount: number;
  dependents: Dep[];
  dependentCount: number;
  parent: Dep | undefined;
  children: Dep[];
  childCount: number;
  /** The latest log lines, and the events of the same period that have no log line; both oldest first. */
  tracks: LogLine[];
  history: Event[];
  /** Whether there are older log lines. */
  earlier: boolean;
}

const MOST_LINKS = 50;
const MOST_TIMELINE = 200;
const UNLOGGED_KINDS = `'task.add', 'task.update', 'task.restore', 'task.claim', 'task.assign', 'task.dep.add', 'task.dep.rm'`;

export function readCard(db: Sql, id: number, now: number, projectName: (id: number) => string): Card | undefined {
  const [task] = selectTasks(db, 'WHERE t.id = ?', id);
  if (!task) return undefined;
  const changed = db.value<number>(
    `SELECT ts FROM (SELECT ts, kind FROM events WHERE task_id = ? ORDER BY id DESC LIMIT 5)
         WHERE kind <> 'task.heartbeat'`,
    id,
  );
  return Object.assign(task, {
    place: placeOf(task),
    project_name: projectName(task.project_id),
    lease_ms: task.claim_id === null ? null : (latestClaim(db, id)?.lease_ms ?? null),
    checklist: checklistProgress(task.content),
    changed_at: changed ?? task.moved_at,
    evidence: evidenceKinds(db, id),
    news: readNews(db, task, now),
  });
}

function readFamily(db: Sql, { id, parent_id }: Card): Pick<TaskDetail, 'parent' | 'children' | 'childCount'> {
  const select = 'SELECT id, code, title, status FROM tasks';
  const children = db.all<Dep>(`${select} WHERE ${CHILDREN_IN_TREE} ORDER BY position, id LIMIT ${MOST_LINKS}`, id);
  const counted = (): number => db.value<number>('SELECT count(*) FROM tasks WHERE parent_id = ?', id) ?? 0;
  return {
    parent: db.get<Dep>(`${select} WHERE id = ?`, parent_id),
    children,
    childCount: children.length < MOST_LINKS ? children.length : counted(),
  };
}

export function readDetail(db: Sql, card: Card): TaskDetail {
  const { id } = card;
  const linked = (way: Direction): [Dep[], number] => [linkedTasks(db, id, way, MOST_LINKS), countLinked(db, id, way)];
  const [deps, depCount] = linked('prerequisites');
  const [dependents, dependentCount] = linked('dependents');
  const latest = db.all<LogLine>(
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
  return {
    folder: folderOf(db, card),
    card,
    deps,
    depCount,
    dependents,
    dependentCount,
    ...readFamily(db, card),
    tracks,
    history,
    earlier,
  };
}
