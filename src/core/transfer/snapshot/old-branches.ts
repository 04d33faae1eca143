/** Version 1 has no landing fields. They are worked out by the migration's own SQL, so that the two cannot disagree. */
import { emptyBoard } from '../../db/format.ts';
import { QUEUE_OLD_BRANCHES } from '../../db/migrations/format-2.ts';
import type { Snapshot } from './format.ts';
import { TABLES, toRow } from './tables.ts';

/** The SQL reads events, which a merge leaves out. So it runs on a board in memory, and the records are changed in place. */
export function queueOldBranches(snapshot: Snapshot): void {
  const withRuns = new Set<number | null>(snapshot.run.map(({ record }) => record.task_id));
  if (withRuns.size === 0) return;
  const ofThose = <Line extends { record: { task_id: number | null } }>(lines: Line[]): Line[] =>
    lines.filter(({ record }) => withRuns.has(record.task_id));
  const needed = {
    project: snapshot.project,
    task: snapshot.task.filter(({ record }) => withRuns.has(record.id)),
    claim: ofThose(snapshot.claim),
    run: snapshot.run,
    event: ofThose(snapshot.event),
  };
  const db = emptyBoard(() => 0);
  try {
    db.exec('BEGIN');
    for (const type of Object.keys(needed) as (keyof typeof needed)[]) {
      for (const { record } of needed[type]) db.insert(TABLES[type].name, toRow(type, record));
    }
    db.exec(QUEUE_OLD_BRANCHES);
    for (const { record } of needed.task)
      Object.assign(record, db.get('SELECT branch, pending_commit, landing FROM tasks WHERE id = ?', record.id));
    for (const { record } of needed.run)
      Object.assign(record, db.get('SELECT work_commit FROM runs WHERE id = ?', record.id));
  } finally {
    db.close();
  }
}
