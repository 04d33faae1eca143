/** Activity: each claimed task with its latest log line, above the live audit log. */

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
  onClick(target, { app, state: { workers, events, selection }, set }) {
    if (target?.kind !== 'row') return;
    const [held, event] = [workers[target.index]?.card.id, events[target.index - workers.length]?.id];
    set({ selection: { held, event } });
    if (held === selection?.held && event === selection?.event) app.press('enter');
  },
};

export const ACTIVITY_KEYS = screenKeys(ACTIVITY_SCREEN, ACTIVITY.title, [
  ...rowKeys<ActivityState>(({ app, state, set }, direction, count = 1) =>
    set({ selection: app.read((queries) => stepped(state, queries, direction, count)) }),
  ),
  {
    keys: ['home'],
    opposite: ['end'],
    help: ACTIVITY.ends,
    run({ app, state: { heartbeats }, set }, direction) {
      const [oldest] = direction < 0 ? app.read((queries) => queries.events({ direction: 1, heartbeats }, 1)) : [];
      set({ selection: { event: oldest?.id }, firstWorker: 0 });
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
