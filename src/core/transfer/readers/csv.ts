/** CSV and TSV: a sheet that somebody typed, another tracker's export, or our own. */
import type { Reader, SourceBatch, SourceFile } from '../batch.ts';
import { Cells } from './csv/cells.ts';
import { timeReader } from './csv/dates.ts';
import { type LinkedRow, linkRows } from './csv/links.ts';
import { Remarks } from './csv/remarks.ts';
import { readTable } from './csv/table.ts';
import { taskOf } from './csv/task.ts';

export { looksLikeCsv } from './csv/header.ts';

function readFile(file: SourceFile): SourceBatch {
  const remarks = new Remarks(file.name);
  const table = readTable(file, remarks);
  const readTime = timeReader(table, remarks);
  const rows = table.rows.map((row): LinkedRow => {
    const cells = new Cells(row, table.columns, remarks);
    return {
      line: row.line,
      otherIds: table.columns.otherIds.map((index) => row.cells[index] ?? ''),
      dependsOn: cells.takeAll('dependsOn'),
      blocks: cells.takeAll('blocks'),
      parent: cells.take('parent'),
      // Last, since it keeps whatever has not been taken.
      task: taskOf(cells, remarks.where(row.line), (text) => readTime(text, row.line)),
    };
  });
  linkRows(rows, remarks);
  return { tasks: rows.map(({ task }) => task), leftOut: table.leftOut, warnings: remarks.warnings };
}

export const csv: Reader = {
  ids: 'store',
  read(files: readonly SourceFile[]): SourceBatch {
    const plans = files.map(readFile);
    return {
      tasks: plans.flatMap((batch) => batch.tasks),
      leftOut: plans.reduce((sum, batch) => sum + batch.leftOut, 0),
      warnings: plans.flatMap((batch) => batch.warnings),
    };
  },
};
