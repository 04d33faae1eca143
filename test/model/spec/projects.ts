import { checkHolder } from './authority.ts';
import { findProject, refuse } from './state.ts';

export function addProject({ board, project }) {
  if (board.projects.some(({ name }) => name === project)) refuse('EXISTS');
  board.projects.push({ id: ++board.lastProject, name: project, review_required: false });
}

export function renameProject({ board, project, name }) {
  const renamed = findProject(board, project);
  if (board.projects.some((other) => other !== renamed && other.name === name)) refuse('EXISTS');
  renamed.name = name;
}

export function setReview({ board, project, reviewRequired }) {
  findProject(board, project).review_required = reviewRequired;
}

export function removeProject(call) {
  const { board } = call;
  const { id } = findProject(board, call.project);
  if (!call.confirmed) refuse('CONFIRM_REQUIRED');
  for (const task of board.tasks.filter(({ project_id }) => project_id === id)) checkHolder({ ...call, task });
  const gone = [...board.tasks, ...board.trash].filter((task) => task.project_id === id).map((task) => task.id);
  board.projects = board.projects.filter((project) => project.id !== id);
  for (const list of ['tasks', 'trash']) board[list] = board[list].filter((task) => !gone.includes(task.id));
  for (const list of ['edges', 'trashedEdges'])
    board[list] = board[list].filter((edge) => !edge.some((end) => gone.includes(end)));
}
