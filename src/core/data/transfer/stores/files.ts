/** Reading a store's files, within the limit on a batch's size. */
import { readSync, statSync } from 'node:fs';
import { about, T2aError } from '../../../base/errors.ts';
import { tooBig } from '../../../base/input/wording.ts';
import { LIMITS } from '../../../base/model.ts';
import { withFile } from '../../../base/system/files.ts';
import type { SourceFile, Warning } from '../batch.ts';
import type { ReadExport } from '../snapshot/read.ts';
import { decodeAny } from '../sources/encoding.ts';
import type { OtherFormat } from '../sources/formats.ts';

export interface Source {
  /** Not yet decoded. */
  files: { name: string; bytes: Uint8Array }[];
  /** An export of t2a's own, which takes the place of the files. */
  export?: ReadExport;
  /** Known when the caller named it, or the store was found by its place in a folder. */
  format?: OtherFormat | undefined;
  warnings: Warning[];
}

const CHUNK_BYTES = 64 * 1024;

export function sourceFile(name: string, bytes: Uint8Array, named?: string): SourceFile {
  const { text, encoding } = about(name, () => decodeAny(bytes, named));
  return { name, text: text.replace(/\r\n?/g, '\n'), encoding };
}

export const tooBigError = (): T2aError =>
  new T2aError('TOO_LARGE', tooBig('input', LIMITS.batchBytes), { limit: LIMITS.batchBytes });

/** The path may be a pipe, whose size is not known. */
export function readInChunks(file: string, onChunk: (chunk: Buffer) => void): void {
  withFile(file, 'r', (descriptor) => {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
      onChunk(Buffer.from(buffer.subarray(0, length)));
    }
  });
}

export function readAtMost(file: string, room: number): Buffer {
  if (statSync(file).size > room) throw tooBigError();
  const chunks: Buffer[] = [];
  let total = 0;
  readInChunks(file, (chunk) => {
    total += chunk.length;
    if (total > room) throw tooBigError();
    chunks.push(chunk);
  });
  return Buffer.concat(chunks);
}
