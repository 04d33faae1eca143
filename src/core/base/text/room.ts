/** Counting how much of a reply's limit its texts take, on whichever face sends them. */
import { plainJson } from './plain.ts';

/** The most that any face indents a line of a task's text. */
const INDENT = 6;

/**
 * At least the bytes of `text`, both as JSON and as shown to a reader. There, each line is indented, a tab is four
 * spaces, and the two fences around it are longer than its longest run of backticks.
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

  /** Takes the bytes if they are there, and says whether they were. */
  take(bytes: number): boolean {
    if (bytes > this.left) return false;
    this.left -= bytes;
    return true;
  }

  /** Lets `fill` use no more than half of what is left. */
  withHalf(fill: () => void): void {
    const reserved = Math.max(0, this.left >> 1);
    this.left -= reserved;
    fill();
    this.left += reserved;
  }
}
