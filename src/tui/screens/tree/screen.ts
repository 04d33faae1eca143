/** The tree: epics and other parents, which unfold to show their children. */

import type { Card, Phrase } from '../../../core/index.ts';
import { whyDisabled } from '../../actions/perform.ts';
import { WORDS } from '../../actions/wording.ts';
import type { App } from '../../app.ts';
import { screenKeys } from '../../keys/binding.ts';
import { rowKeys } from '../../keys/list.ts';
import { NOT_NOW } from '../../keys/wording.ts';
import { markAll, toggleMark } from '../../marks/keys.ts';
import { MARK } from '../../marks/wording.ts';
import type { ScreenContext, ScreenKind } from '../../screen.ts';
import { openNewTask } from '../form/screen.ts';
import { openTask } from '../task/screen.tsx';
import { VIEW_KEYS } from '../wording.ts';
import { loadTree, rowsBeyond, selectedRow, TREE_MARKING, type TreeState } from './state.ts';
import { HEADING_HEIGHT, TreeView } from './tree-view.tsx';
import { TREE } from './wording.ts';

type TreeContext = ScreenContext<TreeState>;

/** The tree's first state, with this task selected and its ancestors unfolded. */
export function treeAt(app: App, task: Card | undefined): TreeState {
  const line = task ? [task.id, ...app.read((queries) => queries.tree(new Set()).ancestors(task.id))] : [];
  return { selectedId: task?.id, unfolded: new Set(line), rows: [], above: false, below: false };
}

function selectBeyond({ app, state, set }: TreeContext, direction: 1 | -1, count = 1): void {
  const row = app
    .read((queries) => rowsBeyond(queries.tree(state.unfolded), selectedRow(state), direction, count))
    .at(-1);
  if (row) set({ selectedId: row.id });
}

/** The first row, or with -1 the last. */
function selectEnd({ app, state, set }: TreeContext, direction: 1 | -1): void {
  const [row] = app.read((queries) => rowsBeyond(queries.tree(state.unfolded), undefined, direction, 1));
  set({ selectedId: row?.id });
}

function toggleFold({ state, set }: TreeContext, id: number): void {
  const unfolded = new Set(state.unfolded);
  if (!unfolded.delete(id)) unfolded.add(id);
  set({ unfolded, selectedId: id });
}

/** Right unfolds and then goes to the first child. Left folds and then goes to the parent. */
function goInOrOut(context: TreeContext, direction: 1 | -1): void {
  const row = selectedRow(context.state);
  if (!row) return;
  const isOpen = context.state.unfolded.has(row.id);
  if (row.hasChildren && isOpen === direction < 0) toggleFold(context, row.id);
  else if (direction < 0) context.set({ selectedId: row.parent_id ?? row.id });
  else if (row.hasChildren) selectBeyond(context, 1);
}

function openOrFold(context: TreeContext): void {
  const row = selectedRow(context.state);
  if (row?.hasChildren) toggleFold(context, row.id);
  else if (row) openTask(context.app, row.id);
}

function enterHint({ state }: TreeContext): Phrase {
  const row = selectedRow(state);
  if (!row?.hasChildren) return VIEW_KEYS.openHint;
  return state.unfolded.has(row.id) ? TREE.foldHint : TREE.unfoldHint;
}

/** Under the selected task if that is an epic or a parent, and otherwise beside it. */
function addChild(context: TreeContext): void {
  const { app, state, set } = context;
  const row = selectedRow(state);
  const id = row?.epic || row?.hasChildren ? row.id : row?.parent_id;
  const parent = id ? app.read((queries) => queries.anyCard(id)) : undefined;
  if (parent) set({ unfolded: new Set([...state.unfolded, parent.id]) });
  const inherited = parent && {
    parent: String(parent.id),
    labels: parent.labels.join(', '),
    priority: parent.priority,
  };
  openNewTask(context, inherited ?? { epic: 'true' });
}

export const TREE_SCREEN: ScreenKind<TreeState> = {
  load: (state, queries, { height }) => loadTree(state, queries, height - HEADING_HEIGHT),
  View: TreeView,
  selectedTask: (state) => state.card,
  marking: TREE_MARKING,
  onClick(target, context) {
    if (target?.kind === 'arrow') toggleFold(context, target.id);
    else if (target?.kind !== 'card') return;
    else if (target.id === context.state.selectedId) openTask(context.app, target.id);
    else context.set({ selectedId: target.id });
  },
};

const needsRow = ({ task }: TreeContext): Phrase | undefined => (task ? undefined : NOT_NOW.noTask);

export const TREE_KEYS = screenKeys(TREE_SCREEN, TREE.title, [
  ...rowKeys(selectBeyond),
  { keys: ['home'], opposite: ['end'], help: VIEW_KEYS.ends, run: selectEnd },
  { keys: ['right', 'l'], opposite: ['left', 'h'], help: TREE.inOrOut, run: goInOrOut },
  { keys: ['enter'], help: TREE.enter, hint: enterHint, essential: true, disabled: needsRow, run: openOrFold },
  { keys: ['s', 'space'], help: MARK.one, hint: MARK.oneHint, disabled: needsRow, run: toggleMark },
  { keys: ['*'], help: TREE.markBranch, disabled: needsRow, run: markAll },
  { keys: ['n'], help: TREE.add, hint: WORDS.add, disabled: ({ app }) => whyDisabled(app), run: addChild },
]);
