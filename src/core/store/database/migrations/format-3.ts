/** Format 3: a private clone for each run, the subject of the commit that lands, and a project for each repository. */
import type { Sql } from '../sql.ts';

const RUNS = `
ALTER TABLE runs ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN commit_subject TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN subject TEXT NOT NULL DEFAULT '';
`;

const REPOSITORIES = `
ALTER TABLE project_repositories ADD COLUMN known_commit TEXT NOT NULL DEFAULT '';
INSERT OR IGNORE INTO meta SELECT 'shared_project:' || id, '1' FROM projects
WHERE id IN (SELECT project_id FROM tasks) AND id NOT IN (SELECT project_id FROM project_repositories);
`;

export function toFormat3(db: Sql): object[] {
  db.exec(RUNS + REPOSITORIES);
  return [];
}
