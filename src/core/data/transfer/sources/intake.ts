/**
 * Reads one file or stream. A t2a export is processed as it arrives, whatever its size. Anything else is kept in
 * memory, up to a limit.
 */
import iconv from 'iconv-lite';
import { T2aError } from '../../../base/errors.ts';
import { LIMITS } from '../../../base/model.ts';
import { encodingAtStart } from '../../../base/system/decoding.ts';
import { SnapshotReader } from '../snapshot/read.ts';
import { type Source, tooBigError } from '../stores/files.ts';
import { compressed } from '../wording.ts';
import type { Format } from './formats.ts';

/** How many bytes are read before deciding whether the input is a t2a export. */
const HEAD_BYTES = 4096;
/**
 * Recognises the first line of an export, whose keys may have been sorted. If `t2a` holds an object, it is a Task Master tag
 * instead.
 */
export const startsLikeExport = (text: string): boolean => /^\s*\{(?:[^{}[\]]*,)?\s*"t2a"\s*:(?!\s*\{)/.test(text);
const GZIP_MARK = Buffer.from([0x1f, 0x8b]);

export class Intake {
  readonly name: string;
  readonly format: Format | undefined;
  readonly #encoding: string | undefined;
  #chunks: Buffer[] = [];
  #bytes = 0;
  #isDecided = false;
  #reader: SnapshotReader | undefined;

  /** `format` and `encoding` are those that the caller named. */
  constructor(name: string, format: Format | undefined, encoding: string | undefined) {
    this.name = name;
    this.format = format;
    this.#encoding = encoding;
  }

  /** `wholeSize` is that of the file, where it is known, so that one too large is refused before it is read. */
  add(chunk: Buffer, wholeSize = 0): void {
    if (this.#reader) {
      this.#reader.add(chunk);
      return;
    }
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    if (this.#bytes < HEAD_BYTES) return;
    this.#decide();
    if (!this.#reader && Math.max(this.#bytes, wholeSize) > LIMITS.batchBytes) throw tooBigError();
  }

  end(): Source {
    this.#decide();
    if (this.#reader) return { files: [], export: this.#reader.end(), warnings: [] };
    const files = [{ name: this.name, bytes: Buffer.concat(this.#chunks.splice(0)) }];
    return { files, format: this.format === 't2a' ? undefined : this.format, warnings: [] };
  }

  /** Frees the temporary database that an export was read into. */
  close(): void {
    this.#reader?.close();
  }

  #decide(): void {
    if (this.#isDecided) return;
    this.#isDecided = true;
    const head = Buffer.concat(this.#chunks, Math.min(this.#bytes, HEAD_BYTES));
    if (head.subarray(0, GZIP_MARK.length).equals(GZIP_MARK)) throw new T2aError('USAGE', compressed(this.name));
    const encoding = this.#encoding ?? encodingAtStart(head);
    const isExport = this.format ? this.format === 't2a' : startsLikeExport(iconv.decode(head, encoding ?? 'utf-8'));
    if (!isExport) return;
    this.#reader = new SnapshotReader(this.name, encoding);
    for (const chunk of this.#chunks.splice(0)) this.#reader.add(chunk);
  }
}
