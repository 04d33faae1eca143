/** Importing. It is a bundle of its own, so that no other command loads the CSV, YAML and Markdown libraries. */

import { T2aError } from '../../base/errors.ts';
import { checkBatchSize, optional, parseChoice } from '../../base/input/values.ts';
import type { Language, Phrase } from '../../base/text/phrase.ts';
import { maskOf } from '../../board/projects/masking.ts';
import type { Session } from '../../board/session.ts';
import { rehearse, type Tx, write } from '../../board/transaction.ts';
import { type ApplyOptions, applyBatch, projectChooser } from './apply.ts';
import { mostAtOnce, openTasksAmong } from './at-once.ts';
import { type Applied, maskBatch, type Reader, type SourceBatch, type SourceFile } from './batch.ts';
import { matchedToEarlierImport } from './plans/plans.ts';
import { lastTaskId, type PreviewTask, tasksAfter } from './preview.ts';
import { COLUMNS_NEED_CSV } from './readers/csv/wording.ts';
import { csvWith } from './readers/csv.ts';
import { UNITS } from './readers/plan/shapes.ts';
import { ownNumbers, TASKS_NEED_MARKDOWN } from './readers/plan/wording.ts';
import { planBy } from './readers/plan.ts';
import { applySnapshot } from './snapshot/apply.ts';
import { parseEncoding } from './sources/encoding.ts';
import { detectFormat, type Format, type OtherFormat, parseFormat, READERS } from './sources/formats.ts';
import { Intake } from './sources/intake.ts';
import { readSource, type Source, sourceFile } from './sources/sources.ts';
import { atOnce, noTasks } from './wording.ts';

export { mostAtOnce } from './at-once.ts';
export { readPlannedDocument } from './drafts/document.ts';
export { checkDraft } from './drafts/draft.ts';
export { decodeAny } from './sources/encoding.ts';
export { startsLikeExport } from './sources/intake.ts';

export interface ImportInput extends Partial<Pick<ApplyOptions, 'project' | 'onProgress'>> {
  /** An absolute path to a file or a folder, or a file's bytes. */
  from: string | Buffer;
  /** The name of the source in messages. */
  name: string;
  format?: string | undefined;
  /** Detected for each file when it is not given. */
  encoding?: string | undefined;
  /** Each is `field=column`. If any is given, the file is read as a table. */
  columns?: string[] | undefined;
  /** What each task of a Markdown file is written as, where that is not certain. */
  tasks?: string | undefined;
  dryRun?: boolean | undefined;
  lang?: Language;
}

type StreamInput = Omit<ImportInput, 'from'> & { from: AsyncIterable<Buffer> };

export interface ImportResult extends Omit<Applied, 'warnings' | 'ids'> {
  format: Format;
  /** How many of the source's tasks can run side by side. */
  at_once: number;
  /** `at_once` as a sentence. If only one task can run at a time, it also says how to change that. */
  pace: string;
  /** Present when a file was not UTF-8. Several encodings are separated by commas. */
  encoding?: string;
  /** Present when the file could be read two ways: which was taken, and how to get the other. */
  reading?: string;
  /**
   * Present when a plan numbers its tasks. It gives one task's id, to show that board ids are not the plan's numbers.
   */
  numbering?: string;
  /** In a dry run, the tasks that would be added, with the ids that they would get. */
  tasks?: PreviewTask[];
  warnings: { where: string; message: string }[];
}

type AppliedImport = Applied &
  Pick<ImportResult, 'format' | 'tasks'> & { reading?: Phrase | undefined; numbering?: Phrase | undefined };

/** Reads and checks everything before the write lock is taken, and returns a function that does the writing. */
function prepare(
  session: Session,
  format: OtherFormat,
  files: SourceFile[],
  { project, onProgress, columns, tasks, from, dryRun, format: named }: ImportInput | StreamInput,
): (tx: Tx) => AppliedImport {
  const unit = optional(tasks, (word) => parseChoice(word, UNITS, 'tasks'));
  const reader = columns?.length ? csvWith(columns) : unit ? planBy(unit) : READERS[format];
  const mask = maskOf(session);
  const readWith = (one: Reader): SourceBatch => maskBatch(one.read(files, session.clock()), mask);
  const batch = readWith(reader);
  checkBatchSize(batch.tasks.length);
  if (batch.tasks.length === 0) throw new T2aError('USAGE', noTasks(files[0]?.name ?? '', format, batch.warnings[0]));
  const source = {
    format,
    readWith,
    isNamed: (named ?? unit) !== undefined,
    path: typeof from === 'string' ? from : '',
  };
  return (tx) => {
    const lastId = lastTaskId(tx.db);
    const read = matchedToEarlierImport(tx, () => projectChooser(tx, session, project)({}), batch, source);
    const applied = applyBatch(tx, session, read.batch, {
      format: read.format,
      idScope: reader.ids,
      project,
      onProgress,
    });
    const preview = dryRun ? { tasks: tasksAfter(tx.db, lastId) } : {};
    const numbered = read.batch.tasks.findIndex(({ epic, inPlan }) => !epic && /\d/.test(inPlan?.number ?? ''));
    const [title, id] = [read.batch.tasks[numbered]?.title, applied.ids?.[numbered]];
    const numbering = title && id ? ownNumbers(title, id) : undefined;
    return { format: read.format, ...applied, reading: read.batch.reading, numbering, ...preview };
  };
}

function intakeFor({ name, format, columns, tasks, encoding }: ImportInput | StreamInput): Intake {
  const named = optional(format, parseFormat) ?? (columns?.length ? 'csv' : optional(tasks, () => 'plan' as const));
  if (tasks !== undefined && named !== 'plan') throw new T2aError('USAGE', TASKS_NEED_MARKDOWN);
  if (columns?.length && named !== 'csv') throw new T2aError('USAGE', COLUMNS_NEED_CSV);
  return new Intake(name, named, optional(encoding, parseEncoding));
}

function importSource(session: Session, input: ImportInput | StreamInput, source: Source): ImportResult {
  const { project, lang = 'en' } = input;
  const { export: own } = source;
  const encoding = optional(input.encoding, parseEncoding);
  // The bytes are taken out of the source, so that they can be freed once decoded.
  const files = source.files.splice(0).map((file) => sourceFile(file.name, file.bytes, encoding));
  const encodings = new Set(own ? [own.encoding] : files.map((file) => file.encoding));
  const otherEncodings = [...encodings].filter((one) => one !== 'utf-8').join(', ');
  const apply = own
    ? (tx: Tx): AppliedImport => ({ format: 't2a', ...applySnapshot(tx, own.snapshot, { project }) })
    : prepare(session, source.format ?? detectFormat(files[0] as SourceFile), files, input);
  const { warnings, reading, numbering, ...counts } = (input.dryRun ? rehearse : write)(session, (tx) => {
    const lastId = lastTaskId(tx.db);
    const { ids = [], ...applied } = apply(tx);
    return { ...applied, at_once: mostAtOnce(openTasksAmong(tx.db, ids, lastId)) };
  });
  return {
    ...counts,
    pace: atOnce(counts.at_once, counts.format === 'plan')[lang],
    ...(otherEncodings && { encoding: otherEncodings }),
    ...(numbering && { numbering: numbering[lang] }),
    ...(reading && { reading: reading[lang] }),
    warnings: [...source.warnings, ...warnings].map(({ where, message }) => ({ where, message: message[lang] })),
  };
}

/** Imports all of the tasks, or none of them if anything fails. */
export function importTasks(session: Session, input: ImportInput): ImportResult {
  const intake = intakeFor(input);
  try {
    if (typeof input.from === 'string') return importSource(session, input, readSource(input.from, intake));
    intake.add(input.from);
    return importSource(session, input, intake.end());
  } finally {
    intake.close();
  }
}

/** Like `importTasks`, but for a stream. Nothing is written, and no lock is taken, until the stream has ended. */
export async function importStream(session: Session, input: StreamInput): Promise<ImportResult> {
  const intake = intakeFor(input);
  try {
    for await (const chunk of input.from) intake.add(chunk);
    return importSource(session, input, intake.end());
  } finally {
    intake.close();
  }
}
