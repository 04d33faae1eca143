/** The file that holds a run's output. When it is full, its middle gives way to a line that says how much has gone. */
import { appendFileSync, closeSync, mkdirSync, openSync, readSync } from 'node:fs';
import path from 'node:path';
import { LIMITS } from '../../base/model.ts';
import { withFile, writeWhole } from '../../base/system/files.ts';
import type { Language } from '../../base/text/phrase.ts';
import { outputDropped } from '../../board/runs/wording.ts';

/** Where a file lacks its middle: the line at byte `at`, which is `length` bytes long, stands for `dropped` bytes. */
export interface Gap {
  at: number;
  length: number;
  dropped: number;
}

const GAP_LINE = /^\n\[t2a: \D*(\d+)[^\n]*\]\n/;
const GAP_LINE_BYTES = 200;

/** How much a cut keeps at each end. */
const keptBytes = (limit: number): number => Math.floor(limit / 10);

const isInsideCharacter = (byte = 0): boolean => byte >> 6 === 0b10;

function bytesAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/** A file that is whole has an empty gap. */
export function gapIn(descriptor: number, limit: number = LIMITS.outputBytes): Gap {
  const at = keptBytes(limit);
  const [line = '', dropped = 0] = GAP_LINE.exec(bytesAt(descriptor, at, GAP_LINE_BYTES).toString()) ?? [];
  return { at, length: Buffer.byteLength(line), dropped: Number(dropped) };
}

/**
 * Where a reader at `offset` continues after the file's middle was cut. If its place was in the dropped part, it
 * continues at the line that marks the gap.
 */
export function offsetAfterCut(offset: number, before: Gap, after: Gap): number {
  if (offset <= after.at || before.dropped === after.dropped) return offset;
  const intoEnd = offset - before.at - before.length + before.dropped - after.dropped;
  return intoEnd < 0 ? after.at : after.at + after.length + intoEnd;
}

export class OutputLog {
  readonly #path: string;
  readonly #language: Language;
  readonly #limit: number;
  #descriptor: number | undefined;
  #size = 0;
  #written = 0;

  constructor(file: string, language: Language, limit: number = LIMITS.outputBytes) {
    this.#path = file;
    this.#language = language;
    this.#limit = limit;
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    this.#descriptor = openSync(file, 'wx', 0o600);
  }

  append(text: string): void {
    const bytes = Buffer.from(text);
    const kept = keptBytes(this.#limit);
    for (let from = 0; from < bytes.length && this.#descriptor !== undefined; from += kept) {
      const piece = bytes.subarray(from, from + kept);
      // A cut makes a copy of both ends, which must fit in the limit too.
      if (this.#size + piece.length > this.#limit - 2 * kept - GAP_LINE_BYTES) this.#dropMiddle(kept);
      appendFileSync(this.#descriptor, piece);
      this.#size += piece.length;
      this.#written += piece.length;
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  /** The file is replaced in one step, so that a reader sees it either before the cut or after. */
  #dropMiddle(kept: number): void {
    this.close();
    const parts = withFile(this.#path, 'r', (descriptor) => {
      const start = bytesAt(descriptor, 0, kept + 1);
      // The gap stays at a fixed place, where readers look for it, so half a character before it becomes spaces.
      const lastWhole = start.findLastIndex((byte) => !isInsideCharacter(byte));
      const last = bytesAt(descriptor, this.#size - kept, kept);
      const end = last.subarray(last.findIndex((byte) => !isInsideCharacter(byte)));
      const line = `\n[t2a: ${outputDropped(this.#written - kept - end.length)[this.#language]}]\n`;
      return [start.fill(' ', lastWhole).subarray(0, kept), Buffer.from(line), end];
    });
    writeWhole(this.#path, parts);
    this.#size = parts.reduce((size, part) => size + part.length, 0);
    this.#descriptor = openSync(this.#path, 'a');
  }
}
