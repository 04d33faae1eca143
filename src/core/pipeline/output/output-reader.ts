/** Reads back what a run captured: from its file where that is at hand, else the end that the board keeps. */

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { LIMITS } from '../../base/model.ts';
import { hasOutputFile } from '../../board/runs/evidence.ts';
import type { Run } from '../../board/runs/rows.ts';
import { EVIDENCE_LIMITS } from '../../board/runs/rows.ts';
import type { Gap } from './output-log.ts';
import { gapIn, offsetAfterCut } from './output-log.ts';

export class OutputReader {
  /** Whether the start of the output was left out. */
  cut = false;
  readonly #decoder = new StringDecoder('utf8');
  #offset: number | undefined;
  #gap: Gap | undefined;
  readonly #fileLimit: number | undefined;
  #storedSeen = '';

  /** With `fromStart`, a long file is read whole over many calls; without, only its end is. */
  constructor(fromStart: boolean, fileLimit?: number) {
    this.#fileLimit = fileLimit;
    this.#offset = fromStart ? 0 : undefined;
  }

  /** What has come since the last call, or "". */
  next(run: Run): string {
    return hasOutputFile(run) ? this.#fromFile(run.output_path) : this.#fromBoard(run.output);
  }

  #fromFile(file: string): string {
    const descriptor = openSync(file, 'r');
    try {
      const { size } = fstatSync(descriptor);
      const gap = gapIn(descriptor, this.#fileLimit);
      if (this.#offset && this.#gap) this.#offset = offsetAfterCut(this.#offset, this.#gap, gap);
      this.#gap = gap;
      const start = this.#offset ?? Math.max(0, size - LIMITS.textBytes);
      this.cut ||= this.#offset === undefined && start > 0;
      const bytes = Buffer.alloc(Math.max(0, Math.min(size - start, LIMITS.textBytes)));
      const count = readSync(descriptor, bytes, 0, bytes.length, start);
      this.#offset = start + count;
      return this.#decoder.write(bytes.subarray(0, count));
    } finally {
      closeSync(descriptor);
    }
  }

  /** The stored end is a window that slides, so what is new is whatever follows the end of the last one. */
  #fromBoard(stored: string): string {
    const seen = this.#storedSeen;
    this.#storedSeen = stored;
    if (stored.startsWith(seen)) {
      this.cut ||= seen === '' && stored.length >= EVIDENCE_LIMITS.output;
      return stored.slice(seen.length);
    }
    const mark = seen.slice(-1000);
    const at = stored.lastIndexOf(mark);
    return at < 0 ? stored : stored.slice(at + mark.length);
  }
}
