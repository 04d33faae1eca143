/**
 * Format 1. It is released, so neither this file nor `original/` may change what it does.
 *
 * Tables and columns keep the names that TaskToAgent 1.1.0 gave them. Long text comes last in `tasks`, so that reading
 * the short columns never walks its overflow pages. Triggers keep `tasks.waiting` and `task_counts` true, so that
 * neither "what is ready" nor "how many" scans the board.
 */
import type { Sql } from '../sql.ts';
import { adoptOriginal, isOriginal } from './original/adopt.ts';

const TABLES = `
CREATE TABLE projects (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE,
  description TEXT NOT NULL DEFAULT '',
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  review_required INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE tasks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects,
  code TEXT NOT NULL UNIQUE,
  status TEXT NOT NULL,
  priority TEXT NOT NULL,
  position INTEGER NOT NULL,
  waiting INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  moved_at INTEGER NOT NULL,
  done_at INTEGER,
  assignee TEXT,
  claim_id TEXT,
  claimed_at INTEGER,
  claimed_from TEXT,
  claim_origin TEXT,
  lease_until INTEGER,
  active_at INTEGER,
  submitted_by TEXT,
  finished_by TEXT,
  attempts INTEGER NOT NULL DEFAULT 0,
  lapses INTEGER NOT NULL DEFAULT 0,
  revision INTEGER NOT NULL DEFAULT 1,
  external_key TEXT,
  labels TEXT NOT NULL DEFAULT '[]',
  title TEXT NOT NULL,
  blocked_reason TEXT NOT NULL DEFAULT '',
  last_error TEXT NOT NULL DEFAULT '',
  result TEXT NOT NULL DEFAULT '',
  content TEXT NOT NULL DEFAULT '',
  rank INTEGER AS (CASE priority WHEN 'high' THEN 0 WHEN 'normal' THEN 1 WHEN 'low' THEN 2 END),
  reserved_for TEXT AS (CASE WHEN status IN ('idea', 'todo') THEN coalesce(assignee, '') ELSE '' END),
  CONSTRAINT known_status CHECK (status IN ('idea', 'todo', 'doing', 'blocked', 'review', 'done', 'archive')),
  CONSTRAINT known_priority CHECK (rank IS NOT NULL),
  CONSTRAINT held_by_a_claim CHECK ((claim_id IS NOT NULL) = (status = 'doing' AND assignee IS NOT NULL)),
  CONSTRAINT lease_only_while_held CHECK (lease_until IS NULL OR claim_id IS NOT NULL),
  CONSTRAINT done_has_its_time CHECK (status = 'archive' OR (status = 'done') = (done_at IS NOT NULL))
) STRICT;
CREATE INDEX tasks_in_order ON tasks (project_id, position);
CREATE INDEX tasks_by_status ON tasks (status, project_id, position);
CREATE INDEX tasks_ready ON tasks (project_id, status, reserved_for, rank, position) WHERE waiting = 0 AND done_at IS NULL;
CREATE INDEX tasks_leased ON tasks (lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX tasks_finished ON tasks (project_id, status, done_at) WHERE done_at IS NOT NULL;
CREATE INDEX tasks_needing_a_person ON tasks (moved_at) WHERE status IN ('blocked', 'review');
CREATE INDEX tasks_with_nul ON tasks (id) WHERE instr(title || content || result, char(0));
CREATE UNIQUE INDEX tasks_by_key ON tasks (external_key) WHERE external_key IS NOT NULL;

CREATE TABLE task_deps (
  task_id INTEGER NOT NULL REFERENCES tasks,
  depends_on_id INTEGER NOT NULL REFERENCES tasks,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (task_id, depends_on_id),
  CONSTRAINT not_itself CHECK (task_id <> depends_on_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX deps_by_prerequisite ON task_deps (depends_on_id);

CREATE TABLE task_tracks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task_id INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  actor TEXT NOT NULL DEFAULT '',
  kind TEXT NOT NULL DEFAULT 'note',
  content TEXT NOT NULL
) STRICT;
CREATE INDEX tracks_by_task ON task_tracks (task_id);

CREATE TABLE claims (
  task_id INTEGER NOT NULL,
  turn INTEGER NOT NULL,
  id TEXT NOT NULL,
  agent TEXT NOT NULL,
  origin TEXT,
  claimed_from TEXT,
  claimed_at INTEGER NOT NULL,
  lease_ms INTEGER,
  ending TEXT,
  ended_at INTEGER,
  ended_by TEXT,
  ended_verb TEXT,
  PRIMARY KEY (task_id, turn),
  CONSTRAINT ending_has_its_time CHECK ((ending IS NULL) = (ended_at IS NULL))
) STRICT, WITHOUT ROWID;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  task_id INTEGER NOT NULL,
  claim_id TEXT NOT NULL,
  worker TEXT NOT NULL,
  host TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER,
  reported TEXT,
  output_path TEXT NOT NULL DEFAULT '',
  repository TEXT NOT NULL DEFAULT '',
  branch TEXT NOT NULL DEFAULT '',
  base TEXT NOT NULL DEFAULT '',
  result TEXT NOT NULL DEFAULT '',
  output TEXT NOT NULL DEFAULT '',
  diff TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX runs_by_task ON runs (task_id);

CREATE TABLE events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  ts INTEGER NOT NULL,
  kind TEXT NOT NULL,
  actor TEXT NOT NULL DEFAULT '',
  task_id INTEGER,
  project_id INTEGER,
  detail TEXT NOT NULL DEFAULT '',
  data TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX events_by_task ON events (task_id);
CREATE INDEX events_by_project ON events (project_id, kind = 'task.heartbeat');

CREATE TABLE trash (
  id INTEGER PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects,
  code TEXT NOT NULL UNIQUE,
  removed_at INTEGER NOT NULL,
  task TEXT NOT NULL
) STRICT;

CREATE TABLE trash_deps (
  task_id INTEGER NOT NULL,
  depends_on_id INTEGER NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (task_id, depends_on_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE task_counts (
  project_id INTEGER NOT NULL,
  status TEXT NOT NULL,
  waits INTEGER NOT NULL,
  reserved_for TEXT NOT NULL,
  n INTEGER NOT NULL,
  PRIMARY KEY (project_id, status, waits, reserved_for)
) STRICT, WITHOUT ROWID;

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
`;

const count = (row: 'new' | 'old', step: 1 | -1): string => `
  INSERT INTO task_counts VALUES (${row}.project_id, ${row}.status, ${row}.waiting > 0, ${row}.reserved_for, ${step})
  ON CONFLICT DO UPDATE SET n = n + ${step};`;

const wait = (row: 'new' | 'old', step: 1 | -1): string => `
  UPDATE tasks SET waiting = waiting + ${step}
  WHERE id = ${row}.task_id AND (SELECT done_at FROM tasks WHERE id = ${row}.depends_on_id) IS NULL;`;

const TRIGGERS = `
CREATE TRIGGER count_added AFTER INSERT ON tasks BEGIN ${count('new', 1)} END;
CREATE TRIGGER count_removed AFTER DELETE ON tasks BEGIN ${count('old', -1)} END;
CREATE TRIGGER count_moved AFTER UPDATE OF project_id, status, waiting, assignee ON tasks
BEGIN ${count('old', -1)} ${count('new', 1)} END;

CREATE TRIGGER wait_added AFTER INSERT ON task_deps BEGIN ${wait('new', 1)} END;
CREATE TRIGGER wait_removed AFTER DELETE ON task_deps BEGIN ${wait('old', -1)} END;
CREATE TRIGGER wait_finished AFTER UPDATE OF done_at ON tasks WHEN (old.done_at IS NULL) <> (new.done_at IS NULL)
BEGIN
  UPDATE tasks SET waiting = waiting + iif(new.done_at IS NULL, 1, -1)
  WHERE id IN (SELECT task_id FROM task_deps WHERE depends_on_id = new.id);
END;
`;

/** Starts from an empty file, or from a database of TaskToAgent 1.1.0. */
export function toFormat1(db: Sql, now: number): object[] {
  if (isOriginal(db)) return adoptOriginal(db, TABLES + TRIGGERS, now);
  db.exec(TABLES + TRIGGERS);
  return [];
}
