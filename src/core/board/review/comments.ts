/**
 * A reviewer's comments on lines of a diff: how they are worded for the next agent, and where they are stored until
 * they are sent.
 */

import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Task } from '../../base/model.ts';
import { isRecord } from '../../base/system/decoding.ts';
import { plainLine } from '../../base/text/plain.ts';
import { realFolderOf } from '../../store/database/links.ts';
import { readSettings, writeSettings } from '../../store/workspace/settings-file.ts';
import { maskOf } from '../projects/masking.ts';
import type { Session } from '../session.ts';

export interface LineComment {
  path: string;
  /** Absent in a comment on the whole file. A removed line has the number that it had before. */
  line?: { number: number; sign: '+' | '-' | ' '; text: string };
  text: string;
}

/** Formats a comment's place, such as `src/login.ts:12`. */
export const placeOfComment = ({ path, line }: Omit<LineComment, 'text'>): string =>
  plainLine(path) + (line ? `:${line.number}` : '');

/** The line is quoted because its number goes stale as soon as the agent edits the file. */
function written(comment: LineComment): string {
  const { line, text } = comment;
  const quote = line ? `\n  > ${line.sign.trim()}${plainLine(line.text, 200)}` : '';
  return `${placeOfComment(comment)}: ${text.replaceAll('\n', '\n  ')}${quote}`;
}

const inFileOrder = (a: LineComment, b: LineComment): number =>
  a.path.localeCompare(b.path, 'en') || (a.line?.number ?? 0) - (b.line?.number ?? 0);

export function withComments(reason: string, comments: readonly LineComment[]): string {
  return [reason, comments.toSorted(inFileOrder).map(written).join('\n')].filter(Boolean).join('\n\n');
}

/**
 * The file for a task's unsent comments. They are private to the reviewer, so the file is beside their config. If that
 * is the database's folder, its real path is used, so that a purge finds the file through any symbolic link.
 */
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
  if (comments.length > 0) writeSettings(fileOf(session, task), maskOf(session).data({ comments }));
  else rmSync(fileOf(session, task), { force: true });
}

/** `task` is the task as it was before the verdict that carried the comments. */
export function markCommentsSent(session: Session, task: Task, comments: readonly LineComment[]): void {
  if (comments.length > 0)
    writeSettings(fileOf(session, task), {
      comments: maskOf(session).data(comments),
      sent_on: task.pending_commit ?? '',
    });
}
