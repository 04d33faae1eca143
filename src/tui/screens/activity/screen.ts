/** Activity: the live audit log. */

import { screenKeys } from '../../keys/binding.ts';
import { OPEN_KEY, rowKeys } from '../../keys/list.ts';
import type { ScreenKind } from '../../screen.ts';
import { ACTIVITY } from '../wording.ts';
import { ActivityView } from './activity-view.tsx';
import { type ActivityState, loadActivity, stepped } from './state.ts';

export const ACTIVITY_SCREEN: ScreenKind<ActivityState> = {
  load: loadActivity,
  View: ActivityView,
  selectedTask: (state) => state.card,
  onClick(target, { app, state: { events, selected }, set }) {
    if (target?.kind !== 'row') return;
    const clicked = events[target.index]?.id;
    set({ selected: clicked });
    if (clicked === selected) app.press('enter');
  },
};

export const ACTIVITY_KEYS = screenKeys(ACTIVITY_SCREEN, ACTIVITY.title, [
  ...rowKeys<ActivityState>(({ app, state, set }, direction, count = 1) =>
    set({ selected: app.read((queries) => stepped(state, queries, direction, count)) }),
  ),
  {
    keys: ['home'],
    opposite: ['end'],
    help: ACTIVITY.ends,
    run({ app, state: { heartbeats }, set }, direction) {
      const [oldest] = direction < 0 ? app.read((queries) => queries.events({ direction: 1, heartbeats }, 1)) : [];
      set({ selected: oldest?.id });
    },
  },
  OPEN_KEY,
  {
    keys: ['.'],
    help: ACTIVITY.heartbeats,
    hint: ({ state }) => (state.heartbeats ? ACTIVITY.hideHeartbeats : ACTIVITY.showHeartbeats),
    run: ({ state, set }) => set({ heartbeats: !state.heartbeats }),
  },
]);
