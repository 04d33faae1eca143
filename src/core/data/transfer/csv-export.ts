/** The board as a table for spreadsheets, which the CSV reader can take back. */

import type { Task } from '../../base/model.ts';
import { plainText } from '../../base/text/plain.ts';
import { projectNamesById, type Scope } from '../../board/projects/scope.ts';
import { eachTask } from '../../board/tasks/rows.ts';
import type { Sql } from '../../store/database/sql.ts';
import { escapeFormula } from './csv-cells.ts';

interface Row extends Task {
  project: string;
  depends_on: number[];
}

const time = (ms: number | null): string => (ms === null ? '' : new Date(ms).toISOString());

/** The CSV reader splits a list with no comma at other separators. A trailing comma keeps a single label whole. */
function labelList(labels: readonly string[]): string {
  const list = labels.join(', ');
  return labels.length === 1 && /[;；|、]/.test(list) ? `${list},` : list;
}

const COLUMNS: Record<string, (row: Row) => string> = {
  id: (row) => String(row.id),
  project: (row) => row.project,
  title: (row) => row.title,
  status: (row) => row.status,
  priority: (row) => row.priority,
  labels: (row) => labelList(row.labels),
  assignee: (row) => row.assignee ?? '',
  // The space keeps a spreadsheet from taking "1,234" for one number.
  depends_on: (row) => row.depends_on.join(', '),
  content: (row) => row.content,
  result: (row) => row.result,
  blocked_reason: (row) => row.blocked_reason,
  key: (row) => row.external_key ?? '',
  created_at: (row) => time(row.created_at),
  updated_at: (row) => time(row.updated_at),
  done_at: (row) => time(row.done_at),
  parent_id: (row) => String(row.parent_id ?? ''),
  epic: (row) => (row.epic ? 'true' : ''),
  found_in: (row) => String(row.found_in ?? ''),
  defer_until: (row) => time(row.defer_until),
  due_at: (row) => time(row.due_at),
};

function cell(value: string): string {
  const text = escapeFormula(plainText(value));
  return /[",;\t\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const line = (values: readonly string[]): string => `${values.map(cell).join(',')}\r\n`;

/** The header, then a line for each task. The byte-order mark is how Excel knows UTF-8. */
export function* csvChunks(db: Sql, scope: Scope): Iterable<string> {
  yield `\ufeff${line(Object.keys(COLUMNS))}`;
  const columns = Object.values(COLUMNS);
  const names = projectNamesById(db);
  for (const projectId of scope.projectIds) {
    const project = names.get(projectId) ?? '';
    for (const task of eachTask(db, 'WHERE t.project_id = ? ORDER BY t.position, t.id', projectId)) {
      const depends_on = db.column<number>('SELECT depends_on_id FROM task_deps WHERE task_id = ? ORDER BY 1', task.id);
      const row = Object.assign(task, { project, depends_on });
      yield line(columns.map((column) => column(row)));
    }
  }
}
