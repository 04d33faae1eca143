import { type BoardQueries, type ProjectSummary, STATUSES, type Status } from '../../../core/index.ts';
import type { App } from '../../app.ts';
import { listRoom } from '../../components/list-page.tsx';
import { followRow, type SelectedRow, scrollToShow } from '../../keys/list.ts';
import type { ViewContext } from '../../screen.ts';

/** The row for all projects has no `project`. */
export interface Row {
  project?: ProjectSummary;
  counts: Record<Status, number>;
  needYou: number;
}

export interface ProjectsState {
  selection: SelectedRow;
  scroll: number;
  rows: readonly Row[];
}

export const ALL = 'all';
export const keyOf = ({ project }: Row): number | string => project?.id ?? ALL;

export function projectsFrom({ state }: App): ProjectsState {
  return { selection: { index: 0, key: state.overview?.projectId ?? ALL }, scroll: 0, rows: [] };
}

export function loadProjects(state: ProjectsState, queries: BoardQueries, view: ViewContext): ProjectsState {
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
  return { rows, selection, scroll: scrollToShow(selection.index, state.scroll, rows.length, listRoom(view).height) };
}
