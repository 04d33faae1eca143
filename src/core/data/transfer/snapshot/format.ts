/** The records of the current export version, and how those of an older version become them. */
import type { Claim, Edge, Event, LogLine, Project, Task } from '../../../base/model.ts';
import type { Run } from '../../../board/runs/rows.ts';
import type { FieldKind, RecordsOf } from './fields.ts';
import { CURRENT, VERSIONS } from './versions/index.ts';

export const SNAPSHOT_VERSION = VERSIONS.length;

export type Records = RecordsOf<typeof CURRENT>;
export type RecordType = keyof Records;

interface Model {
  project: Project;
  task: Omit<Task, 'waiting_on' | 'wakes_at' | 'progress'>;
  dependency: Edge & { created_at: number };
  log: Required<LogLine>;
  claim: Claim & { turn: number };
  run: Run;
  removed_task: Model['task'] & { removed_at: number };
  event: Event;
}

type Fits<Given extends Wanted, Wanted> = Given;

/**
 * If this does not compile, the model has a field or a choice that the current version lacks: add it in `versions/`.
 */
export type ModelIsExported = [Fits<Records, Model>, Fits<Model, Pick<Records, keyof Model>>];

export const RECORD_TYPES = Object.keys(CURRENT) as RecordType[];

export const FIELDS = Object.fromEntries(RECORD_TYPES.map((type) => [type, Object.entries(CURRENT[type])])) as Record<
  RecordType,
  [name: string, kind: FieldKind][]
>;

/** Gives a record of an older version the current shape: each field added since then takes its fallback. */
export function upgrade(type: RecordType, old: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(FIELDS[type].map(([name, { fallback }]) => [name, name in old ? old[name] : fallback]));
}
