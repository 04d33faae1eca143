/** Projects: switch to one, see them all at once, or create one. */

import {
  addProject,
  type BoardScope,
  type Project,
  type ProjectSummary,
  STATUSES,
  type Status,
} from '../../core/index.ts';
import { whyDisabled } from '../actions/perform.ts';
import type { App } from '../app.ts';
import { cells, fit, gap, join, type Line, spread, text, widthOf } from '../draw/line.ts';
import { scrolled } from '../draw/picture.ts';
import { screenKeys } from '../keys/binding.ts';
import { clickRow, followRow, LIST_KEYS, type SelectedRow, scrollToShow } from '../keys/list.ts';
import type { ScreenKind, ViewContext } from '../screen.ts';
import { safeLine } from '../text/safe-text.ts';
import { emptyView } from '../views/empty.ts';
import { headingLine, listRow } from '../views/list.ts';
import { HEADER } from '../views/wording.ts';
import { BOARD_SCREEN } from './board/screen.ts';
import { NEW_BOARD } from './board/state.ts';
import { openPrompt } from './prompt.tsx';
import { PROJECTS } from './wording.ts';

/** The row for all projects has no `project`. */
interface Row {
  project?: ProjectSummary;
  counts: Record<Status, number>;
  needYou: number;
}

interface ProjectsState {
  selection: SelectedRow;
  scroll: number;
  rows: readonly Row[];
}

const ALL = 'all';
const WIDEST = 100;
const keyOf = ({ project }: Row): number | string => project?.id ?? ALL;

export function projectsFrom({ state }: App): ProjectsState {
  return { selection: { index: 0, key: state.overview?.projectId ?? ALL }, scroll: 0, rows: [] };
}

function showOnBoard(app: App, scope: BoardScope): void {
  app.update({ scope, stack: [{ kind: BOARD_SCREEN, state: NEW_BOARD }] });
}

/** What is happening, then how far along it is: each in a column of its own. */
function factsOf({ counts, needYou }: Row, { translate }: ViewContext): Line[] {
  const total = STATUSES.reduce((sum, status) => sum + counts[status], -counts.archive);
  return [
    counts.doing ? [text(translate(HEADER.working(counts.doing)), 'doing')] : [],
    needYou ? [text(translate(HEADER.needYou(needYou)), 'warning')] : [],
    [text(translate(total + counts.archive ? PROJECTS.done(counts.done, total) : PROJECTS.noTasks), 'muted')],
  ];
}

function rowLines({ rows, selection }: ProjectsState, width: number, context: ViewContext): Line[] {
  const { translate, symbols, shared } = context;
  const names = rows.map(({ project }) => (project ? safeLine(project.name) : translate(PROJECTS.all)));
  const nameWidth = Math.min(28, Math.max(...names.map(cells)));
  const facts = rows.map((row) => factsOf(row, context));
  const widths = [0, 1, 2].map((column) => Math.max(...facts.map((each) => widthOf(each[column] ?? []))));
  const fits = (columns: number[]): boolean =>
    columns.reduce((used, column) => used + (widths[column] ?? 0) + 2, Math.min(14, nameWidth) + 3) <= width;
  const columns = ([[0, 1, 2], [1, 2], [2]].find(fits) ?? []).filter((column) => widths[column]);
  return rows.map((row, index) => {
    const current = keyOf(row) === (shared.overview?.projectId ?? ALL);
    const name = text(names[index] ?? '', {
      bold: index === selection.index,
      role: row.project ? undefined : 'accent',
    });
    const about = width >= 72 ? safeLine(row.project?.description ?? '') : '';
    const left = [
      current ? text(`${symbols.live} `, 'success') : gap(2),
      ...(about ? [...fit([name], nameWidth, symbols.ellipsis), text(`  ${about}`, 'muted')] : [name]),
    ];
    const right = columns.map((column): Line => {
      const fact = facts[index]?.[column] ?? [];
      return [gap((widths[column] ?? 0) - widthOf(fact)), ...fact];
    });
    const line = spread(left, join(right, gap(2)), width - 2, symbols.ellipsis);
    return listRow(line, index, index === selection.index, width, context);
  });
}

export const PROJECTS_SCREEN: ScreenKind<ProjectsState> = {
  load(state, queries, context) {
    const projects = queries.projects();
    const total = (status: Status): number => projects.reduce((sum, { counts }) => sum + counts[status], 0);
    const all = {
      counts: Object.fromEntries(STATUSES.map((status) => [status, total(status)])) as Row['counts'],
      needYou: queries.overview().needYou,
    };
    const rows = projects.length
      ? [all, ...projects.map((project) => ({ project, counts: project.counts, needYou: queries.needYouIn(project) }))]
      : [];
    const selection = followRow(state.selection, rows, keyOf);
    return { rows, selection, scroll: scrollToShow(selection.index, state.scroll, rows.length, context.height - 1) };
  },
  view(state, context) {
    if (!state.rows.length) return { lines: emptyView(PROJECTS, context) };
    const room = { width: Math.min(WIDEST, context.width), height: context.height - 1 };
    const lines = [
      headingLine(PROJECTS.title, [text(String(state.rows.length - 1), 'muted')], room.width, context),
      ...scrolled(rowLines(state, room.width, context), state.scroll, room, context.symbols),
    ];
    return { lines: lines.map((line) => [gap(Math.floor((context.width - room.width) / 2)), ...line]) };
  },
  onClick: clickRow,
};

export const PROJECTS_KEYS = screenKeys(PROJECTS_SCREEN, PROJECTS.title, [
  ...LIST_KEYS,
  {
    keys: ['enter', 'space'],
    help: PROJECTS.show,
    hint: PROJECTS.showHint,
    essential: true,
    disabled: ({ state }) => (state.rows.length ? undefined : PROJECTS.none),
    run({ app, state }) {
      const name = state.rows[state.selection.index]?.project?.name;
      showOnBoard(app, name === undefined ? { allProjects: true } : { project: name });
    },
  },
  {
    keys: ['n'],
    help: PROJECTS.create,
    hint: PROJECTS.createHint,
    disabled: ({ app }) => whyDisabled(app),
    run: ({ app }) =>
      openPrompt<Project>(app, {
        title: PROJECTS.create,
        placeholder: PROJECTS.name,
        oneLine: true,
        action: (name) => ({
          run: () => addProject(app.session, { name }),
          notice: (project) => PROJECTS.created(project.name),
          onDone: (project) => showOnBoard(app, { project: project.name }),
        }),
      }),
  },
]);
