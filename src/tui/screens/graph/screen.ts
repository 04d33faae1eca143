/** Graph: what one task waits on and holds up, as two trees with the critical path marked. */

import { type AnyContext, screenKeys } from '../../keys/binding.ts';
import { clickRow, LIST_KEYS } from '../../keys/list.ts';
import { NOT_NOW } from '../../keys/wording.ts';
import type { ScreenKind } from '../../screen.ts';
import { GRAPH } from '../wording.ts';
import { GraphView } from './graph-view.tsx';
import { type GraphState, loadGraph } from './state.ts';

export function openGraph({ app, task }: AnyContext): void {
  if (task) app.push(GRAPH_SCREEN, { id: task.id, selection: { index: 0 }, scroll: 0, entries: [] });
}

const GRAPH_SCREEN: ScreenKind<GraphState> = {
  load: loadGraph,
  View: GraphView,
  selectedTask: (state) => state.card,
  onClick: clickRow,
};

export const GRAPH_KEYS = screenKeys(GRAPH_SCREEN, GRAPH.title, [
  ...LIST_KEYS,
  {
    keys: ['enter', 'g'],
    help: GRAPH.centre,
    hint: GRAPH.centreHint,
    disabled: ({ state, task }) => (task ? (task.id === state.id ? GRAPH.centred : undefined) : NOT_NOW.noTask),
    run: openGraph,
  },
]);
