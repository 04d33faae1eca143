/** Erases the text in a removed task's rows. Its ids, times, costs and people's names stay, so no statistic changes. */

import type { EventData, Task } from '../../base/model.ts';
import { isRecord } from '../../base/system/decoding.ts';
import { selectEvents } from '../../board/history/event-rows.ts';
import { describeEvent } from '../../board/history/wording.ts';
import { updateLanding } from '../../board/queue/state.ts';
import type { Repair } from '../../store/database/migrations/original/repairs.ts';
import type { Sql } from '../../store/database/sql.ts';

const PURGED = '(purged)';

/** The only text fields that are kept. Any field that is added later is therefore erased by default. */
const KEPT_FIELDS = new Set([
  ...['code', 'status', 'priority', 'claim_id', 'claimed_from', 'forced', 'reported', 'landed_commit'],
  ...['assignee', 'submitted_by', 'finished_by'],
]);

function withoutText<Value>(json: string): Value {
  return JSON.parse(json, function (this: unknown, key, value: unknown) {
    if (KEPT_FIELDS.has(key) || Array.isArray(this)) return value;
    if (Array.isArray(value)) return value.filter((item) => typeof item !== 'string');
    return typeof value === 'string' ? undefined : value;
  });
}

const NO_TEXT = {
  ...{ title: PURGED, content: '', result: '', last_error: '', blocked_reason: '', held_detail: '' },
  ...{ external_key: null, claim_origin: null, branch: null, check_line: null },
  ...{ pending_commit: null, held_reason: null, returned: null, doubts: [], agent_review: null },
  ...{ pr_url: null, pull_request: null },
} satisfies Partial<Task>;

/** The row stays, so that the task's runs keep their project, and importing an old export does not bring it back. */
function blankTrash(db: Sql, id: number): void {
  const saved = db.value<string>('SELECT task FROM trash WHERE id = ?', id);
  if (saved === undefined) return;
  const task: Task = { ...withoutText<Task>(saved), ...NO_TEXT };
  updateLanding(task);
  db.run('UPDATE trash SET task = ? WHERE id = ?', JSON.stringify(task), id);
}

function blankEvents(db: Sql, taskId: number): void {
  // Events are read one at a time, since each may hold megabytes.
  for (const id of db.column<number>('SELECT id FROM events WHERE task_id = ?', taskId)) {
    for (const { kind, data: full } of selectEvents(db, 'WHERE id = ?', id)) {
      const data = withoutText<EventData>(JSON.stringify(full));
      const detail = describeEvent({ kind, data, detail: PURGED }).en;
      db.run('UPDATE events SET detail = ?, data = ? WHERE id = ?', detail, JSON.stringify(data), id);
    }
  }
}

/**
 * The event of an upgrade from TaskToAgent 1.1.0 quotes the values and rows that it repaired, so this task's are
 * removed from it.
 */
function blankRepairs(db: Sql, taskId: number): void {
  const isOwn = ({ table, id, was }: Repair): boolean =>
    table === 'tasks' ? id === taskId : isRecord(was) && was.task_id === taskId;
  for (const { id, data } of selectEvents(db, "WHERE task_id IS NULL AND kind = 'db.migrate'")) {
    const repairs = (Array.isArray(data.repairs) ? (data.repairs as Repair[]) : []).filter((repair) => !isOwn(repair));
    db.run('UPDATE events SET data = ? WHERE id = ?', JSON.stringify({ ...data, repairs }), id);
  }
}

export function blankTask(db: Sql, id: number): void {
  blankRepairs(db, id);
  blankTrash(db, id);
  blankEvents(db, id);
  db.run('DELETE FROM task_tracks WHERE task_id = ?', id);
  db.run('DELETE FROM trash_deps WHERE task_id = ? OR depends_on_id = ?', id, id);
  db.run('UPDATE claims SET origin = NULL WHERE task_id = ?', id);
  db.run(
    `UPDATE runs SET result = '', output = '', diff = '', activity = '', conversation = NULL, conflict_files = NULL, output_path = '',
       repository = '', folder = '', branch = '', subject = '', commit_subject = '',
       work_commit = coalesce(work_commit, '') WHERE task_id = ?`,
    id,
  );
}
