/** The fleet view: a pause, the runners, and the landing queue. */
import { FLEET } from '../../fleet/wording.ts';
import { screenKeys } from '../../keys/binding.ts';
import { clickRow, LIST_KEYS, OPEN_KEY } from '../../keys/list.ts';
import type { ScreenKind } from '../../screen.ts';
import { type FleetState, loadFleet } from './state.ts';
import { FleetView } from './view.tsx';

export const FLEET_SCREEN: ScreenKind<FleetState> = {
  load: loadFleet,
  View: FleetView,
  selectedTask: ({ shown, selection, top }) => shown[selection.index - top],
  onClick: clickRow,
};

export const FLEET_SCREEN_KEYS = screenKeys(FLEET_SCREEN, FLEET.title, [...LIST_KEYS, OPEN_KEY]);
