import { COPY_KEYS, EDITING_KEYS, STEERING_KEYS, UNDO_AND_NEW_KEYS } from './actions/keys.ts';
import { FLEET_KEYS, FLEET_TASK_KEYS } from './fleet/keys.ts';
import type { KeyGroup } from './keys/binding.ts';
import { GLOBAL_KEYS } from './keys/everywhere.ts';
import { OPEN_TASK_KEYS, OPEN_VIEW_KEYS } from './keys/views.ts';
import { MARK_KEYS, MARKED_KEYS } from './marks/keys.ts';
import { ACTIVITY_KEYS } from './screens/activity/screen.ts';
import { BOARD_KEYS } from './screens/board/keys.ts';
import { CONFIRM_KEYS } from './screens/confirm.tsx';
import { FILTER_KEYS } from './screens/filter.tsx';
import { FLEET_SCREEN_KEYS } from './screens/fleet/screen.ts';
import { FORM_KEYS } from './screens/form/screen.ts';
import { GRAPH_KEYS } from './screens/graph/screen.ts';
import { HELP_KEYS } from './screens/help/screen.ts';
import { NEEDS_KEYS } from './screens/needs/screen.ts';
import { EVIDENCE_KEYS, PAGER_KEYS } from './screens/pager/screen.ts';
import { PICKER_KEYS } from './screens/picker.tsx';
import { PROJECTS_KEYS } from './screens/projects/screen.ts';
import { PROMPT_KEYS } from './screens/prompt.tsx';
import { OPEN_REVIEW_KEYS, REVIEW_KEYS } from './screens/review/keys.ts';
import { SEARCH_KEYS } from './screens/review/search.tsx';
import { SETTINGS_KEYS } from './screens/settings/screen.ts';
import { TASK_SCREEN_KEYS } from './screens/task/screen.tsx';
import { TREE_KEYS } from './screens/tree/screen.ts';

/** Every key of the board. If two groups that apply name the same key, the earlier group gets it. */
export const KEYMAP: readonly KeyGroup[] = [
  MARKED_KEYS,
  // Keys that belong to one screen
  BOARD_KEYS,
  TASK_SCREEN_KEYS,
  PAGER_KEYS,
  NEEDS_KEYS,
  REVIEW_KEYS,
  SEARCH_KEYS,
  FLEET_SCREEN_KEYS,
  ACTIVITY_KEYS,
  GRAPH_KEYS,
  TREE_KEYS,
  PROJECTS_KEYS,
  FILTER_KEYS,
  HELP_KEYS,
  SETTINGS_KEYS,
  FORM_KEYS,
  PICKER_KEYS,
  PROMPT_KEYS,
  CONFIRM_KEYS,
  // On the selected task
  STEERING_KEYS,
  FLEET_TASK_KEYS,
  OPEN_REVIEW_KEYS,
  EVIDENCE_KEYS,
  FLEET_KEYS,
  UNDO_AND_NEW_KEYS,
  EDITING_KEYS,
  COPY_KEYS,
  OPEN_TASK_KEYS,
  MARK_KEYS,
  // Everywhere
  OPEN_VIEW_KEYS,
  GLOBAL_KEYS,
];
