/** Importing. It is a bundle of its own, so that no other command loads the CSV, YAML and Markdown libraries. */

import { rehearse, type Tx, write } from '../db/transaction.ts';
import { T2aError } from '../errors.ts';
import { checkBatchSize, optional } from '../input/values.ts';
import type { Session } from '../session.ts';
import type { Language, Phrase } from '../text/phrase.ts';
import { type ApplyOptions, applyBatch, projectChooser } from './apply.ts';
import type { Applied, SourceFile } from './batch.ts';
import { parseEncoding } from './encoding.ts';
import { detectFormat, type Format, parseFormat, READERS } from './formats.ts';
import { placedPlan } from './plans.ts';
import { lastTaskId, type PreviewTask, tasksAfter } from './preview.ts';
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
  /** Present when the file could be read two ways: which was taken, and how to get the other. */
  reading?: string;
  /** In a dry run, the tasks that would be added, with the ids that they would get. */
  tasks?: PreviewTask[];
  warnings: { where: string; message: string }[];
}

type Outcome = Applied & Pick<ImportResult, 'format' | 'tasks'> & { reading?: Phrase | undefined };

/** Reads and checks everything before the write lock is taken, and returns the write. */
function prepare(
  session: Session,
  format: Format,
  files: SourceFile[],
  { project, onProgress, columns, from, dryRun, format: named }: ImportInput,
): (tx: Tx) => Outcome {
  if (format === 't2a') {
    const snapshot = readSnapshot(files[0] as SourceFile);
    return (tx) => ({ format, ...applySnapshot(tx, snapshot, { project }) });
  }
  const reader = columns?.length ? csvWith(columns) : READERS[format];
  const batch = reader.read(files, session.clock());
  checkBatchSize(batch.tasks.length);
  const source = { format, files, isNamed: named !== undefined, path: typeof from === 'string' ? from : '' };
  return (tx) => {
    const lastId = lastTaskId(tx.db);
    const read = placedPlan(tx, () => projectChooser(tx, session, project)({}), batch, source);
    const applied = applyBatch(tx, session, read.batch, {
      format: read.format,
      idScope: reader.ids,
      project,
      onProgress,
    });
    const preview = dryRun ? { tasks: tasksAfter(tx.db, lastId) } : {};
    return { format: read.format, ...applied, reading: read.batch.reading, ...preview };
  };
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
  const { warnings, reading, ...counts } = (input.dryRun ? rehearse : write)(
    session,
    prepare(session, format, files, input),
  );
  return {
    ...counts,
    ...(otherEncodings && { encoding: otherEncodings }),
    ...(reading && { reading: reading[lang] }),
    warnings: [...source.warnings, ...warnings].map(({ where, message }) => ({ where, message: message[lang] })),
  };
}
