/** Which repositories a project belongs to, so that its work is never committed to another's. */

import { T2aError } from '../../base/errors.ts';
import type { Session } from '../session.ts';
import { read } from '../transaction.ts';
import { getProject, resolveScope } from './scope.ts';
import { startingCommits } from './ties.ts';
import * as say from './wording.ts';

export { addRepository } from './ties.ts';

export interface RepositoryPlace {
  host: string;
  /** The git folder that all of its worktrees share. */
  path: string;
  /** The project that its `.t2a.json` names. That file makes a clone or a moved repository belong too. */
  named?: string | undefined;
}

export function projectCommits(session: Session, input: { projectIds?: number[] }): string[] {
  return read(session, ({ db }) =>
    (input.projectIds ?? resolveScope(db, session, {}).projectIds).flatMap((id) => startingCommits(db, id)),
  );
}

/**
 * Throws if a project belongs only to other repositories. Returns the names of the projects that belong to no
 * repository yet. Without ids, it checks the caller's project.
 */
export function checkRepository(
  session: Session,
  input: RepositoryPlace & { projectIds?: number[]; commits?: string[] },
): string[] {
  return read(session, ({ db }) => {
    const untied: string[] = [];
    for (const id of input.projectIds ?? resolveScope(db, session, {}).projectIds) {
      const { name } = getProject(db, id);
      const places = db.all<RepositoryPlace>('SELECT host, path FROM project_repositories WHERE project_id = ?', id);
      const startedFrom = (commit: string): boolean => startingCommits(db, id).includes(commit);
      const isHere =
        input.commits?.some(startedFrom) ||
        name === input.named ||
        places.some(({ host, path }) => host === input.host && path === input.path);
      if (places.length > 0 && !isHere)
        throw new T2aError('USAGE', say.belongsElsewhere(name, places), { repositories: places });
      if (!isHere) untied.push(name);
    }
    return untied;
  });
}
