/** Fits a task from another tool into our fields and limits, saying what had to change. */
import { isLongerThan, parseText, splitList } from '../../base/input/values.ts';
import { LAST_TIME, LIMITS } from '../../base/model.ts';
import type { Phrase } from '../../base/text/phrase.ts';
import { cutAt } from '../../base/text/plain.ts';
import { EPIC_STATUSES } from '../../board/relations/subtasks/epic-rules.ts';
import type { NewTask } from '../../board/tasks/add.ts';
import type { SourceTask } from './batch.ts';
import * as say from './wording.ts';

export const oneLine = (text: string, limit: number): string =>
  cutAt(
    text.trim().replace(/\s+/g, (gap) => (gap.includes('\n') ? ' ' : gap.replaceAll('\r', ' '))),
    limit,
  )
    .trim()
    .toWellFormed();

export function titleOf({ title }: Pick<SourceTask, 'title'>): string {
  const [first = ''] = title.trim().split(/[\r\n]/, 1);
  const fits = !isLongerThan(first, LIMITS.titleChars);
  return (fits ? first.trim() : `${cutAt(first, LIMITS.titleChars - 1)}…`).toWellFormed() || '(untitled)';
}

/** Keeps the parent's id in the content's footer, for a task whose parent is not on the board. */
export function withParentInFooter(source: SourceTask): SourceTask {
  const { extras, parent } = source;
  if (typeof parent !== 'string' || extras.some(([name]) => name.toLowerCase() === 'parent')) return source;
  return { ...source, extras: [...extras, ['parent', parent]] };
}

function footerOf({ extras }: SourceTask): string {
  const lines = extras
    .filter(([, value]) => value.trim())
    .map(([name, value]) => `- ${name}: ${value.trim().replaceAll('\n', '\n  ')}`);
  return lines.length ? `---\n${lines.join('\n')}` : '';
}

export const wholeTime = (time: number | undefined): number | undefined =>
  time !== undefined && Math.abs(time) <= LAST_TIME ? Math.round(time) : undefined;

export function asNewTask(source: SourceTask, key: string, now: number, warn: (message: Phrase) => void): NewTask {
  const { priority } = source;
  // Nobody works on an epic: its children say how far it has come.
  const status = source.epic && !EPIC_STATUSES.includes(source.status) ? 'todo' : source.status;
  const title = titleOf(source);
  const whole = source.title.trim().toWellFormed();
  if (title !== whole) warn(whole ? say.TITLE_CUT : say.BLANK_TITLE);
  const labels = splitList(source.labels).map((label) => {
    const fitted = oneLine(label, LIMITS.nameChars);
    if (fitted !== label) warn(say.labelCut(label));
    return fitted;
  });
  const content = [title === whole ? '' : whole, source.content, footerOf(source)]
    .filter((part) => part.trim())
    .join('\n\n');

  const [createdAt, updatedAt, doneAt] = [source.createdAt, source.updatedAt, source.doneAt].map(wholeTime);
  const updated_at = updatedAt ?? doneAt ?? createdAt ?? now;
  const done_at = status === 'done' ? (doneAt ?? updated_at) : status === 'archive' ? (doneAt ?? null) : null;
  return {
    title,
    content: parseText(content, 'content'),
    status,
    priority,
    labels: [...new Set(labels)],
    external_key: key,
    result: parseText(source.result ?? '', 'result'),
    created_at: createdAt ?? Math.min(updated_at, done_at ?? now),
    updated_at,
    moved_at: done_at ?? updated_at,
    done_at,
    finished_by: null,
    epic: source.epic ?? false,
    due_at: wholeTime(source.dueAt) ?? null,
    defer_until: wholeTime(source.deferUntil) ?? null,
  };
}
