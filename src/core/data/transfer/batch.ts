/**
 * The common form that every reader turns its format into. A reader only translates, and `apply.ts` decides what goes
 * on the board.
 */
import type { Priority, Status } from '../../base/model.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import type { FieldInput } from '../../board/tasks/fields.ts';
import type { EarlierTask, Origin } from './earlier.ts';

export interface SourceFile {
  /** For messages: the path as the caller gave it, or relative to the folder of a store of many files. */
  name: string;
  /** Decoded, with no byte-order mark, and with `\n` for every line ending. */
  text: string;
  /** What it was decoded from, by its standard name. */
  encoding?: string;
}

/** Something that was changed or left out. */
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
  /** Its id in the source, as `dependsOn` and `parent` spell it. Without one, it is known by its text. */
  id?: string | undefined;
  /** Ids that are local to a part of the file, such as a tag, are looked up within that part. */
  part?: string | undefined;
  /** In a plan: its number, and its title without it. `plan-keys.ts` makes its `key` from them. */
  inPlan?: { number: string; name: string };
  /** Its `external_key`, where that is not made from its id. */
  key?: string | undefined;
  where: string;
  /** The source's own project for it, used unless the caller names one. */
  project?: string | undefined;
  /** The title as found. One that is blank, too long or on several lines is corrected later, with a warning. */
  title: string;
  content: string;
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
  /** They become log lines. */
  notes: SourceNote[];
  /** Fields that t2a does not have, the assignee among them. Those with a value become a footer of the content. */
  extras: [name: string, value: string][];
  /** Ids, or the tasks themselves where there are no ids. */
  dependsOn: (string | SourceTask)[];
  /** The id of its parent, or the parent itself where there are no ids. */
  parent?: string | SourceTask | undefined;
  /** The task during which it was found. */
  foundIn?: SourceTask | undefined;
}

export interface SourceBatch {
  /** In the order that they should have on the board. */
  tasks: SourceTask[];
  /** Records that are deleted or are not tasks. Each kind of them also gets one warning. */
  leftOut: number;
  warnings: Warning[];
  /** Where the file could be read two ways: which was taken, and how to get the other. */
  reading?: Phrase;
  /** For a file that the board follows. `plan-keys.ts` sets it, and no reader does. */
  edition?: Edition;
}

/** How a plan or a checklist stands to its earlier import. */
export interface Edition {
  projectId: number;
  origin: Origin;
  /** Whether its path or its format is new. */
  hasMoved: boolean;
  /** False for a stream, which may be only a piece of the plan, and for a file with no task. */
  isWhole: boolean;
  pairs: Map<SourceTask, EarlierTask>;
  /** The paired tasks that may belong to another file. */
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
 * How far an id identifies a task. `global`: anywhere, as a UUID or an address does. `store`: only within its store, so
 * keys are made distinct by project. `key`: it is the caller's own idempotency key, and is kept as it is.
 */
export type IdScope = 'global' | 'store' | 'key';

export interface Reader {
  ids: IdScope;
  /** A pure function. It throws a `T2aError` naming the file, the line and the cause when the text is broken or ambiguous. */
  read(files: readonly SourceFile[], now?: number): SourceBatch;
}

/** For a format whose files do not refer to each other: each one is added to the batch in turn. */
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
