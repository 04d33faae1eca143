import {
  agentsOf,
  ago,
  busyWorkers,
  byUrgency,
  datesInShort,
  describeWait,
  endedBadly,
  type Hint,
  isDoubted,
  isQuiet,
  isRequestStuck,
  isStuck,
  landingInShort,
  type Overview,
  type Project,
  plainLine,
  type RunnerInfo,
  requestInShort,
  STATUS_NAMES,
  STATUSES,
  type Status,
  shortName,
  span,
  type Task,
  whyOpen,
  whyUnlanded,
} from '../../../core/index.ts';
import { wrapIndented } from './indent.ts';
import type { Screen } from './screen.ts';
import {
  endingLines,
  fitSections,
  type Item,
  inRow,
  landerLines,
  pauseLines,
  type Section,
  section,
} from './sections.ts';
import type { Column } from './table.ts';
import { stateOf, statusColour, taskColumns } from './tasks.ts';
import * as say from './wording.ts';

/** Even with every list full, the status and its hint fit 24 lines. */
const MOST_LINES = 23;
const LONGEST_LIST = 8;
/** On a narrower screen, a holder's name would crowd out its activity. */
const NARROW = 60;

/** An idea or a todo needs a person only if it waits on abandoned work. */
const isStranded = ({ status }: Task): boolean => status === 'idea' || status === 'todo';

const doubtedFirst = (tasks: readonly Task[]): Task[] =>
  tasks.toSorted((a, b) => Number(isDoubted(b)) - Number(isDoubted(a)));

export const needOf = (screen: Screen, task: Task): string =>
  isStranded(task) ? screen.translate(say.STRANDED) : stateOf(screen, task);

export function scopeName({ paint, translate }: Screen, project: Project | null, allProjects: boolean): string {
  return paint.bold(project ? plainLine(project.name) : translate(allProjects ? say.ALL_PROJECTS : say.NO_PROJECT));
}

export function projectColumn({ paint }: Screen, names: ReadonlyMap<number, string> | undefined): Column<Task> {
  return { text: (task) => names?.get(task.project_id) ?? '', least: 8, colour: (text) => paint.dim(text) };
}

function runnerSection(screen: Screen, runners: readonly RunnerInfo[]): Section {
  const { paint, translate, now } = screen;
  return section(screen, say.RUNNERS, runners, [
    { text: ({ name }) => shortName(name, screen.names), least: 8, colour: (text) => paint.cyan(text) },
    { text: agentsOf, least: 8, optional: true },
    { text: ({ host }) => host, least: 8, optional: true, colour: (text) => paint.dim(text) },
    { text: ({ busy, workers }) => translate(busyWorkers(busy, workers)) },
    {
      text: (runner) => {
        const wait = describeWait(runner, now);
        return wait ? translate(wait) : '';
      },
      colour: (text) => paint.yellow(text),
    },
  ]);
}

/** Where there is activity to show, it takes the place of the lease, unless the holder has gone quiet. */
function workingSection(screen: Screen, claims: Overview['claims'], project: Column<Task>): Section {
  const { paint, translate, now, width } = screen;
  const { id, title } = taskColumns<Task>(screen);
  const doing = (task: Overview['claims'][number]): string => {
    if (!task.activity || isQuiet(task, now)) return stateOf(screen, task);
    return width && width < NARROW
      ? task.activity
      : `${shortName(task.assignee ?? '', screen.names)}: ${task.activity}`;
  };
  return section<Overview['claims'][number]>(screen, say.WORKING, claims, [
    ...[id, project, title],
    {
      text: (task) => translate(span(now - (task.claimed_at ?? now))),
      alignRight: true,
      colour: (text) => paint.dim(text),
    },
    { text: doing, least: 30 },
  ]);
}

/** The requests that need a person come first. */
export function requestSection(screen: Screen, tasks: readonly Task[], project: Column<Task>): Section {
  const { paint, translate } = screen;
  const { id, title } = taskColumns<Task>(screen);
  const rows = tasks.toSorted((a, b) => Number(isRequestStuck(b)) - Number(isRequestStuck(a)));
  return section(screen, say.PULL_REQUESTS, rows, [
    ...[id, project, title],
    {
      text: (task) => translate(requestInShort(task) ?? say.PULL_REQUESTS),
      least: 40,
      colour: (text, task) => (isRequestStuck(task) ? paint.red(text) : text),
    },
    { text: ({ pr_url }) => pr_url ?? '', optional: true, colour: (text) => paint.dim(text) },
  ]);
}

/** `projectNames` is given when the status covers every project. */
export function statusText(plain: Screen, status: Overview, projectNames?: ReadonlyMap<number, string>): string {
  const names = [...status.runners.map(({ name }) => name), ...status.claims.map(({ assignee }) => assignee)];
  const screen = { ...plain, names };
  const { paint, translate, now } = screen;
  const { id, status: statusColumn, title } = taskColumns<Task>(screen);
  const dim = (text: string): string => paint.dim(text);
  const project = projectColumn(screen, projectNames);
  const countOf = (one: Status): Item => [
    `${translate(STATUS_NAMES[one])} ${status.counts[one]}`,
    status.counts[one] ? statusColour(screen, one) : dim,
  ];
  const figures = [
    translate(say.ready(status.ready)),
    status.deferred > 0 && translate(say.deferred(status.deferred)),
    status.overdue > 0 && paint.red(translate(say.overdue(status.overdue))),
  ];
  const head = [
    [scopeName(screen, status.project, projectNames !== undefined), ...figures].filter(Boolean).join(' · '),
    ...pauseLines(screen, status.paused),
    ...(status.paused && projectNames
      ? [wrapIndented(screen, '', translate(say.pausedProjects(status.paused_projects)))]
      : []),
    inRow(screen, STATUSES.map(countOf)),
    ...endingLines(screen, status.ended_runners),
    ...landerLines(screen, status.landers),
  ].join('\n');
  const sections = [
    runnerSection(screen, status.runners),
    workingSection(screen, status.claims, project),
    section(screen, say.NEEDS_YOU, doubtedFirst(status.needs_person), [
      ...[id, statusColumn, project, title],
      { text: (task) => needOf(screen, task), least: 20 },
      { text: (task) => translate(ago(task.active_at ?? task.moved_at, now)), optional: true, colour: dim },
    ]),
    section(screen, say.WAITING_TO_LAND, byUrgency(status.unlanded), [
      ...[id, project, title],
      { text: (task) => translate(landingInShort(task) ?? say.WAITING_TO_LAND), least: 30 },
    ]),
    requestSection(screen, status.requests, project),
    section(screen, say.DUE_FIRST, status.due, [
      ...[id, statusColumn, project, title],
      { text: (task) => datesInShort(task, now).map(translate).join(' · '), least: 30 },
    ]),
  ];
  // Work that waits to land, or to be merged, may need a person too.
  const calm =
    status.needs_person.length + status.unlanded.length + status.requests.length + status.overdue === 0 &&
    !status.ended_runners.some(endedBadly);
  const room = MOST_LINES - head.split('\n').length - 2 * (Number(calm) + Number(status.claims.length === 0));
  const [runners, working, ...waiting] = fitSections(sections, room, LONGEST_LIST);
  return [
    head,
    runners,
    working || dim(translate(say.NOBODY_WORKING)),
    ...waiting,
    calm && dim(translate(say.NOTHING_NEEDS_YOU)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * The hint is about the first of these that exists: a task that is stuck in the landing queue, a task that needs a
 * person, a queue that has no lander, or an open pull request.
 */
export function statusHint({
  needs_person,
  unlanded,
  requests,
  landers,
}: Pick<Overview, 'needs_person' | 'unlanded' | 'requests' | 'landers'>): Hint | undefined {
  const task = doubtedFirst(needs_person).find(({ status }) => status !== 'doing');
  const [first] = byUrgency(unlanded);
  if (first && (isStuck(first) || (!task && landers.length === 0))) return whyUnlanded(first);
  const request = requests.find(isRequestStuck) ?? requests.find(({ status }) => status === 'done');
  if (request && !task) return whyOpen(request);
  if (task && isStranded(task)) return say.unstrandWith(task.id);
  return task && (task.status === 'blocked' ? say.answerWith(task.id) : say.reviewWith(task.id));
}
