/** Comments that have not gone to the agent yet. They are the reviewer's own, so they are kept beside their config. */
import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Task } from '../../base/model.ts';
import { isRecord } from '../../base/system/decoding.ts';
import { realFolderOf } from '../../store/database/links.ts';
import { readSettings, writeSettings } from '../../store/workspace/settings-file.ts';
import type { Session } from '../session.ts';
import type { LineComment } from './comments.ts';

/** Drafts that are kept beside the database use its real name, so that a purge finds them through any symbolic link. */
function fileOf({ configPath, store }: Session, { code }: Pick<Task, 'code'>): string {
  const beside = path.dirname(configPath);
  const folder = beside === path.dirname(store.path) ? realFolderOf(store.path) : beside;
  return path.join(folder, 'comments', `${encodeURIComponent(code)}.json`);
}

function isComment(value: unknown): value is LineComment {
  if (!isRecord(value) || typeof value.path !== 'string' || typeof value.text !== 'string') return false;
  const { line } = value;
  if (line === undefined) return true;
  return (
    isRecord(line) && typeof line.number === 'number' && typeof line.sign === 'string' && typeof line.text === 'string'
  );
}

/** Comments that were sent count as unsent again if an undo has put the same commit back in review. */
export function unsentComments(session: Session, task: Task): LineComment[] {
  const { comments, sent_on } = readSettings(fileOf(session, task)) ?? {};
  const isUnsent = sent_on === undefined || (task.status === 'review' && sent_on === task.pending_commit);
  return isUnsent && Array.isArray(comments) ? comments.filter(isComment) : [];
}

export function saveComments(session: Session, task: Pick<Task, 'code'>, comments: readonly LineComment[]): void {
  if (comments.length > 0) writeSettings(fileOf(session, task), { comments });
  else rmSync(fileOf(session, task), { force: true });
}

/** `task` is the task as it was before the verdict that carried the comments. */
export function markCommentsSent(session: Session, task: Task, comments: readonly LineComment[]): void {
  if (comments.length > 0) writeSettings(fileOf(session, task), { comments, sent_on: task.pending_commit ?? '' });
}
