/** CSV and TSV: a sheet that somebody typed, another tracker's export, or our own. */
import { fileByFile, type Reader, type SourceBatch, type SourceFile, type SourceTask } from '../batch.ts';
import { Cells } from './csv/cells.ts';
import { parseChoices } from './csv/choices.ts';
import { bareName, type Chosen } from './csv/columns.ts';
import { timeReader } from './csv/dates.ts';
import { type LinkedRow, linkRows } from './csv/links.ts';
import { FileWarnings } from './csv/remarks.ts';
import { readTable, type Table } from './csv/table.ts';
import { taskOf } from './csv/task.ts';
import { holdOpenIssues, ISSUE_PAGE, pageOf } from './github.ts';

export { looksLikeCsv } from './csv/header.ts';

/** Treats the rows that are GitHub issues as the `github` format does. `tasks` has one task for each row. */
function markIssues({ columns, rows }: Table, tasks: readonly SourceTask[], batch: SourceBatch): void {
  const names = columns.names.map(bareName);
  const hasGitHubsColumns =
    ['title', 'state'].every((name) => names.includes(name)) &&
    names.some((name) => name === 'number' || name === 'body');
  const seen = new Set<string>();
  const issues = tasks.filter((task, index) => {
    const page = pageOf(rows[index]?.cells[columns.of.url?.[0] ?? -1]?.trim() ?? '');
    if (!ISSUE_PAGE.test(page)) return hasGitHubsColumns;
    if (!seen.has(page)) task.key = `github:${page}`;
    seen.add(page);
    return true;
  });
  holdOpenIssues(issues, batch);
}

function readFile(file: SourceFile, batch: SourceBatch, chosen: Chosen): void {
  const remarks = new FileWarnings(file.name);
  const table = readTable(file, remarks, chosen);
  const readTime = timeReader(table, remarks);
  const rows = table.rows.map((row): LinkedRow => {
    const cells = new Cells(row, table.columns, remarks);
    // Jira's stories may repeat the name of their epic, which names only the epic itself.
    const epicName = cells.peek('epicLink') || cells.peek('parent') ? '' : cells.peek('epicName');
    return {
      line: row.line,
      otherIds: [...table.columns.otherIds.map((index) => row.cells[index] ?? ''), epicName],
      dependsOn: cells.takeAll('dependsOn'),
      blocks: cells.takeAll('blocks'),
      parent: cells.take('parent') || cells.take('epicLink'),
      foundIn: cells.take('foundIn').trim(),
      // This comes last, because it keeps every cell that has not been read.
      task: taskOf(cells, remarks.where(row.line), (text, isOptional) => readTime(text, row.line, isOptional)),
    };
  });
  linkRows(rows, remarks);
  const tasks = rows.map(({ task }) => task);
  markIssues(table, tasks, batch);
  for (const task of tasks) batch.tasks.push(task);
  for (const warning of remarks.warnings) batch.warnings.push(warning);
  batch.leftOut += table.leftOut;
}

/** Each choice is `field=column`. */
export function csvWith(choices: readonly string[]): Reader {
  const chosen = parseChoices(choices);
  return { ids: 'store', read: fileByFile((file, batch) => readFile(file, batch, chosen)) };
}

export const csv = csvWith([]);
