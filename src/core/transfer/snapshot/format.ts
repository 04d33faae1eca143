/**
 * Version 1 of the export format, as docs/export-format.md describes it. People keep these files for years: a name, an
 * order or a fallback here never changes, and anything new needs a new version.
 */
import type { SqlValue } from '../../db/sql.ts';
import {
  type Claim,
  type ClaimEnding,
  type Edge,
  type Event,
  type LogKind,
  type LogLine,
  PRIORITIES,
  type Project,
  STATUSES,
  type Task,
} from '../../model.ts';
import type { Run } from '../../runs/rows.ts';
import {
  choice,
  type FieldCheck,
  FLAG,
  GIT_NAME,
  ID,
  LABELS,
  LEASE,
  OBJECT,
  or,
  TEXT,
  TIME,
  WHOLE,
  WORDS,
} from './fields.ts';

export const SNAPSHOT_VERSION = 1;

export type SavedTask = Omit<Task, 'waiting_on'>;
export type SavedEdge = Edge & { created_at: number };

/** The table whose ids each counter counts. */
export const COUNTED = { project: 'projects', task: 'tasks', log: 'task_tracks', event: 'events' } as const;

export interface Records {
  project: Project;
  setting: { key: string; value: string };
  task: SavedTask;
  dependency: SavedEdge;
  log: LogLine;
  claim: Claim & { turn: number };
  run: Run;
  removed_task: SavedTask & { removed_at: number };
  removed_dependency: SavedEdge;
  event: Event;
  counter: { of: keyof typeof COUNTED; last_id: number };
}
export type RecordType = keyof Records;

/** A file's records by type, each with the number of its line. */
export type Snapshot = { file: string } & { [Type in RecordType]: { line: number; record: Records[Type] }[] };

/** Takes every member of a union, so that one added to the model and not here does not compile. */
const allOf = <Word extends string>(words: Record<Word, 0>): FieldCheck => choice(Object.keys(words));

const NOTE = or(TEXT, '');
const NAME = or(TEXT, null);
const WHEN = or(TIME, null);
const FROM = or(choice(STATUSES), null);
const EDGE = { task_id: ID, depends_on_id: ID, created_at: TIME };
const LOG_KIND = allOf<LogKind>({
  ...{ note: 0, release: 0, done: 0, fail: 0, submit: 0, approve: 0 },
  ...{ reject: 0, block: 0, unblock: 0, lapse: 0, move: 0, refused: 0 },
});

const TASK = {
  id: ID,
  code: WORDS,
  title: WORDS,
  status: choice(STATUSES),
  priority: or(choice(PRIORITIES), 'normal'),
  labels: or(LABELS, []),
  assignee: NAME,
  project_id: ID,
  position: WHOLE,
  external_key: NAME,
  created_at: TIME,
  updated_at: TIME,
  moved_at: TIME,
  done_at: WHEN,
  claim_id: NAME,
  claimed_at: WHEN,
  claimed_from: FROM,
  claim_origin: NAME,
  lease_until: WHEN,
  active_at: WHEN,
  submitted_by: NAME,
  finished_by: NAME,
  attempts: or(WHOLE, 0),
  lapses: or(WHOLE, 0),
  revision: or(WHOLE, 1),
  blocked_reason: NOTE,
  last_error: NOTE,
  result: NOTE,
  content: NOTE,
};

/** The types in the order of the file, and their fields in the order of a line. */
export const FIELDS: { [Type in RecordType]: Record<keyof Records[Type], FieldCheck> } = {
  project: {
    id: ID,
    name: TEXT,
    review_required: or(FLAG, false),
    created_at: TIME,
    updated_at: TIME,
    description: NOTE,
  },
  setting: { key: TEXT, value: TEXT },
  task: TASK,
  dependency: EDGE,
  log: { task_id: ID, id: ID, created_at: TIME, actor: NOTE, kind: or(LOG_KIND, 'note'), content: TEXT },
  claim: {
    task_id: ID,
    turn: ID,
    id: WORDS,
    agent: TEXT,
    origin: NAME,
    claimed_from: FROM,
    claimed_at: TIME,
    lease_ms: or(LEASE, null),
    ending: or(allOf<ClaimEnding>({ lapsed: 0, replaced: 0, revoked: 0, finished: 0 }), null),
    ended_at: WHEN,
    ended_by: NAME,
    ended_verb: NAME,
  },
  run: {
    task_id: ID,
    id: ID,
    claim_id: TEXT,
    worker: TEXT,
    host: TEXT,
    started_at: TIME,
    ended_at: WHEN,
    reported: or(choice(['done', 'submit']), null),
    output_path: NOTE,
    repository: NOTE,
    branch: or(GIT_NAME, ''),
    base: or(GIT_NAME, ''),
    result: NOTE,
    output: NOTE,
    diff: NOTE,
  },
  removed_task: { ...TASK, removed_at: TIME },
  removed_dependency: EDGE,
  event: {
    id: ID,
    ts: TIME,
    kind: TEXT,
    actor: NOTE,
    task_id: or(WHOLE, null),
    project_id: or(WHOLE, null),
    detail: NOTE,
    data: or(OBJECT, {}),
  },
  counter: { of: choice(Object.keys(COUNTED)), last_id: ID },
};

export const RECORD_TYPES = Object.keys(FIELDS) as RecordType[];

export const FIELD_LISTS = Object.fromEntries(
  RECORD_TYPES.map((type) => [type, Object.entries(FIELDS[type])]),
) as Record<RecordType, [name: string, field: FieldCheck][]>;

export const TABLE_OF = {
  project: 'projects',
  setting: 'meta',
  task: 'tasks',
  dependency: 'task_deps',
  log: 'task_tracks',
  claim: 'claims',
  run: 'runs',
  removed_task: 'trash',
  removed_dependency: 'trash_deps',
  event: 'events',
} as const;
export type StoredType = keyof typeof TABLE_OF;

export type Row = Record<string, SqlValue>;

export function toRow(type: StoredType, record: object): Row {
  if (type === 'removed_task') {
    const { removed_at, ...task } = record as Records['removed_task'];
    return { id: task.id, project_id: task.project_id, code: task.code, removed_at, task: JSON.stringify(task) };
  }
  const row = { ...record } as Row;
  for (const [name, { toColumn }] of FIELD_LISTS[type]) if (toColumn) row[name] = toColumn(row[name]);
  return row;
}

/** Takes the row over. */
export function fromRow(type: StoredType, row: Row): Record<string, unknown> {
  if (type === 'removed_task') return { ...JSON.parse(String(row.task)), removed_at: row.removed_at };
  const record: Record<string, unknown> = row;
  for (const [name, { fromColumn }] of FIELD_LISTS[type]) if (fromColumn) record[name] = fromColumn(row[name] ?? null);
  return record;
}
