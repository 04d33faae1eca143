/** Counts how much of a reply's size limit its texts use, whichever face sends them. */
import { plainJson } from './plain.ts';

/** The most that any face indents a line of a task's text. */
const INDENT = 6;

/**
 * An upper bound on the bytes that `text` takes, both as JSON and as displayed. When it is displayed, each line is
 * indented, a tab is four spaces, and the two fences around it are longer than its longest run of backticks.
 */
export function sentBytes(text: string, indent = INDENT): number {
  const count = (pattern: RegExp): number => text.length - text.replace(pattern, '').length;
  return Buffer.byteLength(plainJson(text)) + indent * count(/[\r\n]/g) + 2 * count(/[\t`]/g);
}

export class Room {
  left: number;

  constructor(bytes: number) {
    this.left = bytes;
  }

  /** Uses up this many bytes if enough are left, and returns whether it did. */
  take(bytes: number): boolean {
    if (bytes > this.left) return false;
    this.left -= bytes;
    return true;
  }
}
