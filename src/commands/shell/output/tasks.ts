/** Tasks in a line each. */
import {
  ago,
  checklistProgress,
  type Dep,
  isQuiet,
  isReserved,
  isUnderReview,
  type Phrase,
  plainLine,
  span,
  statusWord,
  type Task,
  timeLeft,
  truncate,
} from '../../../core/index.ts';
import * as words from '../../wording.ts';
import type { Screen } from './screen.ts';
import { statusColour } from './status-colour.ts';
import { type Column, table } from './table.ts';

function holding(task: Task, { now, width }: Screen): (Phrase | string)[] {
  if (task.assignee === null) return [words.NO_HOLDER];
  const left = task.lease_until === null ? undefined : task.lease_until - now;
  return [
    // On a terminal a long name gives way, so that the time left still shows.
    width ? truncate(plainLine(task.assignee), Math.max(6, Math.floor(width / 5))) : task.assignee,
    isUnderReview(task) ? words.REVIEWING : '',
    left === undefined ? words.NO_LEASE : left > 0 ? words.timeLeft(timeLeft(left)) : words.LAPSED,
    isQuiet(task, now) ? words.quietFor(span(now - (task.active_at ?? now))) : '',
  ];
}

/** Who has the task, or what keeps it from moving. */
export function stateOf(screen: Screen, task: Task): string {
  const { say } = screen;
  const { status, assignee, waiting_on } = task;
  const parts: (Phrase | string)[] = [];
  if (status === 'doing') parts.push(...holding(task, screen));
  else if (status === 'blocked') parts.push(task.blocked_reason && `? ${plainLine(task.blocked_reason, 80)}`);
  else if (isReserved(task)) parts.push(words.reservedFor(assignee ?? ''));
  else parts.push(task.submitted_by ?? assignee ?? '');
  if (status !== 'done' && status !== 'archive') {
    parts.push(waiting_on.length ? words.waitsOn(waiting_on) : status === 'todo' && !assignee ? words.READY : '');
    if (status !== 'blocked')
      parts.push(task.attempts ? words.failures(task.attempts) : '', task.lapses ? words.lapses(task.lapses) : '');
  }
  return plainLine(
    parts
      .filter(Boolean)
      .map((part) => (typeof part === 'string' ? part : say(part)))
      .join(' · '),
  );
}

export function taskColumns<Row extends Dep>(
  screen: Screen,
): { id: Column<Row>; status: Column<Row>; title: Column<Row> } {
  return {
    id: { text: ({ id }) => `#${id}`, alignRight: true, colour: (text) => screen.paint.dim(text) },
    status: {
      text: ({ status }) => screen.say(statusWord(status)),
      colour: (text, { status }) => statusColour(screen, status)(text),
    },
    title: { text: ({ title }) => title, least: 20 },
  };
}

export function depTable(screen: Screen, deps: readonly Dep[], indent = ''): string {
  return table(screen, deps, Object.values(taskColumns(screen)), indent);
}

const PRIORITY_MARKS = { high: '! ', normal: '', low: '↓ ' };

function decoratedTitle({ priority, title, labels, content }: Task): string {
  const progress = checklistProgress(content);
  const notes = [...(progress ? [`${progress.done}/${progress.total}`] : []), ...labels];
  return PRIORITY_MARKS[priority] + title + notes.map((note) => ` [${note}]`).join('');
}

export function taskTable(screen: Screen, tasks: readonly Task[], projectNames?: ReadonlyMap<number, string>): string {
  const { paint, say, now } = screen;
  const { HEADINGS } = words;
  const { id, status, title } = taskColumns<Task>(screen);
  return table(screen, tasks, [
    { ...id, heading: HEADINGS.id },
    { ...status, heading: HEADINGS.status },
    { heading: HEADINGS.project, text: (task) => projectNames?.get(task.project_id) ?? '', least: 8, optional: true },
    {
      ...title,
      heading: HEADINGS.title,
      text: decoratedTitle,
      colour: (text, task) => (task.priority === 'high' ? paint.bold(text) : text),
    },
    {
      heading: HEADINGS.state,
      text: (task) => stateOf(screen, task),
      least: 20,
      colour: (text, task) =>
        (task.status === 'doing' || task.status === 'blocked' ? statusColour(screen, task.status) : paint.dim)(text),
    },
    {
      heading: HEADINGS.updated,
      text: (task) => say(ago(task.updated_at, now)),
      optional: true,
      colour: (text) => paint.dim(text),
    },
  ]);
}

/** "Released #7 Refresh tokens (todo · ready)" */
export function taskLine(screen: Screen, did: Phrase, task: Task): string {
  const { paint, say } = screen;
  const state = [statusColour(screen, task.status)(say(statusWord(task.status))), stateOf(screen, task)].filter(
    Boolean,
  );
  return `${say(did)} ${paint.bold(`#${task.id}`)} ${plainLine(task.title, 200)} (${state.join(' · ')})`;
}
