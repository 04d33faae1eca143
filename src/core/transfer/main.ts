/** Importing. It is a bundle of its own, so that no other command loads the CSV, YAML and Markdown libraries. */

import { rehearse, type Tx, write } from '../db/transaction.ts';
import { T2aError } from '../errors.ts';
import { checkBatchSize, optional } from '../input/values.ts';
import type { Session } from '../session.ts';
import type { Language } from '../text/phrase.ts';
import { type ApplyOptions, applyBatch } from './apply.ts';
import type { Applied, SourceFile } from './batch.ts';
import { parseEncoding } from './encoding.ts';
import { detectFormat, type Format, parseFormat, READERS } from './formats.ts';
import { COLUMNS_NEED_CSV } from './readers/csv/wording.ts';
import { csvWith } from './readers/csv.ts';
import { applySnapshot } from './snapshot/apply.ts';
import { readSnapshot } from './snapshot/read.ts';
import { readSource, type Source, sourceFile } from './sources.ts';

export { decodeAny } from './encoding.ts';

export interface ImportInput extends Partial<Pick<ApplyOptions, 'project' | 'onProgress'>> {
  /** An absolute path to a file or a folder, or the bytes that came on a stream. */
  from: string | Uint8Array;
  /** What messages call it. */
  name: string;
  format?: string | undefined;
  /** Detected for each file when it is not given. */
  encoding?: string | undefined;
  /** Each is `field=column`. They make the file a table. */
  columns?: string[] | undefined;
  dryRun?: boolean | undefined;
  lang?: Language;
}

export interface ImportResult extends Omit<Applied, 'warnings'> {
  format: Format;
  /** Present when a file was not UTF-8. Several encodings are separated by commas. */
  encoding?: string;
  warnings: { where: string; message: string }[];
}

/** Reads and checks everything before the write lock is taken, and returns the write. */
function prepare(
  session: Session,
  format: Format,
  files: SourceFile[],
  { project, onProgress, columns }: ImportInput,
): (tx: Tx) => Applied {
  if (format === 't2a') {
    const snapshot = readSnapshot(files[0] as SourceFile);
    return (tx) => applySnapshot(tx, snapshot, { project });
  }
  const reader = columns?.length ? csvWith(columns) : READERS[format];
  const batch = reader.read(files);
  checkBatchSize(batch.tasks.length);
  return (tx) => applyBatch(tx, session, batch, { format, idScope: reader.ids, project, onProgress });
}

/** All or nothing. */
export function importTasks(session: Session, input: ImportInput): ImportResult {
  const { from, name, lang = 'en' } = input;
  const named = optional(input.format, parseFormat) ?? (input.columns?.length ? 'csv' : undefined);
  if (input.columns?.length && named !== 'csv') throw new T2aError('USAGE', COLUMNS_NEED_CSV);
  const encoding = optional(input.encoding, parseEncoding);
  const source: Source =
    typeof from === 'string' ? readSource(from, name, named) : { files: [{ name, bytes: from }], warnings: [] };
  // The bytes are taken out of the source, so that they can be freed once decoded.
  const files = source.files.splice(0).map((file) => sourceFile(file.name, file.bytes, encoding));
  const otherEncodings = [...new Set(files.map((file) => file.encoding))].filter((one) => one !== 'utf-8').join(', ');
  const format = named ?? source.format ?? detectFormat(files[0] as SourceFile);
  const { warnings, ...counts } = (input.dryRun ? rehearse : write)(session, prepare(session, format, files, input));
  return {
    format,
    ...(otherEncodings && { encoding: otherEncodings }),
    ...counts,
    warnings: [...source.warnings, ...warnings].map(({ where, message }) => ({ where, message: message[lang] })),
  };
}
