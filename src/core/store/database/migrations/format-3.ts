/** Format 3: private clones, a project for each repository, doubts and reviews, and pull requests. */
import type { Sql } from '../sql.ts';

const RUNS = `
ALTER TABLE runs ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN commit_subject TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN setup_ms INTEGER;
ALTER TABLE runs ADD COLUMN agent_ms INTEGER;
ALTER TABLE runs ADD COLUMN check_ms INTEGER;
ALTER TABLE runs ADD COLUMN landing_ms INTEGER;
ALTER TABLE runs ADD COLUMN conflicted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN conflict_files TEXT;
CREATE INDEX runs_in_conflict ON runs (task_id) WHERE conflict_files IS NOT NULL;

ALTER TABLE runners ADD COLUMN resting TEXT NOT NULL DEFAULT '[]';
CREATE INDEX events_of_runners ON events (kind, project_id)
WHERE kind = 'run.start' OR kind = 'run.stop' OR kind = 'run.end';

CREATE TABLE landers (
  name TEXT PRIMARY KEY,
  project_id INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
  host TEXT NOT NULL,
  target TEXT NOT NULL,
  doing TEXT NOT NULL,
  task_ids TEXT NOT NULL,
  restarts INTEGER NOT NULL,
  since INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
`;

const REPOSITORIES = `
ALTER TABLE project_repositories ADD COLUMN known_commit TEXT NOT NULL DEFAULT '';
INSERT OR IGNORE INTO meta SELECT 'shared_project:' || id, '1' FROM projects
WHERE id IN (SELECT project_id FROM tasks) AND id NOT IN (SELECT project_id FROM project_repositories);
`;

const REVIEW = `
ALTER TABLE tasks ADD COLUMN doubts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tasks ADD COLUMN agent_review TEXT;
ALTER TABLE runs ADD COLUMN role TEXT NOT NULL DEFAULT 'work';
`;

const PULL_REQUESTS = `
ALTER TABLE tasks ADD COLUMN destination TEXT;
ALTER TABLE tasks ADD COLUMN pr_url TEXT;
ALTER TABLE tasks ADD COLUMN pull_request TEXT;
CREATE INDEX tasks_requested ON tasks (project_id, id) WHERE pull_request ->> 'state' = 'open';
`;

export function toFormat3(db: Sql): object[] {
  db.exec(RUNS + REPOSITORIES + REVIEW + PULL_REQUESTS);
  return [];
}
