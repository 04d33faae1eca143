/** Edits to files in somebody's repository: all are worked out and checked before the first is written. */

import { accessSync, constants, existsSync, readFileSync, realpathSync } from 'node:fs';
import { existingFolderOf } from '../../base/system/files.ts';
import { leadsInside } from '../../base/system/paths.ts';
import { explainingFaults } from '../database/faults.ts';
import { brokenSettings, readSettings, replaceFile, type Settings } from './settings-file.ts';
import { LINK_LEAVES, NOT_UTF8 } from './wording.ts';

export interface FileChange {
  path: string;
  change: 'created' | 'updated' | 'unchanged';
}

export interface FileEdit extends FileChange {
  text: string;
}

function checkReplaceable(file: string): void {
  const existing = existsSync(file);
  accessSync(existingFolderOf(existing ? realpathSync(file) : file), constants.W_OK);
  if (existing) accessSync(file, constants.W_OK);
}

/** `text` is undefined when the file is right as it is. */
function plannedFile(root: string, file: string, text: () => string | undefined): FileEdit {
  // A cloned repository must not be able to make t2a write to a file outside it.
  if (!leadsInside(root, file)) throw brokenSettings(file, LINK_LEAVES);
  const wanted = text();
  if (wanted === undefined) return { path: file, change: 'unchanged', text: '' };
  explainingFaults(file, () => checkReplaceable(file));
  return { path: file, change: existsSync(file) ? 'updated' : 'created', text: wanted };
}

/** Sets some keys of a JSON file, and keeps the others. */
export function plannedSettings(root: string, file: string, wanted: Settings): FileEdit {
  return plannedFile(root, file, () => {
    const before = readSettings(file) ?? {};
    const after = JSON.stringify({ ...before, ...wanted }, null, 2);
    return after === JSON.stringify(before, null, 2) ? undefined : `${after}\n`;
  });
}

function readUtf8(file: string): string {
  if (!existsSync(file)) return '';
  const bytes = explainingFaults(file, () => readFileSync(file));
  const text = bytes.toString('utf8');
  if (bytes.includes(0) || !bytes.equals(Buffer.from(text))) throw brokenSettings(file, NOT_UTF8);
  return text;
}

/** `edit` gets the text without its byte-order mark, which is kept, and the file's own line ending. */
export function plannedEdit(root: string, file: string, edit: (text: string, eol: string) => string): FileEdit {
  return plannedFile(root, file, () => {
    const before = readUtf8(file);
    const mark = before.startsWith('\ufeff') ? '\ufeff' : '';
    const after = mark + edit(before.slice(mark.length), /\r\n?|\n/.exec(before)?.[0] ?? '\n');
    return after === before ? undefined : after;
  });
}

export function applyEdits(edits: readonly FileEdit[]): void {
  for (const edit of edits) if (edit.change !== 'unchanged') replaceFile(edit.path, edit.text, 0o666);
}

export function changesOf(edits: readonly FileEdit[]): FileChange[] {
  return edits.map(({ path: file, change }) => ({ path: file, change }));
}
