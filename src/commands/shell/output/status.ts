import {
  ago,
  type Hint,
  type Overview,
  type Phrase,
  type Project,
  plainLine,
  STATUS_NAMES,
  STATUSES,
  type Status,
  type Task,
} from '../../../core/index.ts';
import { andMore } from '../../wording.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';
import { type Column, table } from './table.ts';
import { stateOf, statusColour, taskColumns } from './tasks.ts';
import * as say from './wording.ts';

/** With both lists full, the whole still fits 24 lines. */
const MOST_ROWS = 7;

export function scopeName({ paint, translate }: Screen, project: Project | null, allProjects: boolean): string {
  return paint.bold(project ? plainLine(project.name) : translate(allProjects ? say.ALL_PROJECTS : say.NO_PROJECT));
}

function section(screen: Screen, name: Phrase, whenEmpty: Phrase, tasks: Task[], columns: Column<Task>[]): string {
  const { paint, translate } = screen;
  if (tasks.length === 0) return paint.dim(translate(whenEmpty));
  const more = tasks.length > MOST_ROWS ? [`  ${paint.dim(translate(andMore(tasks.length - MOST_ROWS)))}`] : [];
  return [paint.bold(translate(name)), table(screen, tasks.slice(0, MOST_ROWS), columns, '  '), ...more].join('\n');
}

/** `projectNames` is given when the status covers every project. */
export function statusText(screen: Screen, status: Overview, projectNames?: ReadonlyMap<number, string>): string {
  const { paint, translate, now } = screen;
  const { id, status: statusColumn, title } = taskColumns<Task>(screen);
  const dim = (text: string): string => paint.dim(text);
  const project: Column<Task> = { text: (task) => projectNames?.get(task.project_id) ?? '', least: 8, colour: dim };
  const state: Column<Task> = { text: (task) => stateOf(screen, task), least: 20 };
  // A no-break space keeps each count beside its name when the line wraps.
  const countOf = (one: Status): string => `${translate(STATUS_NAMES[one])} ${status.counts[one]}`;
  const unbroken = (one: Status): string => countOf(one).replaceAll(' ', '\u00a0');
  let countLines = wrapIndented(screen, '', STATUSES.map(unbroken).join('   '));
  for (const one of STATUSES) {
    const colour = status.counts[one] ? statusColour(screen, one) : paint.dim;
    countLines = countLines.replace(unbroken(one), colour(countOf(one)));
  }
  return [
    `${scopeName(screen, status.project, projectNames !== undefined)} · ${translate(say.ready(status.ready))}\n${countLines}`,
    section(screen, say.WORKING, say.NOBODY_WORKING, status.claims, [
      ...[id, project, title, state],
      { text: (task) => translate(say.claimed(ago(task.claimed_at ?? now, now))), optional: true, colour: dim },
    ]),
    section(screen, say.NEEDS_YOU, say.NOTHING_NEEDS_YOU, status.needs_person, [
      ...[id, statusColumn, project, title, state],
      { text: (task) => translate(ago(task.active_at ?? task.moved_at, now)), optional: true, colour: dim },
    ]),
  ].join('\n\n');
}

/** What to do about the task that has waited longest for a person. */
export function statusHint({ needs_person }: Overview): Hint | undefined {
  const task = needs_person.find(({ status }) => status !== 'doing');
  return task && (task.status === 'blocked' ? say.answerWith(task.id) : say.reviewWith(task.id));
}
