/** Which secrets are masked in the text that a call stores. */

import os from 'node:os';
import path from 'node:path';
import type { TaskRef } from '../../base/model.ts';
import type { Mask } from '../../base/text/mask.ts';
import type { Sql } from '../../store/database/sql.ts';
import { meansNoParent } from '../relations/subtasks/parents.ts';
import type { Session } from '../session.ts';
import type { FieldInput } from '../tasks/fields.ts';
import { projectIdOfTask } from '../tasks/rows.ts';
import { peek } from '../transaction.ts';
import { findProject, usualProject } from './scope.ts';
import { allGitFolders, gitFoldersOf } from './ties.ts';

/** The tasks and the project that a call names. If it names none, it is about the caller's own project. */
interface Subject {
  id?: TaskRef | undefined;
  parent?: FieldInput['parent'];
  project?: string | number | undefined;
}

function projectIdsOf(db: Sql, session: Session, { id, parent, project }: Subject): number[] {
  const tasks = [id ?? [], typeof parent === 'string' && !meansNoParent(parent) ? parent : []].flat();
  const ids = tasks.map((task) => projectIdOfTask(db, task));
  const named = tasks.length > 0 ? project : (project ?? session.project);
  if (named !== undefined) ids.push(findProject(db, named)?.id);
  // Inside a repository the call is about that repository, whose files the caller's own mask has read.
  if (ids.length === 0 && !session.repository) ids.push(usualProject(db)?.id);
  return ids.flatMap((one) => one ?? []);
}

/** The checkouts that the subject's projects have on the machine `host`. */
export function checkoutsOf(session: Session, { host, ...subject }: Subject & { host: string }): string[] {
  const gitFolders = peek(session, ({ db }) =>
    projectIdsOf(db, session, subject).flatMap((projectId) => gitFoldersOf(db, projectId, host)),
  );
  return gitFolders.map((folder) => path.dirname(folder));
}

/** Masks the caller's secrets, and those in the `.env` files of the project's checkouts, wherever the caller is. */
export const maskAbout = (session: Session, { id, parent, project }: Subject): Mask =>
  session.mask(checkoutsOf(session, { id, parent, project, host: os.hostname() }));

/** The items of a batch or an import can choose their own projects, so the secrets of every project are masked. */
export const maskForAnyProject = (session: Session): Mask =>
  session.mask(peek(session, ({ db }) => allGitFolders(db, os.hostname())).map((folder) => path.dirname(folder)));
