import {
  ago,
  type Hint,
  landingInShort,
  type Overview,
  type Phrase,
  type Project,
  plainLine,
  STATUS_NAMES,
  STATUSES,
  type Status,
  type Task,
  whyUnlanded,
} from '../../../core/index.ts';
import { andMore } from '../../wording.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';
import { type Column, table } from './table.ts';
import { stateOf, statusColour, taskColumns } from './tasks.ts';
import * as say from './wording.ts';

/** With every list full, the whole still fits 24 lines. */
const mostRows = ({ unlanded }: Overview): number => (unlanded.length > 0 ? 4 : 7);

/** What a person must clear comes first, then what waits behind it. */
function byUrgency(unlanded: readonly Task[]): Task[] {
  const rank = ({ held_reason }: Task): number => (held_reason === null ? 2 : Number(held_reason === 'prerequisite'));
  return unlanded.toSorted((a, b) => rank(a) - rank(b));
}

export function scopeName({ paint, translate }: Screen, project: Project | null, allProjects: boolean): string {
  return paint.bold(project ? plainLine(project.name) : translate(allProjects ? say.ALL_PROJECTS : say.NO_PROJECT));
}

function list(screen: Screen, name: Phrase, tasks: Task[], most: number, columns: Column<Task>[]): string {
  const { paint, translate } = screen;
  if (tasks.length === 0) return '';
  const more = tasks.length > most ? [`  ${paint.dim(translate(andMore(tasks.length - most)))}`] : [];
  return [paint.bold(translate(name)), table(screen, tasks.slice(0, most), columns, '  '), ...more].join('\n');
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
  const most = mostRows(status);
  const unlanded = list(screen, say.WAITING_TO_LAND, byUrgency(status.unlanded), most, [
    ...[id, project, title],
    { text: (task) => translate(landingInShort(task) ?? say.WAITING_TO_LAND), least: 30 },
  ]);
  return [
    `${scopeName(screen, status.project, projectNames !== undefined)} · ${translate(say.ready(status.ready))}\n${countLines}`,
    list(screen, say.WORKING, status.claims, most, [
      ...[id, project, title, state],
      { text: (task) => translate(say.claimed(ago(task.claimed_at ?? now, now))), optional: true, colour: dim },
    ]) || dim(translate(say.NOBODY_WORKING)),
    list(screen, say.NEEDS_YOU, status.needs_person, most, [
      ...[id, statusColumn, project, title, state],
      { text: (task) => translate(ago(task.active_at ?? task.moved_at, now)), optional: true, colour: dim },
    ]),
    // Work that waits to land may need a person too.
    unlanded || (status.needs_person.length === 0 && dim(translate(say.NOTHING_NEEDS_YOU))),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** What to do about a held queue, or else the task that has waited longest for a person, or else the queue. */
export function statusHint({ needs_person, unlanded }: Overview): Hint | undefined {
  const task = needs_person.find(({ status }) => status !== 'doing');
  const [first] = byUrgency(unlanded);
  if (first && (!task || (first.held_reason && first.held_reason !== 'prerequisite'))) return whyUnlanded(first);
  return task && (task.status === 'blocked' ? say.answerWith(task.id) : say.reviewWith(task.id));
}
