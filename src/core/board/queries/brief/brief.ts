/**
 * Builds a brief: a task with the context that an agent needs, within `LIMITS.briefBytes`. If not everything fits, the
 * most important parts are kept.
 */

import {
  type Brief,
  type Dep,
  type LeftOut,
  LIMITS,
  LONG_FIELDS,
  type LogLine,
  type Task,
  type TaskRef,
} from '../../../base/model.ts';
import { Room, sentBytes } from '../../../base/text/room.ts';
import type { Sql } from '../../../store/database/sql.ts';
import { isInstruction } from '../../history/instructions.ts';
import { findLogLine, logLineBytes } from '../../history/log-rows.ts';
import { isMessage, markDelivered, messageReplyBytes } from '../../history/messages.ts';
import { getProject } from '../../projects/scope.ts';
import { DEP, fromLinked } from '../../relations/dependencies/edges.ts';
import { selfAndAncestors } from '../../relations/subtasks/family.ts';
import { type LanderInfo, landerFor } from '../../runs/fleet/landers.ts';
import { folderOf } from '../../runs/folder.ts';
import { usageOf } from '../../runs/usage.ts';
import type { Session } from '../../session.ts';
import { getTask } from '../../tasks/rows.ts';
import { read, type Tx } from '../../transaction.ts';

/** Bytes reserved for the task's short fields and for what a face adds: an envelope, headings and hints. */
const FRAME_BYTES = 200_000;
/** A linked task's row in a list, apart from its title. */
const ROW_BYTES = 100;
const MOST_WAITED_ON = 100_000;
const NEWEST_LINES = 30;
/** More log lines than any brief has room for. Of older lines, only messages and instructions are considered. */
const MOST_LINES = 50_000;

const CHILDREN = 'FROM tasks t WHERE t.parent_id = ? ORDER BY t.position, t.id';

/**
 * A prerequisite with its result, or an ancestor with its content. `text` is undefined until it has been given room.
 */
interface Source {
  task: Dep;
  field: 'result' | 'content';
  bytes: number;
  text?: string;
}

function selectSources(db: Sql, field: Source['field'], from: string, id: number): Source[] {
  const rows = db.all<Dep & { bytes: number }>(`SELECT ${DEP}, octet_length(t.${field}) AS bytes ${from}`, id);
  return rows.map(({ bytes, ...task }) => ({ task, field, bytes, ...(bytes === 0 && { text: '' }) }));
}

/** A text is kept whole or not at all. The shortest go first, so that one long text cannot push out many. */
function keepTexts(db: Sql, sources: readonly Source[], room: Room): void {
  for (const source of sources.filter(({ bytes }) => bytes > 0).sort((a, b) => a.bytes - b.bytes)) {
    const text = db.value<string>(`SELECT ${source.field} FROM tasks WHERE id = ?`, source.task.id) ?? '';
    if (!room.take(sentBytes(text))) return;
    source.text = text;
  }
}

const idsWithoutText = (sources: readonly Source[]): number[] =>
  sources.filter(({ text }) => text === undefined).map(({ task }) => task.id);

/** Keeps the first tasks of a list for as long as there is room, and counts the rest. */
function keepList(db: Sql, from: string, id: number, room: Room): { rows: Dep[]; leftOut: number } {
  const rows: Dep[] = [];
  let leftOut = 0;
  for (const row of db.each<Dep>(`SELECT ${DEP} ${from}`, id)) {
    if (leftOut === 0 && room.take(ROW_BYTES + sentBytes(row.title))) rows.push(row);
    else leftOut++;
  }
  return { rows, leftOut };
}

/** A log line without its text, which is read only when there may be room for it. */
type LogEntry = Pick<LogLine, 'id' | 'kind'> & { bytes: number; waiting: 0 | 1 };

/** The entries are newest first. */
function outlineLog(db: Sql, taskId: number): { entries: LogEntry[]; total: number } {
  const sql = `SELECT id, kind, octet_length(content) AS bytes,
    kind IN ('message', 'edit') AND delivered_at IS NULL AS waiting FROM task_tracks WHERE task_id = ? ORDER BY id DESC`;
  const entries: LogEntry[] = [];
  let total = 0;
  for (const entry of db.each<LogEntry>(sql, taskId)) {
    if (total++ < MOST_LINES || entry.waiting || isMessage(entry) || isInstruction(entry)) entries.push(entry);
  }
  return { entries, total };
}

function briefOf(db: Sql, task: Task, bytes: number): Brief {
  const waiting_on = task.waiting_on.slice(0, MOST_WAITED_ON);
  const ancestors = selfAndAncestors(db, task.parent_id)
    .reverse()
    .flatMap((id) => selectSources(db, 'content', 'FROM tasks t WHERE t.id = ?', id));
  const deps = selectSources(db, 'result', fromLinked('prerequisites'), task.id);
  const sources = [...ancestors, ...deps];
  // Every ancestor and prerequisite gets its row, even if there is no room.
  const room = new Room(
    bytes - FRAME_BYTES - sentBytes(String([waiting_on, task.labels])) - sources.length * ROW_BYTES,
  );

  const { entries, total } = outlineLog(db, task.id);
  const undelivered = entries.filter(({ waiting }) => waiting).reverse();
  const latestInstructions = new Map(
    entries
      .filter(isInstruction)
      .reverse()
      .map((entry) => [entry.kind, entry]),
  );
  const lines = new Map<number, LogLine>();
  const keepLine = (entry: LogEntry): boolean => {
    const line = !lines.has(entry.id) && entry.bytes <= room.left && findLogLine(db, task.id, entry.id);
    if (line && room.take(logLineBytes(line))) lines.set(line.id, line);
    return lines.has(entry.id);
  };
  const fields: LeftOut['fields'] = [];
  const keepField = (field: (typeof LONG_FIELDS)[number]): void => {
    if (task[field] && !room.take(sentBytes(task[field]))) fields.push(field);
  };

  // The parts take their room in this order. `every` stops at the first line that does not fit.
  const [content, ...otherFields] = LONG_FIELDS;
  keepField(content);
  undelivered.every(keepLine);
  otherFields.forEach(keepField);
  const untitled = sources.filter((source) => !room.take(sentBytes(source.task.title)));
  for (const source of untitled) source.task.title = '';
  [...latestInstructions.values(), ...entries.slice(0, NEWEST_LINES)].forEach(keepLine);
  entries.filter(isMessage).every(keepLine);
  keepTexts(db, sources, room);
  const children = keepList(db, CHILDREN, task.id, room);
  const dependents = keepList(db, fromLinked('dependents'), task.id, room);
  entries.every(keepLine);

  const left_out: LeftOut = {
    fields,
    tracks: total - lines.size,
    messages: undelivered.filter((entry) => isMessage(entry) && !lines.has(entry.id)).length,
    results: idsWithoutText(deps),
    ancestors: idsWithoutText(ancestors),
    titles: untitled.length,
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
    tracks: [...lines.values()].sort((a, b) => a.id - b.id),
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

/** `beside` lists the messages that the same reply carries. Their size is taken off the room for the brief. */
export function showTask(session: Session, input: { id: TaskRef }, beside: readonly LogLine[] = []): ShownTask {
  const bytes = beside.reduce((left, line) => left - messageReplyBytes(line), Number(LIMITS.briefBytes));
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
