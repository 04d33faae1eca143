/** A task with what an agent needs around it, within `LIMITS.briefBytes`. Room goes first to what matters most. */

import {
  type Brief,
  type LeftOut,
  LIMITS,
  LONG_FIELDS,
  type LogLine,
  type Task,
  type TaskRef,
} from '../../../base/model.ts';
import { Room, sentBytes } from '../../../base/text/room.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { carriedBytes, markDelivered } from '../../history/messages.ts';
import { getProject } from '../../projects/scope.ts';
import { type LanderInfo, landerFor } from '../../runs/fleet/landers.ts';
import { folderOf } from '../../runs/folder.ts';
import { usageOf } from '../../runs/usage.ts';
import type { Session } from '../../session.ts';
import { getTask } from '../../tasks/rows.ts';
import { read, type Tx } from '../../transaction.ts';
import { BriefList, keepTexts, keepTitles, type Source, sourcesOf } from './links.ts';
import { BriefLog } from './log.ts';

/** Bytes reserved for the task's short fields and for what a face adds: an envelope, headings and hints. */
const FRAME_BYTES = 200_000;
const MOST_WAITED_ON = 100_000;

const idsWithoutText = (sources: readonly Source[]): number[] =>
  sources.filter(({ text }) => text === undefined).map(({ task }) => task.id);

function briefOf(db: Sql, task: Task, bytes: number): Brief {
  const waiting_on = task.waiting_on.slice(0, MOST_WAITED_ON);
  const room = new Room(bytes - FRAME_BYTES - sentBytes(String([waiting_on, task.labels])));
  const sources = sourcesOf(db, task, room);
  const log = new BriefLog(db, task.id, room);
  const children = new BriefList(db, task.id, 'children');
  const dependents = new BriefList(db, task.id, 'dependents');
  const fields: LeftOut['fields'] = [];
  const keepOwn = (field: (typeof LONG_FIELDS)[number]): void => {
    if (task[field] && !room.take(sentBytes(task[field]))) fields.push(field);
  };

  const [content, ...otherFields] = LONG_FIELDS;
  keepOwn(content);
  log.keepUndelivered();
  otherFields.forEach(keepOwn);
  const titles = keepTitles(sources, room);
  // Each of these could fill the brief alone, so at first each gets only a part of it.
  room.withHalf(() => log.keepFirstChoice());
  room.withHalf(() => {
    room.withHalf(() => children.grow(room));
    room.withHalf(() => dependents.grow(room));
  });
  keepTexts(db, sources, room);
  log.keepOlder();
  children.grow(room);
  dependents.grow(room);

  const ancestors = sources.filter(({ field }) => field === 'content');
  const deps = sources.filter(({ field }) => field === 'result');
  const left_out: LeftOut = {
    fields,
    ...log.leftOut,
    results: idsWithoutText(deps),
    ancestors: idsWithoutText(ancestors),
    titles,
    children: children.leftOut,
    dependents: dependents.leftOut,
    waiting_on: task.waiting_on.length - waiting_on.length,
  };
  const isCut = Object.values(left_out).some((part) => (Array.isArray(part) ? part.length : part) > 0);
  return {
    ...task,
    ...Object.fromEntries(fields.map((field) => [field, ''])),
    waiting_on,
    project_name: getProject(db, task.project_id).name,
    folder: folderOf(db, task),
    tracks: log.lines,
    deps: deps.map((dep) => ({ ...dep.task, result: dep.text ?? '' })),
    dependents: dependents.rows,
    ancestors: ancestors.map((ancestor) => ({ ...ancestor.task, content: ancestor.text ?? '' })),
    children: children.rows,
    usage: usageOf(db, task.id),
    ...(isCut && { left_out }),
  };
}

/** The brief for whoever has just claimed the task, which delivers the messages that are in it. */
export function briefForHolder(tx: Tx, task: Task): Brief {
  const brief = briefOf(tx.db, task, LIMITS.briefBytes);
  const waiting = brief.tracks.filter(({ delivered_at }) => delivered_at === null);
  markDelivered(tx, waiting);
  for (const line of waiting) line.delivered_at = tx.now;
  return brief;
}

export interface ShownTask extends Brief {
  /** Present only while a lander is at work on the queue in which the task waits. */
  lander?: LanderInfo;
}

/** `beside` are the messages that the same reply carries, which leave the brief less room. */
export function showTask(session: Session, input: { id: TaskRef }, beside: readonly LogLine[] = []): ShownTask {
  const bytes = beside.reduce((left, line) => left - carriedBytes(line), Number(LIMITS.briefBytes));
  return read(session, (tx) => {
    const task = getTask(tx.db, input.id);
    const lander = landerFor(tx, task);
    if (!lander) return briefOf(tx.db, task, bytes);
    return { ...briefOf(tx.db, task, bytes - Buffer.byteLength(JSON.stringify({ lander }))), lander };
  });
}

/** The task alone, with none of its text left out. */
export function readTask(session: Session, input: { id: TaskRef }): Task {
  return read(session, ({ db }) => getTask(db, input.id));
}
