/** Small databases in the three generations of TaskToAgent's format. */
import Database from 'better-sqlite3';
import { START } from './board.ts';

export const THEN = START - 600_000;

const FIRST = `
CREATE TABLE projects (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE,
  description TEXT NOT NULL DEFAULT '', created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL);
CREATE TABLE tasks (id INTEGER PRIMARY KEY AUTOINCREMENT,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE, title TEXT NOT NULL,
  content TEXT NOT NULL DEFAULT '', status TEXT NOT NULL DEFAULT 'todo', priority TEXT NOT NULL DEFAULT 'normal',
  position INTEGER NOT NULL DEFAULT 0, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL);
CREATE INDEX idx_tasks_project ON tasks (project_id);
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

INSERT INTO projects VALUES (1, 'shed', '', ${THEN}, ${THEN}), (3, '花园', 'Beds and paths', ${THEN}, ${THEN + 1});
INSERT INTO meta VALUES ('default_project', '3');
INSERT INTO tasks VALUES
  (1, 3, 'Dig the bed', 'Two spades deep', 'done', 'high', 1, ${THEN}, ${THEN + 10}),
  (2, 3, '播种', '', 'doing', 'normal', 2, ${THEN + 1}, ${THEN + 11}),
  (4, 3, 'Water', '', 'todo', 'low', 3, ${THEN + 2}, ${THEN + 12}),
  (5, 1, 'Oil the hinge', '', 'archive', 'normal', 1, ${THEN + 3}, ${THEN + 13}),
  (9, 1, 'Deleted long ago', '', 'todo', 'normal', 2, ${THEN}, ${THEN});
DELETE FROM tasks WHERE id = 9;`;

const SECOND = `
ALTER TABLE tasks ADD code TEXT NOT NULL DEFAULT '';
UPDATE tasks SET code = 'T-GARDN' || char(64 + id);
CREATE TABLE task_tracks (id INTEGER PRIMARY KEY AUTOINCREMENT,
  task_id INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE, content TEXT NOT NULL DEFAULT '', created_at INTEGER NOT NULL);
INSERT INTO task_tracks VALUES (2, 1, '[ann] Hit a stone', ${THEN + 5}), (7, 1, 'No author here', ${THEN + 6});`;

const THIRD = `
ALTER TABLE tasks ADD assignee TEXT;
ALTER TABLE tasks ADD claimed_at INTEGER;
ALTER TABLE tasks ADD lease_until INTEGER;
ALTER TABLE tasks ADD attempts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tasks ADD last_error TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD result TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD external_key TEXT;
CREATE TABLE task_deps (task_id INTEGER NOT NULL, depends_on_id INTEGER NOT NULL, created_at INTEGER NOT NULL,
  PRIMARY KEY (task_id, depends_on_id));
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, ts INTEGER NOT NULL, kind TEXT NOT NULL,
  actor TEXT NOT NULL DEFAULT '', task_id INTEGER, project_id INTEGER, detail TEXT NOT NULL DEFAULT '');

UPDATE tasks SET assignee = 'ann', claimed_at = ${THEN}, result = 'Dug', external_key = 'dig' WHERE id = 1;
UPDATE tasks SET assignee = 'bob', claimed_at = ${THEN}, lease_until = ${THEN + 1_800_000}, attempts = 1,
  last_error = 'Frost' WHERE id = 2;
INSERT INTO task_deps VALUES (2, 1, ${THEN}), (4, 2, ${THEN});
INSERT INTO events VALUES (3, ${THEN + 9}, 'task.done', 'ann', 1, 3, 'Dug'), (8, ${THEN + 20}, 'task.remove', 'bob', 9, 1, '旧任务');`;

/** `damage` is SQL to run on the finished file. */
export function writeOriginalDatabase(path: string, generation: 1 | 2 | 3 = 3, damage = '') {
  const db = new Database(path);
  db.exec('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF');
  db.exec(`BEGIN; ${[FIRST, SECOND, THIRD].slice(0, generation).join('')} ${damage}; COMMIT`);
  db.close();
}
