/** What a task says about itself: its checkbox, the tags in its title, and lines such as "Priority: high". */

import { isT2aError } from '../../../../base/errors.ts';
import type { Status } from '../../../../base/model.ts';
import { checklistProgress } from '../../../../board/tasks/checklist.ts';
import { parseWhen } from '../../../../board/tasks/dates/when.ts';
import type { Warning } from '../../batch.ts';
import { priorityFromWord, statusFromWord, wordsOf } from '../../values.ts';
import { isStruckOut, itemOf, unquoted } from '../markdown/lines.ts';
import { statusFromHeading, statusInTitle, statusOfValue } from '../markdown/statuses.ts';
import { unknownMark } from '../wording.ts';
import { type Document, type Part, placeOf } from './document.ts';
import type { Entry } from './outline.ts';
import * as say from './wording.ts';

/** What a task says that it waits on, as written. */
export interface Mention {
  where: string;
  text: string;
  /**
   * Whether it is on a line of its own, which replaces the implied order. A remark in brackets only adds to that order.
   */
  isField?: boolean;
}

const FIELDS = {
  dependsOn:
    /^(?:dependson|depends|dependency|dependencies|deps|blockedby|prerequisites?|依赖(?:于|任务|项)?|依賴|前置(?:任务|依赖)?)$/,
  priority: /^(?:priority|优先级|優先級)$/,
  status: /^(?:status|(?:当前|完成)?状态|狀態)$/,
  labels: /^(?:labels|tags|标签)$/,
  dueAt: /^(?:due|duedate|deadline|截止(?:日期|时间)?)$/,
  deferUntil: /^(?:defer|deferuntil|notbefore|推迟到)$/,
};
type Field = keyof typeof FIELDS;

const MARKS: Record<string, Status> = { ' ': 'todo', x: 'done', '/': 'doing', '~': 'doing', '-': 'archive' };
const IN_TITLE = /(?:\b(?:depends on|blocked by)|[(（](?:after(?= T\d)|依赖于?))[:：]?([^()（）]+)/gi;
const IN_BRACKETS = /[(（](?:depends on|依赖于?)([^()（）]+)[)）]/gi;
const TIMESTAMP = /^\((\d{4}-\d\d-\d\d[^()]*)\)\s+/;

export function fieldNamed(name: string): Field | undefined {
  const words = wordsOf(name);
  return (Object.keys(FIELDS) as Field[]).find((one) => FIELDS[one].test(words));
}

/** Several fields may share a line, with bars between them. */
function* fieldsIn(text: string): Generator<[Field, string]> {
  for (const cell of text.split(/ [|·] /)) {
    const [, name = '', value = ''] = /^([^:：`]{1,30})[:：](.*)$/.exec(cell) ?? [];
    const field = fieldNamed(name);
    if (field) yield [field, value.replace(/[*`]|(?<!\w)_|_(?!\w)/g, '').trim()];
  }
}

/** Whether a section says what only a task would: its status, its priority, what it waits on or when it is done. */
export function statesField({ lines, verbatim }: Document, { body, end }: Part): boolean {
  return lines.slice(body, end).some((line, index) => {
    if (verbatim.has(body + index)) return false;
    return /^\W*(?:done when|acceptance criteria|验收标准)/i.test(line) || !fieldsIn(line).next().done;
  });
}

/**
 * A date in figures that is impossible or doubtful is refused. Words that are no date, such as "TBD", give undefined.
 */
export function dateIn(text: string, field: 'dueAt' | 'deferUntil', where: string, now: number): number | undefined {
  try {
    return parseWhen(text, field === 'dueAt' ? 'end' : 'start', now) ?? undefined;
  } catch (error) {
    if (!isT2aError(error)) throw error;
    if (/^\d+[-/.]\d+[-/.]\d+[\d :]*$/.test(text)) throw error.at(where);
    return undefined;
  }
}

const isStruck = ({ title, label }: Part): boolean => isStruckOut(title) || isStruckOut(label?.rest ?? '');

/** The status that the headings above give to a task that states none. A checkbox is finished only by its tick. */
function statusFromAbove(part: Part): Status | undefined {
  for (let outer = part.within; outer; outer = outer.within) {
    if (outer.mark !== 'x' && isStruck(outer)) return 'archive';
    if (!outer.level) continue;
    const isDone = !part.mark && (statusFromWord(outer.title) ?? statusInTitle(outer.title)) === 'done';
    const status = isDone ? 'done' : statusFromHeading(outer.title);
    if (status) return status;
  }
  return undefined;
}

function statusOf({ part, task }: Entry, warnings: Warning[], isExact: boolean): Status {
  const { mark, label, title, level } = part;
  // People also strike out what they have finished, so a tick takes precedence over a strikethrough.
  const unticked = isStruck(part) ? 'archive' : (statusFromAbove(part) ?? 'todo');
  if (task.epic)
    return unticked === 'archive' ? unticked : (statusFromHeading(title) ?? unticked) === 'idea' ? 'idea' : 'todo';
  if (!mark) {
    const steps = level ? checklistProgress(task.content) : undefined;
    if ((steps && steps.done === steps.total) || title.endsWith('✅')) return 'done';
    if (isExact || part.cells) return unticked;
    return (
      statusInTitle(label?.rest ?? title) ??
      (/^\P{L}*✅|^\[x\]/iu.test(title) ? 'done' : (level && statusFromHeading(title)) || unticked)
    );
  }
  if (mark === ' ') return unticked;
  // Kiro's mark for work in progress is the one that note-taking programs use for cancelled work.
  if (mark === '-' && label?.kind === 'number') return 'doing';
  const status = MARKS[mark ?? ' '];
  if (status) return status;
  warnings.push({ where: task.where, message: unknownMark(mark ?? '') });
  task.extras.push(['status', `[${mark}]`]);
  return 'todo';
}

/** Fills in the task, and returns what it says it waits on. The lines stay in its content. */
export function readFields(
  document: Document,
  entry: Entry,
  warnings: Warning[],
  now: number,
  isExact = false,
): Mention[] {
  const { task, part, parent, lines } = entry;
  const mentions: Mention[] = [...(isExact ? [] : part.title.matchAll(IN_TITLE))].map(([, text = '']) => ({
    where: task.where,
    text,
  }));
  task.status = statusOf(entry, warnings, isExact);
  task.priority = parent?.task.priority ?? 'normal';
  task.title = part.title.replace(/ ?\[(P|US\d+)\](?!\()/g, (_, tag: string) => {
    if (tag !== 'P') task.labels.push(tag);
    return '';
  });
  // An ExecPlan puts the time before each step, and changes it when the step is ticked.
  const [stamp, time = ''] = TIMESTAMP.exec(task.title) ?? [];
  if (stamp) task.extras.push(['time', time]);
  if (stamp) task.title = task.title.slice(stamp.length);
  if (part.optional) task.labels.push('optional');

  /** Only the first value of a field is used, because a second one is more likely to be prose. */
  const seen = new Set<Field>();
  function read(field: Field, value: string, where: string): void {
    const [word = ''] = value.split(/[(（,，;]| [-—–] /);
    const unread = (): void => void warnings.push({ where, message: say.unreadValue(value) });
    if (field === 'dependsOn') mentions.push({ where, text: value, isField: true });
    else if (seen.has(field) || !value) return;
    else if (field === 'labels') task.labels.push(...value.split(/[,，、]/));
    else if (field === 'priority') task.priority = priorityFromWord(word) ?? unread() ?? task.priority;
    else if (field === 'status' && !task.epic && (task.status === 'todo' || part.cells)) {
      const status = statusOfValue(value) ?? unread() ?? 'todo';
      if (status !== 'todo' || task.status === 'done') task.status = status;
    } else if (field !== 'status') task[field] = dateIn(value, field, where, now) ?? unread() ?? undefined;
    seen.add(field);
  }

  for (const [name, value] of part.cells ?? []) {
    const field = fieldNamed(name);
    if (field && (field === 'dependsOn' || !/^[-—–]*$/.test(value))) read(field, value, task.where);
    // A status would soon be out of date in the task's text.
    if (field !== 'status' || !statusOfValue(value)) task.extras.push([name, value]);
  }

  let listsPrerequisites = false;
  for (const line of part.cells ? [] : lines) {
    const text = unquoted((document.lines[line] ?? '').trim()).replaceAll('\u00a0', ' ');
    if (!text || document.verbatim.has(line)) continue;
    const [item, where] = [itemOf(text), placeOf(document, line)];
    const fields = item?.mark || (isExact && item) ? [] : [...fieldsIn(item?.text ?? text)];
    listsPrerequisites &&=
      item !== undefined && !item.mark && !fields.length && !/^\*\*[^*\d]+(?::\*\*|\*\*:)/.test(item.text);
    if (listsPrerequisites) read('dependsOn', item?.text ?? '', where);
    for (const [field, value] of fields) {
      if (field === 'dependsOn' && !value) listsPrerequisites = true;
      else read(field, value, where);
    }
    // "(depends on …)" may follow a section's status, or be on a later line of an item that is wrapped.
    if (part.level ? fields[0]?.[0] === 'status' : !fields.length) {
      for (const [, named = ''] of text.matchAll(IN_BRACKETS)) mentions.push({ where, text: named });
    }
  }
  return mentions;
}
