/** How many of some tasks can run side by side, which says whether a second worker would have anything to do. */
import type { Sql } from '../../store/database/sql.ts';
import type { PreviewTask } from './preview.ts';

type LinkedTask = Pick<PreviewTask, 'id' | 'status' | 'epic' | 'parent_id' | 'depends_on'>;

/** A task's start or its end. A moment is reached once all the moments that it waits for have been reached. */
interface Moment {
  round: number;
  waits: number;
  next: Moment[];
  /** Whether it is the end of a task that someone has to work on. */
  endsWork: boolean;
}

/**
 * The most tasks that would run in one round, if each took one round and started as soon as it could. Ideas, blocked
 * tasks and whatever waits on them do not run. A link to a task outside `tasks` is ignored.
 */
export function mostAtOnce(tasks: readonly LinkedTask[]): number {
  const open = tasks.filter(({ status }) => status !== 'done' && status !== 'archive');
  const moment = (waits: number, endsWork: boolean): Moment => ({ round: 0, waits, next: [], endsWork });
  const moments = new Map<number | null, { start: Moment; end: Moment }>();
  for (const { id, epic, status } of open) {
    const needsPerson = !epic && (status === 'idea' || status === 'blocked');
    moments.set(id, { start: moment(0, false), end: moment(Number(needsPerson), !epic && status !== 'review') });
  }
  const link = (earlier: Moment | undefined, later: Moment | undefined): void => {
    if (!earlier || !later) return;
    earlier.next.push(later);
    later.waits++;
  };
  for (const { id, parent_id, depends_on } of open) {
    const [own, parent] = [moments.get(id), moments.get(parent_id)];
    link(own?.start, own?.end);
    link(parent?.start, own?.start);
    link(own?.end, parent?.end);
    for (const other of depends_on) link(moments.get(other)?.end, own?.start);
  }
  const reached = [...moments.values()].map(({ start }) => start).filter(({ waits }) => !waits);
  const counts: number[] = [];
  for (const { round, next, endsWork } of reached) {
    if (endsWork) counts[round] = (counts[round] ?? 0) + 1;
    for (const later of next) {
      later.round = Math.max(later.round, round + Number(endsWork));
      if (!--later.waits) reached.push(later);
    }
  }
  return counts.reduce((most, count) => Math.max(most, count), 0);
}

/** The open tasks that have one of these ids, or an id above `lastId`. */
export function openTasksAmong(db: Sql, ids: readonly number[], lastId: number): LinkedTask[] {
  const rows = db.all<Omit<LinkedTask, 'depends_on'> & { depends_on: string }>(
    `SELECT id, status, parent_id, epic,
       (SELECT json_group_array(depends_on_id) FROM task_deps WHERE task_id = tasks.id) AS depends_on
     FROM tasks WHERE (id > ? OR id IN (SELECT value FROM json_each(?))) AND status NOT IN ('done', 'archive')`,
    lastId,
    JSON.stringify(ids),
  );
  return rows.map((row) => ({ ...row, depends_on: JSON.parse(row.depends_on) }));
}
