/**
 * Stores what hooks learn about an agent's window, meaning one open instance of its host program. Each fact is a small
 * file in `windows/` beside the database. They are not in the database, because a caller's name is needed before that
 * is opened, and a hook must not wait for its lock.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { HOUR_MS } from '../../base/model.ts';
import { writeWhole } from '../../base/system/files.ts';
import type { Workspace } from './workspace.ts';

const KEPT_MS = 30 * 24 * HOUR_MS;

const folderOf = ({ database }: Workspace): string => path.join(path.dirname(database.value), 'windows');
const fileOf = (workspace: Workspace, key: string): string => path.join(folderOf(workspace), encodeURIComponent(key));

/** A key that an agent program's MCP server and its hooks share, because they have the same parent process. */
export const hostProcessKey = (): string => `process-${os.hostname()}-${process.ppid}`;
export const conversationKey = (id: string): string => `conversation-${id}`;

export function readNote(workspace: Workspace, key: string): string | undefined {
  const file = fileOf(workspace, key);
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

export function writeNote(workspace: Workspace, key: string, value: string): void {
  mkdirSync(folderOf(workspace), { recursive: true, mode: 0o700 });
  writeWhole(fileOf(workspace, key), [value]);
}

export function removeNote(workspace: Workspace, key: string): void {
  rmSync(fileOf(workspace, key), { force: true });
}

export function removeOldNotes(workspace: Workspace, now: number): void {
  const folder = folderOf(workspace);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const file = path.join(folder, name);
    if (now - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? now) > KEPT_MS) rmSync(file, { force: true });
  }
}

/** The conversation that this conversation's window is named after. The two differ after Claude Code's `/clear`. */
export const windowOf = (workspace: Workspace, conversation: string): string =>
  readNote(workspace, conversationKey(conversation)) ?? conversation;
