/** The stored ties between projects and repositories. */
import type { Sql } from '../../store/database/sql.ts';
import type { CallersRepository } from './callers-repository.ts';

interface Place {
  host: string;
  path: string;
}

/** Ties a project to a repository. If the tie exists and already has a `known_commit`, that commit is kept. */
export function addRepository(db: Sql, projectId: number, place: Place & { known_commit?: string }): void {
  db.run(
    `INSERT INTO project_repositories VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET known_commit = excluded.known_commit WHERE known_commit = ''`,
    ...[projectId, place.host, place.path, place.known_commit ?? ''],
  );
}

/**
 * Ties a project to the caller's repository, and stores a commit by which the repository's clones can be recognised.
 */
export function tieHere(
  db: Sql,
  projectId: number,
  { host, path, knownCommit }: Place & Pick<CallersRepository, 'knownCommit'>,
): void {
  const sql = 'SELECT known_commit FROM project_repositories WHERE project_id = ? AND host = ? AND path = ?';
  if (db.value<string>(sql, projectId, host, path)) return;
  addRepository(db, projectId, { host, path, known_commit: knownCommit() });
}

export const isTied = (db: Sql, projectId: number): boolean =>
  db.value('SELECT 1 FROM project_repositories WHERE project_id = ?', projectId) !== undefined;

/** An untied project from before format 3 may be in use from several repositories, so adding a task does not tie it. */
export const mayBeShared = (db: Sql, projectId: number): boolean =>
  !isTied(db, projectId) && db.value('SELECT 1 FROM meta WHERE key = ?', `shared_project:${projectId}`) !== undefined;

export const projectsTiedTo = (db: Sql, { host, path }: Place): number[] =>
  db.column<number>('SELECT project_id FROM project_repositories WHERE host = ? AND path = ?', host, path);

export const gitFoldersOn = (db: Sql, host: string): string[] => [
  ...new Set(db.column<string>('SELECT path FROM project_repositories WHERE host = ?', host)),
];

/**
 * The commits by which the project's repositories are recognised: those stored with its ties, and those that its
 * earliest runs started from.
 */
export function startingCommits(db: Sql, projectId: number): string[] {
  const tied = "SELECT known_commit FROM project_repositories WHERE project_id = ? AND known_commit <> ''";
  const run = `SELECT r.base FROM tasks t JOIN runs r ON r.task_id = t.id WHERE t.project_id = ? AND r.base <> ''
    GROUP BY r.base ORDER BY min(r.id) LIMIT 10`;
  return [...new Set([tied, run].flatMap((sql) => db.column<string>(sql, projectId)))];
}

/** The projects that belong to a repository of which this one is a clone, or a moved copy. This may start git. */
export function projectsOfClone(db: Sql, here: CallersRepository): number[] {
  const tied = db.column<number>('SELECT DISTINCT project_id FROM project_repositories');
  const commits = new Map(tied.map((id) => [id, startingCommits(db, id)]));
  const present = here.having([...commits.values()].flat());
  return tied.filter((id) => commits.get(id)?.some((commit) => present.includes(commit)));
}

const choiceKey = ({ host, path }: Place): string => `default_project:${host}:${path}`;

/** The project that was last chosen in this repository, by `project use` or by adding a task. */
export const projectChosenIn = (db: Sql, here: Place): number | undefined =>
  db.value<number>('SELECT p.id FROM meta m JOIN projects p ON p.id = m.value WHERE m.key = ?', choiceKey(here));

export function storeChoice(db: Sql, here: Place, projectId: number): void {
  if (projectChosenIn(db, here) !== projectId)
    db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', choiceKey(here), String(projectId));
}
