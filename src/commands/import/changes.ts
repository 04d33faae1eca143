/** What importing again did to the tasks that were on the board. */
import { type ImportResult, plainLine } from '../../core/index.ts';
import type { importTree } from './tree.ts';
import { more, NEW_FIELDS, NEW_KIND } from './wording.ts';

const MOST_ROWS = 500;

export function changeLines(
  changes: NonNullable<ImportResult['changes']>,
  { paint, translate }: Parameters<typeof importTree>[1],
): string[] {
  const lines = changes.slice(0, MOST_ROWS).map(({ id, title, status, fields }) => {
    const words = fields.map((field) =>
      field === 'status' ? `→ ${status}` : translate(NEW_FIELDS[field] ?? NEW_KIND),
    );
    return `${paint.dim(`#${id}`)} ${plainLine(title)}  ${paint.dim(`(${words.join('; ')})`)}`;
  });
  return changes.length > MOST_ROWS ? [...lines, translate(more(changes.length - MOST_ROWS))] : lines;
}
