/** Shows tasks with one line for each. */
import type { ChalkInstance } from 'chalk';
import {
  ago,
  causeOfFailure,
  checklistProgress,
  type Dep,
  DOUBTS,
  datesInShort,
  doubtLine,
  doubtsInShort,
  isQuiet,
  isReady,
  isReserved,
  isUnderReview,
  landingInShort,
  landingStateOf,
  type Phrase,
  plainLine,
  questionInShort,
  reviewInShort,
  type Status,
  shortName,
  span,
  statusWord,
  type Task,
  timeLeft,
  truncate,
} from '../../../core/index.ts';
import * as say from '../../wording.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';
import { type Column, table } from './table.ts';

export function statusColour({ paint }: Screen, status: Status): ChalkInstance {
  const colours = {
    idea: paint.dim,
    todo: paint.blue,
    doing: paint.yellow,
    blocked: paint.red,
    review: paint.magenta,
    done: paint.green,
    archive: paint.dim,
  };
  return colours[status];
}

export function statusLabel(screen: Screen, status: Status): string {
  return statusColour(screen, status)(screen.translate(statusWord(status)));
}

function claimState(task: Task, { now, width, names }: Screen): (Phrase | string)[] {
  if (task.assignee === null) return [say.UNCLAIMED];
  const holder = shortName(task.assignee, names);
  const left = task.lease_until === null ? undefined : task.lease_until - now;
  return [
    // On a terminal a long name is cut, so that the time left still shows.
    width ? truncate(plainLine(holder), Math.max(6, Math.floor(width / 5))) : holder,
    isUnderReview(task) ? say.REVIEWING : '',
    left === undefined ? say.NO_LEASE : left > 0 ? say.timeLeft(timeLeft(left)) : say.LAPSED,
    isQuiet(task, now) ? say.quietFor(span(now - (task.active_at ?? now))) : '',
  ];
}

/** Who has the task, or what keeps it from moving. */
export function stateOf(screen: Screen, task: Task): string {
  const { translate } = screen;
  const { status, assignee, waiting_on, progress } = task;
  const parts: (Phrase | string)[] = [reviewInShort(task) ?? '', doubtsInShort(task) ?? ''];
  if (status === 'doing') parts.push(...claimState(task, screen));
  else if (status === 'blocked') parts.push(task.blocked_reason && `? ${plainLine(questionInShort(task), 120)}`);
  else if (isReserved(task)) parts.push(say.reservedFor(assignee ?? ''));
  else parts.push(shortName(task.submitted_by ?? assignee ?? '', screen.names));
  parts.push(say.family(task));
  if (status !== 'done' && status !== 'archive') {
    // Its progress already says that it waits on its children.
    const onlyChildren = progress !== null && waiting_on.length === progress.total - progress.done;
    parts.push(
      waiting_on.length && !(onlyChildren && task.epic) ? say.waitsOn(waiting_on) : isReady(task) ? say.READY : '',
    );
    parts.push(...datesInShort(task, screen.now));
    if (status !== 'blocked')
      parts.push(task.attempts ? say.failures(task.attempts) : '', task.lapses ? say.lapses(task.lapses) : '');
  }
  parts.push(landingInShort(task) ?? '');
  return plainLine(
    parts
      .filter(Boolean)
      .map((part) => (typeof part === 'string' ? part : translate(part)))
      .join(' · '),
  );
}

/** A heading, and each doubt with its files. It is "" for a task that has none. */
export function doubtsText(screen: Screen, { doubts }: Pick<Task, 'doubts'>): string {
  const { paint, translate } = screen;
  const lines = doubts.map((doubt) => wrapIndented(screen, `  ${paint.yellow('!')} `, doubtLine(doubt), 4));
  return lines.length ? [paint.bold.yellow(translate(DOUBTS)), ...lines].join('\n') : '';
}

export function taskColumns<Row extends Dep>(
  screen: Screen,
): { id: Column<Row>; status: Column<Row>; title: Column<Row> } {
  return {
    id: { text: ({ id }) => `#${id}`, alignRight: true, colour: (text) => screen.paint.dim(text) },
    status: {
      text: ({ status }) => screen.translate(statusWord(status)),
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
  const tags = [...(progress ? [`${progress.done}/${progress.total}`] : []), ...labels];
  return PRIORITY_MARKS[priority] + title + tags.map((tag) => ` [${tag}]`).join('');
}

const retryCause = (task: Task): string =>
  task.status === 'todo' && (task.attempts > 0 || landingStateOf(task).kind === 'returned')
    ? plainLine(causeOfFailure(task), 120)
    : '';

export function taskTable(plain: Screen, tasks: readonly Task[], projectNames?: ReadonlyMap<number, string>): string {
  const screen = { ...plain, names: tasks.flatMap(({ status, assignee }) => (status === 'doing' ? assignee : [])) };
  const { paint, translate, now } = screen;
  const { HEADINGS } = say;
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
      text: (task) =>
        [stateOf(screen, task), retryCause(task), task.parent_id && translate(say.partOf(task.parent_id))]
          .filter(Boolean)
          .join(' · '),
      least: 20,
      colour: (text, task) =>
        (task.status === 'doing' || task.status === 'blocked' ? statusColour(screen, task.status) : paint.dim)(text),
    },
    {
      heading: HEADINGS.updated,
      text: (task) => translate(ago(task.updated_at, now)),
      optional: true,
      colour: (text) => paint.dim(text),
    },
  ]);
}

/** "Released #7 Refresh tokens (todo · ready)" */
export function taskLine(screen: Screen, did: Phrase, task: Task): string {
  const { paint, translate } = screen;
  const state = [statusLabel(screen, task.status), stateOf(screen, task)].filter(Boolean);
  return `${translate(did)} ${paint.bold(`#${task.id}`)} ${plainLine(task.title, 200)} (${state.join(' · ')})`;
}
