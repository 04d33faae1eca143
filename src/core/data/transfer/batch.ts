/**
 * The common form that every reader turns its format into. A reader only translates, and `apply.ts` decides what goes
 * on the board.
 */
import type { Priority, Status } from '../../base/model.ts';
import type { Mask } from '../../base/text/mask.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import type { FieldInput } from '../../board/tasks/fields.ts';
import type { EarlierTask, Origin } from './plans/earlier.ts';

export interface SourceFile {
  /** For messages: the path as the caller gave it, or relative to the folder of a store of many files. */
  name: string;
  /** Decoded, with no byte-order mark, and with `\n` for every line ending. */
  text: string;
  /** The standard name of the encoding that the text was decoded from. */
  encoding?: string;
}

/** Tells the user of something that the import changed or left out. */
export interface Warning {
  /** `file:line`, or the file and the source's own id where a line is not known. */
  where: string;
  message: Phrase;
}

/** One warning for all of these places, given at the first of them. */
export function oneWarningFor(places: readonly string[], message: (count: number) => Phrase): Warning[] {
  return places.slice(0, 1).map((where) => ({ where, message: message(places.length) }));
}

export interface SourceNote {
  author?: string | undefined;
  at?: number | undefined;
  text: string;
}

export interface SourceTask {
  /** The task's id in the source, as `dependsOn` and `parent` spell it. A task with no id is identified by its text. */
  id?: string | undefined;
  /** The part of the file that the task is in, such as a Task Master tag. Ids are looked up within that part. */
  part?: string | undefined;
  /** For a task of a plan: its number, and its title without that number. `plan-keys.ts` makes its `key` from them. */
  inPlan?: { number: string; name: string };
  /** Its `external_key`, where that is not made from its id. */
  key?: string | undefined;
  where: string;
  /** The project that the source puts the task in. It is used unless the caller names a project. */
  project?: string | undefined;
  /** The title as found. One that is blank, too long or on several lines is corrected later, with a warning. */
  title: string;
  content: string;
  /** The title and content before secrets were masked. A key is made from these, so it is the same for every caller. */
  unmasked?: { title: string; content: string };
  /** `archive` means cancelled, unless `doneAt` is given. */
  status: Status;
  priority: Priority;
  labels: string[];
  result?: string | undefined;
  createdAt?: number | undefined;
  updatedAt?: number | undefined;
  doneAt?: number | undefined;
  dueAt?: number | undefined;
  deferUntil?: number | undefined;
  /** Dates as one would type them, such as `monday`. They are resolved against the time of the import. */
  typed?: Pick<FieldInput, 'due' | 'defer'>;
  /** Whether it only groups its children. */
  epic?: boolean | undefined;
  /** Each note becomes a line of the task's log. */
  notes: SourceNote[];
  /** Fields that t2a does not have, the assignee among them. Those with a value become a footer of the content. */
  extras: [name: string, value: string][];
  /** The ids of its prerequisites, or the prerequisites themselves where there are no ids. */
  dependsOn: (string | SourceTask)[];
  /** The id of its parent, or the parent itself where there are no ids. */
  parent?: string | SourceTask | undefined;
  /** The task that someone was working on when they discovered this one. */
  foundIn?: SourceTask | undefined;
}

export interface SourceBatch {
  /** In the order that they should have on the board. */
  tasks: SourceTask[];
  /** How many records were skipped because they are deleted or are not tasks. Each reason also gets one warning. */
  leftOut: number;
  warnings: Warning[];
  /** If the file could be read in two ways, this says which reading was taken and how to get the other. */
  reading?: Phrase;
  /** Present for a plan or a checklist, whose edits the board follows. `plan-keys.ts` sets it, and no reader does. */
  edition?: Edition;
}

/**
 * Masks the secrets in the tasks' text, in place, since tasks refer to each other. The file itself is not masked, because
 * its format may escape a secret, or give a meaning to the brackets of a mask.
 */
export function maskBatch(batch: SourceBatch, mask: Mask): SourceBatch {
  for (const task of batch.tasks) {
    const { title, content, labels, result, notes, extras } = task;
    Object.assign(task, mask.data({ title, content, labels, result, notes, extras }));
    if (task.title !== title || task.content !== content) task.unmasked = { title, content };
  }
  return batch;
}

/** How a plan or a checklist compares with its earlier import. */
export interface Edition {
  projectId: number;
  origin: Origin;
  /** Whether the file's path or format differs from that of the earlier import. */
  hasMoved: boolean;
  /** False for a stream, which may be only a piece of the plan, and for a file with no task. */
  isWhole: boolean;
  pairs: Map<SourceTask, EarlierTask>;
  /** The tasks in `pairs` that may have come from another file, and that this import therefore must not change. */
  borrowed: Set<EarlierTask>;
  /** The tasks of the earlier import that are neither in the file nor archived. */
  missing: EarlierTask[];
}

/** What importing again did to a task that was on the board. */
export interface Change {
  id: number;
  title: string;
  status: Status;
  /** Names of a task's fields, or `depends_on`. */
  fields: string[];
}

/**
 * Where a source's id is unique. A `global` id, such as a UUID or a URL, is unique everywhere. A `store` id is unique
 * only within its store, so the project is added to the task's key. A `key` is the caller's own idempotency key, and is
 * kept as it is.
 */
export type IdScope = 'global' | 'store' | 'key';

export interface Reader {
  ids: IdScope;
  /**
   * A pure function. It throws a `T2aError` naming the file, the line and the cause when the text is broken or
   * ambiguous.
   */
  read(files: readonly SourceFile[], now?: number): SourceBatch;
}

/** Makes a reader for a format whose files do not refer to each other. It adds each file to the batch in turn. */
export function fileByFile(readFile: (file: SourceFile, batch: SourceBatch, now: number) => void): Reader['read'] {
  return (files, now = 0) => {
    const batch: SourceBatch = { tasks: [], leftOut: 0, warnings: [] };
    for (const file of files) readFile(file, batch, now);
    return batch;
  };
}

/** What an import did to the board. */
export interface Applied {
  inserted: number;
  already_present: number;
  left_out: number;
  dependencies: number;
  /** The ids of the source's tasks, new or not. */
  ids?: number[];
  /** Present when the board followed an edit of the file. */
  changes?: Change[];
  warnings: Warning[];
}
