/** What must be true of every board. `doctor`, a restore and the tests all run these checks. */

import { accessSync, constants, existsSync } from 'node:fs';
import { type Edge, LIMITS, type Project } from '../../base/model.ts';
import { existingFolderOf } from '../../base/system/files.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { currentProject } from '../../board/projects/scope.ts';
import { neighboursIn } from '../../board/relations/dependencies/graph.ts';
import { forEachDeadlock } from '../../board/relations/dependencies/loops.ts';
import { UNSETTLED } from '../../board/relations/subtasks/epics.ts';
import type { Session } from '../../board/session.ts';
import { peek } from '../../board/transaction.ts';
import { explainingFaults } from '../../store/database/faults.ts';
import { withConnection } from '../../store/database/native.ts';
import type { Sql } from '../../store/database/sql.ts';
import { FAULTS } from './wording.ts';

export interface Violation {
  name: keyof typeof FAULTS;
  fault: Phrase;
  /** A few examples: the ids that break the rule, or SQLite's own error messages. */
  examples: string[];
}

const TRUE_COUNTS = 'SELECT project_id, status, waits, reserved_for, count(*) FROM tasks GROUP BY 1, 2, 3, 4';
const STORED_COUNTS = 'SELECT * FROM task_counts WHERE n <> 0';

/** Each query selects whatever breaks its invariant. */
const QUERIES = {
  file: "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'",
  references: `SELECT "table" FROM pragma_foreign_key_check UNION
    SELECT 'task_tracks' FROM task_tracks WHERE task_id NOT IN (SELECT id FROM tasks UNION ALL SELECT id FROM trash)`,
  holder: `SELECT '#' || t.id FROM tasks t WHERE t.claim_id IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM claims c WHERE c.task_id = t.id AND c.id = t.claim_id AND c.agent = t.assignee AND c.ending IS NULL)`,
  claims: `SELECT '#' || c.task_id FROM claims c WHERE c.ending IS NULL AND NOT EXISTS (
    SELECT 1 FROM tasks t WHERE t.id = c.task_id AND t.claim_id = c.id)`,
  waiting: `SELECT '#' || t.id FROM tasks t WHERE t.waiting <> t.open_children + t.inherits + (
    SELECT count(*) FROM task_deps d JOIN tasks p ON p.id = d.depends_on_id WHERE d.task_id = t.id AND p.done_at IS NULL)`,
  deferral: `SELECT '#' || t.id FROM tasks t LEFT JOIN tasks p ON p.id = t.parent_id
    WHERE coalesce(t.wakes_at, p.wakes_at) IS NOT NULL
    AND t.wakes_at IS NOT max(coalesce(t.defer_until, 0), coalesce(p.wakes_at, 0))`,
  children: `SELECT '#' || t.id FROM tasks t WHERE (t.children, t.open_children) <> (
    SELECT count(*), count(*) - count(c.done_at) FROM tasks c
    WHERE c.parent_id = t.id AND (c.status <> 'archive' OR c.done_at IS NOT NULL))
    OR t.inherits <> EXISTS (SELECT 1 FROM tasks p WHERE p.id = t.parent_id AND p.waiting > p.open_children)`,
  parent: `SELECT '#' || t.id FROM tasks t WHERE t.parent_id IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM tasks p WHERE p.id = t.parent_id AND p.project_id = t.project_id)`,
  nesting: `WITH RECURSIVE nested(id, depth) AS (SELECT id, 1 FROM tasks WHERE parent_id IS NULL
    UNION ALL SELECT t.id, depth + 1 FROM nested JOIN tasks t ON t.parent_id = nested.id)
    SELECT '#' || id FROM nested WHERE depth > ${LIMITS.nesting}`,
  epic: `SELECT '#' || id FROM tasks WHERE (${UNSETTLED}) OR (epic AND status IN ('doing', 'blocked', 'review'))`,
  landing: `SELECT '#' || id FROM tasks WHERE landing IS NOT CASE
    WHEN done_at IS NULL THEN NULL
    WHEN pending_commit IS NOT NULL THEN iif(status = 'done',
      iif(pull_request ->> 'state' = 'open' AND pull_request ->> 'work' = pending_commit, 'proposed', 'waiting'), NULL)
    WHEN landed_commit IS NOT NULL THEN 'landed' END`,
  pending: `SELECT '#' || id FROM tasks
    WHERE iif(done_at IS NOT NULL OR status = 'review' OR claimed_from IS 'review', returned, pending_commit) IS NOT NULL`,
  held: `SELECT '#' || id FROM tasks WHERE landing IS NOT 'waiting' AND (held_reason IS NOT NULL OR held_detail <> '')`,
  counts: `SELECT project_id FROM (${TRUE_COUNTS} EXCEPT ${STORED_COUNTS}) UNION SELECT project_id FROM (${STORED_COUNTS} EXCEPT ${TRUE_COUNTS})`,
};

const MOST_EXAMPLES = 5;

function tasksInCycles(db: Sql): string[] {
  const prerequisites = neighboursIn(db.all<Edge>('SELECT task_id, depends_on_id FROM task_deps'), 'prerequisites');
  const found: string[] = [];
  const children = db.all<{ id: number; parent_id: number }>(
    'SELECT id, parent_id FROM tasks WHERE parent_id IS NOT NULL',
  );
  const parents = new Map(children.map(({ id, parent_id }) => [id, parent_id]));
  forEachDeadlock({ prerequisites, parents }, ({ from }) => found.push(`#${from}`));
  return found.slice(0, MOST_EXAMPLES);
}

export function violationsIn(db: Sql): Violation[] {
  return (Object.keys(FAULTS) as Violation['name'][]).flatMap((name) => {
    const examples =
      name === 'cycle' ? tasksInCycles(db) : db.column(`${QUERIES[name]} LIMIT ${MOST_EXAMPLES}`).map(String);
    return examples.length ? [{ name, fault: FAULTS[name], examples }] : [];
  });
}

/** Returns an empty list for a sound board. It reads every row, and writes nothing. */
export function findViolations(session: Session): Violation[] {
  return peek(session, ({ db }) => violationsIn(db));
}

/** Throws if the native module cannot load. */
export function sqliteVersion(): string {
  return withConnection(':memory:', {}, (db) => db.value<string>('SELECT sqlite_version()') ?? '');
}

/** The project that a command naming none would use. */
export function projectInUse(session: Session): Project | undefined {
  return peek(session, ({ db }) => currentProject(db, session, undefined));
}

/** Throws unless a write could begin now. Nothing is written. */
export function checkWritable({ store }: Session): void {
  explainingFaults(store.path, () => {
    if (!existsSync(store.path)) return accessSync(existingFolderOf(store.path), constants.W_OK);
    const db = store.database('read');
    try {
      db.exec("BEGIN IMMEDIATE; INSERT OR REPLACE INTO meta VALUES ('probe', '')");
    } finally {
      db.rollBack();
    }
  });
}
