/**
 * Finds where a task's text may remain after a purge. A purge leaves these places alone, because they belong to other
 * people or tasks.
 */
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { OutputFile } from '../../board/runs/output-files.ts';
import type { Run } from '../../board/runs/rows.ts';
import { backupFolder } from '../../store/database/backup.ts';
import { followLinks } from '../../store/database/links.ts';
import type { Sql } from '../../store/database/sql.ts';

export interface Copies {
  backups: string[];
  reports: string[];
  /** The git branches that the task's runs made. */
  branches: string[];
  /** The clones of its runs that are still on this machine. */
  folders: string[];
  /** Output files on other machines or in other folders, as `host:path`. */
  outputs: string[];
  /** The agent programs' own records of its runs, by their ids. */
  conversations: string[];
  /** Other tasks that repeat a line of its title, description or result. */
  tasks: number[];
}

/** Shorter lines are not searched for, because they would be found in unrelated tasks too. */
const SHORTEST_LINE = 8;
/** To keep the search fast, it uses only this many characters of a line, and this many lines. */
const [LONGEST_LINE, MOST_LINES] = [100, 500];

/** Every title, description and result that the task ever had. */
const OWN_TEXT = `SELECT j.value FROM events e, json_tree(e.data) j
  WHERE e.task_id = ? AND e.kind <> 'task.heartbeat' AND j.key IN ('title', 'content', 'result') AND j.type = 'text'
  ORDER BY j.key = 'title' DESC`;

const ALL_TASKS_TEXT = [
  "SELECT id, concat_ws(' ', title, content, result, last_error, blocked_reason, external_key) AS text FROM tasks",
  'SELECT id, task AS text FROM trash',
  'SELECT task_id AS id, content AS text FROM task_tracks',
  "SELECT task_id AS id, concat_ws(' ', result, output, diff, activity) AS text FROM runs",
  "SELECT task_id AS id, detail || data AS text FROM events WHERE kind <> 'task.heartbeat'",
].join(' UNION ALL ');

function linesOf(db: Sql, id: number): string[] {
  const lines = new Set<string>();
  for (const { value } of db.each<{ value: string }>(OWN_TEXT, id)) {
    for (const line of value.split('\n').map((each) => each.trim())) {
      if (line.length >= SHORTEST_LINE) lines.add(line.slice(0, LONGEST_LINE));
      if (lines.size === MOST_LINES) return [...lines];
    }
  }
  return [...lines];
}

function tasksQuoting(db: Sql, id: number): number[] {
  const lines = linesOf(db, id);
  if (lines.length === 0) return [];
  const anyLine = new RegExp(lines.map((line) => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'));
  const found = new Set<number>();
  for (const other of db.each<{ id: number; text: string }>(`SELECT * FROM (${ALL_TASKS_TEXT}) WHERE id <> ?`, id)) {
    if (!found.has(other.id) && anyLine.test(other.text)) found.add(other.id);
  }
  return [...found].sort((a, b) => a - b);
}

const distinct = (names: (string | null)[]): string[] => [...new Set(names.flatMap((name) => name || []))];

/** Paths are compared by their real names, because a run may have reached its file through a symbolic link. */
const realName = (file: string): string => (existsSync(file) ? realpathSync(file) : file);

/** The files that the audit log says were written, and that are still there. */
function writtenBy(db: Sql, kind: string, taskId: number): string[] {
  const sql = "SELECT data ->> 'path' FROM events WHERE (task_id IS NULL OR task_id = ?) AND kind = ?";
  return distinct(db.column(sql, taskId, kind)).filter((file) => existsSync(file));
}

/** `ownFiles` are the output files that the purge deletes. */
export function findCopies(db: Sql, database: string, id: number, ownFiles: readonly OutputFile[]): Copies {
  const beside = distinct([database, followLinks(database)].map(backupFolder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => path.join(folder, name)));
  const runs = db.all<Pick<Run, 'host' | 'output_path' | 'branch' | 'folder' | 'conversation'>>(
    'SELECT host, output_path, branch, folder, conversation FROM runs WHERE task_id = ?',
    id,
  );
  const ownPaths = ownFiles.map((file) => realName(file.path));
  const isElsewhere = (host: string, file: string): boolean =>
    file !== '' && !ownPaths.includes(realName(file)) && (host !== os.hostname() || existsSync(file));
  const branches = db.column<string | null>("SELECT data ->> '$.after.branch' FROM events WHERE task_id = ?", id);
  return {
    backups: distinct([...beside, ...writtenBy(db, 'db.backup', id)]),
    reports: writtenBy(db, 'report.export', id),
    branches: distinct([...runs.map(({ branch }) => branch), ...branches]),
    folders: distinct(runs.map(({ folder }) => folder)).filter((folder) => existsSync(folder)),
    outputs: runs.flatMap(({ host, output_path }) => (isElsewhere(host, output_path) ? `${host}:${output_path}` : [])),
    conversations: distinct(runs.map(({ conversation }) => conversation)),
    tasks: tasksQuoting(db, id),
  };
}
