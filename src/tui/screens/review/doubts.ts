/** Which files of a diff the task's doubts are about. */
import type { Changes, Doubt, FileDiff } from '../../../core/index.ts';

export type ReviewedFile = FileDiff & { doubts?: readonly Doubt[] };

export const isNamed = (name: string, { path, from }: FileDiff): boolean => name === path || name === from;

/** Moves the doubted files to the start of the diff, and gives each its doubts. */
export function doubtedFirst(changes: Changes | undefined, all: readonly Doubt[]): Changes | undefined {
  if (!changes || !all.length) return changes;
  const files = changes.files.map((file) => ({
    ...file,
    doubts: all.filter((doubt) => doubt.files.some((name) => isNamed(name, file))),
  }));
  return { ...changes, files: files.sort((a, b) => Number(!a.doubts.length) - Number(!b.doubts.length)) };
}
