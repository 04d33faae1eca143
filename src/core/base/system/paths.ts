/** Where one path lies in relation to another. */
import { existsSync, lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';

/** The folder itself comes first, and the root last. */
export function ancestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** Follows links as far as the path exists, since the agent may have deleted the file. */
export function realPathOf(file: string): string {
  const folder = path.dirname(file);
  if (existsSync(file)) return realpathSync(file);
  return folder === file ? file : path.join(realPathOf(folder), path.basename(file));
}

/** Compares the paths as they are written, without following links. A folder counts as inside itself. */
export function isInside(folder: string, candidate: string): boolean {
  const relative = path.relative(folder, candidate);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** Whether `file` would lie in `folder` once every link on the way is followed. */
export function leadsInside(folder: string, file: string): boolean {
  try {
    const existing = ancestors(file).find((candidate) => lstatSync(candidate, { throwIfNoEntry: false })) ?? file;
    return isInside(realpathSync(folder), realpathSync(existing));
  } catch {
    // The link's target does not exist: the first write would create the file wherever it points.
    return false;
  }
}
