/** Erasing a removed task's text for good: from its rows, its files, and the bytes that SQLite has stopped using. */
import { rmSync } from 'node:fs';
import { T2aError } from '../../base/errors.ts';
import { parseTaskRef } from '../../base/input/values.ts';
import type { TaskRef } from '../../base/model.ts';
import { recordEvent } from '../../board/history/event-rows.ts';
import { countLogLines } from '../../board/history/log-rows.ts';
import { saveComments } from '../../board/review/comments.ts';
import { outputFiles } from '../../board/runs/output-files.ts';
import { snapshotsOf } from '../../board/runs/snapshots.ts';
import type { Session } from '../../board/session.ts';
import { findTask, isPurged } from '../../board/tasks/rows.ts';
import { noSuchTask } from '../../board/tasks/wording.ts';
import { peek, write } from '../../board/transaction.ts';
import { compact } from '../../store/database/compact.ts';
import { explainingFaults } from '../../store/database/faults.ts';
import type { Sql } from '../../store/database/sql.ts';
import { blankTask } from './blanking.ts';
import { type Copies, findCopies } from './copies.ts';
import * as say from './wording.ts';

export interface Purged {
  id: number;
  /** These count the events, log lines, runs and files whose text is erased. */
  events: number;
  log_lines: number;
  runs: number;
  files: number;
  not_reached: Copies;
}

interface RemovedTask {
  id: number;
  project_id: number | null;
  code: string | null;
}

/** A task that was deleted with its project is not in the trash, but its events still contain its text. */
const SELECT_REMOVED = `SELECT id, project_id, code FROM trash WHERE id = ? OR code = ?
  UNION ALL SELECT task_id, project_id, data ->> '$.after.code' FROM events WHERE task_id = ?`;

function getRemovedTask(db: Sql, key: TaskRef): RemovedTask {
  const live = findTask(db, key);
  if (live) throw new T2aError('INVALID_STATUS', say.stillOnBoard(live.id), { status: live.status });
  const gone = db.get<RemovedTask>(SELECT_REMOVED, key, key, key);
  if (!gone) throw new T2aError('NOT_FOUND', noSuchTask(key));
  return gone;
}

/** Repeating a purge is safe, and finishes one that could not rewrite the database's file. */
export function purgeTask(session: Session, input: { id: TaskRef; confirmed: boolean }): Purged {
  const { store } = session;
  const key = parseTaskRef(input.id);
  const { purged, files } = peek(session, ({ db }) => {
    const { id } = getRemovedTask(db, key);
    const files = outputFiles(db, store.path, id);
    const count = (table: string): number => db.value(`SELECT count(*) FROM ${table} WHERE task_id = ?`, id) ?? 0;
    const counts = { events: count('events'), log_lines: countLogLines(db, id), runs: count('runs') };
    return {
      files,
      purged: { id, ...counts, files: files.length, not_reached: findCopies(db, store.path, id, files) },
    };
  });
  if (!input.confirmed) throw new T2aError('CONFIRM_REQUIRED', say.confirmPurge(purged), { ...purged });

  write(session, (tx) => {
    // The task is looked up again, because somebody may have restored it meanwhile.
    const { id, project_id, code } = getRemovedTask(tx.db, key);
    for (const clone of snapshotsOf(tx.db, { id, code: code ?? '' }))
      explainingFaults(clone, () => rmSync(clone, { recursive: true, force: true }));
    blankTask(tx.db, id);
    if (!isPurged(tx.db, id))
      recordEvent(tx, 'task.purge', { task_id: id, project_id: project_id ?? undefined }, { id });
    for (const { path } of files) explainingFaults(path, () => rmSync(path, { force: true }));
    if (code !== null) explainingFaults(session.configPath, () => saveComments(session, { code }, []));
  });
  const obstacle = compact(store, session.clock);
  // A script must not take a purge that left the bytes behind for a finished one.
  if (obstacle)
    throw new T2aError('STORAGE', say.bytesRemain(purged, obstacle), { path: store.path, ...purged, obstacle });
  return purged;
}
