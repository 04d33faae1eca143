/**
 * What a board must know about the repository of a caller on another machine, before it can choose that caller's
 * project.
 */

import { existsSync } from 'node:fs';
import { isT2aError } from '../../base/errors.ts';
import type { Sql } from '../../store/database/sql.ts';
import { changesWhenOpened } from '../../store/database/trial-copy.ts';
import type { RemoteRepository, WorkspaceOptions } from '../../store/workspace/workspace.ts';
import { openWorkspace } from '../../store/workspace/workspace.ts';
import { openSession } from '../session.ts';
import { read } from '../transaction.ts';
import { usualProject } from './scope.ts';
import { isTied, projectsTiedTo, startingCommits } from './ties.ts';

function identifyingCommits(db: Sql, repository: RemoteRepository): string[] | undefined {
  const usual = usualProject(db);
  const tied = db.column<number>('SELECT DISTINCT project_id FROM project_repositories');
  if (tied.length === 0 || (usual && !isTied(db, usual.id))) return undefined;
  return projectsTiedTo(db, repository).length > 0 ? [] : tied.flatMap((id) => startingCommits(db, id));
}

/**
 * The commits that would show the repository to be a clone of some project's. Undefined if the repository makes no
 * difference, as when the default project belongs to none. This never creates or upgrades a board, and it leaves any
 * fault for the command to report, since `doctor` and `db restore` must work on a broken one.
 */
export function commitsToAskAbout(options: WorkspaceOptions, repository: RemoteRepository): string[] | undefined {
  try {
    const workspace = openWorkspace(options);
    const file = workspace.database.value;
    if (!existsSync(file) || changesWhenOpened(file)) return undefined;
    const session = openSession(workspace, { caller: 'remote' });
    try {
      return read(session, ({ db }) => identifyingCommits(db, repository));
    } finally {
      session.store.close();
    }
  } catch (error) {
    if (isT2aError(error)) return undefined;
    throw error;
  }
}
