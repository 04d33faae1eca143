/** Replies that hold one record: whole when it fits, and otherwise cut where that costs an agent least. */
import {
  type Brief,
  type Hint,
  isInstruction,
  isRecord,
  type LogLine,
  latestInstructions,
  leftOutOf,
  planNumbering,
  type Task,
} from '../../core/index.ts';
import type { Reply } from '../tool.ts';
import * as say from '../wording.ts';
import { type Allowance, DATA_BYTES, fit, sizeOf } from './shorten.ts';

const BRIEF_LINES = 20;

const isMain = (path: string, owner: unknown): boolean =>
  !path.includes('.') || path === 'ancestors.content' || (isRecord(owner) && isInstruction(owner));

const STEPS: readonly [mainBytes: number, otherBytes: number, items: number][] = [
  [12_000, 4000, 100],
  [10_000, 1500, 50],
  [8000, 600, 20],
  [6000, 250, 20],
  [4000, 150, 10],
  [2000, 100, 10],
  [500, 60, 5],
];

const ALLOWANCES = STEPS.map(
  ([mainBytes, otherBytes, items]): Allowance => ({
    text: (path, owner) => (path === 'labels' || !isMain(path, owner) ? otherBytes : mainBytes),
    items: (path) => (path === 'tracks' ? Number.POSITIVE_INFINITY : items),
  }),
);

/** `remedy` says how to get whatever had to be cut. */
export function recordReply(record: object, remedy?: Hint, notes: Hint[] = []): Reply {
  if (sizeOf(record) <= DATA_BYTES) return { data: record, notes };
  const { value, cut } = fit(record, ALLOWANCES);
  return { data: value, notes: cut.length > 0 ? [say.cutShort(cut, remedy), ...notes] : notes };
}

export function taskReply(task: Task, notes: Hint[] = []): Reply {
  return recordReply(task, say.wholeField(task.id), notes);
}

function latestLines(log: readonly LogLine[]): LogLine[] {
  const pinned = new Set(latestInstructions(log));
  return log.filter((line, index) => index >= log.length - BRIEF_LINES || pinned.has(line));
}

export function briefReply(brief: Brief, notes: Hint[] = []): Reply {
  const tracks = latestLines(brief.tracks);
  const total = brief.tracks.length + (brief.left_out?.tracks ?? 0);
  const omitted = tracks.length < total ? [say.olderLines(brief.id, total - tracks.length, total)] : [];
  return recordReply({ ...brief, tracks }, say.wholeBriefField(brief.id), [
    ...planNumbering(brief),
    ...leftOutOf(brief),
    ...omitted,
    ...notes,
  ]);
}
