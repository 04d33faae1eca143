/** Projects: switch to one, see them all at once, or create one. */

import { addProject, type BoardScope, type Project } from '../../../core/index.ts';
import { whyDisabled } from '../../actions/perform.ts';
import type { App } from '../../app.ts';
import { screenKeys } from '../../keys/binding.ts';
import { clickRow, LIST_KEYS } from '../../keys/list.ts';
import type { ScreenKind } from '../../screen.ts';
import { BOARD_SCREEN } from '../board/screen.ts';
import { NEW_BOARD } from '../board/state.ts';
import { openPrompt } from '../prompt.tsx';
import { PROJECTS } from '../wording.ts';
import { ProjectList } from './project-list.tsx';
import { loadProjects, type ProjectsState } from './state.ts';

function showOnBoard(app: App, scope: BoardScope): void {
  app.update({ scope, marks: undefined, stack: [{ kind: BOARD_SCREEN, state: NEW_BOARD }] });
}

export const PROJECTS_SCREEN: ScreenKind<ProjectsState> = {
  load: loadProjects,
  View: ProjectList,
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
