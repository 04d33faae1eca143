/** Finding the edits that an agent program made in the user's checkout, outside the task's folder. */

import { existsSync, lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';

/** Follows links as far as the path exists, since the agent may have deleted the file. */
export function realPathOf(file: string): string {
  const folder = path.dirname(file);
  if (existsSync(file)) return realpathSync(file);
  return folder === file ? file : path.join(realPathOf(folder), path.basename(file));
}

/** Deleting a file changes the folder that held it. */
function changedSince(file: string, time: number): boolean {
  const stamped = [file, path.dirname(file)].find(existsSync);
  return stamped !== undefined && lstatSync(stamped).ctimeMs >= time;
}

const isInside = (folder: string, file: string): boolean => file.startsWith(realPathOf(folder) + path.sep);

export interface Places {
  /** Where the agent started, and the top of its task's folder. */
  cwd: string;
  top: string;
  checkouts: string[];
}

/**
 * Those of the `edited` files that are in a checkout, relative to it. A stream also shows edits that were refused or
 * failed, so a file counts only if it has changed since `startedAt`.
 */
export function editsInCheckout(
  edited: readonly string[],
  { cwd, top, checkouts }: Places,
  startedAt: number,
): string[] {
  const files = new Set(edited.map((file) => realPathOf(path.resolve(cwd, file))));
  return [...files].flatMap((file) => {
    const checkout = checkouts.find((folder) => isInside(folder, file));
    if (!checkout || isInside(top, file) || !changedSince(file, startedAt)) return [];
    return path.relative(realPathOf(checkout), file);
  });
}
