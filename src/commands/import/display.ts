/** How an import shows the tasks that it adds and changes. */
import { formatWhen, type ImportResult, plainLine } from '../../core/index.ts';
import type { Reply } from '../shell/index.ts';
import * as say from './wording.ts';

type Row = NonNullable<ImportResult['tasks']>[number];
type Look = Pick<Parameters<NonNullable<Reply['text']>>[0], 'paint' | 'translate'>;

const MOST_ROWS = 500;

/** The tasks of a dry run as a tree, each with what it waits on. */
export function importTree(rows: Row[], { paint, translate }: Look): string[] {
  const ids = new Set(rows.map(({ id }) => id));
  const children = new Map<number | null, Row[]>();
  for (const row of rows) {
    const parent = row.parent_id && ids.has(row.parent_id) ? row.parent_id : null;
    if (!children.get(parent)?.push(row)) children.set(parent, [row]);
  }

  function factsOf({ epic, status, priority, due_at, parent_id, depends_on }: Row): string {
    const facts = [
      epic && translate(say.EPIC),
      status !== 'todo' && status,
      priority !== 'normal' && priority,
      due_at !== null && translate(say.due(formatWhen(due_at, 'end'))),
      parent_id && !ids.has(parent_id) && translate(say.under(parent_id)),
      depends_on.length && translate(say.waitsOn(depends_on)),
    ].filter(Boolean);
    return facts.length ? `  ${paint.dim(`(${facts.join('; ')})`)}` : '';
  }

  const lines: string[] = [];
  function draw(row: Row, branch: string, stem: string): void {
    if (lines.length === MOST_ROWS) return;
    lines.push(`${paint.dim(`${branch}#${row.id}`)} ${plainLine(row.title)}${factsOf(row)}`);
    const below = children.get(row.id) ?? [];
    for (const child of below) {
      const isLast = child === below.at(-1);
      draw(child, stem + (isLast ? '└─ ' : '├─ '), stem + (isLast ? '   ' : '│  '));
    }
  }
  for (const row of children.get(null) ?? []) draw(row, '', '');
  if (rows.length > lines.length) lines.push(translate(say.more(rows.length - lines.length)));
  return lines.length ? [...lines, ''] : [];
}

/** What importing again did to the tasks that were on the board. */
export function changeLines(changes: NonNullable<ImportResult['changes']>, { paint, translate }: Look): string[] {
  const lines = changes.slice(0, MOST_ROWS).map(({ id, title, status, fields }) => {
    const words = fields.map((field) =>
      field === 'status' ? `→ ${status}` : translate(say.NEW_FIELDS[field] ?? say.NEW_KIND),
    );
    return `${paint.dim(`#${id}`)} ${plainLine(title)}  ${paint.dim(`(${words.join('; ')})`)}`;
  });
  return changes.length > MOST_ROWS ? [...lines, translate(say.more(changes.length - MOST_ROWS))] : lines;
}
