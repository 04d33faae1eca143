/** Format 3: a private clone for each run, and the subject of the commit that lands. */
import type { Sql } from '../sql.ts';

const RUNS = `
ALTER TABLE runs ADD COLUMN folder TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN commit_subject TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN subject TEXT NOT NULL DEFAULT '';
`;

export function toFormat3(db: Sql): object[] {
  db.exec(RUNS);
  return [];
}
