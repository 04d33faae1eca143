/** Which secrets are masked in the text that a call stores. */

import os from 'node:os';
import path from 'node:path';
import type { TaskRef } from '../../base/model.ts';
import type { Mask } from '../../base/text/mask.ts';
import type { Sql } from '../../store/database/sql.ts';
import type { Session } from '../session.ts';
import { projectIdOfTask } from '../tasks/rows.ts';
import { peek } from '../transaction.ts';
import { findProject, usualProject } from './scope.ts';
import { gitFoldersOf } from './ties.ts';

/** What a call is about: a task, or else a project, or else the caller's own project. */
interface Subject {
  id?: TaskRef | undefined;
  project?: string | number | undefined;
}

function projectIdOf(db: Sql, session: Session, { id, project = session.project }: Subject): number | undefined {
  if (id !== undefined) return projectIdOfTask(db, id);
  if (project !== undefined) return findProject(db, project)?.id;
  // Inside a repository the call is about that repository, whose files the caller's own mask has read.
  return session.repository ? undefined : usualProject(db)?.id;
}

/** Masks the caller's secrets, and those in the `.env` files of the project's checkouts, wherever the caller is. */
export function maskAbout(session: Session, subject: Subject): Mask {
  const gitFolders = peek(session, ({ db }) => {
    const projectId = projectIdOf(db, session, subject);
    return projectId === undefined ? [] : gitFoldersOf(db, projectId, os.hostname());
  });
  return session.mask(gitFolders.map((folder) => path.dirname(folder)));
}
