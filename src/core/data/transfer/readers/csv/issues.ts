/** A table of GitHub issues, as a project's view or an exporter writes it. */
import type { SourceBatch, SourceTask } from '../../batch.ts';
import { holdOpenIssues, ISSUE_PAGE, pageOf } from '../github.ts';
import { bareName } from './columns.ts';
import type { Table } from './table.ts';

/** Treats the rows that are issues as the `github` format does. `tasks` has one task for each row. */
export function markIssues({ columns, rows }: Table, tasks: readonly SourceTask[], batch: SourceBatch): void {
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
