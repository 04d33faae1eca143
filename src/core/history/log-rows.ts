import type { Sql } from '../db/sql.ts';
import type { Tx } from '../db/transaction.ts';
import type { Track, TrackKind } from '../model.ts';
import { trackContent } from './wording.ts';

export function addTrack({ db, now, actor }: Tx, task_id: number, kind: TrackKind, note: string): Track {
  const track = { task_id, content: trackContent(kind, note), created_at: now, actor, kind };
  return { id: db.insert('task_tracks', track), ...track };
}

/** A task's log, oldest first. A limit of -1 is none. */
export function selectTracks(db: Sql, taskId: number, limit = -1, offset = 0): Track[] {
  return db.all<Track>(
    `SELECT id, task_id, content, created_at, actor, kind FROM task_tracks
     WHERE task_id = ? ORDER BY id LIMIT ? OFFSET ?`,
    ...[taskId, limit, offset],
  );
}

export function countTracks(db: Sql, taskId: number): number {
  return db.value<number>('SELECT count(*) FROM task_tracks WHERE task_id = ?', taskId) ?? 0;
}
