/** Format 2: the landing queue, the fleet, messages, subtasks and dates. It is released, so it may not change. */
import type { Sql } from '../sql.ts';

const LANDING = `
ALTER TABLE tasks ADD COLUMN branch TEXT;
ALTER TABLE tasks ADD COLUMN pending_commit TEXT;
ALTER TABLE tasks ADD COLUMN landed_commit TEXT;
ALTER TABLE tasks ADD COLUMN landing TEXT;
ALTER TABLE tasks ADD COLUMN held_reason TEXT;
ALTER TABLE tasks ADD COLUMN held_detail TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD COLUMN returned TEXT;
ALTER TABLE tasks ADD COLUMN returns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN check_line TEXT;
ALTER TABLE tasks ADD COLUMN unchanged_at INTEGER;
CREATE INDEX tasks_pending ON tasks (project_id, done_at) WHERE pending_commit IS NOT NULL;
CREATE INDEX tasks_returned ON tasks (project_id) WHERE returned IS NOT NULL;
CREATE INDEX tasks_held ON tasks (id) WHERE held_reason <> 'prerequisite';
CREATE INDEX tasks_by_branch ON tasks (branch) WHERE branch IS NOT NULL;

ALTER TABLE runs ADD COLUMN target TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN work_commit TEXT;
ALTER TABLE runs ADD COLUMN landed_commit TEXT;
ALTER TABLE runs ADD COLUMN revert_commit TEXT;
ALTER TABLE runs ADD COLUMN kept_at INTEGER;
ALTER TABLE runs ADD COLUMN program TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN activity TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN activity_at INTEGER;
ALTER TABLE runs ADD COLUMN conversation TEXT;
ALTER TABLE runs ADD COLUMN input_tokens INTEGER;
ALTER TABLE runs ADD COLUMN output_tokens INTEGER;
ALTER TABLE runs ADD COLUMN cost_usd REAL;
ALTER TABLE runs ADD COLUMN limited INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN checked TEXT;
CREATE INDEX runs_by_commit ON runs (work_commit);

CREATE TABLE project_repositories (
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  host TEXT NOT NULL,
  path TEXT NOT NULL,
  PRIMARY KEY (project_id, host, path)
) STRICT, WITHOUT ROWID;
`;

const FLEET = `
CREATE TABLE pauses (
  project_id INTEGER PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  paused_by TEXT NOT NULL,
  reason TEXT NOT NULL DEFAULT '',
  until INTEGER,
  stops_runs INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE runners (
  name TEXT PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  host TEXT NOT NULL,
  program TEXT NOT NULL,
  workers INTEGER NOT NULL,
  waiting_until INTEGER,
  limited INTEGER NOT NULL DEFAULT 0,
  backoff_ms INTEGER NOT NULL DEFAULT 0,
  seen_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX runners_by_project ON runners (project_id, name);
CREATE INDEX runs_by_end ON runs (ended_at, task_id, cost_usd) WHERE ended_at IS NOT NULL;
`;

const MESSAGES = `
ALTER TABLE task_tracks ADD COLUMN delivered_at INTEGER;
CREATE INDEX tracks_undelivered ON task_tracks (task_id) WHERE kind IN ('message', 'edit') AND delivered_at IS NULL;
ALTER TABLE runs ADD COLUMN restart_at INTEGER;
`;

const countChild = (row: 'new' | 'old', sign: '+' | '-'): string => `
  UPDATE tasks SET children = children ${sign} 1, open_children = open_children ${sign} (${row}.done_at IS NULL),
    waiting = waiting ${sign} (${row}.done_at IS NULL)
  WHERE id = ${row}.parent_id AND (${row}.status <> 'archive' OR ${row}.done_at IS NOT NULL);`;

const INHERIT = `
  UPDATE tasks SET inherits = 1 - inherits, waiting = waiting + 1 - 2 * inherits
  WHERE id = new.id AND inherits <> EXISTS (SELECT 1 FROM tasks WHERE id = new.parent_id AND waiting > open_children);`;

/**
 * `waiting` becomes a sum: unfinished prerequisites, `open_children`, and `inherits`, which is 1 while any ancestor has
 * an unfinished prerequisite. `children` leaves out those archived unfinished. An import may add a child before its parent.
 */
const SUBTASKS = `
ALTER TABLE tasks ADD COLUMN parent_id INTEGER;
ALTER TABLE tasks ADD COLUMN epic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN found_in INTEGER;
ALTER TABLE tasks ADD COLUMN children INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN open_children INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD COLUMN inherits INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tasks_by_parent ON tasks (parent_id, done_at) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_in_tree ON tasks (ifnull(parent_id, 0), position) WHERE parent_id OR epic OR children;
CREATE INDEX tasks_unsettled ON tasks (id)
WHERE epic AND children > 0 AND iif(done_at IS NULL, open_children = 0 AND status <> 'archive', open_children > 0);
CREATE INDEX tasks_abandoned ON tasks (id) WHERE status = 'archive' AND done_at IS NULL;

CREATE TRIGGER child_added AFTER INSERT ON tasks BEGIN
  UPDATE tasks SET (children, open_children, waiting) = (
    SELECT count(*), count(*) - count(c.done_at), tasks.waiting + count(*) - count(c.done_at) FROM tasks c
    WHERE c.parent_id = new.id AND (c.status <> 'archive' OR c.done_at IS NOT NULL)
  ) WHERE id = new.id AND EXISTS (SELECT 1 FROM tasks WHERE parent_id = new.id);
  ${countChild('new', '+')} ${INHERIT}
END;
CREATE TRIGGER child_removed AFTER DELETE ON tasks BEGIN ${countChild('old', '-')} END;
CREATE TRIGGER child_changed AFTER UPDATE OF parent_id, status, done_at ON tasks
WHEN old.parent_id IS NOT new.parent_id OR old.done_at IS NOT new.done_at OR 'archive' IN (old.status, new.status)
BEGIN ${countChild('old', '-')} ${countChild('new', '+')} ${INHERIT} END;
CREATE TRIGGER wait_inherited AFTER UPDATE OF waiting ON tasks
WHEN (old.waiting > old.open_children) <> (new.waiting > new.open_children) BEGIN
  UPDATE tasks SET inherits = 1 - inherits, waiting = waiting + 1 - 2 * inherits WHERE id IN (
    WITH RECURSIVE below(id) AS (
      SELECT id FROM tasks WHERE parent_id = new.id UNION
      SELECT c.id FROM below CROSS JOIN tasks p USING (id) CROSS JOIN tasks c ON c.parent_id = p.id
      WHERE p.waiting = p.open_children + p.inherits
    ) SELECT id FROM below);
END;
`;

const tally = (row: 'new' | 'old', step: 1 | -1): string => `
  INSERT INTO task_counts VALUES (${row}.project_id, ${row}.status, ${row}.waits, ${row}.reserved_for, ${step})
  ON CONFLICT DO UPDATE SET n = n + ${step};`;

/** `waits` says what keeps a task from being ready: 0 nothing, 1 other tasks, 2 a date, 3 that it is an epic. */
const DATES = `
ALTER TABLE tasks ADD COLUMN defer_until INTEGER;
ALTER TABLE tasks ADD COLUMN due_at INTEGER;
ALTER TABLE tasks ADD COLUMN wakes_at INTEGER;
ALTER TABLE tasks ADD COLUMN waits INTEGER AS (CASE WHEN epic THEN 3 WHEN wakes_at IS NOT NULL THEN 2 ELSE waiting > 0 END);
CREATE INDEX tasks_deferred ON tasks (wakes_at) WHERE wakes_at IS NOT NULL;
CREATE INDEX tasks_due ON tasks (due_at) WHERE due_at IS NOT NULL AND done_at IS NULL;
DROP INDEX tasks_ready;
CREATE INDEX tasks_ready ON tasks (project_id, status, reserved_for, rank, position) WHERE waits = 0 AND done_at IS NULL;

DROP TRIGGER count_added;
DROP TRIGGER count_removed;
DROP TRIGGER count_moved;
CREATE TRIGGER count_added AFTER INSERT ON tasks BEGIN ${tally('new', 1)} END;
CREATE TRIGGER count_removed AFTER DELETE ON tasks BEGIN ${tally('old', -1)} END;
CREATE TRIGGER count_moved AFTER UPDATE OF project_id, status, waiting, assignee, epic, wakes_at ON tasks
BEGIN ${tally('old', -1)} ${tally('new', 1)} END;
`;

/**
 * Format 1 recorded a run's branch, but not its commit. Only git knows that, so `work_commit` stays null, and the
 * branch's ref stands in for `pending_commit`, until a runner or a lander looks it up. Work is pending if the task's
 * latest run handed it in, and the task has not been sent back or reopened since.
 */
export const QUEUE_OLD_BRANCHES = `
UPDATE runs SET work_commit = '' WHERE work_commit IS NULL AND (branch = '' OR (diff = '' AND ended_at IS NOT NULL));

UPDATE tasks SET branch = (SELECT branch FROM runs WHERE task_id = tasks.id AND branch <> '' ORDER BY id DESC LIMIT 1)
WHERE branch IS NULL AND id IN (SELECT task_id FROM runs WHERE branch <> '');

UPDATE tasks SET pending_commit = 'refs/heads/' || branch, landing = iif(status = 'done', 'waiting', NULL)
WHERE (status IN ('review', 'done') OR claimed_from = 'review') AND pending_commit IS NULL AND landed_commit IS NULL
AND id IN (
  SELECT r.task_id FROM runs r JOIN claims c ON c.task_id = r.task_id AND c.id = r.claim_id
  WHERE r.work_commit IS NULL AND c.ended_verb IN ('done', 'submit')
  AND r.id = (SELECT max(id) FROM runs WHERE task_id = r.task_id)
  AND (
    SELECT json_extract(data, '$.before.claim_id') FROM events
    WHERE task_id = r.task_id AND (
      json_extract(data, '$.before.claim_id') = r.claim_id
      OR json_extract(data, '$.after.status') IN ('idea', 'todo', 'blocked')
    ) ORDER BY id DESC LIMIT 1
  ) = r.claim_id
);
`;

/** Restoring a task looks up its edges from both ends. */
const TRASH = 'CREATE INDEX trash_deps_by_prerequisite ON trash_deps (depends_on_id);';

export function toFormat2(db: Sql): object[] {
  db.exec(LANDING + FLEET + MESSAGES + SUBTASKS + DATES + TRASH + QUEUE_OLD_BRANCHES);
  return [];
}
