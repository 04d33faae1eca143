/** Reading a store's files, within the limit on a batch's size. */
import { readSync, statSync } from 'node:fs';
import { about, T2aError } from '../../errors.ts';
import { tooBig } from '../../input/wording.ts';
import { LIMITS } from '../../model.ts';
import { withFile } from '../../system/files.ts';
import type { SourceFile, Warning } from '../batch.ts';
import { decodeAny } from '../encoding.ts';
import type { Format } from '../formats.ts';

export interface Source {
  /** Not yet decoded. */
  files: { name: string; bytes: Uint8Array }[];
  /** Known when the store was found by its place in a folder. */
  format?: Format | undefined;
  warnings: Warning[];
}

const CHUNK_BYTES = 64 * 1024;

export function sourceFile(name: string, bytes: Uint8Array, named?: string): SourceFile {
  const { text, encoding } = about(name, () => decodeAny(bytes, named));
  return { name, text: text.replace(/\r\n?/g, '\n'), encoding };
}

/** Read in pieces, because the path may be a pipe, whose size is not known. */
export function readAtMost(file: string, room: number): Buffer {
  const refuse = (): T2aError =>
    new T2aError('TOO_LARGE', tooBig('input', LIMITS.batchBytes), { limit: LIMITS.batchBytes });
  const { size } = statSync(file);
  if (size > room) throw refuse();
  return withFile(file, 'r', (descriptor) => {
    const chunks: Buffer[] = [];
    for (let total = 0; total <= room; ) {
      const chunk = Buffer.allocUnsafe(size ? Math.max(size - total, 1) : CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    throw refuse();
  });
}
