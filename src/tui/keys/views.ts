/** The keys that lead from the board to its other views. */

import type { App } from '../app.ts';
import { HELP, WORDS } from '../fleet/wording.ts';
import { isCompact, isWide } from '../room.ts';
import type { ScreenKind } from '../screen.ts';
import { ACTIVITY_SCREEN } from '../screens/activity/screen.ts';
import { NEW_ACTIVITY } from '../screens/activity/state.ts';
import { openFilter } from '../screens/filter.tsx';
import { FLEET_SCREEN } from '../screens/fleet/screen.ts';
import { NEW_FLEET } from '../screens/fleet/state.ts';
import { openGraph } from '../screens/graph/screen.ts';
import { NEEDS_SCREEN } from '../screens/needs/screen.ts';
import { NEW_NEEDS } from '../screens/needs/state.ts';
import { PROJECTS_SCREEN } from '../screens/projects/screen.ts';
import { projectsFrom } from '../screens/projects/state.ts';
import { openTask } from '../screens/task/screen.tsx';
import { TREE_SCREEN, treeAt } from '../screens/tree/screen.ts';
import { TREE } from '../screens/tree/wording.ts';
import { ACTIVITY, FILTER, GRAPH, NEEDS, PROJECTS, VIEW_KEYS } from '../screens/wording.ts';
import { globalKeys, taskKeys } from './binding.ts';
import { KEY_GROUPS, KEY_HELP, KEY_HINTS } from './wording.ts';

/** Views replace each other, so the board is always one step back; a view's own key closes it. */
function toggleView<S>(app: App, kind: ScreenKind<S>, state: S): void {
  const open = app.top.kind === kind;
  app.update({ stack: app.state.stack.slice(0, 1) });
  if (!open) app.push(kind, state);
}

export const OPEN_VIEW_KEYS = globalKeys(VIEW_KEYS.title, [
  {
    keys: ['/'],
    help: FILTER.help,
    // On a phone, the selected task's actions need the whole footer.
    hint: ({ app, view }) => (app.onBoard && !isCompact(view) ? FILTER.hint : undefined),
    essential: true,
    run: ({ app }) => openFilter(app),
  },
  {
    keys: ['i'],
    help: NEEDS.help,
    hint: ({ app }) => (app.onBoard && app.state.overview?.needYou ? NEEDS.hint : undefined),
    essential: true,
    run: ({ app }) => toggleView(app, NEEDS_SCREEN, NEW_NEEDS),
  },
  {
    keys: ['F'],
    help: HELP.view,
    hint: ({ app, view }) => {
      const fleet = app.state.overview?.fleet;
      return app.onBoard && isWide(view) && (fleet?.runners.length || fleet?.queue.length) ? WORDS.view : undefined;
    },
    essential: true,
    run: ({ app }) => toggleView(app, FLEET_SCREEN, NEW_FLEET),
  },
  {
    keys: ['t'],
    help: ACTIVITY.help,
    hint: ({ app }) => (app.onBoard ? ACTIVITY.hint : undefined),
    run: ({ app }) => toggleView(app, ACTIVITY_SCREEN, NEW_ACTIVITY),
  },
  {
    keys: ['T'],
    help: TREE.help,
    hint: ({ app }) => (app.onBoard ? TREE.hint : undefined),
    run: ({ app, task }) => toggleView(app, TREE_SCREEN, treeAt(app, task)),
  },
  {
    keys: ['p'],
    help: PROJECTS.help,
    hint: ({ app }) => (app.onBoard ? PROJECTS.hint : undefined),
    run: ({ app }) => toggleView(app, PROJECTS_SCREEN, projectsFrom(app)),
  },
]);

export const OPEN_TASK_KEYS = taskKeys(KEY_GROUPS.task, [
  { keys: ['f'], help: KEY_HELP.read, hint: KEY_HINTS.read, run: ({ app, task }) => openTask(app, task.id) },
  { keys: ['g'], help: GRAPH.help, hint: GRAPH.hint, run: openGraph },
]);
