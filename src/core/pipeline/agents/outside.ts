/** Finding the edits that an agent program made in the user's checkout, outside the task's folder. */

import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { isInside, realPathOf } from '../../base/system/paths.ts';

/** Deleting a file changes the folder that held it. */
function changedSince(file: string, time: number): boolean {
  const stamped = [file, path.dirname(file)].find(existsSync);
  return stamped !== undefined && lstatSync(stamped).ctimeMs >= time;
}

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
    const checkout = checkouts.map(realPathOf).find((folder) => folder !== file && isInside(folder, file));
    if (!checkout || isInside(realPathOf(top), file) || !changedSince(file, startedAt)) return [];
    return path.relative(checkout, file);
  });
}
