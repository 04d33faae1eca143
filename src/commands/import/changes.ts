/** What importing again did to the tasks that were on the board. */
import { type ImportResult, type Phrase, phrase, plainLine } from '../../core/index.ts';
import type { importTree } from './tree.ts';
import { more } from './wording.ts';

const MOST_ROWS = 500;

const FIELDS: Record<string, Phrase> = {
  title: phrase('new title', '新标题'),
  content: phrase('new text', '新内容'),
  priority: phrase('new priority', '新优先级'),
  labels: phrase('new labels', '新标签'),
  due_at: phrase('new due date', '新截止日期'),
  defer_until: phrase('new deferral', '新推迟日期'),
  parent_id: phrase('new parent', '新父任务'),
  depends_on: phrase('new prerequisites', '新前置任务'),
  position: phrase('new place', '新位置'),
};
const NEW_KIND = phrase('new kind', '新类型');

export function changeLines(
  changes: NonNullable<ImportResult['changes']>,
  { paint, translate }: Parameters<typeof importTree>[1],
): string[] {
  const lines = changes.slice(0, MOST_ROWS).map(({ id, title, status, fields }) => {
    const words = fields.map((field) => (field === 'status' ? `→ ${status}` : translate(FIELDS[field] ?? NEW_KIND)));
    return `${paint.dim(`#${id}`)} ${plainLine(title)}  ${paint.dim(`(${words.join('; ')})`)}`;
  });
  return changes.length > MOST_ROWS ? [...lines, translate(more(changes.length - MOST_ROWS))] : lines;
}
